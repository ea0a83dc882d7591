"""What a session's proxy says of itself on its status port."""

import urllib.request
from http.client import HTTPException
from typing import TypeVar

from pydantic import AliasPath, BaseModel, Field, ValidationError

from doublure.serving.task_reports import TaskReport
from doublure_operator.manifests.ports import Ports
from doublure_operator.names import Manifest
from doublure_operator.resources.session import Tokens
from doublure_operator.resources.site import with_port
from doublure_operator.sessions.pods import container_status

_TIMEOUT_SECONDS = 3
_LONGEST_REPORT = 65536

_Report = TypeVar("_Report", bound=BaseModel)


class PolicyReport(BaseModel):
    digest: str | None = None
    generation: int | None = None
    error: str | None = None


class ProxyReport(BaseModel):
    ready: bool
    reason: str = Field(pattern=r"^[A-Za-z]{1,40}$")
    message: str = ""
    policy: PolicyReport = PolicyReport()
    questions: int | None = None
    tokens: Tokens | None = Field(None, validation_alias=AliasPath("usage", "project"))
    warning: str | None = None
    idle_seconds: float = Field(0, alias="idleSeconds")
    workless_seconds: float | None = Field(None, alias="worklessSeconds")
    settings_digest: str | None = Field(None, alias="settingsDigest")
    setup_exit_code: int | None = Field(None, alias="setupExitCode")

    @property
    def quiet_seconds(self) -> float:
        """Since the last request, and since a program last worked in the agent's container."""
        return self.idle_seconds if self.workless_seconds is None else min(self.idle_seconds, self.workless_seconds)


def read_report(pod: Manifest) -> ProxyReport | None:
    return _ask(pod, "/status", ProxyReport)


def read_task_report(pod: Manifest, uid: str) -> TaskReport | None:
    return _ask(pod, f"/tasks/{uid}", TaskReport)


def _ask(pod: Manifest, path: str, model: type[_Report]) -> _Report | None:
    """None while the proxy is not there to answer."""
    address = pod["status"].get("podIP")
    if not address or "running" not in container_status(pod, "proxy").get("state", {}):
        return None
    # Only plain HTTP, straight to the pod: a redirect must not send the operator anywhere else.
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.HTTPHandler())
    try:
        with opener.open(f"http://{with_port(address, Ports.of(pod).status)}{path}", timeout=_TIMEOUT_SECONDS) as reply:
            return model.model_validate_json(reply.read(_LONGEST_REPORT))
    except (OSError, HTTPException, ValidationError):
        return None
