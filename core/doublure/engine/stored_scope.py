"""One scope, and how much of it is in the store."""

from collections.abc import Iterator
from contextlib import suppress

from doublure.base.errors import StoreError
from doublure.engine import segments
from doublure.engine.masking.scope import Scope
from doublure.engine.segments import Position, Segment
from doublure.store import Store
from doublure.surrogates import journal

COLLECTION = "mappings"
# So many entries take about 5 MB of memory, and a tenth of a second at each start, until they are packed.
ENTRIES_A_SEGMENT = 10_000

# Entries are stored many to a row, under the row's number: sealing each alone would cost more than masking it.
_ENTRIES_A_PAGE = 256
_PAGES_A_READ = 64


def is_due_for_packing(scope: Scope) -> bool:
    return scope.journal.unpacked >= ENTRIES_A_SEGMENT


def stored_entries(store: Store, name: str, first_page: int) -> Iterator[journal.Entry]:
    for number in range(first_page, store.count(COLLECTION, name)):
        yield from _entries_of(store.get(COLLECTION, name, str(number)))


def _entries_of(page: bytes | None) -> list[journal.Entry]:
    if page is None:
        raise StoreError("the store is damaged: a page of its mappings is missing")
    return journal.decode(page)


class StoredScope:
    def __init__(self, store: Store, name: str, scope: Scope) -> None:
        """Fills `scope`, which is empty."""
        self._store, self.name, self.scope = store, name, scope
        self._is_lost = False
        self._packed = segments.load(store, name, scope.journal, self._page)
        self._pages = self._packed.pages
        while self._read_on():
            self.keep(self.pack())

    @staticmethod
    def erase(store: Store, name: str) -> None:
        store.delete(COLLECTION, name)
        segments.erase(store, name)

    def is_behind(self) -> bool:
        return self._pages < self._store.count(COLLECTION, self.name)

    def is_sound(self) -> bool:
        is_whole = not (self._is_lost or self.scope.journal.is_torn)
        return is_whole and self._pages == self._store.count(COLLECTION, self.name)

    def catch_up(self) -> None:
        """Read what another process has added, unless that may contradict what this one has planned."""
        if not (self._is_lost or self.scope.journal.unsaved):
            # Far behind, it is quicker and smaller to load what the other process has packed.
            while self._read_on() and self.scope.journal.unpacked < 2 * ENTRIES_A_SEGMENT:
                pass

    def save(self) -> None:
        """Called inside a transaction."""
        unsaved = self.scope.journal.unsaved
        # Other threads go on adding to the end of the list.
        if not (entries := unsaved[:]):
            return
        self._store.on_rollback(self._lose)
        pages = [journal.encode(entries[at : at + _ENTRIES_A_PAGE]) for at in range(0, len(entries), _ENTRIES_A_PAGE)]
        self._store.put_many(COLLECTION, self.name, ((str(at), page) for at, page in enumerate(pages, self._pages)))
        self._pages += len(pages)
        del unsaved[: len(entries)]

    def pack(self) -> Segment | None:
        """Called while nothing else adds to the scope. A segment ends where a page does."""
        if self.scope.journal.unsaved or not is_due_for_packing(self.scope):
            return None
        packs, others = self.scope.journal.pack()
        start, self._packed = self._packed, Position(self._pages, self._packed.others + len(others))
        return Segment(start, self._packed, packs, journal.encode(others))

    def keep(self, segment: Segment | None) -> None:
        """A segment that cannot be stored, as on a full disk, is made again at the next start."""
        if segment and not self._store.is_held:
            with suppress(StoreError), self._store.transaction(durable=False):
                if not self._is_lost:
                    segments.add(self._store, self.name, segment, self._page)

    def _lose(self) -> None:
        """Memory holds what the store never will, so the scope must be loaded again."""
        self._is_lost = True

    def _read_on(self) -> bool:
        """Whether there was more to read."""
        with self._store.snapshot():
            numbers = range(self._pages, self._store.count(COLLECTION, self.name))[:_PAGES_A_READ]
            pages = list(map(self._page, numbers))
        for page in pages:
            self.scope.journal.read(_entries_of(page))
            self._pages += 1
        return bool(pages)

    def _page(self, number: int) -> bytes | None:
        return self._store.get(COLLECTION, self.name, str(number))
