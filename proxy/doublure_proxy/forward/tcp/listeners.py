"""Gives each declared name a loopback address, and listens there from the name's first look-up on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from ipaddress import IPv4Network

import anyio
from anyio.abc import ByteStream, TaskGroup, TaskStatus

from doublure.base.errors import InputError
from doublure.policy.destinations import Endpoint
from doublure_proxy.forward.ledger import UNKNOWN, Ledger, Outcome
from doublure_proxy.forward.routes import Routes
from doublure_proxy.forward.tcp.carrier import Carrier
from doublure_proxy.net.refusals import Refusal, Why
from doublure_proxy.net.streams import Handler, serving

# Far from 127.0.0.1, where the agent's own servers can have the same ports.
_ADDRESSES = IPv4Network("127.128.0.0/10")
# A wildcard has no end of names, and each listener takes a descriptor.
MOST_LISTENERS = 512


@dataclass
class _Listener:
    address: str
    connections: int = 0
    stop: anyio.Event = field(default_factory=anyio.Event)
    stopped: anyio.Event = field(default_factory=anyio.Event)


class Listeners:
    """Takes one look-up at a time."""

    def __init__(
        self,
        routes: Routes,
        carrier: Carrier,
        ledger: Ledger,
        tasks: TaskGroup,
        attributed: Callable[[Handler], Handler] = lambda handle: handle,
    ) -> None:
        self._routes, self._carrier, self._ledger, self._tasks = routes, carrier, ledger, tasks
        self._attributed = attributed
        # The one that was looked up last comes last.
        self._open: dict[Endpoint, _Listener] = {}

    async def address_of(self, name: str) -> str:
        """Every declared port of the name is listened on by the time that this returns."""
        try:
            if not (endpoints := self._routes.tcp_endpoints(name)):
                raise Refusal(Why.UNDECLARED, "the policy declares no TCP destination of this name")
            address = self._address_for(endpoints[0].host)
            for endpoint in endpoints:
                listener = self._open.pop(endpoint, None)
                self._open[endpoint] = listener or await self._start(endpoint, address)
        except Refusal as refusal:
            self._ledger.add(Outcome(name, UNKNOWN, refusal.why.value), count=1)
            raise
        return address

    def _address_for(self, host: str) -> str:
        """Drawn from the name, so that one which a client kept over a restart leads to no other host."""
        hosts = {listener.address: endpoint.host for endpoint, listener in self._open.items()}
        if held := next((address for address in hosts if hosts[address] == host), None):
            return held
        index = int.from_bytes(sha256(host.encode()).digest())
        while (address := str(_ADDRESSES[index % _ADDRESSES.num_addresses])) in hosts:
            index += 1
        return address

    async def _start(self, endpoint: Endpoint, address: str) -> _Listener:
        if len(self._open) >= MOST_LISTENERS:
            await self._stop_one()
        listener = _Listener(address)
        try:
            await self._tasks.start(self._listen, endpoint, listener)
        except InputError:
            # An answer would lead the client to that program, as if it were the destination.
            raise Refusal(Why.PORT_TAKEN, "a program in the pod holds the port on every address") from None
        return listener

    async def _stop_one(self) -> None:
        unused = next((endpoint for endpoint, listener in self._open.items() if not listener.connections), None)
        if unused is None:
            raise Refusal(Why.BUSY, f"{MOST_LISTENERS} destinations are in use at once")
        listener = self._open.pop(unused)
        listener.stop.set()
        await listener.stopped.wait()

    async def _listen(self, endpoint: Endpoint, listener: _Listener, *, task_status: TaskStatus[None]) -> None:
        async with serving(listener.address, endpoint.port, self._attributed(partial(self._take, endpoint, listener))):
            task_status.started()
            await listener.stop.wait()
        listener.stopped.set()

    async def _take(self, endpoint: Endpoint, listener: _Listener, client: ByteStream) -> None:
        listener.connections += 1
        try:
            await self._carrier.carry(endpoint, client)
        finally:
            listener.connections -= 1
