"""One connection to the gateway: whose it is, whether it may go there, and then its bytes."""

import logging
import ssl
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import anyio
import h11
from anyio.abc import ByteStream

from doublure.base.errors import UnavailableError
from doublure.policy.destinations import Endpoint, Grant
from doublure.serving.tokenreview import Identity, TokenReviewer, bearer_token
from doublure_proxy.gateway.grants import Grants
from doublure_proxy.gateway.metrics import Metrics
from doublure_proxy.net.addresses import Network
from doublure_proxy.net.cluster_facts import CLUSTER_PATH, SERVICE_HEADER
from doublure_proxy.net.dialer import Dialer
from doublure_proxy.net.peer import Peer, connect_target, header
from doublure_proxy.net.refusals import Refusal, Why
from doublure_proxy.net.streams import HANDSHAKE_SECONDS, relay, start_tls

# Above what a package manager opens at once, and low enough that one session cannot use up the descriptors.
TUNNELS_A_SESSION = 512
# A streamed reply has a ping more often than this.
_QUIET_SECONDS = 20

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Tunnel:
    moved_at: float = field(default_factory=time.monotonic)
    awaits_reply: bool = False

    @property
    def busy(self) -> bool:
        return self.awaits_reply or time.monotonic() - self.moved_at < _QUIET_SECONDS


@dataclass
class Relay:
    tls: ssl.SSLContext
    reviewer: TokenReviewer
    grants: Grants
    dialer: Dialer
    services: Sequence[Endpoint] = ()
    """What every session's proxy may reach for itself."""
    reserved: Sequence[Endpoint] = ()
    """What nobody may reach, besides the services as destinations."""
    allowed: Sequence[Network] = ()
    metrics: Metrics = field(default_factory=Metrics)
    _tunnels: set[_Tunnel] = field(default_factory=set, init=False)
    _held: Counter[tuple[str, str]] = field(default_factory=Counter, init=False)

    @property
    def busy(self) -> bool:
        """Whether stopping now would cut a transfer, and not merely a connection kept for later."""
        return any(tunnel.busy for tunnel in self._tunnels)

    async def handle(self, stream: ByteStream) -> None:
        client = Peer(await start_tls(stream, self.tls), h11.SERVER)
        identity = None
        try:
            with anyio.fail_after(HANDSHAKE_SECONDS):
                request = await client.request()
            identity = await self.reviewer.review_async(bearer_token(header(request.headers, b"proxy-authorization")))
            if identity is None:
                raise Refusal(Why.UNAUTHENTICATED, "a session's token is needed")
            await self._serve(client, request, identity)
        except (Refusal, UnavailableError) as error:
            refusal = error if isinstance(error, Refusal) else Refusal(Why.UNAVAILABLE, str(error))
            self.metrics.connections.labels(refusal.why).inc()
            _log.info("refused: %s", refusal, extra={"decision": refusal.why, "user": identity and identity.username})
            await client.refuse(refusal)

    async def _serve(self, client: Peer, request: h11.Request, identity: Identity) -> None:
        grant = await self._grant(identity, cached=True)
        if (request.method, request.target) == (b"GET", CLUSTER_PATH.encode()):
            facts = await self.grants.cluster()
            return await client.answer(200, facts.model_dump_json().encode(), [(b"content-type", b"application/json")])
        if request.method != b"CONNECT":
            raise Refusal(Why.MALFORMED, "only CONNECT is served")
        endpoint = await connect_target(client, request)
        session = identity.namespace, identity.account
        if self._held[session] >= TUNNELS_A_SESSION:
            raise Refusal(Why.BUSY, f"a session may have {TUNNELS_A_SESSION} connections at once")
        self._held[session] += 1
        try:
            if header(request.headers, SERVICE_HEADER):
                server = await self._to_service(endpoint)
            else:
                server = await self._to_destination(endpoint, identity, grant)
            async with server:
                await self._relay(await client.accept_tunnel(), server)
        finally:
            self._held -= Counter([session])
        return None

    async def _grant(self, identity: Identity, *, cached: bool) -> Grant:
        grant = await self.grants.of(identity, cached=cached)
        if grant is None:
            raise Refusal(Why.UNAUTHENTICATED, "the token's account belongs to no session")
        return grant

    async def _to_service(self, endpoint: Endpoint) -> ByteStream:
        if endpoint not in self.services:
            raise Refusal(Why.UNDECLARED, "that is neither the provider nor the Vault that the installer named")
        return await self.dialer.to_service(endpoint)

    async def _to_destination(self, endpoint: Endpoint, identity: Identity, grant: Grant) -> ByteStream:
        # The proxy asks only for what its policy holds, so a miss is most likely a destination that is new.
        if not grant.allows(endpoint) and not (await self._grant(identity, cached=False)).allows(endpoint):
            raise Refusal(Why.UNDECLARED, "the destination is not one of this session's")
        return await self.dialer.to_destination(endpoint, (*self.services, *self.reserved), self.allowed)

    async def _relay(self, client: ByteStream, server: ByteStream) -> None:
        tunnel = _Tunnel()

        def tap(direction: str, chunk: bytes) -> bytes:
            self.metrics.bytes.labels(direction).inc(len(chunk))
            tunnel.moved_at, tunnel.awaits_reply = time.monotonic(), direction == "out"
            return chunk

        self.metrics.connections.labels("allowed").inc()
        self._tunnels.add(tunnel)
        try:
            with self.metrics.tunnels.track_inprogress():
                await relay(client, server, partial(tap, "out"), partial(tap, "in"))
        finally:
            self._tunnels.remove(tunnel)
