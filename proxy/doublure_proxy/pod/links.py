"""What a pod is joined to, as its kernel tells it. A NetworkPolicy speaks only of its first interface."""

import sys
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv6Address
from pathlib import Path
from typing import NamedTuple, Self

# The container runtime gives this name to the interface of the cluster's own network.
MAIN_INTERFACE = "eth0"
_LINK_LOCAL = int(IPv6Address("fe80::"))


class Route(NamedTuple):
    interface: str
    destination: IPv4Address | IPv6Address
    next_hop: IPv4Address | IPv6Address

    @property
    def leaves_the_link(self) -> bool:
        """Every interface gets routes for IPv6's link-local and multicast addresses, even in an IPv4 cluster."""
        return not (self.destination.is_link_local or self.destination.is_multicast)


class Links(NamedTuple):
    routes: tuple[Route, ...] = ()
    hardware_addresses: tuple[str, ...] = ()
    """Those of the main interface's next hops."""

    @classmethod
    def read(cls, tables: Path = Path("/proc/net")) -> Self:
        routes = (*_ipv4_routes(tables / "route"), *_ipv6_routes(tables / "ipv6_route"))
        hops = {str(route.next_hop) for route in routes}
        neighbours = (row[3] for row in _rows(tables / "arp")[1:] if row[0] in hops and row[5] == MAIN_INTERFACE)
        return cls(tuple(route for route in routes if route.interface != "lo"), tuple(neighbours))

    @property
    def other_interfaces(self) -> list[str]:
        return sorted({route.interface for route in self.routes} - {MAIN_INTERFACE})

    @property
    def versions(self) -> set[int]:
        """The versions of IP that the main interface speaks, if only on its own link."""
        return {route.destination.version for route in self._main}

    @property
    def routed_versions(self) -> set[int]:
        return {route.destination.version for route in self._main if route.leaves_the_link}

    @property
    def next_hops(self) -> set[str]:
        """The node's addresses on the pod's link. Even in an IPv4 cluster it has one for IPv6, made from its MAC."""
        hops = {route.next_hop for route in self._main if not route.next_hop.is_unspecified}
        hops |= {_link_local(address) for address in self.hardware_addresses}
        return {f"{hop}%{MAIN_INTERFACE}" if hop.version == 6 and hop.is_link_local else str(hop) for hop in hops}

    @property
    def _main(self) -> list[Route]:
        return [route for route in self.routes if route.interface == MAIN_INTERFACE]


def _ipv4_routes(table: Path) -> Iterator[Route]:
    for interface, *addresses in (row[:3] for row in _rows(table)[1:]):
        yield Route(interface, *(IPv4Address(int(text, 16).to_bytes(4, sys.byteorder)) for text in addresses))


def _ipv6_routes(table: Path) -> Iterator[Route]:
    for row in _rows(table):
        yield Route(row[9], IPv6Address(int(row[0], 16)), IPv6Address(int(row[4], 16)))


def _rows(table: Path) -> list[list[str]]:
    """A kernel without IPv6 has no table for it."""
    return [line.split() for line in table.read_text(encoding="utf-8").splitlines()] if table.exists() else []


def _link_local(hardware_address: str) -> IPv6Address:
    """RFC 4291's modified EUI-64."""
    octets = bytes.fromhex(hardware_address.replace(":", ""))
    return IPv6Address(_LINK_LOCAL | int.from_bytes(bytes([octets[0] ^ 2]) + octets[1:3] + b"\xff\xfe" + octets[3:]))
