"""Runs web apps on sockets: several in one process, until a signal or for the length of a `with`."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from typing import Any, TypeVar

import uvicorn
import uvloop
from anyio.from_thread import start_blocking_portal
from starlette.types import ASGIApp

from doublure.base.errors import InputError

T = TypeVar("T")

# Under the 30 s that Kubernetes gives a pod to stop.
_DRAIN_SECONDS = 20
# Longer than clients keep an idle connection, so that it is never closed under a new request.
_KEEP_ALIVE_SECONDS = 75
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
# How long a busy thread can keep the event loop waiting, each time that it wakes.
_THREAD_TURN_SECONDS = 0.001


def parse_address(address: str) -> tuple[str, int]:
    host, colon, port = address.rpartition(":")
    if not (colon and port.isascii() and port.isdigit() and int(port) < 2**16):
        raise InputError(f"{address!r} is not HOST:PORT, such as 127.0.0.1:8080")
    return host.strip("[]") or "127.0.0.1", int(port)


def bind(address: str, reuse_port: bool = False) -> socket.socket:
    """The host `*` is every address, of both families where the machine has them."""
    host, port = parse_address(address)
    dual = host == "*" and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if dual or ":" in host else socket.AF_INET
    try:
        place = host.strip("*"), port
        listener = socket.create_server(place, family=family, reuse_port=reuse_port, dualstack_ipv6=dual)
    except OSError as error:
        raise InputError(f"cannot listen on {address}: {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


@asynccontextmanager
async def serving(app: ASGIApp, address: str, **options: Any) -> AsyncIterator[str]:
    """Serve `app`, and give its URL. On the way out, requests in progress are allowed to finish.

    `options` are uvicorn's, and `reuse_port`.
    """
    reuse_port = options.pop("reuse_port", False)
    settings = {"timeout_graceful_shutdown": _DRAIN_SECONDS, "timeout_keep_alive": _KEEP_ALIVE_SECONDS, **options}
    config = uvicorn.Config(
        app, log_config=None, access_log=False, lifespan="off", ws="none", server_header=False, **settings
    )
    config.load()
    server, listener = _Server(config), bind(address, reuse_port)
    host, port = listener.getsockname()[:2]
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield f"{'https' if config.ssl else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"
    finally:
        server.should_exit = True
        await task


def run_until_stopped(service: AbstractAsyncContextManager[object]) -> None:
    """Hold `service` open until SIGTERM or SIGINT, either of which also ends a start that is still waiting."""

    async def hold() -> None:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        async with service:
            # What was loaded at the start lives for good, and a collection that walks it stalls every request.
            gc.freeze()
            sys.setswitchinterval(_THREAD_TURN_SECONDS)
            await asyncio.Event().wait()

    async def main() -> None:
        task = asyncio.create_task(hold())
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()

    uvloop.run(main())


@contextmanager
def in_background(service: AbstractAsyncContextManager[T]) -> Iterator[T]:
    """Hold `service` open on a thread of its own, for code that is not asynchronous."""
    with (
        start_blocking_portal(backend_options={"use_uvloop": True}) as portal,
        portal.wrap_async_context_manager(service) as value,
    ):
        yield value
