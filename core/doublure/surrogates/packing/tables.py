"""A dict and a finder whose older contents are packed. One thread adds to them, while any may read.

The modules that need numpy are imported only when there is a pack, which a small project never has.
"""

from collections.abc import Iterator, MutableMapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar, overload

from doublure.surrogates.packing.pack import Pack
from doublure.text.allowance import counted
from doublure.text.finder import Finder

if TYPE_CHECKING:
    from doublure.surrogates.packing.blocks import Blocks
    from doublure.surrogates.packing.sieve import Sieve

K = TypeVar("K", bound=int | bytes | str | tuple[str, ...])
V = TypeVar("V")
D = TypeVar("D")

_ABSENT: Any = object()


class Table(MutableMapping[K, V]):
    """A value must be one that JSON and its type give back, and is replaced, never changed in place."""

    def __init__(self, key_type: Any, value_type: Any) -> None:
        self._pair_type = tuple[key_type, value_type]
        self.recent: dict[K, V] = {}
        self._packed: Blocks | None = None

    @overload
    def get(self, key: K, /) -> V | None: ...
    @overload
    def get(self, key: K, default: V, /) -> V: ...
    @overload
    def get(self, key: K, default: D, /) -> V | D: ...
    def get(self, key: K, default: Any = None, /) -> Any:
        if (value := self.recent.get(key, _ABSENT)) is _ABSENT and self._packed is not None:
            value = self._packed.get(key, _ABSENT)
        return default if value is _ABSENT else value

    def __getitem__(self, key: K) -> V:
        value: V = self.recent.get(key, _ABSENT)
        if value is _ABSENT and (value := self.get(key, _ABSENT)) is _ABSENT:
            raise KeyError
        return value

    def __contains__(self, key: Any) -> bool:
        return key in self.recent or (self._packed is not None and self._packed.get(key, _ABSENT) is not _ABSENT)

    def may_hold(self, key: K) -> bool:
        """Quicker than `in`. With a million keys packed, it is wrongly true for one key in four thousand."""
        return key in self.recent or (self._packed is not None and self._packed.may_hold(key))

    @property
    def writes(self) -> int:
        """Quicker than `len`, and the same unless a key was set again after it was packed."""
        return len(self.recent) + len(self._packed or ())

    def __setitem__(self, key: K, value: V) -> None:
        self.recent[key] = value

    def __delitem__(self, key: K) -> None:
        raise TypeError("a table only grows")

    def __bool__(self) -> bool:
        return bool(self.recent or self._packed)

    def __iter__(self) -> Iterator[K]:
        recent = tuple(self.recent)
        return iter(dict.fromkeys(chain(self._packed.keys(), recent)) if self._packed else recent)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def pack(self) -> Pack | None:
        """What was added since `take` was last called."""
        from doublure.surrogates.packing.blocks import packed

        return packed(self.recent) if self.recent else None

    def take(self, packs: Sequence[Pack]) -> None:
        """Hold these in place of what is recent."""
        from doublure.surrogates.packing.blocks import Blocks

        # In this order, so that a reader finds each key in one or the other.
        self._packed = Blocks(self._pair_type, packs, self._packed, self.recent)
        self.recent = {}


class TableFinder(Finder[V]):
    def __init__(self, payload_type: Any, *, streams: bool) -> None:
        super().__init__(streams=streams)
        self.payloads = self._table = Table[bytes, V](bytes, payload_type)
        self._sieve: Sieve | None = None

    def find(self, haystack: bytes) -> list[tuple[int, int, V]]:
        found = super().find(haystack)
        if not self._sieve:
            return found
        # Another thread may have packed what was recent a moment ago.
        seen = {hit[:2] for hit in found}
        for start, end in counted(self._sieve.suspects(haystack)):
            if (payload := self._table.get(haystack[start:end], _ABSENT)) is not _ABSENT and (start, end) not in seen:
                found.append((start, end, payload))
        return found

    def may_hold(self, pattern: bytes) -> bool:
        return self._table.may_hold(pattern)

    def continues(self, prefix: bytes) -> bool:
        return super().continues(prefix) or bool(self._sieve and self._sieve.may_continue(prefix))

    def pack(self) -> Pack | None:
        from doublure.surrogates.packing.sieve import outlines

        if pack := self._table.pack():
            pack.outlines = outlines(list(self._table.recent), streams=self._streams)
        return pack

    def take(self, packs: Sequence[Pack]) -> None:
        from doublure.surrogates.packing.sieve import Sieve

        sieve = Sieve([pack.outlines for pack in packs if pack.outlines], self._sieve)
        self._table.take(packs)
        with self._lock:
            self._sieve, self._longest = sieve, max(self._longest, sieve.lengths[-1])
            self._tiers, self._new, self._ordered = (), [], []
