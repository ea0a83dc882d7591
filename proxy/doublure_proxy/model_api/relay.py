"""Carries one request to the provider and its reply back. All masking is done on threads, off the event loop."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from urllib.parse import quote

import httpx
from anyio import CancelScope, CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from doublure.base.errors import StoreError
from doublure.base.memory import room_for
from doublure.project.project import Project
from doublure.project.usage import Usage
from doublure_proxy.health import Health
from doublure_proxy.model_api import replies, wire
from doublure_proxy.model_api.credentials import Credential
from doublure_proxy.model_api.dialect import Dialect, Route
from doublure_proxy.model_api.errors import AbandonedError, NoRouteError, OverBudgetError
from doublure_proxy.model_api.exposure import Exposure
from doublure_proxy.model_api.history import History
from doublure_proxy.model_api.masking import MaskedRequest, RealRequest, mask_body, mask_request
from doublure_proxy.model_api.upstream import UnreachedError, Upstream, relayed_headers

_MASKING_THREADS = 16
# A full context window is smaller, and must not wait for memory just to be parsed.
_LARGE_BODY_BYTES = 8 * 2**20
_PARAMETER = re.compile(r"\{(\w+)(?::path)?\}")


class Relay:
    def __init__(
        self,
        project: Project,
        upstream: Upstream,
        health: Health,
        refresh: Callable[[], None],
        observe: Callable[[float], None],
    ) -> None:
        """`refresh` is called before each request is masked, and `observe` is told how long masking took."""
        self._project, self._upstream, self._refresh, self._observe = project, upstream, refresh, observe
        self.health = health
        self.history = History(project.store)
        self.exposure = Exposure(project, self.history)
        # Replies use the default pool, so that no number of large requests can take all their threads.
        self._masking_threads = CapacityLimiter(_MASKING_THREADS)
        self._remember_secret = lru_cache(maxsize=16)(lambda value: project.engine.masker().remember_secret(value))

    @asynccontextmanager
    async def exchange(self, dialect: Dialect, route: Route, request: Request, body: bytes) -> AsyncIterator[Response]:
        masked, credential, answer = await self._ask(dialect, route, request, body)
        try:
            headers = relayed_headers(answer)
            if framing := replies.framing_of(headers.get("content-type", "").lower()):
                chunks = replies.restore_stream(answer, masked.restorer, framing, dialect)
                yield StreamingResponse(chunks, answer.status_code, headers)
            else:
                secrets = credential.secrets if credential.is_own else ()
                yield Response(
                    await replies.restore_body(answer, masked.restorer, secrets), answer.status_code, headers
                )
        finally:
            with CancelScope(shield=True):
                await answer.aclose()
                # A reply that the client left has been paid for too.
                if masked.restorer.reply.unsaved_tokens():
                    with suppress(StoreError):
                        await to_thread.run_sync(masked.restorer.reply.save_usage)
            # httpx ties a response to its stream in a cycle, which would keep the whole request until a collection.
            answer.stream = httpx.ByteStream(b"")

    async def _ask(
        self, dialect: Dialect, route: Route, request: Request, body: bytes
    ) -> tuple[MaskedRequest, Credential, httpx.Response]:
        # The body has been read, so the next message can only say that the client has left.
        departure = asyncio.ensure_future(request.receive())

        def checkpoint() -> None:
            if departure.done():
                raise AbandonedError

        def mask() -> tuple[MaskedRequest, Credential]:
            with room_for(len(body) if len(body) > _LARGE_BODY_BYTES else 0, checkpoint):
                return self._mask(dialect, route, request, body, checkpoint)

        try:
            masked, credential = await to_thread.run_sync(mask, limiter=self._masking_threads)
        except StoreError as error:
            self.health.note(error)
            raise
        finally:
            has_left = not departure.cancel()
        self.health.note(None)
        try:
            if has_left:
                raise AbandonedError
            return masked, credential, await self._send(route, masked, credential)
        except (UnreachedError, AbandonedError):
            # What was never seen need not be replayed, and may yet be masked under a stricter policy.
            await to_thread.run_sync(self.history.forget, masked.conversation, masked.new_keys)
            raise

    async def _send(self, route: Route, masked: MaskedRequest, credential: Credential) -> httpx.Response:
        path = _PARAMETER.sub(lambda name: quote(masked.envelope["path"][name[1]], safe=":@"), route.path)
        body = route.wrapper.wrap(masked.body) if route.wrapper else masked.body
        return await self._upstream.send(path, masked.envelope, body, credential)

    def _mask(
        self, dialect: Dialect, route: Route, request: Request, body: bytes, checkpoint: Callable[[], None]
    ) -> tuple[MaskedRequest, Credential]:
        started, headers = time.perf_counter(), request.headers
        encoding = headers.get("content-encoding", "")
        checkpoint()
        self._refresh()
        if any(not name.strip(".") for name in request.path_params.values()):
            raise NoRouteError("the path names no model")
        if route.is_turn:
            self._refuse_over_budget()
        credential = self._upstream.credential(headers, request.query_params)
        for secret in credential.secrets:
            self._remember_secret(secret)
        envelope = {
            "headers": {name: ",".join(headers.getlist(name)) for name in dialect.headers if name in headers},
            "query": {name: value for name, value in request.query_params.items() if name in dialect.query},
            "path": request.path_params,
        }
        real = RealRequest(dialect, envelope, None, route.is_turn, self._upstream.provider, checkpoint)
        if route.method != "POST":
            masked = mask_request(self._project, self.history, real)
        elif route.wrapper:
            inner = route.wrapper.unwrap(wire.read_request(wire.decompress(body, encoding)))
            masked = mask_request(self._project, self.history, replace(real, body=inner))
        else:
            masked = mask_body(self._project, self.history, real, wire.decompress(body, encoding))
        self.exposure.note(masked.conversation)
        self._observe(time.perf_counter() - started)
        return masked, credential

    def _refuse_over_budget(self) -> None:
        budget = self._project.engine.policy.model_api.daily_tokens
        if budget is not None and (spent := Usage(self._project.store).spent_today()) >= budget:
            raise OverBudgetError(
                f"this project has used {spent:,} tokens today, and its budget is {budget:,}, so nothing was sent. "
                "Wait for midnight UTC, or raise modelApi.dailyTokens in the policy"
            )
