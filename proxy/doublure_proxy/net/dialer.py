"""The last step out: resolve a name once, check its addresses, and connect to one that was checked."""

import socket
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from ipaddress import ip_address

import anyio
from anyio.abc import ByteStream

from doublure.policy.destinations import Endpoint, is_address
from doublure_proxy.net.addresses import Address, Network, is_refused, is_reserved, same_service, unwrapped
from doublure_proxy.net.corporate import CorporateProxy
from doublure_proxy.net.peer import open_tunnel
from doublure_proxy.net.refusals import Refusal, Why
from doublure_proxy.net.streams import BROKEN, keep_alive, start_tls

CONNECT_SECONDS = 20
# For each address, so that a dead first one leaves time for the next.
_ATTEMPT_SECONDS = 5
_RESERVED_FRESH_SECONDS = 10
RESERVED_MESSAGE = "no destination may be the model provider, Vault or a part of Doublure"


async def system_resolver(host: str) -> list[Address]:
    try:
        found = await anyio.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return []
    return list(dict.fromkeys(ip_address(entry[4][0]) for entry in found))


async def system_connector(address: Address, port: int) -> ByteStream:
    stream = await anyio.connect_tcp(address, port)
    keep_alive(stream)
    return stream


@dataclass(frozen=True)
class Dialer:
    corporate: CorporateProxy | None = None
    cluster: Sequence[Network] = ()
    resolver: Callable[[str], Awaitable[list[Address]]] = system_resolver
    connector: Callable[[Address, int], Awaitable[ByteStream]] = system_connector
    _reserved: dict[str, tuple[float, list[Address]]] = field(default_factory=dict, init=False)

    async def to_service(self, endpoint: Endpoint) -> ByteStream:
        """Reach something that the installer named, wherever it is."""
        proxied = self.corporate and self.corporate.serves(endpoint)
        return await self._open(endpoint, [] if proxied else await self._resolve(endpoint.host))

    async def to_destination(
        self, endpoint: Endpoint, reserved: Sequence[Endpoint], allowed: Sequence[Network]
    ) -> ByteStream:
        """Reach a declared destination, unless its name leads somewhere that none may go."""
        if is_reserved(endpoint, reserved):
            raise Refusal(Why.RESERVED, RESERVED_MESSAGE)
        addresses = await self._resolve(endpoint.host)
        if any(is_refused(address, self.cluster, allowed) for address in addresses):
            raise Refusal(
                Why.RANGE,
                "the destination's address is loopback, link-local or the cluster's own, "
                "which only the installer can allow (egress.allowNetworks)",
            )
        for other in reserved:
            if same_service(endpoint.port, other.port) and _overlap(addresses, await self._reserved_addresses(other)):
                raise Refusal(Why.RESERVED, f"{RESERVED_MESSAGE}, and this one has the same address and port")
        return await self._open(endpoint, addresses)

    async def _reserved_addresses(self, endpoint: Endpoint) -> list[Address]:
        """A look-up that fails leaves the last answer in force."""
        fresh_until, addresses = self._reserved.get(endpoint.host, (0, []))
        if fresh_until < time.monotonic():
            addresses = await self._resolve(endpoint.host) or addresses
            self._reserved[endpoint.host] = time.monotonic() + _RESERVED_FRESH_SECONDS, addresses
        return addresses

    async def _resolve(self, host: str) -> list[Address]:
        return [ip_address(host)] if is_address(host) else await self.resolver(host)

    async def _open(self, endpoint: Endpoint, addresses: Sequence[Address]) -> ByteStream:
        with anyio.move_on_after(CONNECT_SECONDS):
            if self.corporate and self.corporate.serves(endpoint):
                return await self._through(self.corporate, endpoint)
            return await self._connect(addresses, endpoint.port, "the destination")
        raise Refusal(Why.UNREACHABLE, f"no connection to the destination in {CONNECT_SECONDS} s")

    async def _through(self, proxy: CorporateProxy, endpoint: Endpoint) -> ByteStream:
        # It is asked by name: such proxies filter on names, and often alone can resolve the outside.
        name = "the corporate proxy"
        stream = await self._connect(await self._resolve(proxy.endpoint.host), proxy.endpoint.port, name)
        if proxy.tls:
            try:
                stream = await start_tls(stream, proxy.tls, proxy.endpoint.host)
            except BROKEN:
                raise Refusal(Why.BAD_CERTIFICATE, f"{name} failed TLS, or its certificate is not trusted") from None
        return await open_tunnel(stream, endpoint, proxy.headers, name)

    async def _connect(self, addresses: Sequence[Address], port: int, name: str) -> ByteStream:
        for address in addresses:
            try:
                with anyio.fail_after(None if address is addresses[-1] else _ATTEMPT_SECONDS):
                    return await self.connector(address, port)
            except BROKEN:
                continue
        cause = "takes no connection" if addresses else "has a name that does not resolve"
        raise Refusal(Why.UNREACHABLE, f"{name} {cause}")


def _overlap(addresses: Sequence[Address], others: Sequence[Address]) -> bool:
    # What listens on every address answers on all of loopback.
    everywhere = any(other.is_unspecified for other in others)
    taken = set(map(unwrapped, others))
    return any(each in taken or (everywhere and each.is_loopback) for each in map(unwrapped, addresses))
