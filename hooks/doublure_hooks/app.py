"""The sidecar's routes."""

import asyncio

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from doublure.claude_settings import HOOK_PATH
from doublure_hooks.guard.decision import render
from doublure_hooks.guard.guard import MAX_EVENT_BYTES, TOO_SLOW, Guard


def hook_app(guard: Guard, prefix: str = "") -> Starlette:
    async def pre_tool_use(request: Request) -> Response:
        # A denial is a 200 too: to some clients, any other status is an error that lets the tool run.
        try:
            async with asyncio.timeout(guard.seconds + 1):
                return JSONResponse(await asyncio.to_thread(guard.decide, await _body(request)))
        except TimeoutError:
            return JSONResponse(render(TOO_SLOW))

    return Starlette(routes=[Route(prefix + HOOK_PATH, pre_tool_use, methods=["POST"]), *status_app().routes])


def status_app() -> Starlette:
    async def alive(_request: Request) -> Response:
        return Response("ok\n")

    return Starlette(routes=[Route("/readyz", alive), Route("/healthz", alive)])


async def _body(request: Request) -> bytes:
    """All of it is read, so that the client gets its answer, but little more than the limit is kept."""
    body = bytearray()
    async for chunk in request.stream():
        if len(body) <= MAX_EVENT_BYTES:
            body += chunk
    return bytes(body)
