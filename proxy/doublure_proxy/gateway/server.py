"""The gateway's three ports, and stopping without cutting a reply."""

import logging
import resource
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

import anyio
import h11
from anyio.abc import ByteStream
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from doublure_proxy.gateway.relay import Relay
from doublure_proxy.net.peer import Peer
from doublure_proxy.net.refusals import Refusal
from doublure_proxy.net.streams import HANDSHAKE_SECONDS, serving

# New connections still arrive until every node has dropped this pod from the Service.
_UNREADY_SECONDS = 5

Listen = tuple[str, int]

_log = logging.getLogger(__name__)


class Ports(NamedTuple):
    relay: int
    canary: int
    metrics: int


class GatewayServer:
    def __init__(self, relay: Relay) -> None:
        self._relay = relay
        self._draining = False

    @asynccontextmanager
    async def listening(self, relay: Listen, canary: Listen, metrics: Listen) -> AsyncIterator[Ports]:
        # The canary opens first and closes last: were it shut while the relay answered, any pod would seem isolated.
        async with (
            serving(*canary, _hang_up) as canary_port,
            serving(*relay, self._relay.handle) as relay_port,
            serving(*metrics, self._report) as metrics_port,
        ):
            yield Ports(relay_port, canary_port, metrics_port)

    async def drain(self, seconds: float) -> None:
        self._draining = True
        with anyio.move_on_after(seconds):
            await anyio.sleep(_UNREADY_SECONDS)
            while self._relay.busy:
                await anyio.sleep(0.2)

    async def run(self, relay: Listen, canary: Listen, metrics: Listen, drain_seconds: float) -> None:
        # A container often starts with 1,024 descriptors, and each tunnel takes two.
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        with anyio.open_signal_receiver(signal.SIGTERM, signal.SIGINT) as signals:
            async with self.listening(relay, canary, metrics) as ports:
                _log.info("the gateway is serving", extra={"ports": ports._asdict()})
                if await anext(signals) == signal.SIGTERM:
                    _log.info("the gateway is draining")
                    await self.drain(drain_seconds)

    async def _report(self, stream: ByteStream) -> None:
        client = Peer(stream, h11.SERVER)
        with suppress(Refusal), anyio.fail_after(HANDSHAKE_SECONDS):
            match (await client.request()).target.partition(b"?")[0]:
                case b"/metrics":
                    figures = generate_latest(self._relay.metrics.registry)
                    await client.answer(200, figures, [(b"content-type", CONTENT_TYPE_LATEST.encode())])
                case b"/readyz" if self._draining:
                    await client.answer(503, b"draining\n")
                case b"/readyz" | b"/healthz":
                    await client.answer(200, b"ok\n")
                case _:
                    await client.answer(404, b"try /metrics, /readyz or /healthz\n")


async def _hang_up(_stream: ByteStream) -> None:
    """Accepting the connection is the canary's whole answer."""
