"""A keyed permutation of addresses that preserves prefixes: two addresses share as many leading bits after as before.

Each bit is flipped or not by a keyed hash of the bits above it. In the host part, the paths to the lowest and
the highest address are never flipped, so `.0`, a gateway's `.1`, `.255` and `::1` still read as what they are.
"""

from functools import lru_cache
from hashlib import blake2b

from doublure.values.networks import Net

_HOST_BITS = {32: 8, 128: 64}
# In a byte's tree, node 1 is the top bit, and node n has the children 2n and 2n + 1.
_LOWEST_PATH = sum(1 << (1 << depth) for depth in range(8))
_HIGHEST_PATH = sum(1 << ((2 << depth) - 1) for depth in range(8))


class Permutation:
    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._flips = lru_cache(maxsize=4096)(self._flips_below)
        self._byte = lru_cache(maxsize=4096)(self._map_byte)

    def apply(self, block: Net, value: int, inverse: bool = False) -> int:
        """Permute the bits of `value` below the prefix of `block`, a real network, and put them under that prefix."""
        width, prefix, length = block
        whole_bytes = length // 8
        real = new = prefix >> width - whole_bytes * 8
        rest = (prefix | value & block.host_mask).to_bytes(width // 8)[whole_bytes:]
        for index, byte in enumerate(rest, whole_bytes):
            mapped = self._byte(width, index, real, length - index * 8, byte, inverse)
            real, new = real << 8 | (mapped if inverse else byte), new << 8 | mapped
        return new

    def _map_byte(self, width: int, index: int, above: int, kept: int, byte: int, inverse: bool) -> int:
        flips, node, mapped = self._flips(width, index, above), 1, 0
        # The block's first free bit always flips, so that no network is its own surrogate.
        forced = kept if index * 8 < width - _HOST_BITS[width] else -1
        for depth in range(8):
            bit = byte >> 7 - depth & 1
            new = bit ^ (depth >= kept and (depth == forced or flips >> node & 1))
            node, mapped = node << 1 | (new if inverse else bit), mapped << 1 | new
        return mapped

    def _flips_below(self, width: int, index: int, above: int) -> int:
        digest = blake2b(bytes([width, index]) + above.to_bytes(16), key=self._seed, digest_size=32, person=b"address")
        flips = int.from_bytes(digest.digest())
        host_bits_above = index * 8 - (width - _HOST_BITS[width])
        if host_bits_above >= 0 and not above & (1 << host_bits_above) - 1:
            flips &= ~(_LOWEST_PATH | _HIGHEST_PATH)
        return flips
