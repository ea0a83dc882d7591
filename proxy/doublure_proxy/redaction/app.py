"""The service's routes. Their docstrings and models are its OpenAPI description."""

from collections.abc import Callable, Coroutine
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Annotated, Any, Self

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from pydantic import ConfigDict, Field, model_validator
from starlette.exceptions import HTTPException

from doublure.api import UnlabelledError
from doublure.base import exact_json
from doublure.base.errors import DoublureError, InputError
from doublure.base.logs import describe
from doublure.policy.base import Section
from doublure_proxy.redaction.callers import Caller, Callers
from doublure_proxy.redaction.gate import AsciiJson, Gate, refusal
from doublure_proxy.redaction.runs import Runs


class _Body(Section):
    # FastAPI warns at the first request about a body whose model is not built yet.
    model_config = ConfigDict(defer_build=False)


class NewRun(_Body):
    ttl_seconds: int | None = Field(None, ge=1)
    """How long the run lasts. The service's own limit is the default, and the most."""


class OpenedRun(Section):
    id: str
    expires_at: datetime


class Content(_Body):
    """Exactly one of `text` and `json`."""

    text: str | None = None
    value: Any = Field(None, alias="json")
    """Any JSON value. Its fields are classified by their paths."""

    @model_validator(mode="after")
    def _holds_one(self) -> Self:
        if (self.text is None) == (self.value is None):
            raise ValueError("give exactly one of text and json")
        return self

    @property
    def given(self) -> Any:
        return self.value if self.text is None else self.text

    def answered(self, value: Any) -> Response:
        return AsciiJson({"json" if self.text is None else "text": value})


class Verdict(Section):
    allowed: bool
    classes: list[str]
    """The classes of the real values that the message holds."""


class Problem(Section):
    error: str


class _ExactRequest(Request):
    async def json(self) -> Any:
        return exact_json.loads(await self.body())


class _ExactRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_exactly(request: Request) -> Response:
            return await handle(_ExactRequest(request.scope, request.receive))

        return handle_exactly


async def _caller(request: Request) -> Any:
    return request.state.caller


async def _runs(request: Request) -> Any:
    return request.app.state.runs


ByCaller = Annotated[Caller, Depends(_caller)]
OpenRuns = Annotated[Runs, Depends(_runs)]

_routes = APIRouter(
    prefix="/v1/runs",
    route_class=_ExactRoute,
    # The gate has checked the token. This puts it in the description.
    dependencies=[Depends(HTTPBearer(auto_error=False))],
    responses={"default": {"model": Problem, "description": "400, 401, 403, 404, 408, 413, 429 or 503"}},
    generate_unique_id_function=lambda route: route.name,
)


@_routes.post("", status_code=201)
def open_run(caller: ByCaller, runs: OpenRuns, wanted: NewRun | None = None) -> OpenedRun:
    """Open a run. Its labels start afresh, and only this caller can use it."""
    lease = runs.open(caller, wanted.ttl_seconds if wanted else None)
    return OpenedRun(id=lease.id, expires_at=datetime.fromtimestamp(lease.expires, UTC))


@_routes.post("/{run_id}/mask", response_model=Content)
def mask(run_id: str, content: Content, caller: ByCaller, runs: OpenRuns) -> Response:
    """Label a text or a JSON value. Within a run, one value has one label."""
    with runs.using(caller, run_id) as run:
        return content.answered(run.mask(content.given))


@_routes.post("/{run_id}/check")
def check(run_id: str, content: Content, caller: ByCaller, runs: OpenRuns) -> Verdict:
    """Say whether a message may be posted: not if it holds anything that the policy would label."""
    with runs.using(caller, run_id) as run:
        try:
            run.check_post(content.given)
        except UnlabelledError as error:
            return Verdict(allowed=False, classes=error.kinds)
    return Verdict(allowed=True, classes=[])


@_routes.post("/{run_id}/restore", response_model=Content)
def restore(run_id: str, content: Content, caller: ByCaller, runs: OpenRuns) -> Response:
    """Put real values back. This is a right of its own, and each use is in the access log."""
    return content.answered(runs.restore(caller, run_id, content.given))


@_routes.delete("/{run_id}", status_code=204)
def close_run(run_id: str, caller: ByCaller, runs: OpenRuns) -> None:
    """Erase a run. Its labels never restore again."""
    runs.close(caller, run_id)


def redaction_api(runs: Runs, callers: Callers, largest_body: int) -> FastAPI:
    # The interactive pages would load their scripts from the internet.
    app = FastAPI(title="Doublure redaction service", version=version("doublure"), docs_url=None, redoc_url=None)
    app.state.runs = runs
    app.include_router(_routes)
    app.get("/readyz", include_in_schema=False)(_ready)
    app.add_middleware(Gate, callers, largest_body)
    for kind in (DoublureError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _refuse)
    return app


async def _ready() -> str:
    return "ready"


async def _refuse(_request: Request, error: Exception) -> Response:
    """FastAPI's own answers quote the input."""
    if isinstance(error, RequestValidationError):
        causes = {cause["msg"].removeprefix("Value error, ") for cause in error.errors()}
        error = InputError(f"the body must be application/json that fits /openapi.json: {'; '.join(sorted(causes))}")
    if isinstance(error, HTTPException):
        return AsciiJson({"error": error.detail}, error.status_code)
    return refusal(error if isinstance(error, DoublureError) else DoublureError(f"internal error: {describe(error)}"))
