"""Where a known word is looked for. It reaches only as far as its evidence is strong and it is rare.

| The word | is looked for |
|---|---|
| is rare | anywhere |
| is rare but has three letters | as a word of its own, if it is an owner's name or a field's whole value |
| has three letters, is no English, and opens a field's name with hyphens | in hyphenated names and patterns |
| is two words of the trade run together | anywhere if a field or a shape showed it, and else in identifiers |
| is used by a few unrelated teams, and is no proper name | anywhere if `learn` or a rule gave it as an owner's name |
| is used by a few other programs | anywhere if `learn` or a rule gave it as an owner's or an account's name |
| is uncommon in programs, and `learn` gave it as what a machine or a repository goes by | anywhere |
| is other English, uncommon in programs | in hyphenated names and patterns, alone as a value, or as a proper name |
| is used by many teams in their work, and is no one's name | only in an identifier with another known word |
| is a registered domain's name | with its ending, and then with the labels before it |
| is used by many programs, or is the program that a workload runs | only in an identifier with another known word |
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from doublure.text.lexicon import (
    Rarity,
    any_of,
    is_an_application,
    is_common,
    is_everyday,
    is_software,
    long_list,
    rarity,
    words,
)
from doublure.text.spans import Evidence
from doublure.values.classes import PLACES, Kind

IN_PLACE = "only where a key or its place in a line shows what it is"
SHORT = 3

_NAMED_AFTER_PROGRAMS = frozenset({Kind.RESOURCE, Kind.IMAGE, Kind.REPOSITORY, Kind.SERVICE_ACCOUNT, Kind.NAMESPACE})
_SAY_WHAT_IT_IS = (
    "descriptive-words",
    "generic-words",
    "roles",
    "role-words",
    "machines",
    "site-labels",
    "placeholders",
)
RUN_PROGRAMS = _NAMED_AFTER_PROGRAMS | {Kind.HOST, Kind.USER}


class Reach(StrEnum):
    """Where a term is looked for. The letters are stored."""

    ANYWHERE = "a"
    CAPITALISED = "c"
    HYPHENATED = "h"
    BESIDE_ANOTHER = "b"
    WHOLE = "w"
    CODE = "n"
    PREFIX = "p"
    DOMAIN = "d"


IN_WORDS = {
    Reach.CAPITALISED: "where it has a capital",
    Reach.HYPHENATED: "in a name with hyphens or a pattern, or alone as a value",
    Reach.BESIDE_ANOTHER: "in one name with another private word",
}


class WordInName(NamedTuple):
    """What a word is to its name."""

    is_alone: bool
    """The name has no other private word."""
    names_an_owner: bool
    """It is a registered domain's name, or part of a person's, a company's or a place's."""
    names_an_account: bool
    is_a_title: bool = False
    """A machine or a repository goes by this word alone: `kestrel.par.norvik.fr`, `norvik/web-kestrel`."""
    is_a_prefix: bool = False
    """It opens a name with hyphens, as a team's initials do: `qzf-db-ns`."""


def reaches(kind: str, word: str, in_name: WordInName, evidence: Evidence) -> tuple[Reach, ...]:
    is_at_work = word in long_list("common/teams-english") or word in long_list("common/teams-frequent")
    if is_at_work and not (in_name.names_an_owner or in_name.names_an_account):
        return () if word in any_of("placeholders", "roles", "products") else (Reach.BESIDE_ANOTHER,)
    if _is_telling(kind, word, in_name, evidence):
        return (Reach.ANYWHERE,)
    if kind == Kind.HOST and word in words("unhosted-products"):
        return (Reach.BESIDE_ANOTHER, Reach.HYPHENATED) if in_name.is_a_title else (Reach.BESIDE_ANOTHER,)
    if word in words("placeholders") or (
        kind != Kind.PERSON and word in any_of("roles", "products", "shared-accounts")
    ):
        return ()
    if len(word) < SHORT or is_everyday(word) or _is_a_programs(kind, word, evidence):
        is_a_places = kind in PLACES and in_name.is_alone and evidence >= Evidence.FIELD and len(word) >= SHORT
        return (Reach.BESIDE_ANOTHER, Reach.CAPITALISED) if is_a_places else (Reach.BESIDE_ANOTHER,)
    return (Reach.BESIDE_ANOTHER, *_reaches_of_an_uncommon_word(kind, word, in_name, evidence))


def _is_telling(kind: str, word: str, in_name: WordInName, evidence: Evidence) -> bool:
    """Whether the word means the same private thing wherever it stands."""
    is_a_name = in_name.names_an_owner or in_name.names_an_account
    match rarity(word):
        case _ if _is_a_programs(kind, word, evidence):
            return False
        case Rarity.RARE if len(word) > SHORT:
            return True
        case Rarity.RARE:
            is_a_whole = in_name.is_alone or is_a_name or in_name.is_a_title
            return evidence >= Evidence.FIELD and kind not in PLACES and is_a_whole
        case Rarity.FAMILIAR if word in long_list("common/teams-words"):
            # That list holds no proper name, so an account or a machine is called so for what it does.
            return evidence is Evidence.TAUGHT and in_name.names_an_owner
        case Rarity.FAMILIAR | Rarity.EVERYDAY if in_name.is_a_title and evidence is Evidence.TAUGHT:
            says_what_it_is = word in any_of(*_SAY_WHAT_IT_IS) or (kind == Kind.REPOSITORY and _is_a_plural(word))
            return len(word) >= SHORT and not is_everyday(word) and not says_what_it_is
        case Rarity.FAMILIAR if word in long_list("common/familiar-words"):
            return evidence is Evidence.TAUGHT and is_a_name and len(word) > SHORT
        case Rarity.FAMILIAR:
            return evidence >= Evidence.FIELD or is_a_name
        case Rarity.EVERYDAY:
            return False


def _is_a_plural(word: str) -> bool:
    """A repository called `auctions` is about them. A code name is singular."""
    return word.endswith("s") and word[:-1] in long_list("english") and word not in words("name-words")


def _is_a_programs(kind: str, word: str, evidence: Evidence) -> bool:
    """A workload, an image, a repository or a site is often named after the public program that it runs."""
    if kind in RUN_PROGRAMS and is_an_application(word, could_be_a_login=kind == Kind.USER):
        return True
    is_of_software = kind in _NAMED_AFTER_PROGRAMS or (kind == Kind.ORGANISATION and evidence <= Evidence.POSITION)
    # A workspace shows the accounts of the programs that it runs along with those of its people.
    has_an_account = kind in (Kind.USER, Kind.SERVICE_ACCOUNT) and evidence is Evidence.TAUGHT
    return ((is_of_software and evidence < Evidence.TAUGHT) or has_an_account) and is_software(word)


def _reaches_of_an_uncommon_word(kind: str, word: str, in_name: WordInName, evidence: Evidence) -> Iterable[Reach]:
    is_sure = evidence >= Evidence.FIELD
    is_a_name = word in words("name-words") or not is_common(word)
    is_a_surname = kind == Kind.PERSON and not in_name.is_alone
    # `name: Partner` beside an e-mail address is a fixture far more often than someone's name.
    is_all_of_it = in_name.is_alone and (kind != Kind.PERSON or evidence is Evidence.TAUGHT)
    is_an_owners = in_name.names_an_owner and (is_a_name or is_a_surname or (is_sure and is_all_of_it))
    if is_an_owners or (in_name.names_an_account and word in words("name-words")):
        yield Reach.CAPITALISED
    is_a_plain_account = in_name.names_an_account and not is_a_name
    if word in words("site-labels"):
        return
    is_long_enough = len(word) > SHORT or (in_name.is_a_prefix and not is_common(word))
    if is_sure and is_long_enough and kind not in PLACES and kind != Kind.PERSON and not is_a_plain_account:
        yield Reach.HYPHENATED
