"""The stored form of what a scope has learnt and issued. Entries are only ever added."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import msgspec


class Entry(NamedTuple):
    """One fact, which the table that it names gives meaning to."""

    table: str
    kind: str
    surrogate: str
    note: str
    real: str


def encode(entries: Sequence[Entry]) -> bytes:
    # JSON's own escapes would join two lone surrogates into one character.
    return json.dumps(entries, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "surrogatepass")


def decode(page: bytes) -> list[Entry]:
    try:
        return msgspec.json.decode(page, type=list[Entry])
    except ValueError:
        # msgspec is several times quicker, but refuses a lone surrogate.
        return list(map(Entry._make, json.loads(page.decode("utf-8", "surrogatepass"))))


class Journal:
    """Hands each entry to its table, and keeps the new ones until they are stored."""

    def __init__(self, seed: bytes) -> None:
        self.seed = seed
        self.unsaved: list[Entry] = []
        self.readers: dict[str, Callable[[Entry], None]] = {}
        self.is_torn = False
        """A table failed while it took an entry in, so the tables may no longer agree with the entries."""

    def read(self, entries: Iterable[Entry]) -> None:
        try:
            for entry in entries:
                self.readers[entry.table](entry)
        except BaseException:
            self.is_torn = True
            raise

    def write(self, table: str, real: str, surrogate: str = "", kind: str = "", note: str = "") -> None:
        entry = Entry(table, kind, surrogate, note, real)
        self.read([entry])
        self.unsaved.append(entry)
