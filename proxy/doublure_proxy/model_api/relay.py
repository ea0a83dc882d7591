"""Carries one request to the provider and its reply back. All masking is done on threads, off the event loop."""

import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from functools import lru_cache
from urllib.parse import quote

import httpx
from anyio import CancelScope, CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from doublure.base.errors import DoublureError, InputError
from doublure.project.project import Project
from doublure_proxy.eventstream import Event, EventReader
from doublure_proxy.model_api import table, wire
from doublure_proxy.model_api.exposure import Exposure
from doublure_proxy.model_api.history import History
from doublure_proxy.model_api.masking import MaskedRequest, mask_request
from doublure_proxy.model_api.responses import ProviderError, error_event
from doublure_proxy.model_api.restoring import Reply
from doublure_proxy.model_api.streaming import StreamRestorer
from doublure_proxy.model_api.upstream import UnreachedError, Upstream, failure, relayed_headers

_MASKING_THREADS = 16
# A client gives up on a silent stream, and a long tool call is held until it is whole.
_PING_SECONDS = 5
_PING = Event(b"ping", b'{"type":"ping"}').encode()
# A shorter credential is a placeholder, and may well be an ordinary word.
_SHORTEST_CREDENTIAL = 20


class Relay:
    def __init__(
        self, project: Project, upstream: Upstream, refresh: Callable[[], None], observe: Callable[[float], None]
    ) -> None:
        """`refresh` is called before each request is masked, and `observe` is told how long masking took."""
        self._project, self._upstream, self._refresh, self._observe = project, upstream, refresh, observe
        self.history = History(project.store)
        self.exposure = Exposure(project, self.history)
        # Replies use the default pool, so that no number of large requests can take all their threads.
        self._masking_threads = CapacityLimiter(_MASKING_THREADS)
        self._remember_secret = lru_cache(maxsize=16)(lambda value: project.engine.masker().remember_secret(value))

    @asynccontextmanager
    async def exchange(self, route: str, request: Request, body: bytes) -> AsyncIterator[Response]:
        masked, credentials = await to_thread.run_sync(self._mask, route, request, body, limiter=self._masking_threads)
        path = route.format(model=quote(masked.envelope["model"], safe=""))
        try:
            answer = await self._upstream.send(path, masked.envelope, masked.body, credentials)
        except UnreachedError:
            # What was never seen need not be replayed, and may yet be masked under a stricter policy.
            await to_thread.run_sync(self.history.forget, masked.conversation, masked.new_keys)
            raise
        try:
            headers = relayed_headers(answer)
            if headers.get("content-type", "").lower().startswith("text/event-stream"):
                yield StreamingResponse(_restore_stream(answer, masked.reply), answer.status_code, headers)
            else:
                secrets = _secrets(credentials) if self._upstream.credential else []
                restored = await to_thread.run_sync(_restore_body, await _read(answer), masked.reply, secrets)
                yield Response(restored, answer.status_code, headers)
        finally:
            with CancelScope(shield=True):
                await answer.aclose()
            # httpx ties a response to its stream in a cycle, which would keep the whole request until a collection.
            answer.stream = httpx.ByteStream(b"")

    def _mask(self, route: str, request: Request, body: bytes) -> tuple[MaskedRequest, Mapping[str, str]]:
        started = time.perf_counter()
        self._refresh()
        headers = request.headers
        parsed = wire.read_request(body, headers.get("content-encoding", "")) if request.method == "POST" else None
        credentials = self._upstream.credentials(headers)
        for secret in _secrets(credentials):
            self._remember_secret(secret)
        envelope = {
            "headers": {name: ",".join(headers.getlist(name)) for name in table.HEADERS if name in headers},
            "query": {name: value for name, value in request.query_params.items() if name in table.QUERY},
            "model": request.path_params.get("model", ""),
        }
        masked = mask_request(self._project, self.history, envelope, parsed, is_turn=route == "/v1/messages")
        self.exposure.note(masked.conversation)
        self._observe(time.perf_counter() - started)
        return masked, credentials


def _secrets(credentials: Mapping[str, str]) -> list[str]:
    values = (value.removeprefix("Bearer ") for value in credentials.values())
    return [value for value in values if len(value) >= _SHORTEST_CREDENTIAL]


async def _read(answer: httpx.Response) -> bytes:
    body = bytearray()
    try:
        async for chunk in answer.aiter_bytes():
            body += chunk
            if len(body) > wire.MAX_BODY_BYTES:
                raise ProviderError("the provider's answer is too large")
    except httpx.HTTPError as error:
        raise failure(error) from None
    return bytes(body)


def _restore_body(body: bytes, reply: Reply, secrets: list[str]) -> bytes:
    # An error may quote the credential, which the agent must never hold.
    for secret in secrets:
        body = body.replace(secret.encode(), b"[the proxy's credential]")
    try:
        message = wire.load(body)
    except InputError:
        return reply.masker.restore(body.decode("utf-8", "replace")).encode("utf-8", "replace")
    restored = wire.dump(reply.restore_message(message))
    reply.save()
    return restored


async def _restore_stream(answer: httpx.Response, reply: Reply) -> AsyncIterator[bytes]:
    reader, restorer = EventReader(), StreamRestorer(reply)

    def restore(chunk: bytes) -> bytes:
        events = [restored for event in reader.feed(chunk) for restored in restorer.feed(event)]
        reply.save()
        return b"".join(map(Event.encode, events))

    last_written, ending = time.monotonic(), []
    try:
        async for chunk in answer.aiter_bytes():
            restored = await to_thread.run_sync(restore, chunk)
            if restored or time.monotonic() - last_written > _PING_SECONDS:
                yield restored or _PING
                last_written = time.monotonic()
    except httpx.HTTPError as error:
        ending = [error_event(failure(error))]
    except DoublureError as error:
        yield error_event(error).encode()
        return
    if rest := [*await to_thread.run_sync(restorer.close), *ending]:
        yield b"".join(map(Event.encode, rest))
