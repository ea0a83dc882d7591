"""The stored form of what a scope has learnt and issued. Entries are only ever added."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, get_args

from doublure.base.errors import StoreError
from doublure.surrogates import stored_json
from doublure.surrogates.packing.pack import Pack
from doublure.surrogates.packing.tables import K, Table, TableFinder, V


class Entry(NamedTuple):
    """One fact, which the table that it names gives meaning to."""

    table: str
    kind: str
    surrogate: str
    note: str
    real: str


def encode(entries: Sequence[Entry]) -> bytes:
    return stored_json.encode(entries)


def decode(page: bytes) -> list[Entry]:
    return stored_json.decode(page, list[Entry])


class Packed(NamedTuple):
    """What a run of entries came to."""

    packs: dict[str, Pack]
    others: list[Entry]
    """The entries whose readers do not pack, and so must read them at each start."""


class Journal:
    """Hands each entry to its table, and keeps the new ones until they are stored."""

    def __init__(self, seed: bytes) -> None:
        self.seed = seed
        self.unsaved: list[Entry] = []
        self.readers: dict[str, Callable[[Entry], None]] = {}
        self.packing_readers: dict[str, Callable[[Entry], None]] = {}
        """Each changes nothing but what `table` and `finder` gave, so it need not read a packed entry again."""
        self.is_torn = False
        """A table failed while it took an entry in, so the tables may no longer agree with the entries."""
        self.unpacked = 0
        self._others: list[Entry] = []
        self._tables: dict[str, Table[Any, Any] | TableFinder[Any]] = {}

    def table(self, name: str, like: type[dict[K, V]]) -> Table[K, V]:
        """Stands in for a dict of that type, which only a packing reader may change."""
        self._tables[name] = table = Table[K, V](*get_args(like))
        return table

    def finder(self, name: str, payload: type[V], *, streams: bool = True) -> TableFinder[V]:
        """A finder that only a packing reader may add to."""
        self._tables[name] = finder = TableFinder[V](payload, streams=streams)
        return finder

    def read(self, entries: Iterable[Entry]) -> None:
        with self._whole_or_torn():
            for entry in entries:
                self._read(entry)

    def write(self, table: str, real: str, surrogate: str = "", kind: str = "", note: str = "") -> None:
        entry = Entry(table, kind, surrogate, note, real)
        try:
            self._read(entry)
            self.unsaved.append(entry)
        except BaseException:
            self.is_torn = True
            raise

    def pack(self) -> Packed:
        """Pack what has been read and written since the last time."""
        with self._whole_or_torn():
            packs = {name: pack for name, table in self._tables.items() if (pack := table.pack())}
            for name, pack in packs.items():
                self._tables[name].take([pack])
            others, self._others, self.unpacked = self._others, [], 0
        return Packed(packs, others)

    def start_from(self, packs: Mapping[str, Sequence[Pack]], others: Iterable[Entry]) -> None:
        for name, own in packs.items():
            self._tables[name].take(own)
        self.read(others)
        self._others, self.unpacked = [], 0

    def _read(self, entry: Entry) -> None:
        if reader := self.packing_readers.get(entry.table):
            reader(entry)
        elif reader := self.readers.get(entry.table):
            reader(entry)
            self._others.append(entry)
        else:
            raise StoreError("the store holds mappings that a newer Doublure wrote: upgrade Doublure")
        self.unpacked += 1

    @contextmanager
    def _whole_or_torn(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.is_torn = True
            raise
