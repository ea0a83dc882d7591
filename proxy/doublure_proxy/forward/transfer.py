"""Moves one request out and its reply back, streaming both, and notices when either end goes away."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from http import HTTPStatus

import anyio
import h11

from doublure_proxy.forward.echoes import Scrubber
from doublure_proxy.forward.messages import Chunks, Reply, Request, end_to_end, outgoing
from doublure_proxy.net.peer import Peer
from doublure_proxy.net.refusals import Refusal, Why
from doublure_proxy.net.streams import BROKEN, HALF_CLOSED_SECONDS, relay

# A terminal's last keystroke must not wait, so up to this many of a token's first bytes, less one, may pass.
_SHORTEST_HELD_WHEN_INTERACTIVE = 4
_BODILESS = (HTTPStatus.SWITCHING_PROTOCOLS, HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED)


@dataclass
class Transfer:
    client: Peer
    server: Peer
    request: Request
    treat: Callable[[Reply], Awaitable[Reply]]
    tokens: list[str]
    """The credentials that the agent must not get back."""
    meter: Callable[..., None]
    """Takes `count=` in requests, and `sent=` or `received=` in bytes of body."""

    async def run(self) -> None:
        head = outgoing(self.request)
        self.meter(count=1)
        try:
            async with anyio.create_task_group() as tasks:
                self._scope = tasks.cancel_scope
                tasks.start_soon(self._upload_then_watch, head)
                await self._download()
                tasks.cancel_scope.cancel()
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        if self.client.http.our_state is h11.SWITCHED_PROTOCOL:
            await self._relay_upgraded()

    async def _upload_then_watch(self, head: h11.Request) -> None:
        await self._upload(head)
        if self.client.http.their_state is not h11.SEND_BODY and not await self.client.read_more():
            # It may only have finished sending, so a reply that keeps coming is still delivered.
            self._scope.deadline = anyio.current_time() + HALF_CLOSED_SECONDS

    async def _upload(self, head: h11.Request) -> None:
        body = self.request.body
        if not await self._send(head):
            return
        if isinstance(body, bytes):
            self.meter(sent=len(body))
            await self._send(h11.Data(body), h11.EndOfMessage())
            return
        async for chunk in body:
            self.meter(sent=len(chunk))
            if not await self._send(h11.Data(chunk)):
                return
        await self._send(h11.EndOfMessage())

    async def _send(self, *events: h11.Event) -> bool:
        """A server that stops listening has often answered already, and the client should hear what."""
        with suppress(*BROKEN):
            await self.server.send(*events)
            return True
        return False

    async def _download(self) -> None:
        try:
            head = await self.server.response()
        except (*BROKEN, h11.RemoteProtocolError):
            raise Refusal(Why.UNREACHABLE, "the destination gave no valid HTTP reply") from None
        reply = Reply(head.status_code, head.reason, end_to_end(head), self._reply_body())
        if self.request.method == "HEAD" or reply.status in _BODILESS:
            reply = replace(reply, body=None)
            if reply.status != HTTPStatus.SWITCHING_PROTOCOLS:
                await self.server.receive()
        reply = await self.treat(Scrubber(self.tokens).reply(reply) if self.tokens else reply)
        if reply.status == HTTPStatus.SWITCHING_PROTOCOLS:
            headers = [*reply.headers, (b"Connection", b"Upgrade"), (b"Upgrade", self.request.upgrade.encode())]
            await self.client.send(h11.InformationalResponse(status_code=101, headers=headers, reason=reply.reason))
            return
        await self.client.send(h11.Response(status_code=reply.status, headers=reply.headers, reason=reply.reason))
        if reply.body:
            async for chunk in reply.body:
                if chunk:
                    await self.client.send(h11.Data(chunk))
        await self.client.send(h11.EndOfMessage())

    async def _reply_body(self) -> Chunks:
        try:
            async for chunk in self.server.body():
                self.meter(received=len(chunk))
                if self._scope.deadline != float("inf"):
                    self._scope.deadline = anyio.current_time() + HALF_CLOSED_SECONDS
                yield chunk
        except (*BROKEN, h11.RemoteProtocolError):
            raise Refusal(Why.UNREACHABLE, "the destination's reply was cut short") from None

    async def _relay_upgraded(self) -> None:
        scrubber = Scrubber(self.tokens, _SHORTEST_HELD_WHEN_INTERACTIVE)

        def outward(chunk: bytes) -> bytes:
            self.meter(sent=len(chunk))
            return chunk

        def inward(chunk: bytes) -> bytes:
            self.meter(received=len(chunk))
            return scrubber.feed(chunk)

        await relay(self.client.detached(), self.server.detached(), outward, inward)
