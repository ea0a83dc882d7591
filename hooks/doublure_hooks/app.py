"""The sidecar's routes."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from doublure.agents.profile import BROKER_PATH, Profile
from doublure.agents.profiles import PROFILES
from doublure.serving.seats import WORKTREE_PARAMETER
from doublure_hooks.broker.protocol import answer
from doublure_hooks.guard.decision import render
from doublure_hooks.guard.guard import MAX_EVENT_BYTES, TOO_SLOW, Guard


def hook_app(guard: Guard, prefix: str = "") -> Starlette:
    # One tool at a time bounds the memory, and leaves the other threads to the hook.
    broker_thread = ThreadPoolExecutor(1)

    async def pre_tool_use(profile: Profile, request: Request) -> Response:
        # A denial is a 200 too: to some clients, any other status is an error that lets the tool run.
        try:
            async with asyncio.timeout(guard.seconds + 1):
                return _json(await asyncio.to_thread(guard.decide, await _body(request), profile, _ports(request)))
        except TimeoutError:
            return _json(render(TOO_SLOW, profile))

    async def broker(request: Request) -> Response:
        if "origin" in request.headers:
            return Response("A web page may not call these tools.\n", 403)
        body, worktree = await _body(request), request.query_params.get(WORKTREE_PARAMETER)
        seated = guard.in_worktree(worktree) if worktree else guard
        reply = await asyncio.get_running_loop().run_in_executor(broker_thread, answer, body, seated)
        return Response(status_code=202) if reply is None else _json(reply)

    return Starlette(
        routes=[
            *(
                Route(prefix + profile.hook_path, partial(pre_tool_use, profile), methods=["POST"])
                for profile in PROFILES.values()
            ),
            Route(prefix + BROKER_PATH, broker, methods=["POST"]),
            *status_app().routes,
        ],
        exception_handlers={ClientDisconnect: lambda _request, _fault: Response(status_code=400)},
    )


def status_app() -> Starlette:
    async def alive(_request: Request) -> Response:
        return Response("ok\n")

    return Starlette(routes=[Route("/readyz", alive), Route("/healthz", alive)])


def _ports(request: Request) -> tuple[int, int] | None:
    return (request.client.port, request.scope["server"][1]) if request.client else None


def _json(content: object) -> Response:
    """In ASCII, since a reason can quote half of an emoji."""
    return Response(json.dumps(content), media_type="application/json")


async def _body(request: Request) -> bytes:
    """All of it is read, so that the client gets its answer, but little more than the limit is kept."""
    body = bytearray()
    async for chunk in request.stream():
        if len(body) <= MAX_EVENT_BYTES:
            body += chunk
    return bytes(body)
