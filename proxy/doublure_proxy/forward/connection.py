"""One connection from the agent, from its first line to its last request."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import anyio
import h11
from anyio.abc import ByteStream
from anyio.to_thread import run_sync

from doublure.base.errors import DoublureError, InputError
from doublure.policy.destinations import Endpoint, how_to_declare
from doublure.policy.egress import Destination
from doublure_proxy.forward.authority import Authority
from doublure_proxy.forward.classes import Classes
from doublure_proxy.forward.credentials import Credentials, with_credential
from doublure_proxy.forward.echoes import with_readable_reply
from doublure_proxy.forward.hello import Hello, is_tls
from doublure_proxy.forward.ledger import ALLOWED, UNKNOWN, Ledger, Outcome
from doublure_proxy.forward.messages import Origin, locate, read_request
from doublure_proxy.forward.routes import Routes, choose
from doublure_proxy.forward.tcp.carrier import Carrier
from doublure_proxy.forward.transfer import Transfer
from doublure_proxy.forward.tunnel import relay_tunnel
from doublure_proxy.forward.upstream import Upstream
from doublure_proxy.net.peer import Peer, connect_target, header
from doublure_proxy.net.refusals import Refusal, Why
from doublure_proxy.net.streams import BROKEN, HANDSHAKE_SECONDS, Prefixed, start_tls

# Longer than clients keep an idle connection, so that it is never closed under a new request.
_IDLE_SECONDS = 300
# These print only the status of a refused CONNECT, so they get the refusal inside it, as the reply to their request.
_HIDE_A_REFUSED_CONNECT = ("curl/", "git/")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Parts:
    """What all connections share."""

    routes: Routes
    authority: Authority
    classes: Classes
    credentials: Credentials
    ledger: Ledger
    carrier: Carrier


class Connection:
    def __init__(self, parts: Parts, stream: ByteStream) -> None:
        self._parts = parts
        self._client = Peer(stream, h11.SERVER)
        self._upstream = Upstream()
        self._tunnel: Origin | None = None
        # What is known so far of the request in hand, for the ledger and for a refusal's advice.
        self._endpoint: Endpoint | None = None
        self._method: str | None = None
        self._kind = UNKNOWN

    async def serve(self) -> None:
        try:
            while await self._serve_next():
                pass
        except Refusal as refusal:
            await self._refuse(refusal)
        except h11.RemoteProtocolError:
            await self._refuse(Refusal(Why.MALFORMED, "the request's body is cut short, or not valid HTTP/1.1"))
        except DoublureError as error:
            why = Why.UNREADABLE if isinstance(error, InputError) else Why.UNAVAILABLE
            await self._refuse(Refusal(why, str(error)))
        except BROKEN:
            raise
        except Exception:
            _log.exception("a request to a destination failed")
            await self._refuse(Refusal(Why.UNAVAILABLE, "the proxy failed on this request"))
        finally:
            await self._upstream.aclose()

    async def _serve_next(self) -> bool:
        self._endpoint, self._kind = self._tunnel.endpoint if self._tunnel else None, UNKNOWN
        with anyio.fail_after(_IDLE_SECONDS):
            head = await self._client.request()
        if head.method == b"CONNECT" and self._tunnel is None:
            return await self._connect(head)
        await self._exchange(head)
        await self._upstream.release()
        if self._client.http.their_state is h11.SEND_BODY:
            await self._client.linger()
        return self._client.start_next_cycle()

    async def _connect(self, head: h11.Request) -> bool:
        """Whether requests are to be read from the tunnel."""
        self._endpoint = endpoint = await connect_target(self._client, head)
        try:
            rule = self._noted(self._parts.routes.rules_to_connect(endpoint))[0]
        except Refusal:
            if header(head.headers, b"user-agent").startswith(_HIDE_A_REFUSED_CONNECT):
                with suppress(*BROKEN, Refusal), anyio.fail_after(HANDSHAKE_SECONDS):
                    await self._look_inside(endpoint)
                    self._method = (await self._client.request()).method.decode()
            raise
        if rule.login:
            await self._parts.carrier.carry(endpoint, await self._client.accept_tunnel())
            return False
        if rule.kind != "tunnel":
            await self._look_inside(endpoint)
            return True
        async with await self._parts.routes.dial(rule, endpoint) as server:
            await relay_tunnel(await self._client.accept_tunnel(), server, endpoint, self._meter())
        return False

    async def _look_inside(self, endpoint: Endpoint) -> None:
        """Accept the CONNECT and stand in for the server. Node, for one, also sends plain HTTP this way."""
        stream, hello = await self._client.accept_tunnel(), Hello()
        with anyio.fail_after(_IDLE_SECONDS):
            chunk = await stream.receive()
            while is_tls(hello.data or chunk) and not hello.feed(chunk):
                chunk = await stream.receive()
        self._tunnel = Origin(endpoint, tls=bool(hello.data))
        stream = Prefixed(hello.data or chunk, stream)
        if not self._tunnel.tls:
            self._client = Peer(stream, h11.SERVER)
            return
        mismatch = hello.mismatch(endpoint)
        try:
            stream = await start_tls(stream, self._parts.authority.context_for(endpoint.host))
        except BROKEN:
            raise mismatch or Refusal(Why.CA_NOT_TRUSTED, "the client broke off the TLS handshake") from None
        self._client = Peer(stream, h11.SERVER)
        if mismatch:
            raise mismatch

    async def _exchange(self, head: h11.Request) -> None:
        parts, client = self._parts, self._client
        origin, target = locate(head, self._tunnel)
        self._endpoint, self._method = origin.endpoint, head.method.decode()
        rules = self._noted(parts.routes.rules_for(origin, self._method, target))
        request = read_request(head, origin, target, self._tunnel, client.body())
        if not request.body:
            await client.receive()
        rule = choose(rules, request)
        self._kind = rule.kind
        # Before the request is read, so that the engine knows them. Any of the host's may come back in a reply.
        credentials = {each.credential for each in rules if each.credential}
        tokens = {each: await run_sync(parts.credentials.token, each) for each in credentials}
        request = await parts.classes.outward(rule, request)
        if tokens:
            request = with_readable_reply(request)
        if rule.credential:
            request = with_credential(request, rule.credential, tokens[rule.credential])
        dial = partial(parts.routes.dial, rule, origin.endpoint)
        server = await self._upstream.reach(origin, await parts.routes.private_ca(rule), dial)
        await parts.routes.check_cluster(rule, request, self._upstream.certificate)
        treat = partial(parts.classes.inward, rule, request)
        await Transfer(client, server, request, treat, list(tokens.values()), self._meter()).run()

    def _noted(self, rules: list[Destination]) -> list[Destination]:
        self._kind = rules[0].kind
        return rules

    def _meter(self) -> partial[None]:
        return partial(self._parts.ledger.add, Outcome(str(self._endpoint), self._kind, ALLOWED))

    async def _refuse(self, refusal: Refusal) -> None:
        self._parts.ledger.add(Outcome(str(self._endpoint or UNKNOWN), self._kind, refusal.why.value), count=1)
        undeclared = self._endpoint and refusal.why == Why.UNDECLARED and self._kind == UNKNOWN
        advice = how_to_declare(*self._endpoint, self._method) if self._endpoint and undeclared else ""
        await self._client.refuse(refusal, advice)
