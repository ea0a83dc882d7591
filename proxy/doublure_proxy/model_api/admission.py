"""Bounds how much the proxy takes on at once, and so its memory."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import anyio
from starlette.requests import Request

from doublure.base.errors import InputError
from doublure_proxy.model_api.errors import BusyError
from doublure_proxy.model_api.wire import MAX_BODY_BYTES, TooLargeError

MAX_OPEN_REQUESTS = 256
MAX_OPEN_BYTES = 3 * MAX_BODY_BYTES

_BODY_SECONDS = 60


class Admission:
    """Used from the event loop only."""

    def __init__(self) -> None:
        self._open: set[Ticket] = set()
        self._last_active = time.monotonic()
        self.bytes = 0

    @property
    def idle_seconds(self) -> float:
        return 0 if self._open else time.monotonic() - self._last_active

    @contextmanager
    def admit(self) -> Iterator["Ticket"]:
        if len(self._open) >= MAX_OPEN_REQUESTS:
            raise BusyError(f"the proxy already has {MAX_OPEN_REQUESTS} requests open")
        self._open.add(ticket := Ticket(self))
        try:
            yield ticket
        finally:
            self._open.remove(ticket)
            self.bytes -= ticket.bytes
            self._last_active = time.monotonic()


class Ticket:
    def __init__(self, admission: Admission) -> None:
        self._admission = admission
        self.bytes = 0

    async def read_body(self, request: Request) -> bytes:
        if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
            raise TooLargeError
        chunks = []
        with anyio.move_on_after(_BODY_SECONDS):
            async for chunk in request.stream():
                self.charge(len(chunk))
                chunks.append(chunk)
            return b"".join(chunks)
        raise InputError(f"the body did not arrive within {_BODY_SECONDS} s")

    def charge(self, size: int) -> None:
        self.bytes += size
        self._admission.bytes += size
        if self.bytes > MAX_BODY_BYTES:
            raise TooLargeError
        if self._admission.bytes > MAX_OPEN_BYTES:
            raise BusyError(f"the proxy already holds {MAX_OPEN_BYTES // 2**20} MB of open requests")
