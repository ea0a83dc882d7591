"""What to look for, once a value is known."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from doublure.compact import SHORTEST_CODE, compact
from doublure.lexicon import is_code_like, is_common, is_distinctive, is_generic, is_technical, words
from doublure.policy.masking import Keep
from doublure.spans import Kind
from doublure.surrogates.atoms import PLACES, PROPER_NOUNS, Atom, atoms, pieces
from doublure.view import fold

# Separators and indexes vary between the spellings of a name, and between its siblings.
_LEVELLED = bytes.maketrans(b"_123456789\n\t", b"-000000000  ")
_LONGEST_TERM = 200
_MOST_WORDS = 40


class Reach(StrEnum):
    """Where a term is looked for. The letters are stored."""

    ANYWHERE = "a"
    CAPITALISED = "c"
    HYPHENATED = "h"
    BESIDE_ANOTHER = "b"
    WHOLE = "w"
    CODE = "n"


class Term(NamedTuple):
    reach: str
    kind: str
    pattern: str


def levelled(data: bytes) -> bytes:
    return data.lower().translate(_LEVELLED)


def code_terms(kind: str, value: str) -> Iterator[Term]:
    code = compact(fold(value)).lower()
    if SHORTEST_CODE <= len(code) <= _LONGEST_TERM:
        yield Term(Reach.CODE, kind, code)


def name_terms(kind: str, value: str, keep: Keep) -> Iterator[Term]:
    folded, found = fold(value), atoms(kind, value, keep)[:_MOST_WORDS]
    if found and " " in value and len(value) <= _LONGEST_TERM and "xxx" not in folded and "~" not in folded:
        yield Term(Reach.WHOLE, kind, _pattern(folded))
    at = folded.rfind("@") if kind == Kind.EMAIL else -1
    for atom in found:
        part_kind = kind if at < 0 else Kind.USER if atom.start < at else Kind.HOST
        word = folded[atom.start : atom.end].lower()
        # With its digits levelled, an id that is mostly digits would match any number of its length.
        if not word.isalpha() and len(word) >= SHORTEST_CODE:
            yield from code_terms(part_kind, word)
        elif word[0].isalpha() and "xxx" not in word and word.strip("x") and 1 < len(word) <= _LONGEST_TERM:
            yield from (Term(reach, part_kind, _pattern(word)) for reach in _reaches(kind, word, atom, at))
    if kind not in PROPER_NOUNS:
        yield from (Term(Reach.WHOLE, kind if at < 0 else Kind.RESOURCE, pair) for pair in _pairs(value, found))


def _pattern(folded: str) -> str:
    return levelled(folded.encode()).decode()


def _reaches(kind: str, word: str, atom: Atom, at_sign: int) -> Iterator[Reach]:
    owner = bool(atom.suffix_end) or kind in PROPER_NOUNS
    # Two words of the trade run together, as in `logstore`, are as likely a variable as a name.
    if is_distinctive(word) and (owner or not is_code_like(word)):
        yield Reach.ANYWHERE
        return
    if word in words("placeholders") or (kind != Kind.PERSON and (word in words("roles") or word in words("products"))):
        return
    yield Reach.BESIDE_ANOTHER
    a_name = word in words("name-words") or not is_common(word)
    uncommon = len(word) > 3 and not is_technical(word)
    names_its_owner = uncommon and owner and (atom.suffix_end or not atom.start)
    if len(word) > 2 and (
        (kind == Kind.PERSON and not is_generic(word))
        or names_its_owner
        or (a_name and (owner or atom.start < at_sign))
    ):
        yield Reach.CAPITALISED
    if uncommon and kind not in PLACES and kind != Kind.PERSON:
        yield Reach.HYPHENATED


def _pairs(value: str, found: Sequence[Atom]) -> Iterator[str]:
    """Two words side by side are distinctive where neither is alone: `pg-main`, `web-01`."""
    folded, masked = fold(value).lower(), {atom.start for atom in found}
    for (start, middle), (second, end) in pairwise(pieces(value[:_LONGEST_TERM])):
        one, other = folded[start:middle], folded[second:end]
        joined = folded[middle:second] in ("-", "_") or (middle == second and other.isdigit())
        if joined and masked & {start, second} and not one.isdigit() and end - start >= 4:
            # `user-data` and `node-1` are everyone's.
            everyday = is_technical(one) and (len(other) == 1 or (other in words("code-words") and len(one) > 2))
            if other in words("environments") or not everyday:
                yield _pattern(folded[start:end])
