"""IPv4 and IPv6 networks as plain integers, which are many times faster than `ipaddress`."""

import socket
from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Net(NamedTuple):
    """`width` is 32 or 128. A single address has `length == width`."""

    width: int
    value: int
    length: int

    @classmethod
    def parse(cls, text: str) -> "Net":
        """Raises `OSError` or `ValueError` unless `text` is an address, with or without `/length`."""
        address, _, length = text.partition("/")
        packed = socket.inet_pton(socket.AF_INET6 if ":" in address else socket.AF_INET, address)
        return cls(len(packed) * 8, int.from_bytes(packed), int(length or len(packed) * 8))

    @property
    def host_mask(self) -> int:
        return (1 << self.width - self.length) - 1

    def as_meant(self) -> "Net":
        """With host bits set, `address/length` is a single host."""
        width, value, length = self
        return Net(width, value, width) if length < width and value & self.host_mask else self

    def widened(self, length: int) -> "Net":
        """The network of this length that holds the address."""
        shift = self.width - length
        return Net(self.width, self.value >> shift << shift, length)

    def across(self, bit: int) -> "Net":
        """The half of the network of length `bit` that this one is not in."""
        shift = self.width - bit - 1
        return Net(self.width, (self.value >> shift ^ 1) << shift, bit + 1)

    def shared_bits(self, other: "Net") -> int:
        """How long a prefix the two have in common."""
        if self.width != other.width:
            return -1
        return min(self.width - (self.value ^ other.value).bit_length(), self.length, other.length)

    def holds(self, other: "Net") -> bool:
        width, value, length = self
        return width == other.width and length <= other.length and not (value ^ other.value) >> width - length

    def __str__(self) -> str:
        family = socket.AF_INET if self.width == 32 else socket.AF_INET6
        return f"{socket.inet_ntop(family, self.value.to_bytes(self.width // 8))}/{self.length}"


class NetIndex(Generic[T]):
    """Networks with their host bits zero, each with a payload."""

    def __init__(self, items: Iterable[tuple[Net, T]] = ()) -> None:
        self.payloads: dict[tuple[int, int, int], T] = {}
        self._lengths: dict[int, list[tuple[int, int]]] = {32: [], 128: []}
        """For each width, the lengths in use with their netmasks, longest first."""
        self._ordered: list[Net] = []
        for net, payload in items:
            self.add(net, payload)

    def add(self, net: Net, payload: T) -> None:
        self.payloads[net] = payload
        insort(self._ordered, net)
        if (length := (net.length, ~net.host_mask)) not in self._lengths[net.width]:
            self._lengths[net.width] = sorted([*self._lengths[net.width], length], reverse=True)

    def covering(self, net: Net) -> T | None:
        """The payload of the smallest network that holds all of `net`."""
        width, value, longest = net
        for length, netmask in self._lengths[width]:
            if length <= longest and (key := (width, value & netmask, length)) in self.payloads:
                return self.payloads[key]
        return None

    def within(self, net: Net) -> Iterator[T]:
        """The payloads of the networks that `net` holds."""
        for at in range(bisect_left(self._ordered, net), len(self._ordered)):
            if not net.holds(inner := self._ordered[at]):
                return
            yield self.payloads[inner]

    def closest(self, net: Net) -> T | None:
        """The payload of a network that shares the longest prefix with `net`."""
        at = bisect_left(self._ordered, net)
        neighbour = max(self._ordered[max(0, at - 1) : at + 1], key=net.shared_bits, default=None)
        return self.payloads[neighbour] if neighbour else None

    def overlaps(self, net: Net) -> bool:
        first = bisect_left(self._ordered, (net.width, net.value, 0))
        holds_one = first < len(self._ordered) and self._ordered[first][:2] <= (net.width, net.value | net.host_mask)
        return holds_one or self.covering(net) is not None


def index_of(*networks: str) -> NetIndex[Net]:
    return NetIndex((net, net) for net in map(Net.parse, networks))


PRIVATE = index_of(
    "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fd00::/8", "fc00::/8", "fe80::/64"
)
