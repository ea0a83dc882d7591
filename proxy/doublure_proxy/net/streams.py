"""Byte streams: listening, TLS over any stream, and relaying between two."""

import logging
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import anyio
import certifi
from anyio.abc import ByteStream, SocketAttribute, TaskGroup
from anyio.streams.tls import TLSStream

from doublure.base.errors import InputError
from doublure_proxy.net.accepted import accept

# What a stream raises when the other end has gone. `OSError` covers TLS failures and time-outs.
BROKEN = (OSError, anyio.EndOfStream, anyio.BrokenResourceError, anyio.ClosedResourceError, anyio.BusyResourceError)
HANDSHAKE_SECONDS = 15
# A peer that has finished sending may still be reading, but not for ever if nothing comes.
HALF_CLOSED_SECONDS = 60
_LINGER_SECONDS = 2

Handler = Callable[[ByteStream], Awaitable[None]]
Tap = Callable[[bytes], bytes]

_log = logging.getLogger(__name__)


class Prefixed(ByteStream):
    """A stream with bytes put back that were read ahead."""

    def __init__(self, prefix: bytes, stream: ByteStream) -> None:
        self._prefix = prefix
        self.stream = stream

    async def receive(self, max_bytes: int = 65536) -> bytes:
        if not self._prefix:
            return await self.stream.receive(max_bytes)
        data, self._prefix = self._prefix[:max_bytes], self._prefix[max_bytes:]
        return data

    async def send(self, item: bytes) -> None:
        await self.stream.send(item)

    async def send_eof(self) -> None:
        await half_close(self.stream)

    async def aclose(self) -> None:
        await self.stream.aclose()

    @property
    def extra_attributes(self) -> Mapping[Any, Callable[[], Any]]:
        return self.stream.extra_attributes


async def read_exactly(stream: ByteStream, size: int) -> bytes:
    """Never reads ahead, so the stream can be handed on."""
    data = bytearray()
    while len(data) < size:
        data += await stream.receive(size - len(data))
    return bytes(data)


async def half_close(stream: ByteStream) -> None:
    """Tell the peer that nothing more will be sent. Python's TLS cannot, so the socket under it does."""
    while isinstance(stream, TLSStream) and isinstance(stream.transport_stream, ByteStream):
        stream = stream.transport_stream
    await stream.send_eof()


async def linger(stream: ByteStream, last_words: bytes = b"") -> None:
    """Give the other end time to read: closing a socket that has unread input would reset the last words away."""
    with anyio.move_on_after(_LINGER_SECONDS), suppress(*BROKEN):
        if last_words:
            await stream.send(last_words)
        await half_close(stream)
        async for _ in stream:
            pass


def trusting(ca_file: Path | None = None, *, public: bool) -> ssl.SSLContext:
    """A client context. The public roots are this system's and certifi's, since a slim image has none of its own."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if public:
        context.load_default_certs()
        context.load_verify_locations(certifi.where())
    if ca_file:
        try:
            context.load_verify_locations(ca_file)
        except OSError:
            raise InputError(f"cannot read certificates in PEM from {ca_file}") from None
    return context


async def start_tls(stream: ByteStream, context: ssl.SSLContext, server_name: str | None = None) -> TLSStream:
    """Shake hands as a client of `server_name`, or else as the server. A failure closes the stream."""
    # Without this OpenSSL takes a half-closed socket for an attack, and sends no more on it.
    context.options |= ssl.OP_IGNORE_UNEXPECTED_EOF
    try:
        with anyio.fail_after(HANDSHAKE_SECONDS):
            return await TLSStream.wrap(stream, hostname=server_name, ssl_context=context, standard_compatible=False)
    except BaseException:
        await anyio.aclose_forcefully(stream)
        raise


async def relay(client: ByteStream, server: ByteStream, outward: Tap, inward: Tap) -> None:
    """Copy both ways until both have ended or either breaks. A tap sees each chunk, then `b""` at the end."""

    async def copy(source: ByteStream, sink: ByteStream, tap: Tap) -> None:
        scope = both.cancel_scope
        try:
            async for chunk in source:
                if passed := tap(chunk):
                    await sink.send(passed)
                if scope.deadline != float("inf"):
                    scope.deadline = anyio.current_time() + HALF_CLOSED_SECONDS
            if rest := tap(b""):
                await sink.send(rest)
            await half_close(sink)
            scope.deadline = anyio.current_time() + HALF_CLOSED_SECONDS
        except BROKEN:
            scope.cancel()

    async with anyio.create_task_group() as both:
        both.start_soon(copy, client, server, outward)
        both.start_soon(copy, server, client, inward)


def keep_alive(stream: ByteStream) -> None:
    """Have the system find a peer that vanished, since a quiet stream has no time-out."""
    if raw := stream.extra(SocketAttribute.raw_socket, None):
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)


@asynccontextmanager
async def serving(host: str, port: int, handle: Handler) -> AsyncIterator[int]:
    """Serve each connection in a task of its own, and yield the port. Leaving ends them all. `*` is any address."""
    try:
        listeners = await anyio.create_tcp_listener(local_host=None if host == "*" else host, local_port=port)
    except OSError as error:
        raise InputError(f"cannot listen on {host}:{port}: {error.strerror}") from None
    async with listeners, background() as tasks:
        for listener in listeners.listeners:
            tasks.start_soon(_accept, partial(accept, listener.extra(SocketAttribute.raw_socket)), handle, tasks)
        yield listeners.extra(SocketAttribute.local_port)


@asynccontextmanager
async def serving_file(path: Path, handle: Handler) -> AsyncIterator[None]:
    """The same on a Unix socket, for every user who can reach its folder."""
    async with await anyio.create_unix_listener(path, mode=0o666) as listener, background() as tasks:
        tasks.start_soon(_accept, listener.accept, handle, tasks)
        yield


@asynccontextmanager
async def background() -> AsyncIterator[TaskGroup]:
    """Tasks that end with the `with`."""
    failure: Exception | None = None
    async with anyio.create_task_group() as tasks:
        try:
            yield tasks
        except Exception as error:
            # The task group would wrap it in an ExceptionGroup, which no caller expects.
            failure = error
        finally:
            tasks.cancel_scope.cancel()
    if failure:
        raise failure


async def _accept(next_stream: Callable[[], Awaitable[ByteStream]], handle: Handler, tasks: TaskGroup) -> None:
    while True:
        try:
            tasks.start_soon(_serve, await next_stream(), handle)
        except OSError:
            # Out of descriptors, most likely, and that passes.
            await anyio.sleep(0.1)


async def _serve(stream: ByteStream, handle: Handler) -> None:
    try:
        with suppress(*BROKEN):
            await handle(stream)
    except Exception:
        _log.exception("a connection failed")
    finally:
        await anyio.aclose_forcefully(stream)
