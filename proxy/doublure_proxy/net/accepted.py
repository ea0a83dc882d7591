"""A TCP connection that we accepted, which is read only when its handler asks.

anyio's own stream reads an accepted socket without bound until a `receive` has had to wait, so a client could fill the
memory while its handler is busy.
"""

import socket
from collections.abc import Callable, Mapping
from typing import Any

import anyio
from anyio.abc import ByteStream, SocketAttribute
from anyio.lowlevel import checkpoint


class Accepted(ByteStream):
    def __init__(self, connection: socket.socket, remote_port: int) -> None:
        connection.setblocking(False)
        self._socket, self._remote_port, self._local_port = connection, remote_port, connection.getsockname()[1]

    async def receive(self, max_bytes: int = 65536) -> bytes:
        await checkpoint()
        while True:
            try:
                data = self._socket.recv(max_bytes)
            except BlockingIOError:
                await anyio.wait_readable(self._socket)
            except OSError as error:
                raise anyio.BrokenResourceError from error
            else:
                if not data:
                    raise anyio.EndOfStream
                return data

    async def send(self, item: bytes) -> None:
        await checkpoint()
        rest = memoryview(item)
        while rest:
            try:
                rest = rest[self._socket.send(rest) :]
            except BlockingIOError:
                await anyio.wait_writable(self._socket)
            except OSError as error:
                raise anyio.BrokenResourceError from error

    async def send_eof(self) -> None:
        self._socket.shutdown(socket.SHUT_WR)

    async def aclose(self) -> None:
        if self._socket.fileno() >= 0:
            anyio.notify_closing(self._socket)
            self._socket.close()

    @property
    def extra_attributes(self) -> Mapping[Any, Callable[[], Any]]:
        return {
            SocketAttribute.raw_socket: lambda: self._socket,
            SocketAttribute.remote_port: lambda: self._remote_port,
            SocketAttribute.local_port: lambda: self._local_port,
        }


async def accept(listening: socket.socket) -> Accepted:
    await anyio.wait_readable(listening)
    connection, (_, remote_port, *_) = listening.accept()
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    return Accepted(connection, remote_port)
