"""The DoublureTask resource. Its CRD is generated from these models."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError

from doublure.policy.base import Section
from doublure.serving.task_reports import ToolName
from doublure_operator import names
from doublure_operator.names import Manifest
from doublure_operator.resources.session import Condition, Duration, Tokens
from doublure_operator.resources.workload import ObjectName

# Half of what a Secret holds.
LARGEST_PROMPT_BYTES = 512 * 1024
# Neither an option nor a refspec.
_GitName = Annotated[str, Field(pattern=r"^[^-+\s:*\x00][^\s:*\x00]*$", max_length=255)]
_ToolRule = Annotated[str, Field(pattern=r"^[A-Za-z][^\n\x00]*$", max_length=256)]


class PromptKey(Section):
    """One key of an object in the task's namespace, which the task's author must be allowed to read."""

    name: ObjectName
    key: str = Field("prompt", pattern=r"^[A-Za-z0-9._-]+$", max_length=253)


class PromptSource(Section):
    """Where the prompt is. It is read when the task starts, and can be 512 KiB long."""

    config_map_key_ref: PromptKey | None = None
    secret_key_ref: PromptKey | None = None
    """The operator reads no Secret of a team's unless it is granted that one."""


class TaskSpec(Section):
    """One job for Claude Code, in a fresh worktree of a session. It runs once, and cannot be changed."""

    session: str = Field(pattern=r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$", max_length=40)
    """A DoublureSession in the same namespace. An idle one is woken."""
    prompt: str | None = Field(None, max_length=LARGEST_PROMPT_BYTES // 4)
    """Whoever can read the task can read this."""
    prompt_from: PromptSource | None = None
    allowed_tools: tuple[_ToolRule, ...] = Field((), max_length=64)
    """Claude Code's permission rules, such as `Edit` or `Bash(make test)`. With none, it can only read."""
    tolerate_denials: bool = False
    """A denied tool call is then only reported. Otherwise the task fails, and pushes nothing."""
    revision: _GitName | None = None
    """The branch, tag or commit to start from. Unset, the one that the session clones."""
    push_branch: _GitName | None = None
    """Commits what the agent changed, and pushes it to this branch of `origin`, never by force. After a last `/`, the
    task's name is added."""
    deadline: Duration = "1h"
    """How long it may run. Time in the queue does not count."""
    ttl: Duration | None = None
    """Deletes the task, with its answer and diff, this long after it has ended. Unset, never."""


class TaskStatus(Section):
    """It holds no real value. `kubectl doublure task` gives the answer and the diff."""

    phase: Literal["Queued", "Running", "Complete", "Failed"] | None = None
    reason: str | None = None
    """Why it is in that phase. The conditions have the message."""
    conditions: tuple[Condition, ...] = ()
    """`Complete` and `Failed`. One of them becomes true."""
    start_time: str | None = None
    completion_time: str | None = None
    container_id: str | None = None
    """The agent's container that was given the task. No other ever is."""
    tokens: Tokens | None = None
    """What the provider has reported for the task's conversation."""
    denied_tools: tuple[ToolName, ...] | None = None
    """Each of an MCP server's tools is `mcp`."""


@dataclass(frozen=True)
class Task:
    """A DoublureTask as it was read from the cluster."""

    body: Manifest
    spec: TaskSpec
    status: TaskStatus
    unreadable: str = ""
    """The field of a spec that the API server took and we cannot read."""

    @classmethod
    def of(cls, body: Manifest) -> Self:
        status = TaskStatus.model_validate(body.get("status", {}))
        try:
            return cls(body, TaskSpec.model_validate(body["spec"]), status)
        except ValidationError as error:
            field = ".".join(map(str, ("spec", *error.errors()[0]["loc"])))
            return cls(body, TaskSpec(session=body["spec"]["session"]), status, field)

    @property
    def name(self) -> str:
        return str(self.body["metadata"]["name"])

    @property
    def namespace(self) -> str:
        return str(self.body["metadata"]["namespace"])

    @property
    def uid(self) -> str:
        return str(self.body["metadata"]["uid"])

    @property
    def push_branch(self) -> str:
        branch = self.spec.push_branch or ""
        return branch + self.name if branch.endswith("/") else branch

    @property
    def author(self) -> str:
        return str(self.body["metadata"].get("annotations", {}).get(names.AUTHOR_ANNOTATION, ""))

    @property
    def created(self) -> datetime:
        return datetime.fromisoformat(self.body["metadata"]["creationTimestamp"])


def has_ended(body: Manifest) -> bool:
    return body.get("status", {}).get("phase") in ("Complete", "Failed")
