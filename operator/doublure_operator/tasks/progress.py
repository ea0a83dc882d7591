"""A task's next status, from what was seen. Pure.

    Queued -> Running -> Complete or Failed        Queued -> Failed

A task never goes back, and `Running` is on record before a pod is given the task. That is why none runs twice.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from doublure.serving.task_reports import TaskReport, TaskState
from doublure_operator.resources.session import Tokens, seconds
from doublure_operator.resources.task import Task, TaskStatus
from doublure_operator.resources.verdicts import Verdict, conditions, fails, holds, kubectl_advice
from doublure_operator.sessions.idling import timestamp

STARTING = "Starting"
# What one `kubectl apply` creates can arrive in any order.
BRIEFLY = timedelta(seconds=20)
# Long enough to pull the images and clone a repository.
PATIENTLY = timedelta(minutes=10)
_START = timedelta(minutes=3)
# The pod keeps the deadline itself. This is for when the agent has killed the script that does.
_DEADLINE_GRACE = timedelta(minutes=1)

_ENDINGS: dict[TaskState, Verdict] = {
    "Succeeded": holds("Succeeded", "The agent finished."),
    "Pushed": holds("Pushed", "The agent finished, and its work was pushed."),
    "NothingToPush": holds("NothingToPush", "The agent finished and changed nothing, so no branch was pushed."),
    "CheckoutFailed": fails("CheckoutFailed", "git could not fetch or check out the revision."),
    "AgentFailed": fails("AgentFailed", "The agent ended with an error."),
    "ToolsDenied": fails("ToolsDenied", "A tool call was denied. See spec.allowedTools and spec.tolerateDenials."),
    "PushFailed": fails("PushFailed", "The agent finished, but git could not commit or push its work."),
    "DeadlineExceeded": fails("DeadlineExceeded", "It ran for longer than spec.deadline, and was stopped."),
    "Stopped": fails("Interrupted", "Its order was removed from the session's pod. It is not run again."),
}
_INTERRUPTED = fails(
    "Interrupted",
    "The session's pod stopped or restarted. The task may have done some or all of its work, and is not run again.",
)
_NOT_STARTED = fails("NotStarted", "The session's pod did not take the task up. Restart the session.")


class Obstacle(NamedTuple):
    """Why a task cannot start. One that lasts for longer than its patience fails the task."""

    reason: str
    message: str
    patience: timedelta | None = None


def held_back(task: Task, obstacle: Obstacle, now: datetime) -> TaskStatus:
    verdict, status = fails(obstacle.reason, obstacle.message), task.status
    is_same = status.reason == obstacle.reason
    since = datetime.fromisoformat(status.conditions[0].last_transition_time) if is_same else now
    if obstacle.patience is not None and now - since >= obstacle.patience:
        return ended(status, verdict, now)
    # With no earlier condition, the time of transition is when this obstacle began.
    return _unfinished(status if is_same else TaskStatus(), "Queued", verdict, now)


def started(container_id: str, now: datetime) -> TaskStatus:
    status = TaskStatus(start_time=timestamp(now), container_id=container_id)
    return _unfinished(status, "Running", fails(STARTING, "The session's pod has been given the task."), now)


def followed(task: Task, report: TaskReport | None, container_id: str | None, now: datetime) -> TaskStatus:
    """For a running task. `report` is None while the proxy does not answer, and `container_id` is today's."""
    status = task.status
    if report and any(report.tokens.values()):
        status = status.model_copy(update={"tokens": Tokens.model_validate(report.tokens)})
    if report and report.state in _ENDINGS:
        status = status.model_copy(update={"denied_tools": report.denied_tools or None})
        return ended(status, _with_advice(task, _ENDINGS[report.state]), now)
    running_for = now - datetime.fromisoformat(status.start_time or timestamp(now))
    if container_id != status.container_id:
        return ended(status, _with_advice(task, _INTERRUPTED), now)
    if report and running_for > timedelta(seconds=seconds(task.spec.deadline)) + _DEADLINE_GRACE:
        return ended(status, _with_advice(task, _ENDINGS["DeadlineExceeded"]), now)
    if report and report.state:
        return _unfinished(status, "Running", fails("Running", "The agent is at work."), now)
    return ended(status, _NOT_STARTED, now) if report and status.reason == STARTING and running_for > _START else status


def ended(status: TaskStatus, verdict: Verdict, now: datetime) -> TaskStatus:
    """`verdict` is the condition `Complete`."""
    failed = verdict.status == "False"
    verdicts = {"Complete": verdict, "Failed": verdict._replace(status="True" if failed else "False")}
    changes = {"phase": "Failed" if failed else "Complete", "reason": verdict.reason, "completion_time": timestamp(now)}
    return status.model_copy(update=changes | {"conditions": conditions((), verdicts, 1, timestamp(now))})


def seconds_to_live(task: Task, now: datetime) -> float:
    if not (task.spec.ttl and task.status.completion_time):
        return float("inf")
    return seconds(task.spec.ttl) - (now - datetime.fromisoformat(task.status.completion_time)).total_seconds()


def _unfinished(status: TaskStatus, phase: str, verdict: Verdict, now: datetime) -> TaskStatus:
    found = conditions(status.conditions, {"Complete": verdict}, 1, timestamp(now))
    return status.model_copy(update={"phase": phase, "reason": verdict.reason, "conditions": found})


def _with_advice(task: Task, verdict: Verdict) -> Verdict:
    command = kubectl_advice(f"doublure task {task.name}", task.namespace)
    return verdict._replace(message=f"{verdict.message} See {command}.")
