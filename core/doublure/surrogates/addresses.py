"""Surrogate addresses. They keep which addresses share a network, and whether one is private.

A private address is permuted inside its own range. A public one gets a block of reserved space for its network.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from doublure.surrogates.draws import Draw
from doublure.surrogates.journal import Entry, Journal
from doublure.surrogates.permutation import Permutation
from doublure.text.edits import Edit, keeping_escapes
from doublure.text.view import View
from doublure.values.networks import PRIVATE, Net, NetIndex
from doublure.values.notation import Written, is_a_bare_prefix, locate

K = TypeVar("K")
V = TypeVar("V")

# What is taken to be one network when only a host is seen.
_PUBLIC_UNIT = {32: 24, 128: 48}
_PRIVATE_UNIT = {32: 24, 128: 64}
# Each pool, and the shortest prefix that it serves. Small blocks are kept apart so as not to break up large ones.
_POOLS = [
    (Net.parse(pool), shortest)
    for pool, shortest in (
        ("198.18.0.0/15", 20),
        ("240.0.0.0/6", 20),
        ("244.0.0.0/6", 8),
        ("248.0.0.0/6", 8),
        ("2001:db8::/32", 40),
        ("3fff::/21", 24),
    )
]
_LOOSE_POOLS = {
    (32, False): Net.parse("253.0.0.0/8"),
    (32, True): Net.parse("10.128.0.0/9"),
    (128, False): Net.parse("3fff:800::/21"),
    (128, True): Net.parse("fc00::/8"),
}
_TRIES_IN_A_POOL = 24
_REMEMBERED = 16384

_IPV4_SO_FAR = re.compile(
    r"""(?<![0-9])(?:[0-9]{1,3}(?:\.[0-9]{1,5}){0,7}|(?:10|100|172|19[28]|2[45][0-9])(?:[._-][0-9]{0,5}){1,9})
    (?:\.|\.x{1,3}|\.i[n-]{0,2}(?:ad{0,2}r?\.?(?:a(?:rp?)?)?)?|\.(?:\[[0-9-]{0,2}|[\\$%])|/[0-9]{0,3})?\Z""",
    re.VERBOSE,
)
_IPV6_SO_FAR = re.compile(
    r"(?<![0-9a-f])(?:f(?:[cde][0-9a-f]{0,2})?|20{0,2}|2001|3f{0,3}"
    r"|(?:f[cde][0-9a-f]{2}|2001|3fff):[0-9a-f:]*(?:/[0-9]{0,3})?)\Z"
)
_LONGEST_SPELLING = 56


class Block(NamedTuple):
    real: Net
    surrogate: Net


class Addresses:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._permutation = Permutation(journal.seed)
        self._allotted: NetIndex[Block] = NetIndex()
        self._allotted_by_surrogate: NetIndex[Block] = NetIndex()
        self._private_by_surrogate: NetIndex[Block] = NetIndex()
        self._private: set[Net] = set()
        self._widths: set[int] = set()
        self._inverted: dict[Net, int] = {}
        self._restored: dict[str, str] = {}
        journal.readers |= {"allotted": self._read_allotted, "private": self._read_private}

    def mask(self, net: Net, avoid: NetIndex[Net], *, keep_private: bool = True) -> int | None:
        """The surrogate of an address with its length. `avoid` holds the networks that pass unmasked."""
        host = net.as_meant()
        root = PRIVATE.covering(host) if keep_private else None
        block = self._allotted.covering(host) or (root and self._private_block(root, net, avoid))
        block = block or self._allot(net.widened(min(net.length, _PUBLIC_UNIT[net.width])), avoid)
        value = block and self._translate(block, net)
        return value if value and self.restore(Net(net.width, value, net.length)) == net.value else None

    def loose(self, written: Written, text: str, attempt: int, keep_private: bool) -> str:
        """An address that keeps nothing of the real one but its family, and perhaps that it is private."""
        private = keep_private and PRIVATE.covering(written.net) is not None
        pool = _LOOSE_POOLS[written.net.width, private]
        value = pool.value | Draw(self._journal.seed, "loose", str(attempt), text).below(pool.host_mask)
        net = Net(pool.width, value, written.net.length)
        if not written.net.value & net.host_mask:
            net = net.widened(max(net.length, pool.length))
        return written.write(net.value) if written.write else str(net).removesuffix(f"/{net.width}")

    def restore(self, net: Net) -> int | None:
        """The real address, if `net` is in a network that was issued, or is a network that holds one."""
        if not (real := self._inverted.get(net)) and (real := self._invert(net)):
            return _remembered(self._inverted, net, real)
        return real

    def _invert(self, net: Net) -> int | None:
        host = net.as_meant()
        block = self._allotted_by_surrogate.covering(host)
        if not block and (root := PRIVATE.covering(host)) and host != root:
            block = Block(root, root) if self._private_by_surrogate.overlaps(host) else None
        return block and self._translate(block, net, inverse=True)

    def overlaps_issued(self, net: Net) -> bool:
        return self._allotted_by_surrogate.overlaps(net) or self._private_by_surrogate.overlaps(net)

    def find(self, view: View) -> Iterator[Edit]:
        for start, end, written in locate(view) if self._widths else ():
            text = view.text[start:end]
            real = self._restored.get(text) or self._restore_text(text, written)
            if real and (edit := keeping_escapes(view, start, end, real)):
                yield edit

    def _restore_text(self, text: str, written: Written) -> str | None:
        net, write = written
        issued = self._private_by_surrogate, self._allotted_by_surrogate
        if is_a_bare_prefix(text) and not any(net in index.payloads for index in issued):
            return None
        if not (write and (real := self.restore(net))):
            return None
        return _remembered(self._restored, text, write(real))

    def unfinished(self, lower: str, start: int) -> int:
        start = max(start, len(lower) - _LONGEST_SPELLING)
        tails = ((_IPV4_SO_FAR if width == 32 else _IPV6_SO_FAR).search(lower, start) for width in tuple(self._widths))
        return min((tail.start() for tail in tails if tail), default=len(lower))

    def _translate(self, block: Block, net: Net, *, inverse: bool = False) -> int:
        """A network's host bits stay zero. The one host that would land there takes the place that they left free."""
        below_block = block.real.host_mask
        host_mask = net.host_mask & below_block
        value = self._permutation.apply(block.real, net.value, inverse)
        if not net.value & host_mask:
            value &= ~host_mask
        elif not value & host_mask:
            value = self._permutation.apply(block.real, net.value & ~host_mask, inverse)
        return (block.real if inverse else block.surrogate).value | value & below_block

    def _private_block(self, root: Net, net: Net, avoid: NetIndex[Net]) -> Block | None:
        block = Block(root, root)
        unit = _PRIVATE_UNIT[net.width]
        issued = net.widened(net.length if root.length < net.length < unit else unit)
        if issued not in self._private:
            surrogate = issued._replace(value=self._translate(block, issued))
            if avoid.overlaps(surrogate):
                return None
            self._journal.write("private", str(issued), str(surrogate))
        return block

    def _allot(self, real: Net, avoid: NetIndex[Net]) -> Block | None:
        draw = Draw(self._journal.seed, "block", str(real))
        for pool, shortest in _POOLS:
            for _ in range(_TRIES_IN_A_POOL if pool.width == real.width and real.length >= shortest else 0):
                surrogate = Net(pool.width, pool.value | draw.below(pool.host_mask), 0).widened(real.length)
                # A pool's first address is also a netmask, or the name of the pool itself.
                if surrogate.value != pool.value and not (self.overlaps_issued(surrogate) or avoid.overlaps(surrogate)):
                    self._journal.write("allotted", str(real), str(surrogate))
                    return Block(real, surrogate)
        return None

    def _read_allotted(self, entry: Entry) -> None:
        block = Block(Net.parse(entry.real), Net.parse(entry.surrogate))
        self._allotted.add(block.real, block)
        self._allotted_by_surrogate.add(block.surrogate, block)
        self._widths.add(block.real.width)

    def _read_private(self, entry: Entry) -> None:
        block = Block(Net.parse(entry.real), Net.parse(entry.surrogate))
        self._private.add(block.real)
        self._private_by_surrogate.add(block.surrogate, block)
        self._widths.add(block.real.width)


def _remembered(memory: dict[K, V], key: K, value: V) -> V:
    """Only what restores is remembered: what does not may yet be issued."""
    if len(memory) > _REMEMBERED:
        memory.clear()
    memory[key] = value
    return value
