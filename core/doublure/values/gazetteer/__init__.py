"""The frozen list of countries, cities and regions, loaded on first use."""

import re
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from doublure.text.view import fold
from doublure.values.classes import Kind

# Every byte that is no part of a word becomes a space, so that `Saint-Denis` and `Saint Denis` are one name.
SPACED = bytes(byte if chr(byte).isalnum() or chr(byte) == "_" else 32 for byte in range(256))
_SPACE = ord(" ")
_COMMENT = re.compile(r"(?m)^(?:#.*)?\n")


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
    for file in ("gazetteer.tsv", "corrections.tsv"):
        _comments, *sections = files(__package__).joinpath(file).read_text("utf-8").split("\n[")
        for heading, _, rows in (section.partition("]\n") for section in sections):
            kind, standing = heading.split()
            _add(loaded, Entry(Kind(kind), Standing(standing), ""), _COMMENT.sub("", rows).strip())
    for key in [key for key in loaded.names if _SPACE in key]:
        by_last = loaded.longer_names.setdefault(key.partition(b" ")[0], {})
        by_last.setdefault(key.rpartition(b" ")[2], []).append(key)
    return loaded


def _add(loaded: Gazetteer, entry: Entry, rows: str) -> None:
    if "\t" not in rows:
        # All at once, since every command that masks waits for this.
        keys = fold(rows).lower().encode().translate(SPACED[:10] + b"\n" + SPACED[11:]).splitlines()
        loaded.names.update(dict.fromkeys(map(bytes.strip, keys), entry))
        return
    for name, _, same_as in (row.partition("\t") for row in rows.splitlines()):
        if entry.standing is Standing.CODE:
            loaded.codes.update({name: same_as, same_as: same_as})
        else:
            loaded.names[spelling(name)] = Entry(entry.kind, entry.standing, same_as)


def look_up(name: str) -> Entry | None:
    return gazetteer().names.get(spelling(name))


def country_code(name: str) -> str | None:
    """The two letters of the country that `name` is the name or the code of."""
    entry = look_up(name)
    by_code = gazetteer().codes.get(name.replace(".", "").strip().upper())
    return by_code or (entry.same_as if entry and entry.kind is Kind.COUNTRY else None)


def canonical(kind: str, name: str) -> str:
    """One spelling for all the names of a place, such as `FR`, `France` and `FRANCE`."""
    if kind == Kind.COUNTRY and (code := country_code(name)):
        return code
    entry = look_up(name)
    if entry is None:
        return " ".join(name.casefold().split())
    return spelling(entry.same_as if entry.same_as and entry.kind == kind else name).decode()
