"""The word lists in `data/`, and what they say about a word. Every word here is in lower case.

The lists are frozen: a change to one that a surrogate keeps would change what users' text becomes. Those in `common/`
are counted from public projects, and say how rare a word is.
"""

import re
from enum import IntEnum
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

from doublure.text.long_lists import LongList

_DATA = Path(__file__).parent.parent / "data"
_WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]")
# The digits after a hyphen, less a zero that pads them.
_INDEX = re.compile(r"(?:(?<=[a-z]-0)|(?<=[a-z]-)(?!0))[0-9]+(?![^.-])")
_COMMENT = re.compile(r"#.*")
PARTICLES = frozenset("al bin da de del della den der di do dos du el ibn la le ter van von".split())
"""The small words of a person's name."""

_GENERIC = ("generic-words", "technical", "products", "roles", "machines", "environments", "placeholders")
# Shorter pieces would let almost any name pass as a compound.
_SHORTEST_PIECE = 3
_SHORTEST_APPLICATION = 7
# Trying every cut of a longer run of letters, such as a gene, would take its length squared.
_LONGEST_COMPOUND = 60


class Rarity(IntEnum):
    EVERYDAY = 0
    """English, or a word that many unrelated programs use."""
    FAMILIAR = 1
    """A few unrelated programs use it, or it is two everyday words of the trade run together."""
    RARE = 2


def listed(name: str) -> str:
    """A list's words, with white space between them."""
    return _COMMENT.sub("", (_DATA / f"{name}.txt").read_text(encoding="utf-8"))


@cache
def words(name: str) -> frozenset[str]:
    # A set that is told its size, as by a dict, takes as little as half the memory of one that grows.
    return frozenset(dict.fromkeys(listed(name).split()))


@cache
def long_list(name: str) -> LongList:
    return LongList((_DATA / f"{name}.txt").read_text(encoding="utf-8"))


@cache
def any_of(*names: str) -> frozenset[str]:
    return frozenset().union(*map(words, names))


def split_words(folded: str) -> list[str]:
    """`NorvikLedger-02` gives `norvik` and `ledger`."""
    return list(map(str.lower, _WORD.findall(folded)))


def as_its_siblings(name: str) -> str:
    """`db-07` and `db-08` both give `db-01`. Such names are judged alike, and a log has many of them."""
    return _INDEX.sub(lambda index: "1" * len(index[0]), name) if "-" in name else name


def is_technical(word: str) -> bool:
    """A word of the trade: it fills source code and tool output, and names nothing private."""
    return word in any_of("code-words", "technical", "products") or _is_counted_jargon(word)


def _is_counted_jargon(word: str) -> bool:
    return word in words("common/everyday-words") and word not in long_list("english")


# Several questions about one word each ask this again.
@lru_cache(maxsize=1024)
def is_common(word: str) -> bool:
    """An English or a technical word."""
    return word in long_list("english") or is_technical(word)


@lru_cache(maxsize=65536)
def is_code_like(word: str) -> bool:
    """A technical word, or two run together as in `tarinfo`."""
    cuts = range(_SHORTEST_PIECE, len(word) - _SHORTEST_PIECE + 1) if len(word) <= _LONGEST_COMPOUND else ()
    if len(word) < 3 or is_technical(word):
        return True
    pieces = any_of("code-words", "technical", "products")
    return word not in words("compound-names") and any({word[:at], word[at:]} <= pieces for at in cuts)


def is_two_words(word: str) -> bool:
    """A name that was coined by running two English words together."""
    cuts, english = range(_SHORTEST_PIECE + 1, len(word) - _SHORTEST_PIECE), long_list("english")
    return (
        len(word) <= _LONGEST_COMPOUND
        and is_coined(word)
        and any(word[:at] in english and word[at:] in english for at in cuts)
    )


def is_generic(word: str) -> bool:
    """A word that any system might use in a name: `config`, `redis`, `worker`, `prod`."""
    return len(word) < 3 or word in any_of(*_GENERIC)


@lru_cache(maxsize=65536)
def rarity(word: str) -> Rarity:
    if len(word) < 3 or is_common(word):
        return Rarity.EVERYDAY
    return Rarity.FAMILIAR if is_familiar(word) or is_code_like(word) else Rarity.RARE


def is_familiar(word: str) -> bool:
    """A few unrelated programs or teams use it."""
    return word in long_list("common/familiar-words") or word in long_list("common/teams-words")


def is_ordinary(word: str) -> bool:
    """A word of the trade or of some language, which is not known to be anyone's name too."""
    return word in long_list("common/teams-words") or (is_common(word) and word not in words("name-words"))


def is_everyday(word: str) -> bool:
    """So much used in programs and their documents that it cannot be kept for a name."""
    return is_technical(word) or word in words("common/everyday-words")


def is_rare(word: str) -> bool:
    return len(word) >= 4 and rarity(word) is Rarity.RARE


def is_unknown_in_english(word: str) -> bool:
    """As `is_rare`, but another language's word counts too. A domain or a password is often one."""
    return is_distinctive(word) and not is_code_like(word)


def is_software(word: str) -> bool:
    """The name of a public program. A machine may well be called so too."""
    return word in long_list("common/programs") or word in _other_software()


def is_an_application(word: str, *, could_be_a_login: bool = False) -> bool:
    """Software whose name nothing else has. A short one may be someone's name too."""
    is_telling = len(word) >= _SHORTEST_APPLICATION or not could_be_a_login
    is_listed = word in long_list("common/applications") or word in any_of("common/services", "common/systems")
    return is_telling and is_listed


def is_coined(word: str) -> bool:
    """Rare, and no public program's name."""
    return is_rare(word) and not is_software(word)


@cache
def _other_software() -> LongList:
    repositories = (name.partition("/")[2] for name in long_list("common/repositories"))
    return LongList.of(chain(long_list("common/npm-scopes"), words("common/services"), repositories))


def is_distinctive(word: str) -> bool:
    """Long and unusual enough that wherever it stands, it may well mean the same thing."""
    return len(word) >= 4 and not is_common(word) and word not in long_list("common/familiar-words")
