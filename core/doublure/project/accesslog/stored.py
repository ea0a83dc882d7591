"""How the access log lies in the store."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from doublure.project.accesslog.chain import Entry, Link
from doublure.store import Store

_ENTRIES = "log"
_MARKS = "log-state"

Mark = Literal["head", "checkpoint", "anchored", "streamed", "predecessor"]


class StoredLog:
    """Entries by number, and marks: the last entry written, aged out, anchored and streamed, and the last anchored
    entry of an erased project of this name."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.key = store.subkey("access log")

    def entry(self, number: int) -> Entry | None:
        stored = self._store.get(_ENTRIES, "", str(number))
        return None if stored is None else msgspec.json.decode(stored, type=Entry)

    def append(self, entry: Entry) -> None:
        self._store.put(_ENTRIES, "", str(entry.number), msgspec.json.encode(entry))
        self.set_link("head", entry.link)

    def drop_through(self, oldest: Sequence[Entry]) -> None:
        for entry in oldest:
            self._store.delete(_ENTRIES, "", str(entry.number))
        self.set_link("checkpoint", oldest[-1].link)

    def link(self, mark: Mark) -> Link:
        return msgspec.json.decode(self._store.get(_MARKS, "", mark) or b"{}", type=Link)

    def set_link(self, mark: Mark, link: Link) -> None:
        self._store.put(_MARKS, "", mark, msgspec.json.encode(link))
