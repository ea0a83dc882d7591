"""Surrogate addresses, and how sure it is that one in a reply stands for what the model meant.

Where a network keeps its offsets, any address in it restores. Elsewhere only one that was sent does: any other was
computed or chosen on bits that are not the real ones, so it comes back marked as unsure.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from doublure.policy.masking import Keep
from doublure.surrogates.blocks import Block, Blocks, Offsets
from doublure.surrogates.draws import Draw
from doublure.surrogates.journal import Entry, Journal
from doublure.text.edits import Edit, keeping_escapes
from doublure.text.view import View
from doublure.values.networks import PRIVATE, Net, NetIndex
from doublure.values.notation import Written, counting_after, has_a_mask, is_a_bare_prefix, locate, parse

UNSURE = "[unsure address: {}]"

_LOOSE_POOLS = {
    (32, False): Net.parse("253.0.0.0/8"),
    (32, True): Net.parse("10.128.0.0/9"),
    (128, False): Net.parse("3fff:800::/21"),
    (128, True): Net.parse("fc00::/8"),
}
_REMEMBERED = 16384

_IPV4_SO_FAR = re.compile(
    r"""(?<![0-9])(?:[0-9]{1,3}(?:\.[0-9]{1,5}){0,7}|(?:10|100|172|19[28]|2[45][0-9])(?:[._-][0-9]{0,5}){1,9})
    (?:\.|\.x{1,3}|\.i[n-]{0,2}(?:ad{0,2}r?\.?(?:a(?:rp?)?)?)?|\.[\\$%]|\.?[(\[{][0-9|,.:?\[\]-]{0,32})?\Z
    |(?<![0-9])[0-9]{1,3}(?:\.[0-9]{1,3}){3}(?:-[0-9]{0,3}\.?|(?:/|[ \t]{1,16}n?e?t?m?a?s?k?[ :]?)[0-9.]{0,16})\Z""",
    re.VERBOSE,
)
_IPV6_SO_FAR = re.compile(
    r"(?<![0-9a-f])(?:f(?:[cde][0-9a-f]{0,2})?|20{0,2}|2001|3f{0,3}"
    r"|(?:f[cde][0-9a-f]{2}|2001|3fff):[0-9a-f:]*(?:/[0-9]{0,3})?)\Z"
)
_LONGEST_SPELLING = 56


class Unsure(Edit):
    """Restores an address to a guess, and marks it."""


class Restored(NamedTuple):
    value: int
    is_sure: bool


class Addresses:
    def __init__(self, journal: Journal, is_known: Callable[[Net], bool]) -> None:
        """`is_known` tells whether a real address was seen, which is all that some blocks have on what was sent."""
        self._journal, self._is_known = journal, is_known
        self._blocks = Blocks(journal)
        self._sent = journal.table("addresses sent", dict[str, str])
        self._subnets = journal.table("subnets sent", dict[int, bool])
        """The surrogate /24s that anything was sent of."""
        self._in_place: dict[str, tuple[str, int]] = {}
        """Texts that restored by their offset, with how many networks did not keep theirs at the time."""
        journal.packing_readers |= {"sent": self._read_sent, "subnet": self._read_subnet}

    def allot(self, net: Net, avoid: NetIndex[Net], keep: Keep) -> Block | None:
        return self._blocks.holding(net, keep) or self._blocks.issue(net, avoid, keep)

    def mask(self, net: Net, avoid: NetIndex[Net], keep: Keep, counting: str = "") -> int | None:
        """The surrogate of an address with its length. `avoid` holds the networks that pass unmasked.

        `counting` is what follows it, if that counts on from it: the `-20` of `10.42.7.10-20`.
        """
        if not (block := self.allot(net.as_meant(), avoid, keep)):
            return None
        new = Net(net.width, self._blocks.translate(block, net), net.length)
        # What keeps its offset in the block that it came from needs no proof that it comes back.
        for after in () if self._kept_block_of(new) is block else dict.fromkeys(("", counting)):
            restored = self._invert(new, after)
            if not restored or restored.value != net.value:
                return None
            if not restored.is_sure:
                self._journal.write("sent", str(net.value), f"{new.as_meant()}{after}")
        if net.width == 32 and new.as_meant().length >= 24 and new.value >> 8 not in self._subnets:
            self._journal.write("subnet", "", str(new.widened(24)))
        return new.value

    def went_as_a_host(self, net: Net, keep: Keep) -> bool:
        """Format 1 took a network with a dotted mask for a host, and the surrogate that it gave stays."""
        block = self._blocks.holding(host := net._replace(length=net.width), keep)
        return bool(block and block.is_format_1 and self._is_known(host))

    def loose(self, written: Written, text: str, attempt: int, keep_private: bool) -> str:
        """An address that keeps nothing of the real one but its family, and perhaps that it is private."""
        private = keep_private and PRIVATE.covering(written.net) is not None
        pool = _LOOSE_POOLS[written.net.width, private]
        value = pool.value | Draw(self._journal.seed, "loose", str(attempt), text).below(pool.host_mask)
        net = Net(pool.width, value, written.net.length)
        if not written.net.value & net.host_mask:
            net = net.widened(max(net.length, pool.length))
        return written.write(net.value) if written.write else str(net).removesuffix(f"/{net.width}")

    def note_loose(self, real: Net, surrogate: str) -> None:
        """Nothing that is computed in a loose network can come back right."""
        written = parse(surrogate)
        if written and written.net.length == real.length and real.host_mask and not PRIVATE.payloads.get(real):
            self._blocks.mark_out(real.widened(real.length), written.net.widened(real.length))

    def restore(self, net: Net, counting: str = "", *, may_be_a_host: bool = False) -> Restored | None:
        """The real address, if `net` is in a network that was issued, or is a network that holds one."""
        restored = self._invert(net, counting)
        if restored and not restored.is_sure and (may_be_a_host or net.value & net.host_mask):
            as_a_host = self._invert(net._replace(length=net.width), counting)
            return as_a_host if as_a_host and as_a_host.is_sure else restored
        return restored

    def overlaps_issued(self, net: Net) -> bool:
        return self._blocks.by_surrogate.overlaps(net)

    def find(self, view: View) -> Iterator[Edit]:
        not_kept = len(self._blocks.not_kept.payloads)
        for start, end, written in locate(view) if self._blocks.widths else ():
            text, is_sure = view.text[start:end], True
            real, as_of = self._in_place.get(text, ("", -1))
            if as_of != not_kept:
                real, is_sure = self._restore_text(text, written, counting_after(view, end, written), not_kept)
            if real and (edit := keeping_escapes(view, start, end, real)):
                yield edit if is_sure else Unsure(edit.start, edit.end, UNSURE.format(edit.new))

    def unfinished(self, lower: str, start: int) -> int:
        start = max(start, len(lower) - _LONGEST_SPELLING)
        tails = ((_IPV4_SO_FAR if width == 32 else _IPV6_SO_FAR).search(lower, start) for width in self._blocks.widths)
        return min((tail.start() for tail in tails if tail), default=len(lower))

    def _restore_text(self, text: str, written: Written, counting: str, not_kept: int) -> tuple[str, bool]:
        net, write = written
        # Three numbers alone may as well be a version.
        is_issued = net.value >> 8 in self._subnets or net in self._blocks.by_surrogate.payloads
        if not write or (is_a_bare_prefix(text) and not is_issued):
            return "", False
        if block := self._kept_block_of(net):
            if len(self._in_place) > _REMEMBERED:
                self._in_place.clear()
            real = write(self._blocks.translate(block, net, inverse=True))
            self._in_place[text] = real, not_kept
            return real, True
        restored = self.restore(net, counting, may_be_a_host=has_a_mask(text))
        return (write(restored.value), restored.is_sure) if restored else ("", False)

    def _kept_block_of(self, surrogate: Net) -> Block | None:
        """The block in which it restores by its offset, if there is one."""
        meant = surrogate.as_meant()
        block = None if meant in PRIVATE.payloads else self._blocks.by_surrogate.covering(meant)
        return block if block and self._keeps_offset(block, meant) else None

    def _invert(self, net: Net, counting: str) -> Restored | None:
        meant = net.as_meant()
        if meant in PRIVATE.payloads:
            return None
        if not (block := self._blocks.by_surrogate.covering(meant)):
            summary = self._blocks.around(meant) if meant.host_mask else None
            return None if summary is None else Restored(summary, not counting)
        real = self._blocks.translate(block, net, inverse=True)
        return Restored(real, self._keeps_offset(block, meant) or self._was_sent(block, meant, real, counting))

    def _keeps_offset(self, block: Block, net: Net) -> bool:
        return block.keeps_offset_of(net) and not self._blocks.not_kept.covering(net)

    def _was_sent(self, block: Block, net: Net, real: int, counting: str) -> bool:
        if self._sent.get(f"{net}{counting}") == str(real):
            return True
        if counting:
            return False
        # The network around an address that was sent is right, unless it may have been counted off in a wider one.
        if net == block.surrogate and not self._blocks.not_kept.covering(net.widened(net.length - 1)):
            return True
        has_no_record = block.is_format_1 or block.offsets is Offsets.KEPT
        return has_no_record and self._is_known(net._replace(value=real))

    def _read_sent(self, entry: Entry) -> None:
        self._sent[entry.surrogate] = entry.real

    def _read_subnet(self, entry: Entry) -> None:
        self._subnets[Net.parse(entry.surrogate).value >> 8] = True
