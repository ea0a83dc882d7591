"""What to look for, once a value is known."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from doublure.policy.masking import Keep
from doublure.surrogates.atoms import Atom, atoms, pieces
from doublure.text.compact import SHORTEST_CODE, compact
from doublure.text.lexicon import is_code_like, is_common, is_distinctive, is_generic, is_technical, words
from doublure.text.view import fold
from doublure.values.classes import PLACES, PROPER_NOUNS, Kind

# Separators and indexes vary between the spellings of a name, and between its siblings.
_LEVELLED = bytes.maketrans(b"_123456789\n\t", b"-000000000  ")
_JOINED = re.compile(r"[\w-]{4,}")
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


class _Place(NamedTuple):
    """Where a word stands in its name."""

    is_first: bool
    in_a_mailbox: bool
    before_a_suffix: bool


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
    for start, end, suffix_end in found:
        part_kind = kind if at < 0 else Kind.USER if start < at else Kind.HOST
        yield from _word_terms(
            kind, part_kind, folded[start:end].lower(), _Place(not start, start < at, suffix_end > 0)
        )
    if kind not in PROPER_NOUNS:
        yield from (Term(Reach.WHOLE, kind if at < 0 else Kind.RESOURCE, pair) for pair in _pairs(value, found))


@lru_cache(maxsize=4096)
def _word_terms(kind: str, part_kind: str, word: str, place: _Place) -> list[Term]:
    # With its digits levelled, an id that is mostly digits would match any number of its length.
    if not word.isalpha() and len(word) >= SHORTEST_CODE:
        return list(code_terms(part_kind, word))
    if word[0].isalpha() and "xxx" not in word and word.strip("x") and 1 < len(word) <= _LONGEST_TERM:
        return [Term(reach, part_kind, _pattern(word)) for reach in _reaches(kind, word, place)]
    return []


def _pattern(folded: str) -> str:
    return levelled(folded.encode()).decode()


def _reaches(kind: str, word: str, place: _Place) -> Iterator[Reach]:
    owner = place.before_a_suffix or kind in PROPER_NOUNS
    # Two words of the trade run together, as in `logstore`, are as likely a variable as a name.
    if is_distinctive(word) and (owner or not is_code_like(word)):
        yield Reach.ANYWHERE
        return
    if word in words("placeholders") or (kind != Kind.PERSON and (word in words("roles") or word in words("products"))):
        return
    yield Reach.BESIDE_ANOTHER
    a_name = word in words("name-words") or not is_common(word)
    uncommon = len(word) > 3 and not is_technical(word)
    names_its_owner = uncommon and owner and (place.before_a_suffix or place.is_first)
    if len(word) > 2 and (
        (kind == Kind.PERSON and not is_generic(word)) or names_its_owner or (a_name and (owner or place.in_a_mailbox))
    ):
        yield Reach.CAPITALISED
    if uncommon and kind not in PLACES and kind != Kind.PERSON:
        yield Reach.HYPHENATED


def _pairs(value: str, found: Sequence[Atom]) -> Iterator[str]:
    """Two words side by side are distinctive where neither is alone: `pg-main`, `web-01`."""
    masked = {atom.start for atom in found}
    for joined in _JOINED.finditer(value, 0, _LONGEST_TERM):
        at = joined.start()
        yield from (pair for one, other, pair in _pairs_in(joined[0]) if at + one in masked or at + other in masked)


@lru_cache(maxsize=4096)
def _pairs_in(joined: str) -> list[tuple[int, int, str]]:
    """Where each of the two words starts, and their pattern."""
    folded, pairs = fold(joined).lower(), []
    for (start, middle), (second, end) in pairwise(pieces(joined)):
        one, other = folded[start:middle], folded[second:end]
        adjoin = folded[middle:second] in ("-", "_") or (middle == second and other.isdigit())
        if adjoin and not one.isdigit() and end - start >= 4:
            # `user-data` and `node-1` are everyone's.
            everyday = is_technical(one) and (len(other) == 1 or (other in words("code-words") and len(one) > 2))
            if other in words("environments") or not everyday:
                pairs.append((start, second, _pattern(folded[start:end])))
    return pairs
