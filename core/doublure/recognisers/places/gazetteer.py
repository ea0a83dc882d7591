"""The frozen list of countries, cities and regions, loaded on first use."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from doublure.text.scanning import data_rows
from doublure.text.view import fold
from doublure.values.classes import Kind

# Every byte that is no part of a word becomes a space, so that `Saint-Denis` and `Saint Denis` are one name.
SPACED = bytes(byte if chr(byte).isalnum() or chr(byte) == "_" else 32 for byte in range(256))


class Standing(StrEnum):
    """How much context a name needs before it is taken for a place."""

    SURE = "sure"  # a country or a large city: none
    TOWN = "town"  # a small town: a preposition, or a field of its own
    NAME = "name"  # also a person's name: a preposition
    WORD = "word"  # also an ordinary word: `in`, `from` or `near`
    KEYED = "keyed"  # both small and ambiguous: a key, or its country after it
    CODE = "code"  # a country's three letters: a key


class Entry(NamedTuple):
    kind: Kind
    standing: Standing
    same_as: str


class Gazetteer(NamedTuple):
    names: dict[bytes, Entry]
    longer_names: dict[bytes, dict[bytes, list[bytes]]]  # by their first word, then by their last
    codes: dict[str, str]  # a country's two or three letters, to its two


def spelling(name: str) -> bytes:
    return fold(name).lower().encode().translate(SPACED).strip()


@cache
def gazetteer() -> Gazetteer:
    loaded = Gazetteer({}, {}, {"UK": "GB"})
    entry = Entry(Kind.PLACE, Standing.KEYED, "")
    for file in ("gazetteer.tsv", "corrections.tsv"):
        for name, *same_as in data_rows(__package__, file):
            if name.startswith("["):
                kind, standing = name.strip("[]").split()
                entry = Entry(Kind(kind), Standing(standing), "")
            elif entry.standing is Standing.CODE:
                loaded.codes.update({name: same_as[0], same_as[0]: same_as[0]})
            else:
                key = spelling(name)
                loaded.names[key] = entry._replace(same_as=same_as[0]) if same_as else entry
                if b" " in key:
                    by_last = loaded.longer_names.setdefault(key.partition(b" ")[0], {})
                    by_last.setdefault(key.rpartition(b" ")[2], []).append(key)
    return loaded


def look_up(name: str) -> Entry | None:
    return gazetteer().names.get(spelling(name))


def country_code(name: str) -> str | None:
    """The two letters of the country that `name` is the name or the code of."""
    entry = look_up(name)
    by_code = gazetteer().codes.get(name.replace(".", "").strip().upper())
    return by_code or (entry.same_as if entry and entry.kind is Kind.COUNTRY else None)
