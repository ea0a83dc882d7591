"""The `postgres` class: the proxy logs in, over verified TLS, and only then joins the client to the server."""

from collections.abc import Callable, Sequence

import anyio
from anyio.abc import ByteStream
from anyio.to_thread import run_sync

from doublure.base.errors import DoublureError
from doublure.policy.destinations import Endpoint
from doublure.policy.egress import Destination, Login
from doublure_proxy.forward.authority import Authority
from doublure_proxy.forward.credentials import Credentials
from doublure_proxy.forward.routes import Routes
from doublure_proxy.forward.tcp import postgres_login as wire
from doublure_proxy.forward.tunnel import relay_tunnel
from doublure_proxy.forward.upstream import client_context, verified
from doublure_proxy.net.refusals import Refusal, Why
from doublure_proxy.net.streams import BROKEN, HANDSHAKE_SECONDS, linger, read_exactly, start_tls

# The server's own limits on a first packet, and on the time to log in.
_LARGEST_PACKET = 10_000
_LOGIN_SECONDS = 60


class PostgresConnection:
    def __init__(
        self, routes: Routes, authority: Authority, credentials: Credentials, endpoint: Endpoint, client: ByteStream
    ) -> None:
        self._routes, self._authority, self._credentials = routes, authority, credentials
        self._endpoint, self._client = endpoint, client

    async def serve(self, rules: Sequence[Destination], meter: Callable[..., None]) -> None:
        try:
            with anyio.fail_after(HANDSHAKE_SECONDS):
                startup = await self._startup()
            server = await self._reach(rules, startup)
        except DoublureError as error:
            await linger(self._client, wire.error(f"Doublure: {error}"))
            raise
        try:
            await relay_tunnel(self._client, server, self._endpoint, meter)
        finally:
            await anyio.aclose_forcefully(server)

    async def _startup(self) -> bytes:
        """A client that wants TLS gets the project's certificate."""
        packet = await _sized(self._client)
        if packet == wire.WANTS_GSS:
            await self._client.send(b"N")
            packet = await _sized(self._client)
        if packet == wire.WANTS_TLS:
            await self._client.send(b"S")
            try:
                self._client = await start_tls(self._client, self._authority.context_for(self._endpoint.host))
            except BROKEN:
                raise Refusal(Why.CA_NOT_TRUSTED, "the client broke off the TLS handshake") from None
            packet = await _sized(self._client)
        return packet

    async def _reach(self, rules: Sequence[Destination], startup: bytes) -> ByteStream:
        """The client's own user counts only to choose among the declared ones."""
        given = None if startup.startswith(wire.CANCEL) else wire.parameters(startup)
        asked = (given or {}).get(b"user")
        rule = next((rule for rule in rules if rule.login and rule.login.username.encode() == asked), rules[0])
        assert rule.login
        server = await self._routes.dial(rule, self._endpoint)
        try:
            with anyio.fail_after(_LOGIN_SECONDS):
                server = await self._secured(server, rule)
                if given is None:
                    await server.send(wire.framed(b"", startup))
                else:
                    startup = wire.with_parameters(startup, given | {b"user": rule.login.username.encode()})
                    await self._log_in(server, rule.login, startup)
        except BaseException as error:
            await anyio.aclose_forcefully(server)
            if isinstance(error, BROKEN):
                raise Refusal(Why.UNREACHABLE, "the connection broke off during the login") from None
            raise
        return server

    async def _secured(self, server: ByteStream, rule: Destination) -> ByteStream:
        await server.send(wire.framed(b"", wire.WANTS_TLS))
        if await read_exactly(server, 1) != b"S":
            raise Refusal(Why.BAD_CERTIFICATE, "the server offers no TLS, and the proxy logs in only with it")
        return await verified(server, await run_sync(client_context, rule.ca or "", "postgresql"), self._endpoint.host)

    async def _log_in(self, server: ByteStream, login: Login, startup: bytes) -> None:
        """The client sees no challenge, and the server none of the client's bytes, until this has returned."""
        exchange = wire.PasswordLogin(login.username, await run_sync(self._credentials.password, login))
        await server.send(wire.framed(b"", startup))
        while True:
            kind, body = await read_exactly(server, 1), await _sized(server)
            if kind == wire.ERROR:
                raise Refusal(Why.LOGIN_FAILED, f"the server refused the proxy's login: {exchange.reason_in(body)}")
            if kind != wire.CHALLENGE or body == wire.LOGGED_IN:
                await self._client.send(wire.framed(kind, body))
                if kind == wire.CHALLENGE:
                    return
            elif answer := await run_sync(exchange.answer, body):
                await server.send(answer)


async def _sized(stream: ByteStream) -> bytes:
    size = int.from_bytes(await read_exactly(stream, 4))
    if not 4 <= size <= _LARGEST_PACKET:
        raise Refusal(Why.MALFORMED, "that is not PostgreSQL's protocol")
    return await read_exactly(stream, size - 4)
