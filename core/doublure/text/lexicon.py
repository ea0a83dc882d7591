"""The word lists in `data/`, and what they say about a word. Every word here is in lower case.

The lists are frozen: a change to one that a surrogate keeps would change what users' text becomes.
"""

import re
from functools import cache, lru_cache
from pathlib import Path

_DATA = Path(__file__).parent.parent / "data"
_WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]")
_GENERIC = ("generic-words", "technical", "products", "roles", "machines", "environments", "placeholders")
# Shorter pieces would let almost any name pass as a compound.
_SHORTEST_PIECE = 3


@cache
def words(name: str) -> frozenset[str]:
    lines = (_DATA / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


@cache
def any_of(*names: str) -> frozenset[str]:
    return frozenset().union(*map(words, names))


def split_words(folded: str) -> list[str]:
    """`NorvikLedger-02` gives `norvik` and `ledger`."""
    return list(map(str.lower, _WORD.findall(folded)))


def is_technical(word: str) -> bool:
    """A word of the trade: it fills source code and tool output, and names nothing private."""
    return word in any_of("code-words", "technical", "products")


def is_common(word: str) -> bool:
    """An English or a technical word."""
    return word in words("english") or is_technical(word)


@lru_cache(maxsize=65536)
def is_code_like(word: str) -> bool:
    """A technical word, or two run together as in `tarinfo`."""
    cuts = range(_SHORTEST_PIECE, len(word) - _SHORTEST_PIECE + 1)
    if len(word) < 3 or is_technical(word):
        return True
    return word not in words("compound-names") and any(is_technical(word[:i]) and is_technical(word[i:]) for i in cuts)


def is_generic(word: str) -> bool:
    """A word that any system might use in a name: `config`, `redis`, `worker`, `prod`."""
    return len(word) < 3 or word in any_of(*_GENERIC)


def is_distinctive(word: str) -> bool:
    """Rare enough that wherever it stands, it means the same private thing."""
    return len(word) >= 4 and not is_common(word)
