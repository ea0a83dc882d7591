"""Keeps each scope in memory and in the store, in step with any other process that shares the store.

A request plans in memory, and takes the store's lock only to commit. No surrogate leaves before that. If the store
has moved on meanwhile, the scope is read again and the request is planned again.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from doublure.base.errors import StoreError
from doublure.engine.masking.scope import Scope
from doublure.engine.masking.slicing import Writing
from doublure.engine.stored_scope import COLLECTION, StoredScope
from doublure.store import Store

T = TypeVar("T")

PROJECT = ""

_CONVERSATIONS_IN_MEMORY = 128
_ATTEMPTS = 4
# A large request commits as it goes, so that no commit holds the store for long.
_ENTRIES_A_COMMIT = 4096


class _OutdatedError(StoreError):
    def __init__(self) -> None:
        super().__init__("the store kept changing while this was being masked; try again")


class Scopes:
    """Where both locks are held, the store's is taken first."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._loaded: OrderedDict[str, StoredScope] = OrderedDict()
        self._adding = threading.RLock()
        self._has_other_writers = False

    def get(self, name: str) -> Scope:
        """The scope as this process last saw it. Only the first call waits for the store."""
        loaded = self._loaded.get(name)
        return loaded.scope if loaded else self.current(name)

    def current(self, name: str) -> Scope:
        with self._store.snapshot():
            return self._caught_up(name).scope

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
        with self._store.snapshot():
            scopes = {name: self._caught_up(name).scope for name in dict.fromkeys(names)}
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
        with inside, self.changing(scopes) if self._has_other_writers else self._adding:
            yield
        if any(len(scope.journal.unsaved) >= _ENTRIES_A_COMMIT for scope in scopes.values()):
            self._commit(scopes)

    @contextmanager
    def changing(self, scopes: Mapping[str, Scope]) -> Iterator[None]:
        """Keeps other processes out too, and commits on leaving."""
        with self._committing(scopes), self._adding:
            yield

    def _commit(self, scopes: Mapping[str, Scope]) -> None:
        with self._committing(scopes):
            pass

    @contextmanager
    def _committing(self, scopes: Mapping[str, Scope]) -> Iterator[None]:
        saved: list[StoredScope] = []
        try:
            with self._store.transaction():
                loaded = [self._caught_up(name) for name in scopes]
                if any(one.scope is not scopes[one.name] for one in loaded):
                    raise _OutdatedError
                yield
                for one in loaded:
                    if one.scope.journal.unsaved:
                        saved.append(one)
                        one.save()
        except BaseException:
            for one in saved:
                one.is_lost = True
            raise

    def _empty(self, name: str) -> Scope:
        return Scope(self._store.seed(name), None if name == PROJECT else lambda: self.get(PROJECT))

    def _caught_up(self, name: str) -> StoredScope:
        loaded = self._loaded.get(name)
        if loaded and loaded.is_behind():
            self._has_other_writers = True
            with self._adding:
                loaded.catch_up()
        if loaded and loaded.is_sound():
            self._loaded.move_to_end(name)
            return loaded
        self._loaded.pop(name, None)
        loaded = self._loaded[name] = StoredScope(self._store, name, self._empty(name))
        if len(self._loaded) > _CONVERSATIONS_IN_MEMORY:
            del self._loaded[next(other for other in self._loaded if other != PROJECT)]
        return loaded
