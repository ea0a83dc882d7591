"""What to look for, once a value is known. A word reaches only as far as its evidence is strong and it is rare.

| The word | is looked for |
|---|---|
| is rare | anywhere |
| is rare but has three letters | as a word of its own, if it is an owner's name or a field's whole value |
| is two words of the trade run together | anywhere if a field or a shape showed it, and else in identifiers |
| is used by a few other programs | anywhere if `learn` or a rule gave it as an owner's or an account's name |
| is English, and uncommon in programs | in hyphenated names and patterns, alone as a value, or capitalised if a name |
| is used by many programs, or is the program that a workload runs | only in an identifier with another known word |
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from doublure.policy.masking import Keep
from doublure.surrogates.atoms import Atom, atoms, pieces
from doublure.text.compact import SHORTEST_CODE, compact
from doublure.text.lexicon import (
    Rarity,
    any_of,
    is_common,
    is_everyday,
    is_software,
    is_two_words,
    rarity,
    split_words,
    words,
)
from doublure.text.spans import Evidence
from doublure.text.view import fold
from doublure.values.classes import PLACES, PROPER_NOUNS, Kind
from doublure.values.domains import anatomy
from doublure.values.public import is_known_domain

IN_PLACE = "only where a key or its place in a line shows what it is"
OTHER_SCRIPTS = re.compile(r"[^\W\d_a-zA-Z\u00c0-\u024f\u1e00-\u1eff]{2,}")
"""Their words fold to nothing that tells one from another, so they are looked for as they are written."""

# Separators and indexes vary between the spellings of a name, and between its siblings.
_LEVELLED = bytes.maketrans(b"_123456789\n\t", b"-000000000  ")
_JOINED = re.compile(r"[\w-]{4,}")
_ACCOUNTS = frozenset({Kind.USER, Kind.SERVICE_ACCOUNT, Kind.EMAIL})
_NAMED_AFTER_PROGRAMS = frozenset({Kind.RESOURCE, Kind.IMAGE, Kind.REPOSITORY, Kind.SERVICE_ACCOUNT, Kind.NAMESPACE})
_MACHINES = frozenset({Kind.HOST, Kind.CLUSTER, Kind.BUCKET, Kind.PROJECT})
_RUN_PROGRAMS = _NAMED_AFTER_PROGRAMS | {Kind.HOST, Kind.USER}
_LONGEST_TERM = 200
_MOST_WORDS = 40
_SHORT = 3


class Reach(StrEnum):
    """Where a term is looked for. The letters are stored."""

    ANYWHERE = "a"
    CAPITALISED = "c"
    HYPHENATED = "h"
    BESIDE_ANOTHER = "b"
    WHOLE = "w"
    CODE = "n"
    PREFIX = "p"


IN_WORDS = {
    Reach.CAPITALISED: "where it has a capital",
    Reach.HYPHENATED: "in a name with hyphens or a pattern, or alone as a value",
    Reach.BESIDE_ANOTHER: "in one name with another private word",
}


class Term(NamedTuple):
    reach: str
    kind: str
    pattern: str


class _Standing(NamedTuple):
    """What a word is to its name."""

    is_alone: bool
    """The name has no other private word."""
    names_an_owner: bool
    """It is a registered domain's name, or part of a person's, a company's or a place's."""
    names_an_account: bool


def levelled(data: bytes) -> bytes:
    return data.lower().translate(_LEVELLED)


def pattern_of(text: str) -> str:
    return levelled(fold(text).encode()).decode()


def code_terms(kind: str, value: str) -> Iterator[Term]:
    code = compact(fold(value)).lower()
    if SHORTEST_CODE <= len(code) <= _LONGEST_TERM:
        yield Term(Reach.CODE, kind, code)


def name_terms(kind: str, value: str, evidence: Evidence, keep: Keep) -> Iterator[Term]:
    folded, found = fold(value), _telling_atoms(kind, value, keep)
    if found and " " in value and len(value) <= _LONGEST_TERM and not OTHER_SCRIPTS.search(value):
        yield Term(Reach.WHOLE, kind, pattern_of(value))
    # The model takes words of any language for names, and the lists here can judge only English ones.
    if evidence <= Evidence.POSITION and kind in PROPER_NOUNS - {Kind.PERSON} and len(found) > 1:
        return
    at = folded.rfind("@") if kind == Kind.EMAIL else -1
    for start, end, suffix_end in found:
        if not OTHER_SCRIPTS.search(value, start, end):
            part_kind = kind if at < 0 else Kind.USER if start < at else Kind.HOST
            standing = _Standing(len(found) == 1, suffix_end > 0 or kind in PROPER_NOUNS, part_kind in _ACCOUNTS)
            is_a_particle = kind in PROPER_NOUNS and value[start].islower() and not value.islower()
            yield from () if is_a_particle else _word_terms(part_kind, folded[start:end].lower(), standing, evidence)
    if kind == Kind.REPOSITORY and evidence is Evidence.TAUGHT:
        yield from _in_any_grouping(kind, value.rpartition("/")[2])
    if evidence in (Evidence.FIELD, Evidence.TAUGHT) and kind in _MACHINES | {Kind.NAMESPACE}:
        yield from (term for name in _titles(value, found) for term in _in_any_grouping(kind, name))
    yield from _as_a_whole(kind, value, evidence) if found else ()
    if kind not in PROPER_NOUNS:
        runs = _runs(value, found, is_sure=evidence >= Evidence.FIELD and kind in _MACHINES)
        yield from (Term(Reach.WHOLE, kind if at < 0 else Kind.RESOURCE, run) for run in runs)


def in_other_scripts(kind: str, value: str, evidence: int) -> list[str]:
    """What to look for as it is written. An address, or a company that the model found, is largely ordinary words."""
    found = OTHER_SCRIPTS.findall(value)
    if kind == Kind.STREET_ADDRESS:
        return [word for word in found if len(word) > _SHORT and not word.islower()]
    if evidence == Evidence.POSITION and kind in PROPER_NOUNS - {Kind.PERSON} and " " in value and found:
        return [value]
    return found


def own_terms(name: str) -> Iterator[Term]:
    """The team's own name is private even if it is famous. Only what every program says cannot be kept back."""
    owner = name.split(".")[max(0, anatomy(name).private - 1)] if "." in name else name
    pattern = pattern_of(owner)
    yield from _in_any_grouping(Kind.ORGANISATION, owner)
    yield from (term for part in filter(is_two_words, owner.split("-")) for term in code_terms(Kind.ORGANISATION, part))
    if is_everyday(owner) and name.count(".") == 1:
        # Only its ending sets such a name apart, and a Java package writes that first.
        yield from (Term(Reach.WHOLE, Kind.HOST, ".".join(order(name.split(".")))) for order in (iter, reversed))
    if "-" in pattern:
        yield Term(Reach.WHOLE, Kind.ORGANISATION, pattern)
    elif len(pattern) >= _SHORT and pattern not in any_of("common/everyday-words", "placeholders", "roles"):
        reaches = (Reach.CAPITALISED, Reach.HYPHENATED) if pattern in words("english") else (Reach.ANYWHERE,)
        yield from (Term(reach, Kind.ORGANISATION, pattern) for reach in reaches)
        yield from [Term(Reach.PREFIX, Kind.ORGANISATION, pattern)] if not is_common(pattern) else ()


def _as_a_whole(kind: str, value: str, evidence: Evidence) -> Iterator[Term]:
    """A name of plain words tells nothing in its parts, and is still someone's: `cloud.lab`, `billing-terraform`."""
    name = value.rpartition("/")[2].lower()
    is_a_host = kind == Kind.HOST and evidence is Evidence.TAUGHT and name.count(".") == 1
    is_a_repository = kind == Kind.REPOSITORY and "-" in name and name not in words("common/pairs")
    if (is_a_host or is_a_repository) and all(map(is_common, split_words(name))):
        yield Term(Reach.WHOLE, kind, pattern_of(name))


def _titles(value: str, found: Sequence[Atom]) -> Iterator[str]:
    """What reads as a title once it has spaces: `bluefin`, `find-local-growers`."""
    masked = [value[atom.start : atom.end].lower() for atom in found]
    yield from filter(is_two_words, masked)
    if len(parts := value.partition(".")[0].lower().split("-")) > 2 and masked[: len(parts)] == parts:
        yield from ["-".join(parts)] if all(map(is_common, parts)) else ()


def _in_any_grouping(kind: str, name: str) -> Iterator[Term]:
    """`bluefinlabs` and `blue-fin-labs` are written `Blue Fin Labs` in prose."""
    if name.lower().replace("_", "-") not in words("common/pairs") and not is_common(name.lower()):
        yield from code_terms(kind, name)


def reaches_too_far(term: Term) -> bool:
    """For a term that was stored with no evidence: whether even the best would not give it today."""
    reach, kind, pattern = term
    if reach in (Reach.WHOLE, Reach.CODE):
        return pattern in words("common/pairs")
    return reach not in _reaches(kind, pattern, _Standing(True, True, True), Evidence.TAUGHT) and is_everyday(pattern)


def _telling_atoms(kind: str, value: str, keep: Keep) -> Sequence[Atom]:
    """A domain that everyone knows says nothing about the word in it, though a host under it may be private."""
    found = atoms(kind, value, keep)[:_MOST_WORDS]
    if found and found[-1].suffix_end:
        start = max(value.rfind(mark, 0, found[-1].start) for mark in ".@") + 1
        domain = value[start:].lower()
        if domain in words("mail-domains") or (kind == Kind.HOST and is_known_domain(domain)):
            return [atom for atom in found if atom.start < start]
    return found


@lru_cache(maxsize=4096)
def _word_terms(kind: str, word: str, standing: _Standing, evidence: Evidence) -> list[Term]:
    # With its digits levelled, an id that is mostly digits would match any number of its length.
    if not word.isalpha() and len(word) >= SHORTEST_CODE:
        return list(code_terms(kind, word))
    if word[0].isalpha() and word.strip("x") and 1 < len(word) <= _LONGEST_TERM:
        return [Term(reach, kind, pattern_of(word)) for reach in _reaches(kind, word, standing, evidence)]
    return []


def _reaches(kind: str, word: str, standing: _Standing, evidence: Evidence) -> tuple[Reach, ...]:
    if _is_telling(kind, word, standing, evidence):
        return (Reach.ANYWHERE,)
    if word in words("placeholders") or (
        kind != Kind.PERSON and word in any_of("roles", "products", "shared-accounts")
    ):
        return ()
    if len(word) < _SHORT or is_everyday(word) or _is_a_programs(kind, word, evidence):
        is_a_places = kind in PLACES and standing.is_alone and evidence >= Evidence.FIELD and len(word) >= _SHORT
        return (Reach.BESIDE_ANOTHER, Reach.CAPITALISED) if is_a_places else (Reach.BESIDE_ANOTHER,)
    return (Reach.BESIDE_ANOTHER, *_reaches_of_an_uncommon_word(kind, word, standing, evidence))


def _is_telling(kind: str, word: str, standing: _Standing, evidence: Evidence) -> bool:
    """Whether the word means the same private thing wherever it stands."""
    is_a_name = standing.names_an_owner or standing.names_an_account
    match rarity(word):
        case _ if _is_a_programs(kind, word, evidence):
            return False
        case Rarity.RARE if len(word) > _SHORT:
            return True
        case Rarity.RARE:
            return evidence >= Evidence.FIELD and kind not in PLACES and (standing.is_alone or is_a_name)
        case Rarity.FAMILIAR if word in words("common/familiar-words"):
            return evidence is Evidence.TAUGHT and is_a_name and len(word) > _SHORT
        case Rarity.FAMILIAR:
            return evidence >= Evidence.FIELD or is_a_name
        case Rarity.EVERYDAY:
            return False


def _is_a_programs(kind: str, word: str, evidence: Evidence) -> bool:
    """A workload, an image, a repository or a site is often named after the public program that it runs."""
    if kind in _RUN_PROGRAMS and word in words("common/applications"):
        return True
    is_of_software = kind in _NAMED_AFTER_PROGRAMS or (kind == Kind.ORGANISATION and evidence <= Evidence.POSITION)
    # A workspace shows the accounts of the programs that it runs along with those of its people.
    has_an_account = kind in (Kind.USER, Kind.SERVICE_ACCOUNT) and evidence is Evidence.TAUGHT
    return ((is_of_software and evidence < Evidence.TAUGHT) or has_an_account) and is_software(word)


def _reaches_of_an_uncommon_word(kind: str, word: str, standing: _Standing, evidence: Evidence) -> Iterable[Reach]:
    is_sure = evidence >= Evidence.FIELD
    is_a_name = word in words("name-words") or not is_common(word)
    is_a_surname = kind == Kind.PERSON and not standing.is_alone
    # `name: Partner` beside an e-mail address is a fixture far more often than someone's name.
    is_all_of_it = standing.is_alone and (kind != Kind.PERSON or evidence is Evidence.TAUGHT)
    is_an_owners = standing.names_an_owner and (is_a_name or is_a_surname or (is_sure and is_all_of_it))
    if is_an_owners or (standing.names_an_account and word in words("name-words")):
        yield Reach.CAPITALISED
    is_a_plain_account = standing.names_an_account and not is_a_name
    if word in words("site-labels"):
        return
    if is_sure and len(word) > _SHORT and kind not in PLACES and kind != Kind.PERSON and not is_a_plain_account:
        yield Reach.HYPHENATED


def _runs(value: str, found: Sequence[Atom], *, is_sure: bool) -> Iterator[str]:
    """Words side by side are telling where none is alone: `pg-main`, `web-01`."""
    masked = {atom.start for atom in found}
    for joined in _JOINED.finditer(value, 0, _LONGEST_TERM):
        at = joined.start()
        for one, other, pair, is_plain in _pairs_in(joined[0]):
            # Two plain words make a name only where they open a machine's, and something sure has shown it.
            counts = not is_plain or (one == 0 and is_sure)
            if counts and (at + one in masked or at + other in masked):
                yield pair


def _is_plain(word: str) -> bool:
    return not word.isdigit() and (is_everyday(word) or word in words("common/familiar-words"))


@lru_cache(maxsize=4096)
def _pairs_in(joined: str) -> list[tuple[int, int, str, bool]]:
    """Where each of two words starts, their pattern, and whether both are everyday words."""
    folded, pairs = fold(joined).lower(), []
    for (start, middle), (second, end) in pairwise(pieces(joined)):
        one, other = folded[start:middle], folded[second:end]
        adjoin = folded[middle:second] in ("-", "_") or (middle == second and other.isdigit())
        # `user-data` and `node-1` are everyone's.
        is_everyones = f"{one}-{other}" in words("common/pairs") or (is_everyday(one) and len(other) == 1)
        if adjoin and not one.isdigit() and end - start >= _SHORT + (not other.isdigit()) and not is_everyones:
            pairs.append((start, second, pattern_of(folded[start:end]), _is_plain(one) and _is_plain(other)))
    return pairs
