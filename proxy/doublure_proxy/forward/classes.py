"""What each class of destination does to a request and its reply."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache

import anyio
from anyio.to_thread import run_sync

from doublure.policy.destinations import Endpoint
from doublure.policy.egress import Destination
from doublure.project.accesslog.restores import Restores
from doublure.project.counters import Counters
from doublure.project.project import Project
from doublure.serving.bodies import turn_for
from doublure_proxy.forward.checks import check_fetch, check_guarded, check_host_and_method
from doublure_proxy.forward.codings import decoded, whole
from doublure_proxy.forward.issued import Issued
from doublure_proxy.forward.masked import mask_request
from doublure_proxy.forward.messages import Chunks, Reply, Request, without
from doublure_proxy.forward.restoring import Restorer
from doublure_proxy.net.refusals import Refusal, Why

_SERVERS_REMEMBERED = 64
# Few, so that a burst of downloads leaves the engine and the memory to the model's own requests.
_THREADS = 4
_SMALL_BODY = 256 * 1024
# Larger bodies are read one at a time, so one that stalls must not keep its turn.
_LARGE_BODY_SECONDS = 60


class Classes:
    def __init__(self, project: Project) -> None:
        self._engine, self._log, self._counters = project.engine, project.log, Counters(project.store)
        self._threads = anyio.CapacityLimiter(_THREADS)
        self._large_bodies = anyio.Lock()
        self._issued: Callable[[Endpoint], Issued] = lru_cache(_SERVERS_REMEMBERED)(lambda _: Issued())

    async def outward(self, rule: Destination, request: Request) -> Request:
        """The request that may leave. This comes before any look-up of its host."""
        if rule.kind in ("internal", "tunnel"):
            return request
        if request.upgrade:
            raise Refusal(Why.UNREADABLE, "a WebSocket cannot be read, so it needs class internal or tunnel")
        if rule.kind == "fetch" or isinstance(request.body, bytes):
            return await run_sync(self._read, rule, request, limiter=self._threads)
        chunks = decoded(request.headers, request.body)
        start = await _beginning(chunks)
        async with self._large_bodies if len(start) > _SMALL_BODY else nullcontext():
            body = await _in_time(start, chunks)
            request = replace(request, headers=without(request.headers, b"content-encoding"), body=body)
            async with turn_for(len(body)):
                return await run_sync(self._read, rule, request, limiter=self._threads)

    async def inward(self, rule: Destination, request: Request, reply: Reply) -> Reply:
        if rule.kind == "guarded":
            self._issued(request.origin.endpoint).note_cookies(reply.headers)
        if rule.kind != "masked":
            return reply
        masker = await run_sync(self._engine.masker)
        restores = Restores(self._log, masker, "agent", source="destination")
        return await Restorer(masker, self._issued(request.origin.endpoint), restores).reply(reply)

    def _read(self, rule: Destination, request: Request) -> Request:
        masker = self._engine.masker()
        if rule.kind == "masked":
            request = mask_request(masker, self._counters, self._issued(request.origin.endpoint), rule, request)
        # After masking, which may have learnt a value that stands in these too.
        check_host_and_method(masker, rule, request)
        if rule.kind == "guarded":
            return check_guarded(self._engine, self._issued(request.origin.endpoint), rule, request)
        return check_fetch(masker, rule, request) if rule.kind == "fetch" else request


async def _beginning(body: Chunks) -> bytes:
    """All of a small body, or enough of another to show that it is large."""
    held = bytearray()
    while len(held) <= _SMALL_BODY and (chunk := await anext(body, None)) is not None:
        held += chunk
    return bytes(held)


async def _in_time(start: bytes, rest: Chunks) -> bytes:
    with anyio.move_on_after(_LARGE_BODY_SECONDS):
        return await whole(rest, start)
    raise Refusal(Why.MALFORMED, f"the request's body did not arrive within {_LARGE_BODY_SECONDS} s")
