"""The routes of the model API. Any other is refused."""

import logging
import time
from dataclasses import dataclass

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from doublure.base.errors import DoublureError, RefusedError
from doublure_proxy.model_api.responses import NoRouteError, error_response
from doublure_proxy.status import Status

ROUTES = {"/v1/messages": "POST", "/v1/messages/count_tokens": "POST", "/v1/models": "GET", "/v1/models/{model}": "GET"}

_log = logging.getLogger(__name__)


def model_api(status: Status) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    for route, method in ROUTES.items():
        app.router.add_route(route, _Endpoint(route, status), [method])  # type: ignore[arg-type]
    app.add_api_route("/readyz", status.readiness, methods=["GET", "HEAD"])

    @app.api_route("/api/hello", methods=["GET", "HEAD"])
    async def hello() -> Response:
        """Claude Code's check of its connection."""
        return Response()

    @app.exception_handler(HTTPException)
    async def no_route(_request: Request, _error: HTTPException) -> Response:
        status.metrics.requests.labels("other", "invalid").inc()
        served = ", ".join(f"{method} {route}" for route, method in ROUTES.items())
        return error_response(NoRouteError(f"this route cannot be masked, so nothing was sent. The routes: {served}"))

    return app


@dataclass(frozen=True)
class _Endpoint:
    """An ASGI app, not a function, so that it holds the provider's connection for as long as the reply streams."""

    route: str
    status: Status

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, started, answering = Request(scope, receive), time.perf_counter(), False
        try:
            with self.status.admission.admit() as ticket:
                body = await ticket.read_body(request)
                async with self.status.relay().exchange(self.route, request, body) as response:
                    answering = True
                    await response(scope, receive, send)
            self._report("relayed", response.status_code, started)
        except ClientDisconnect:
            self._report("abandoned", 0, started)
        except Exception as fault:
            error = fault if isinstance(fault, DoublureError) else DoublureError("an internal error; see its log")
            self._report(_outcome(error), error.status, started, fault)
            if not answering:
                await error_response(error)(scope, receive, send)

    def _report(self, outcome: str, status: int, started: float, fault: Exception | None = None) -> None:
        self.status.metrics.requests.labels(self.route, outcome).inc()
        seconds = round(time.perf_counter() - started, 3)
        fields = {"route": self.route, "outcome": outcome, "status": status, "seconds": seconds}
        _log.log(logging.WARNING if fault else logging.INFO, "request", extra=fields, exc_info=fault)


def _outcome(error: DoublureError) -> str:
    if isinstance(error, RefusedError):
        return "refused"
    return "busy" if error.status == 429 else "invalid" if error.status < 500 else "failed"
