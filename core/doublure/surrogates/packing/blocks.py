"""The packed part of a table: compressed blocks of keys and values, and the index of which block holds a key."""

import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from doublure.surrogates import stored_json
from doublure.surrogates.packing.pack import KEYS_A_BLOCK, Pack

_REMEMBERED = 4096
# Keys that were added together are mostly asked for together, as when a masked text is checked.
_OPEN_BLOCKS = 16
_SHIFT = 32 - 12
_FIRST_HASHES = np.arange(0, 1 << 32, 1 << _SHIFT).astype(np.uint32)
_NO_HEADER = -zlib.MAX_WBITS


def packed(items: Mapping[Any, Any]) -> Pack:
    pairs = list(items.items())
    blocks = [_encode(pairs[at : at + KEYS_A_BLOCK]) for at in range(0, len(pairs), KEYS_A_BLOCK)]
    return Pack(blocks, np.fromiter(map(_hash, items), "<u4").tobytes())


class Blocks:
    """Never changes, so any thread may read it."""

    def __init__(self, pair_type: Any, packs: Sequence[Pack], earlier: "Blocks | None", new: dict[Any, Any]) -> None:
        """`new` is what the packs hold, if that is at hand."""
        self._type = list[pair_type]
        self._blocks: list[bytes] = list(earlier._blocks) if earlier else []
        keys = []
        for pack in packs:
            hashes = np.frombuffer(pack.hashes, "<u4").astype(np.uint64)
            keys.append(hashes << 32 | np.arange(len(hashes), dtype=np.uint64) // KEYS_A_BLOCK + len(self._blocks))
            self._blocks += pack.blocks
        ordered = np.sort(np.concatenate(keys))
        place_type = np.min_scalar_type(len(self._blocks))
        self._hashes: NDArray[np.uint32] = (ordered >> 32).astype(np.uint32)
        self._places: NDArray[Any] = (ordered & 0xFFFFFFFF).astype(place_type)
        if earlier:
            at = np.searchsorted(earlier._hashes, self._hashes, "right")
            self._hashes = np.insert(earlier._hashes, at, self._hashes)
            self._places = np.insert(earlier._places.astype(place_type), at, self._places)
        # One number is read from these several times quicker than from the arrays.
        self._sorted, self._place_of = self._hashes.data, self._places.data
        # Where the hashes of each first twelve bits start, which spares a search most of its steps.
        self._starts = np.append(np.searchsorted(self._hashes, _FIRST_HASHES), len(self)).data
        # What was asked for lately, and before that. A key that is asked for often is never dropped.
        self._found: dict[Any, Any] = {}
        self._found_before = earlier._found | new if earlier and new else new
        self._opened = lru_cache(_OPEN_BLOCKS)(partial(_decode, self._type))

    def __len__(self) -> int:
        """A key that was set again counts again."""
        return len(self._sorted)

    def may_hold(self, key: Any) -> bool:
        wanted, hashes = _hash(key), self._sorted
        at = bisect_left(hashes, wanted, self._starts[wanted >> _SHIFT], self._starts[(wanted >> _SHIFT) + 1])
        return at < len(hashes) and hashes[at] == wanted

    def get(self, key: Any, default: Any) -> Any:
        if (value := self._found.get(key, default)) is default:
            if (value := self._found_before.get(key, default)) is default:
                value = self._unpacked(key, default)
            if value is not default:
                if len(self._found) >= _REMEMBERED:
                    self._found_before, self._found = self._found, {}
                self._found[key] = value
        return value

    def _unpacked(self, key: Any, default: Any) -> Any:
        wanted, hashes = _hash(key), self._sorted
        at = bisect_right(hashes, wanted, self._starts[wanted >> _SHIFT], self._starts[(wanted >> _SHIFT) + 1])
        # A key that was set again is in several blocks, of which the last counts.
        while (at := at - 1) >= 0 and hashes[at] == wanted:
            if (value := self._opened(self._blocks[self._place_of[at]]).get(key, default)) is not default:
                return value
        return default

    def keys(self) -> Iterator[Any]:
        """One that was set again comes again."""
        return (key for block in self._blocks for key in _decode(self._type, block))


def _decode(pairs_type: Any, block: bytes) -> dict[Any, Any]:
    return dict(stored_json.decode(zlib.decompress(block, _NO_HEADER), pairs_type))


def _encode(pairs: list[tuple[Any, Any]]) -> bytes:
    return zlib.compress(stored_json.encode(pairs), wbits=_NO_HEADER)


def _hash(key: int | bytes | str | tuple[str, ...]) -> int:
    if isinstance(key, bytes):
        return zlib.crc32(key)
    return zlib.crc32(("\0".join(key) if isinstance(key, tuple) else str(key)).encode("utf-8", "surrogatepass"))
