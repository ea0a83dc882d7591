"""The pod's name server. It has no other to ask, so no query leaves."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import anyio
from anyio.abc import UDPSocket
from dns import exception, flags, message, opcode, rcode, rdataclass, rdatatype, rrset

from doublure.policy.egress import canonical_host
from doublure_proxy.net.refusals import Refusal, Why
from doublure_proxy.net.streams import background

AddressOf = Callable[[str], Awaitable[str]]

_log = logging.getLogger(__name__)


@asynccontextmanager
async def answering(host: str, port: int, address_of: AddressOf) -> AsyncIterator[None]:
    """The model and HTTP need no names, so a port that cannot be had stops neither."""
    try:
        server = await anyio.create_udp_socket(local_host=host, local_port=port)
    except OSError as error:
        _log.error("no name will resolve in the pod: cannot listen on port %s: %s", port, error.strerror)
        yield
        return
    async with server, background() as tasks:
        tasks.start_soon(_answer_all, server, address_of)
        yield


async def _answer_all(server: UDPSocket, address_of: AddressOf) -> None:
    async for packet, client in server:
        try:
            with suppress(exception.DNSException, anyio.BrokenResourceError):
                await server.sendto(await _answer(packet, address_of), *client)
        except Exception:
            _log.exception("a look-up failed")


async def _answer(packet: bytes, address_of: AddressOf) -> bytes:
    query = message.from_wire(packet, question_only=True)
    reply = message.make_response(query, recursion_available=True)
    reply.flags |= flags.AA
    if query.opcode() != opcode.QUERY or len(query.question) != 1:
        raise exception.FormError
    question = query.question[0]
    # Any other kind gets an empty answer. Clients ask for A beside it, and that one tells whether the name exists.
    if (question.rdclass, question.rdtype) == (rdataclass.IN, rdatatype.A):
        try:
            address = await address_of(canonical_host(question.name.to_text()))
            # With no time to live, so that each connection asks again and finds a listener after a restart.
            reply.answer.append(rrset.from_text(question.name, 0, "IN", "A", address))
        except ValueError:
            reply.set_rcode(rcode.NXDOMAIN)
        except Refusal as refusal:
            reply.set_rcode(rcode.NXDOMAIN if refusal.why == Why.UNDECLARED else rcode.SERVFAIL)
    return reply.to_wire()
