"""What each conversation has sent and been told, in the store, with the most recently used in memory."""

import time
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from threading import Lock

from doublure.project.sent import COLLECTION, Entry, read_entry
from doublure.store import Store
from doublure_proxy.model_api.openings import Openings

_MARKS = "signed"
_DAY_SECONDS = 86_400
# A mark belongs to no one conversation: that of a signed block is needed when a fork first sends the block back.
# Marks are kept by period, so that they can expire, and looked for in this period and the last.
_PERIOD_SECONDS = 30 * _DAY_SECONDS
# Two full context windows. Past it, a block costs one read from the store.
_CACHE_BYTES = 8 * 2**20
_CACHE_OVERHEAD_BYTES = 250
_FEW_READS = 16


class History:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._cache: OrderedDict[str, bytes] = OrderedDict()
        self._cached_bytes = 0
        self._lock = Lock()
        self.openings = Openings()

    def replay(self, conversation: str, keys: Iterable[str]) -> dict[str, bytes]:
        """The JSON that was sent for those of `keys` that have been."""
        found, missing = {}, []
        with self._lock:
            for key in keys:
                if key in self._cache:
                    self._cache.move_to_end(key)
                    found[key] = self._cache[key]
                else:
                    missing.append(key)
        if not missing:
            return found
        # A transaction costs more than a read does, but a long one would keep other requests waiting.
        with self._store.snapshot() if len(missing) <= _FEW_READS else nullcontext():
            if self.is_new(conversation):
                return found
            stored = {key: entry.json for key in missing if (entry := self.read(conversation, key))}
        self.remember(stored)
        return found | stored

    def is_new(self, conversation: str) -> bool:
        """One look spares a long conversation that is seen for the first time a look for each of its parts."""
        return not self._store.count(COLLECTION, conversation)

    def revision(self, conversation: str) -> int:
        return self._store.revision(COLLECTION, conversation)

    def remember(self, sent: Mapping[str, bytes]) -> None:
        """Cache what is in the store. A part's key is its conversation's own, and its JSON never changes."""
        with self._lock:
            for key, data in sent.items():
                self._drop(key)
                self._cache[key] = data
                self._cached_bytes += len(data) + _CACHE_OVERHEAD_BYTES
            while self._cached_bytes > _CACHE_BYTES:
                self._drop(next(iter(self._cache)))

    def read(self, conversation: str, key: str) -> Entry | None:
        return read_entry(self._store, conversation, key)

    def write(self, conversation: str, entries: Mapping[str, Entry]) -> None:
        self._store.put_many(COLLECTION, conversation, ((key, entry.encode()) for key, entry in entries.items()))

    def forget(self, conversation: str, keys: Iterable[str]) -> None:
        self.openings.clear()
        with self._store.transaction(), self._lock:
            for key in keys:
                self._store.delete(COLLECTION, conversation, key)
                self._drop(key)

    def write_marks(self, marks: Mapping[str, bytes]) -> None:
        self._store.put_many(_MARKS, str(_period()), marks.items())

    def is_marked_lately(self, key: str) -> bool:
        return self._store.get(_MARKS, str(_period()), key) is not None

    def read_mark(self, key: str) -> bytes | None:
        marks = (self._store.get(_MARKS, str(_period() - age), key) for age in (0, 1))
        return next((mark for mark in marks if mark is not None), None)

    def expire(self, days: int) -> int:
        """Drop the conversations that have been idle for that long, and return how many."""
        self._store.expire(_MARKS, time.time() - 2 * _PERIOD_SECONDS)
        if expired := self._store.expire(COLLECTION, time.time() - days * _DAY_SECONDS):
            self.openings.clear()
            with self._lock:
                self._cache.clear()
                self._cached_bytes = 0
        return expired

    def _drop(self, key: str) -> None:
        if key in self._cache:
            self._cached_bytes -= len(self._cache.pop(key)) + _CACHE_OVERHEAD_BYTES


def _period() -> int:
    return int(time.time() // _PERIOD_SECONDS)
