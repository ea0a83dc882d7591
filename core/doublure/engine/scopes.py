"""Keeps each scope in memory and in the store, in step with any other process that shares the store."""

from collections import OrderedDict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from doublure.base.errors import StoreError
from doublure.engine.masking.scope import Scope
from doublure.store import Store
from doublure.surrogates import journal

PROJECT = ""

_COLLECTION = "mappings"
# Entries are stored many to a row, under the row's number: sealing each alone would cost more than masking it.
_ENTRIES_A_PAGE = 256
_CONVERSATIONS_IN_MEMORY = 128


@dataclass
class _Loaded:
    scope: Scope
    pages: int = 0


class Scopes:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._loaded: OrderedDict[str, _Loaded] = OrderedDict()
        self.version = 0

    def get(self, name: str) -> Scope:
        """The scope as this process last saw it. Only the first call waits for the store."""
        loaded = self._loaded.get(name)
        return loaded.scope if loaded else self.current(name)

    def current(self, name: str) -> Scope:
        with self._store.transaction():
            return self._caught_up(name).scope

    def names(self) -> list[str]:
        return self._store.scopes(_COLLECTION)

    @contextmanager
    def changing(self, scopes: Mapping[str, Scope]) -> Iterator[None]:
        """What is added to these scopes inside is durable on leaving, or else forgotten."""
        try:
            with self._store.transaction():
                loaded = {name: self._caught_up(name) for name in scopes}
                if any(loaded[name].scope is not scope for name, scope in scopes.items()):
                    raise StoreError("the store failed while this was being masked; try again")
                yield
                for name in scopes:
                    self._save(name, loaded[name])
        except BaseException:
            for name, scope in scopes.items():
                if (current := self._loaded.get(name)) and current.scope is scope:
                    self._loaded.pop(name, None)
            raise

    def forget(self, name: str) -> None:
        with self._store.transaction():
            self._store.delete(_COLLECTION, name)
            self._loaded.pop(name, None)

    def _save(self, name: str, loaded: _Loaded) -> None:
        entries = loaded.scope.journal.unsaved
        pages = [journal.encode(entries[at : at + _ENTRIES_A_PAGE]) for at in range(0, len(entries), _ENTRIES_A_PAGE)]
        self._store.put_many(
            _COLLECTION, name, ((str(number), page) for number, page in enumerate(pages, loaded.pages))
        )
        loaded.pages += len(pages)
        loaded.scope.journal.unsaved = []
        self.version += bool(pages)

    def _caught_up(self, name: str) -> _Loaded:
        stored, loaded = self._store.count(_COLLECTION, name), self._loaded.get(name)
        if loaded and loaded.pages == stored:
            self._loaded.move_to_end(name)
            return loaded
        self._loaded.pop(name, None)
        if loaded and loaded.pages < stored:
            pages = (self._page(name, number) for number in range(loaded.pages, stored))
        else:
            loaded = _Loaded(Scope(self._store.seed(name)))
            pages = (page for _, page in self._store.scan(_COLLECTION, name))
        for page in pages:
            for entry in journal.decode(page):
                loaded.scope.journal.read(entry)
        loaded.pages = stored
        self._loaded[name] = loaded
        self.version += bool(stored)
        if len(self._loaded) > _CONVERSATIONS_IN_MEMORY:
            del self._loaded[next(other for other in self._loaded if other != PROJECT)]
        return loaded

    def _page(self, name: str, number: int) -> bytes:
        if (page := self._store.get(_COLLECTION, name, str(number))) is None:
            raise StoreError("the store is damaged: a page of its mappings is missing")
        return page
