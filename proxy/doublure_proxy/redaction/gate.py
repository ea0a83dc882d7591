"""Checks the caller, its rate and the body's size before anything is parsed."""

from dataclasses import dataclass
from math import ceil
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from doublure.base import exact_json
from doublure.base.errors import DoublureError
from doublure.serving.bodies import read_body, turn_for
from doublure.serving.tokenreview import bearer_token
from doublure_proxy.redaction.callers import Callers
from doublure_proxy.redaction.errors import TooManyError, UnauthorisedError

_PUBLIC = ("/readyz", "/openapi.json")


class AsciiJson(Response):
    """JSON that can carry a lone surrogate, which UTF-8 cannot, and a number of any length."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return exact_json.dumps(content).encode()


def refusal(error: DoublureError) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if isinstance(error, UnauthorisedError) else {}
    if isinstance(error, TooManyError):
        headers["Retry-After"] = str(ceil(error.retry_seconds))
    return AsciiJson({"error": str(error)}, error.status, headers)


@dataclass
class Gate:
    app: ASGIApp
    callers: Callers
    largest_body: int

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] in _PUBLIC:
            return await self.app(scope, receive, send)
        request = Request(scope, receive)
        try:
            request.state.caller = self.callers.admit(bearer_token(request.headers.get("authorization")))
        except DoublureError as error:
            return await refusal(error)(scope, receive, send)
        # A request that waits for memory holds no body and no thread.
        size = int(request.headers.get("content-length") or self.largest_body) if request.method == "POST" else 0
        async with turn_for(min(size, self.largest_body)):
            return await self._with_its_body(request, receive, send)

    async def _with_its_body(self, request: Request, receive: Receive, send: Send) -> None:
        scope = request.scope
        try:
            body = await read_body(request.stream(), self.largest_body)
            unread: list[Message] = [{"type": "http.request", "body": body}]
        except DoublureError as error:
            return await refusal(error)(scope, receive, send)
        except ClientDisconnect:
            return None

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, replay, send)
