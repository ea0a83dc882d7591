"""Issued networks. Every surrogate address lies in one, which says what becomes of the bits below its prefix."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from doublure.policy.masking import Keep
from doublure.surrogates import placement
from doublure.surrogates.draws import Draw
from doublure.surrogates.journal import Entry, Journal
from doublure.surrogates.permutation import Permutation
from doublure.values.networks import PRIVATE, Net, NetIndex

# What is taken to be one network when only a host is seen, and the same in a private IPv4 range that has room for it.
_SUBNET = {32: 24, 128: 64}
_SITE = 16
# In a wider public network, offsets would tell most of the address to whoever guesses the network.
_WIDEST_PUBLIC_KEPT = {32: 16, 128: 32}
# The bits of an IPv6 interface id that a host number, which someone chose, leaves at zero.
_ABOVE_A_HOST_NUMBER = (1 << 64) - (1 << 16)


class Offsets(StrEnum):
    """The names are stored."""

    KEPT = "kept"
    PERMUTED = "permuted"
    MIXED = "mixed"
    """The block only marks out a network. What is in it has blocks of its own, at other offsets."""


class Block(NamedTuple):
    real: Net
    surrogate: Net
    offsets: Offsets
    is_format_1: bool = False

    def keeps_offset_of(self, net: Net) -> bool:
        return self.offsets is Offsets.KEPT and _has_a_chosen_offset(net.width, net.value)


class Blocks:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._permutation = Permutation(journal.seed)
        # By their real networks: those that stay in their private range, and those that are in reserved space.
        self._in_range: NetIndex[Block] = NetIndex()
        self._reserved: NetIndex[Block] = NetIndex()
        self.by_surrogate: NetIndex[Block] = NetIndex()
        self.not_kept: NetIndex[Block] = NetIndex()
        """By their surrogates."""
        self.widths: frozenset[int] = frozenset()
        journal.readers |= dict.fromkeys(("block", "private", "allotted"), self._read) | {"loose": self._read_loose}

    def holding(self, net: Net, keep: Keep) -> Block | None:
        """The block that already gives a host or a network its surrogate."""
        root = PRIVATE.covering(net) if keep.boundary else None
        block = self._reserved.covering(net)
        if root and not (block and block.is_format_1):
            inside = [one for one in (block, self._in_range.covering(net)) if one and root.holds(one.real)]
            block = max(inside, key=lambda one: one.real.length, default=None)
        return block if block and (block.offsets is not Offsets.MIXED or block.real == net) else None

    def issue(self, net: Net, avoid: NetIndex[Net], keep: Keep) -> Block | None:
        """A new block for a host or a network. `avoid` holds the networks that pass unmasked."""
        root = PRIVATE.covering(net)
        if net == root:
            return None
        units = [_SITE] if keep.offsets and root and root.width == 32 and root.length < _SITE else []
        reals = dict.fromkeys(net.widened(min(net.length, unit)) for unit in (*units, _SUBNET[net.width]))
        for home in (root, None) if root and keep.boundary else (None,):
            # A network is laid around what was issued only if it was seen, and not on a guess.
            for real in (real for real in reals if real == net or not self._holds_a_block(real)):
                if surrogate := next(self._free_places(real, home, avoid), None):
                    self._journal.write("block", str(real), str(surrogate), self._offsets(real, surrogate, keep))
                    return self.by_surrogate.payloads[surrogate]
        return None

    def mark_out(self, real: Net, surrogate: Net) -> None:
        """Note a network whose surrogate has nothing to do with those of its addresses."""
        if surrogate not in self.by_surrogate.payloads:
            self._journal.write("loose", str(real), str(surrogate))

    def around(self, net: Net) -> int | None:
        """The real network that a summary of issued ones stands for."""
        root = PRIVATE.covering(net)
        if not ((root and root != net) or placement.is_reserved(net)):
            return None
        reals = {block.real.widened(net.length).value for block in self.by_surrogate.within(net)}
        return reals.pop() if len(reals) == 1 else None

    def translate(self, block: Block, net: Net, *, inverse: bool = False) -> int:
        real, surrogate = block[:2]
        if block.offsets is Offsets.PERMUTED:
            if block.is_format_1 and (root := PRIVATE.covering(surrogate)):
                real = surrogate = root
            return self._permuted(real, surrogate, net, inverse)
        value = (real if inverse else surrogate).value | net.value & real.host_mask
        if _has_a_chosen_offset(net.width, value):
            return value
        given, other = net.widened(64), net._replace(value=value).widened(64)
        return self._permuted(other, given, net, True) if inverse else self._permuted(given, other, net, False)

    def _permuted(self, real: Net, surrogate: Net, net: Net, inverse: bool) -> int:
        """A network's host bits stay zero. The one host that would land there takes the place that they left free."""
        host_mask = net.host_mask & real.host_mask
        value = self._permutation.apply(real, net.value, inverse)
        if not net.value & host_mask:
            value &= ~host_mask
        elif not value & host_mask:
            value = self._permutation.apply(real, net.value & ~host_mask, inverse)
        return (real if inverse else surrogate).value | value & real.host_mask

    def _holds_a_block(self, real: Net) -> bool:
        return any(self._in_range.within(real)) or any(self._reserved.within(real))

    def _free_places(self, real: Net, root: Net | None, avoid: NetIndex[Net]) -> Iterator[Net]:
        draw, index = Draw(self._journal.seed, "block", str(real)), self._in_range if root else self._reserved
        relative = _pair(index.closest(real))
        if root:
            places = placement.in_its_range(real, root, relative, draw)
        else:
            container = _pair(index.covering(real))
            places = placement.in_reserved_space(real, relative, container, len(index.payloads), draw)
        for surrogate, room in places:
            if all(real.holds(block.real) for block in self.by_surrogate.within(room)):
                outer = self.by_surrogate.covering(surrogate)
                fits = not outer or (outer.offsets is Offsets.MIXED and outer.real.holds(real))
                if fits and not avoid.overlaps(surrogate):
                    yield surrogate

    def _offsets(self, real: Net, surrogate: Net, keep: Keep) -> Offsets:
        inner = list(self.by_surrogate.within(surrogate))
        if not keep.offsets:
            return Offsets.MIXED if inner else Offsets.PERMUTED
        moved = ((block.real.value ^ block.surrogate.value) & real.host_mask for block in inner)
        in_place = not any(moved) and all(block.offsets is Offsets.KEPT for block in inner)
        is_vast = real.length < _WIDEST_PUBLIC_KEPT[real.width] and not PRIVATE.covering(real)
        return Offsets.KEPT if in_place and not is_vast else Offsets.MIXED

    def _read(self, entry: Entry) -> None:
        offsets, is_format_1 = Offsets(entry.kind or Offsets.PERMUTED), entry.table != "block"
        block = Block(Net.parse(entry.real), Net.parse(entry.surrogate), offsets, is_format_1)
        self._add(block)
        (self._in_range if PRIVATE.covering(block.surrogate) else self._reserved).add(block.real, block)

    def _read_loose(self, entry: Entry) -> None:
        self._add(Block(Net.parse(entry.real), Net.parse(entry.surrogate), Offsets.MIXED))

    def _add(self, block: Block) -> None:
        if block.offsets is not Offsets.KEPT:
            self.not_kept.add(block.surrogate, block)
        self.by_surrogate.add(block.surrogate, block)
        self.widths |= {block.real.width}


def _has_a_chosen_offset(width: int, value: int) -> bool:
    """Any other is an IPv6 interface id, which may be made from a MAC address."""
    return width == 32 or not value & _ABOVE_A_HOST_NUMBER


def _pair(block: Block | None) -> placement.Pair | None:
    return block and placement.Pair(block.real, block.surrogate)
