"""Keeps each scope in memory and in the store, in step with any other process that shares the store.

A request plans in memory, and takes the store's lock only to commit. No surrogate leaves before that. If the store
has moved on meanwhile, the scope is read again and the request is planned again.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from itertools import islice
from typing import TypeVar

from doublure.base.errors import StoreError
from doublure.engine.masking.news import News
from doublure.engine.masking.scope import Scope
from doublure.engine.masking.slicing import Writing
from doublure.engine.stored_scope import COLLECTION, StoredScope, is_due_for_packing, stored_entries
from doublure.store import Store

T = TypeVar("T")

PROJECT = ""

_CONVERSATIONS_IN_MEMORY = 128
_ATTEMPTS = 4
_MOST_NEWS = 20_000


class _OutdatedError(StoreError):
    def __init__(self) -> None:
        super().__init__("the store kept changing while this was being masked; try again")


class Scopes:
    """Locks are taken in this order: `_loading`, the store's, `_adding`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._loaded: OrderedDict[str, StoredScope] = OrderedDict()
        self._loading, self._adding = threading.RLock(), threading.RLock()
        self._has_other_writers = False

    def get(self, name: str) -> Scope:
        """The scope as this process last saw it. Only the first call waits for the store."""
        loaded = self._loaded.get(name)
        return loaded.scope if loaded else self.current(name)

    def current(self, name: str) -> Scope:
        with self._store.snapshot():
            loaded = self._caught_up(name)
        return (loaded or self._load(name)).scope

    def position(self, name: str) -> int:
        """How far the scope has got, for `news`. All that is before this is in memory on return."""
        position = self._store.count(COLLECTION, name)
        self.current(name)
        return position

    def news(self, name: str, since: int) -> News | None:
        """What the scope has learnt since that position, unless that is too much to hold a second time."""
        entries = list(islice(stored_entries(self._store, name, since), _MOST_NEWS + 1))
        return News(self._store.seed(name), entries) if len(entries) <= _MOST_NEWS else None

    def names(self) -> list[str]:
        return self._store.scopes(COLLECTION)

    def change(self, names: Sequence[str], plan: Callable[[Sequence[Scope], Writing], T]) -> T:
        """Call `plan` with these scopes, and make what it adds to them durable. It may be called again."""
        for _ in range(_ATTEMPTS - 1):
            with suppress(_OutdatedError):
                return self._attempt(names, plan)
        return self._attempt(names, plan)

    def forget(self, name: str) -> None:
        with self._store.transaction():
            StoredScope.erase(self._store, name)
            self._loaded.pop(name, None)

    def _attempt(self, names: Sequence[str], plan: Callable[[Sequence[Scope], Writing], T]) -> T:
        scopes = {name: self.current(name) for name in dict.fromkeys(names)}
        # If this fails, what it added stays for the next commit: other requests may be using it already.
        result = plan([scopes[name] for name in names], partial(self._writing, scopes, threading.Lock()))
        self._commit(scopes)
        return result

    @contextmanager
    def _writing(self, scopes: Mapping[str, Scope], inside: threading.Lock) -> Iterator[None]:
        if inside.locked():
            yield
            return
        # Beside another process, a plan that is not committed at once could be outdated time after time.
        with inside, self._exclusively(scopes) if self._has_other_writers else self._adding:
            yield
        # A large request commits as it goes, so that no commit holds the store for long.
        if any(is_due_for_packing(scope) for scope in scopes.values()):
            self._commit(scopes)

    @contextmanager
    def _exclusively(self, scopes: Mapping[str, Scope]) -> Iterator[None]:
        """Keeps other processes out too, and commits on leaving."""
        with self._committing(scopes), self._adding:
            yield

    def _commit(self, scopes: Mapping[str, Scope]) -> None:
        with self._committing(scopes):
            pass
        for name, scope in scopes.items():
            if is_due_for_packing(scope) and (loaded := self._loaded.get(name)):
                with self._adding:
                    segment = loaded.pack()
                loaded.keep(segment)

    @contextmanager
    def _committing(self, scopes: Mapping[str, Scope]) -> Iterator[None]:
        with self._store.transaction():
            loaded = list(filter(None, map(self._caught_up, scopes)))
            if [one.scope for one in loaded] != list(scopes.values()):
                raise _OutdatedError
            yield
            for one in loaded:
                one.save()

    def _empty(self, name: str) -> Scope:
        return Scope(self._store.seed(name), None if name == PROJECT else lambda: self.get(PROJECT))

    def _caught_up(self, name: str) -> StoredScope | None:
        """`None` if it has to be loaded."""
        loaded = self._loaded.get(name)
        if loaded and loaded.is_behind():
            self._has_other_writers = True
            with self._adding:
                loaded.catch_up()
        if not (loaded and loaded.is_sound()):
            return None
        self._loaded.move_to_end(name)
        return loaded

    def _load(self, name: str) -> StoredScope:
        """Others go on using the store meanwhile, and those who want the same scope wait for this copy."""
        with nullcontext() if self._store.is_held else self._loading:
            fresh = None
            while True:
                with self._store.snapshot():
                    if fresh:
                        self._publish(fresh)
                    if loaded := self._caught_up(name):
                        return loaded
                fresh = StoredScope(self._store, name, self._empty(name))

    def _publish(self, fresh: StoredScope) -> None:
        self._loaded[fresh.name] = fresh
        self._loaded.move_to_end(fresh.name)
        if len(self._loaded) > _CONVERSATIONS_IN_MEMORY:
            del self._loaded[next(other for other in self._loaded if other != PROJECT)]
