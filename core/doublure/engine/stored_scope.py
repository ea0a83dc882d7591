"""One scope, and how much of it is in the store. Everything here is called with the store's lock held."""

from collections.abc import Iterable

from doublure.base.errors import StoreError
from doublure.engine.masking.scope import Scope
from doublure.store import Store
from doublure.surrogates import journal

COLLECTION = "mappings"

# Entries are stored many to a row, under the row's number: sealing each alone would cost more than masking it.
_ENTRIES_A_PAGE = 256


class StoredScope:
    def __init__(self, store: Store, name: str, scope: Scope) -> None:
        """Fills `scope`, which is empty."""
        self._store, self.name, self.scope = store, name, scope
        self.is_lost = False
        """Memory holds what the store never will, so the scope must be read again."""
        self._pages = 0
        self._read(page for _, page in store.scan(COLLECTION, name))

    @staticmethod
    def erase(store: Store, name: str) -> None:
        store.delete(COLLECTION, name)

    def is_behind(self) -> bool:
        return self._pages < self._store.count(COLLECTION, self.name)

    def is_sound(self) -> bool:
        is_whole = not (self.is_lost or self.scope.journal.is_torn)
        return is_whole and self._pages == self._store.count(COLLECTION, self.name)

    def catch_up(self) -> None:
        """Read what another process has added, unless it may contradict what this one has planned."""
        if not (self.is_lost or self.scope.journal.unsaved):
            self._read(map(self._page, range(self._pages, self._store.count(COLLECTION, self.name))))

    def save(self) -> None:
        unsaved = self.scope.journal.unsaved
        # Other threads go on adding to the end of the list.
        entries = unsaved[:]
        pages = [journal.encode(entries[at : at + _ENTRIES_A_PAGE]) for at in range(0, len(entries), _ENTRIES_A_PAGE)]
        self._store.put_many(COLLECTION, self.name, ((str(at), page) for at, page in enumerate(pages, self._pages)))
        self._pages += len(pages)
        del unsaved[: len(entries)]

    def _read(self, pages: Iterable[bytes]) -> None:
        for page in pages:
            self.scope.journal.read(journal.decode(page))
            self._pages += 1

    def _page(self, number: int) -> bytes:
        if (page := self._store.get(COLLECTION, self.name, str(number))) is None:
            raise StoreError("the store is damaged: a page of its mappings is missing")
        return page
