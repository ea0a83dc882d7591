"""The routes of every dialect. Any other is refused."""

import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from doublure.base.errors import DoublureError, RefusedError
from doublure_proxy.model_api.dialect import Dialect, Route
from doublure_proxy.model_api.dialects import DIALECTS
from doublure_proxy.model_api.errors import AbandonedError, BusyError, NoRouteError, NoWebSocketError, ProviderError
from doublure_proxy.model_api.wire import dump
from doublure_proxy.status import Status

_log = logging.getLogger(__name__)


def model_api(status: Status, admit: Callable[[Request], Awaitable[None]]) -> Starlette:
    """`admit` raises for a caller who may not be served, and may keep one waiting."""
    app = Starlette()
    app.router.redirect_slashes = False
    claims: defaultdict[tuple[str, str], list[tuple[Dialect, Route]]] = defaultdict(list)
    for dialect in DIALECTS:
        for route in dialect.routes:
            claims[route.method, route.path].append((dialect, route))
    for (method, path), candidates in claims.items():
        app.router.add_route(path, _Endpoint(candidates, status, admit), [method])  # type: ignore[arg-type]

    async def hello(_request: Request) -> Response:
        """Claude Code's check of its connection."""
        return Response()

    async def no_route(request: Request, _error: Exception) -> Response:
        status.metrics.requests.labels("other", "invalid").inc()
        dialect = next((dialect for dialect in DIALECTS if dialect.is_client(request.headers)), DIALECTS[0])
        if request.headers.get("upgrade", "").lower() == "websocket":
            return _error_response(dialect, NoWebSocketError("a WebSocket cannot be masked: use HTTP"))
        routes = (route for one in DIALECTS if one.is_client is dialect.is_client for route in one.routes)
        served = ", ".join(f"{route.method} {route.path}" for route in routes if route.path.startswith("/v1"))
        error = NoRouteError(f"this route cannot be masked, so nothing was sent. These routes can: {served}")
        return _error_response(dialect, error)

    app.add_route("/readyz", status.readiness)
    app.add_route("/api/hello", hello)
    app.add_exception_handler(HTTPException, no_route)
    return app


@dataclass(frozen=True)
class _Endpoint:
    """An ASGI app, not a function, so that it holds the provider's connection for as long as the reply streams."""

    candidates: Sequence[tuple[Dialect, Route]]
    status: Status
    admit: Callable[[Request], Awaitable[None]]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, started, answering = Request(scope, receive), time.perf_counter(), False
        dialect, route = next((one for one in self.candidates if one[0].is_client(request.headers)), self.candidates[0])
        try:
            await self.admit(request)
            with self.status.admission.admit() as ticket:
                body = await ticket.read_body(request)
                async with self.status.relay().exchange(dialect, route, request, body) as response:
                    answering = True
                    await response(scope, receive, send)
            self._report(route, "relayed", response.status_code, started)
        except (ClientDisconnect, AbandonedError):
            self._report(route, "abandoned", 0, started)
        except Exception as fault:
            error = fault if isinstance(fault, DoublureError) else DoublureError("an internal error; see its log")
            self._report(route, _outcome(error), error.status, started, fault)
            if not answering:
                await _error_response(dialect, error)(scope, receive, send)

    def _report(self, route: Route, outcome: str, status: int, started: float, fault: Exception | None = None) -> None:
        self.status.metrics.requests.labels(route.path, outcome).inc()
        seconds = round(time.perf_counter() - started, 3)
        fields = {"route": route.path, "outcome": outcome, "status": status, "seconds": seconds}
        _log.log(logging.WARNING if fault else logging.INFO, "request", extra=fields, exc_info=fault)


def _error_response(dialect: Dialect, error: DoublureError) -> Response:
    # Without `x-should-retry: false`, Claude Code tries for minutes before it shows the message.
    headers = {"retry-after": "1"} if isinstance(error, BusyError | ProviderError) else {"x-should-retry": "false"}
    status, body = dialect.error(error)
    return Response(dump(body), status, headers, "application/json")


def _outcome(error: DoublureError) -> str:
    if isinstance(error, RefusedError):
        return "refused"
    return "busy" if error.status == 429 else "invalid" if error.status < 500 else "failed"
