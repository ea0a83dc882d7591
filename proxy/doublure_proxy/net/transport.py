"""Lets httpx use connections that we open, so that each passes the gateway with the current token.

httpx's own transport offers no way to choose its pool's network backend.
"""

import select
import ssl
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

import anyio
import httpcore
import httpx
from anyio.abc import ByteStream, SocketAttribute
from anyio.streams.tls import TLSStream

from doublure.base.errors import DoublureError
from doublure.policy.destinations import Endpoint
from doublure_proxy.net.streams import BROKEN

Opener = Callable[[Endpoint], Awaitable[ByteStream]]


class Transport(httpx.AsyncBaseTransport):
    def __init__(self, opener: Opener, context: ssl.SSLContext) -> None:
        self._pool = httpcore.AsyncConnectionPool(
            ssl_context=context,
            network_backend=_Backend(opener),
            max_connections=None,
            max_keepalive_connections=20,
            keepalive_expiry=15,
        )

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        assert isinstance(request.stream, AsyncIterable)
        url = request.url
        sent = httpcore.Request(
            request.method,
            httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path),
            headers=request.headers.raw,
            content=request.stream,
            extensions=request.extensions,
        )
        with _as_httpx_errors():
            reply = await self._pool.handle_async_request(sent)
        return httpx.Response(reply.status, headers=reply.headers, stream=_Body(reply), extensions=reply.extensions)

    async def aclose(self) -> None:
        await self._pool.aclose()


class _Body(httpx.AsyncByteStream):
    def __init__(self, reply: httpcore.Response) -> None:
        self._reply = reply

    async def __aiter__(self) -> AsyncIterator[bytes]:
        assert isinstance(self._reply.stream, AsyncIterable)
        with _as_httpx_errors():
            async for chunk in self._reply.stream:
                yield chunk

    async def aclose(self) -> None:
        await self._reply.aclose()


@contextmanager
def _as_httpx_errors() -> Iterator[None]:
    """The two libraries give their errors the same names."""
    try:
        yield
    except (
        httpcore.TimeoutException,
        httpcore.NetworkError,
        httpcore.ProtocolError,
        httpcore.UnsupportedProtocol,
    ) as error:
        raise getattr(httpx, type(error).__name__)(str(error)) from error


@contextmanager
def _within(seconds: float | None, late: type[Exception], broken: type[Exception]) -> Iterator[None]:
    try:
        with anyio.fail_after(seconds):
            yield
    except TimeoutError:
        raise late("no answer in time") from None
    except (*BROKEN, DoublureError) as error:
        raise broken(str(error)) from None


class _Backend(httpcore.AsyncNetworkBackend):
    def __init__(self, opener: Opener) -> None:
        self._opener = opener

    async def connect_tcp(
        self, host: str, port: int, timeout: float | None = None, local_address: Any = None, socket_options: Any = None
    ) -> httpcore.AsyncNetworkStream:
        with _within(timeout, httpcore.ConnectTimeout, httpcore.ConnectError):
            return _Connection(await self._opener(Endpoint.parse(f"[{host}]" if ":" in host else host, port)))

    async def sleep(self, seconds: float) -> None:
        await anyio.sleep(seconds)


class _Connection(httpcore.AsyncNetworkStream):
    def __init__(self, stream: ByteStream) -> None:
        self._stream = stream

    async def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        with _within(timeout, httpcore.ReadTimeout, httpcore.ReadError):
            try:
                return await self._stream.receive(max_bytes)
            except anyio.EndOfStream:
                return b""

    async def write(self, buffer: bytes, timeout: float | None = None) -> None:
        if buffer:
            with _within(timeout, httpcore.WriteTimeout, httpcore.WriteError):
                await self._stream.send(buffer)

    async def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.AsyncNetworkStream:
        try:
            with _within(timeout, httpcore.ConnectTimeout, httpcore.ConnectError):
                secured = await TLSStream.wrap(
                    self._stream, hostname=server_hostname, ssl_context=ssl_context, standard_compatible=False
                )
        except BaseException:
            await anyio.aclose_forcefully(self._stream)
            raise
        return _Connection(secured)

    async def aclose(self) -> None:
        await self._stream.aclose()

    def get_extra_info(self, info: str) -> bool | None:
        """The pool asks whether an idle connection is readable, which shows that the other end has closed it."""
        if info != "is_readable":
            return None
        socket = self._stream.extra(SocketAttribute.raw_socket, None)
        if socket is None or socket.fileno() < 0:
            return True
        poll = select.poll()
        poll.register(socket.fileno(), select.POLLIN)
        return bool(poll.poll(0))
