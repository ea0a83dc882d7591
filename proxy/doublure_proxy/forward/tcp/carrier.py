"""Takes one TCP connection to its destination, by the policy that is in force when it comes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import anyio
from anyio.abc import ByteStream

from doublure.base.errors import DoublureError
from doublure.policy.destinations import Endpoint
from doublure.policy.egress import Destination
from doublure_proxy.forward.authority import Authority
from doublure_proxy.forward.credentials import Credentials
from doublure_proxy.forward.ledger import ALLOWED, UNKNOWN, Ledger, Outcome
from doublure_proxy.forward.routes import Routes
from doublure_proxy.forward.tcp.postgres import PostgresConnection
from doublure_proxy.forward.tcp.signer import Signer
from doublure_proxy.forward.tunnel import relay_tunnel
from doublure_proxy.net.refusals import Refusal, Why, as_refusal
from doublure_proxy.net.streams import linger

_SSH_GREETING = b"SSH-2.0-Doublure\r\n"
_SSH_DISCONNECT = b"\x01"
_SSH_HOST_NOT_ALLOWED = 1


@dataclass(frozen=True)
class Carrier:
    routes: Routes
    authority: Authority
    credentials: Credentials
    signer: Signer
    ledger: Ledger

    async def carry(self, endpoint: Endpoint, client: ByteStream) -> None:
        kind = UNKNOWN
        try:
            rules = self.routes.rules(endpoint)
            kind = rules[0].kind
            meter = partial(self.ledger.add, Outcome(str(endpoint), kind, ALLOWED))
            match kind:
                case "postgres":
                    connection = PostgresConnection(self.routes, self.authority, self.credentials, endpoint, client)
                    await connection.serve([rule for rule in rules if rule.kind == kind], meter)
                case "ssh" | "tunnel":
                    await self._relay(rules[0], endpoint, client, meter)
                case _:
                    raise Refusal(Why.METHOD_OR_PATH, "this destination is inspected, so it takes only a proxy request")
        except DoublureError as error:
            self.ledger.add(Outcome(str(endpoint), kind, as_refusal(error).why.value), count=1)

    async def _relay(
        self, rule: Destination, endpoint: Endpoint, client: ByteStream, meter: Callable[..., None]
    ) -> None:
        try:
            if rule.kind == "ssh":
                await self.signer.check(rule)
            server = await self.routes.dial(rule, endpoint)
        except DoublureError as error:
            if rule.kind == "ssh":
                await linger(client, _ssh_disconnect(f"Doublure: {error}"))
            raise
        try:
            await relay_tunnel(client, server, endpoint, meter)
        finally:
            await anyio.aclose_forcefully(server)


def _ssh_disconnect(reason: str) -> bytes:
    """A greeting and a disconnect in the clear (RFC 4253, sections 6 and 11.1), whose reason ssh prints."""
    text, no_language = reason.encode(), bytes(4)
    payload = _SSH_DISCONNECT + _SSH_HOST_NOT_ALLOWED.to_bytes(4) + len(text).to_bytes(4) + text + no_language
    padding = 4 + -(len(payload) + 9) % 8
    packet = bytes([padding]) + payload + bytes(padding)
    return _SSH_GREETING + len(packet).to_bytes(4) + packet
