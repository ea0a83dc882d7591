"""The addresses and names that no destination may have."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_network

from doublure.base.errors import InputError
from doublure.policy.destinations import Endpoint

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

LOOPBACK = (ip_network("127.0.0.0/8"), ip_network("::1/128"))
_REFUSED = (
    *LOOPBACK,
    # Link-local, and "this host".
    *map(ip_network, ("169.254.0.0/16", "fe80::/10", "0.0.0.0/8", "::/96")),
    # Multicast and broadcast.
    *map(ip_network, ("224.0.0.0/4", "255.255.255.255/32", "ff00::/8")),
    # The clouds' metadata services that are not link-local.
    *map(ip_network, ("fd00:ec2::/32", "fd20:ce::254/128", "100.100.100.200/32", "168.63.129.16/32")),
)
_NAT64 = IPv6Network("64:ff9b::/96")
_WEB_PORTS = {80, 443}


def parse_networks(texts: Iterable[str]) -> tuple[Network, ...]:
    try:
        return tuple(map(ip_network, texts))
    except ValueError:
        raise InputError("a network must have its host bits zero, such as 10.96.0.0/12") from None


def unwrapped(address: Address) -> Address:
    """The IPv4 address that an IPv6 one stands for, if any."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def is_refused(address: Address, cluster: Iterable[Network], allowed: Iterable[Network]) -> bool:
    address = unwrapped(address)
    return any(address in each for each in (*_REFUSED, *cluster)) and not any(address in each for each in allowed)


def same_service(port: int, other: int) -> bool:
    """Whether two ports of one host may lead to one service."""
    return port == other or {port, other} == _WEB_PORTS


def is_reserved(endpoint: Endpoint, reserved: Iterable[Endpoint]) -> bool:
    return any(endpoint.host == each.host and same_service(endpoint.port, each.port) for each in reserved)
