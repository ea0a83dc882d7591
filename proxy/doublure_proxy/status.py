"""Whether the proxy can serve and, if not, why. Anyone may read this, so it holds no real value."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import UUID

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from doublure.base.errors import InputError, StoreError, UnavailableError
from doublure.base.untrusted import read_small
from doublure.project.counters import Counters
from doublure.project.project import Project
from doublure.project.usage import Usage
from doublure.serving.task_reports import TaskReport
from doublure_proxy.metrics import Metrics
from doublure_proxy.model_api.admission import Admission
from doublure_proxy.model_api.relay import Relay
from doublure_proxy.reloading import PolicyFile

_LONGEST_TASK_REPORT = 8192


class Status:
    def __init__(self, policy: PolicyFile) -> None:
        self._policy = policy
        self._relay: Relay | None = None
        self.reason, self.message = "Starting", "the proxy is starting"
        self.project: Project | None = None
        self.isolated: bool | None = None
        self.admission = Admission()
        self.idle_clocks: list[Callable[[], float]] = [lambda: self.admission.idle_seconds]
        self.settings_digest: str | None = None
        self.workless_seconds: Callable[[], float] | None = None
        self.setup_exit_code: Callable[[], int | None] = lambda: None
        self.work_dir: Path | None = None
        self.metrics = Metrics(self.report)

    @property
    def idle_seconds(self) -> int:
        """Since the last request ended."""
        return int(min(clock() for clock in self.idle_clocks))

    def serve(self, relay: Relay) -> None:
        self._relay, self.reason, self.message = relay, "Serving", "the proxy is serving"

    def refuse(self, reason: str, message: str) -> None:
        self._relay, self.reason, self.message = None, reason, message

    def relay(self) -> Relay:
        if self._relay is None:
            raise UnavailableError(self.message)
        return self._relay

    async def readiness(self, _request: Request) -> Response:
        if self._relay:
            await self._relay.health.check()
        ready, _, message = self._state()
        return Response(f"{message}\n", 200 if ready else 503, media_type="text/plain")

    async def started(self, _request: Request) -> Response:
        """For the step that holds back the rest of the pod. A detector that is down must not do that."""
        return Response(f"{self.message}\n", 200 if self._relay else 503, media_type="text/plain")

    def _state(self) -> tuple[bool, str, str]:
        if self._relay and (fault := self._relay.health.fault):
            return False, fault.reason, fault.message
        return self._relay is not None, self.reason, self.message

    def report(self) -> dict[str, Any]:
        ready, reason, message = self._state()
        report = {
            "ready": ready,
            "reason": reason,
            "message": message,
            "policy": self._policy.report(),
            "isolated": self.isolated,
            "idleSeconds": self.idle_seconds,
            "worklessSeconds": int(self.workless_seconds()) if self.workless_seconds else None,
            "settingsDigest": self.settings_digest,
            "setupExitCode": self.setup_exit_code(),
            "counters": {},
            "questions": 0,
        }
        if project := self.project:
            with suppress(StoreError):
                report["counters"] = Counters(project.store).totals()
                report["questions"] = project.review.count_pending(project.engine.policy)
                report["usage"] = Usage(project.store).report()
                report["warning"] = project.store.room_warning()
        return report

    def task(self, uid: UUID) -> TaskReport:
        """The agent can write a task's report, so no link is followed and no word of it is repeated."""
        written, tokens = b"", {}
        with suppress(InputError):
            written = read_small(self.work_dir / f"task-{uid}", _LONGEST_TASK_REPORT) if self.work_dir else b""
        with suppress(StoreError):
            tokens = Usage(self.project.store).of(str(uid))._asdict() if self.project else {}
        return TaskReport.of(written.decode("latin-1"), tokens)

    def app(self) -> Starlette:
        async def alive(_request: Request) -> Response:
            return JSONResponse("ok")

        app = Starlette()
        app.add_route("/healthz", alive)
        app.add_route("/readyz", self.readiness)
        app.add_route("/startedz", self.started)
        app.add_route("/status", lambda _: JSONResponse(self.report()))
        app.add_route("/tasks/{uid:uuid}", lambda asked: JSONResponse(self.task(**asked.path_params).model_dump()))
        app.add_route("/metrics", lambda _: Response(self.metrics.render(), media_type=CONTENT_TYPE_LATEST))
        return app
