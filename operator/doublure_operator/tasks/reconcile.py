"""One idempotent pass over all the tasks of one session: follow those that run, start the next, delete the expired."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from doublure.serving.task_reports import TaskReport
from doublure_operator import names
from doublure_operator.kube.cluster import ApiError, Cluster, is_terminating
from doublure_operator.names import Manifest
from doublure_operator.resources.session import Session
from doublure_operator.resources.task import Task, TaskStatus
from doublure_operator.resources.verdicts import fails, kubectl_advice
from doublure_operator.sessions import pods
from doublure_operator.sessions.proxy_report import read_task_report
from doublure_operator.tasks import progress
from doublure_operator.tasks.orders import order_files, orders_secret
from doublure_operator.tasks.progress import BRIEFLY, PATIENTLY, STARTING, Obstacle
from doublure_operator.tasks.prompts import NoPromptError, read_prompt

_NUDGE = f"{names.GROUP}/orders-changed"
_HANDING_OVER_SECONDS = 1
_FOLLOWING_SECONDS = 2
_AT_ONCE = timedelta()


@dataclass
class Delivery:
    """What was last written to a session's Secret, which the operator cannot read back. It is kept between passes."""

    digest: str = ""
    nudges: int = 0


class TasksPass:
    """`run` acts, and returns the seconds until the next pass is due, if one is."""

    def __init__(
        self,
        cluster: Cluster,
        operator_namespace: str,
        session_key: tuple[str, str],
        delivery: Delivery,
        report_of: Callable[[Manifest, str], TaskReport | None] = read_task_report,
        now: datetime | None = None,
    ) -> None:
        self._cluster, self._operator_namespace, self._delivery = cluster, operator_namespace, delivery
        self._namespace, self._name = session_key
        self._report_of, self._now = report_of, now or datetime.now(UTC)
        self._prompts: dict[str, bytes] = {}
        self._tasks: dict[str, Task] = {}
        self._session: Session | None = None
        self._pod: Manifest | None = None

    def run(self) -> float | None:
        self._read_cluster()
        for task in self._in_phase("Running"):
            self._follow(task)
        for task in self._in_phase(None, "Queued"):
            self._admit(task)
        for task in self._in_phase("Complete", "Failed"):
            if progress.seconds_to_live(task, self._now) <= 0:
                self._cluster.delete(self._tasks.pop(task.uid).body)
        if self._session:
            self._deliver(self._session)
        return self._pause()

    def _read_cluster(self) -> None:
        listed = self._cluster.list("DoublureTask", self._namespace)
        own = (Task.of(body) for body in listed if body["spec"]["session"] == self._name and not is_terminating(body))
        self._tasks = {task.uid: task for task in sorted(own, key=lambda task: (task.created, task.name))}
        body = self._cluster.get("DoublureSession", self._namespace, self._name)
        self._session = Session.of(body) if body and not is_terminating(body) else None
        if self._session:
            self._pod = self._cluster.get("Pod", self._namespace, names.object_name(self._name))

    def _in_phase(self, *phases: str | None) -> list[Task]:
        return [task for task in self._tasks.values() if task.status.phase in phases]

    def _container_id(self) -> str | None:
        if not (self._session and self._pod) or is_terminating(self._pod):
            return None
        status = pods.container_status(self._pod, "agent")
        return status.get("containerID") if "running" in status.get("state", {}) else None

    def _follow(self, task: Task) -> None:
        report = self._report_of(self._pod, task.uid) if self._pod else None
        status = progress.followed(task, report, self._container_id(), self._now)
        if status.reason == STARTING and (obstacle := self._fetch_prompt(task)):
            status = progress.ended(status, fails(obstacle.reason, obstacle.message), self._now)
        self._record(task, status)

    def _admit(self, task: Task) -> None:
        obstacle = self._obstacle(task) or self._no_turn() or self._fetch_prompt(task)
        if obstacle:
            self._record(task, progress.held_back(task, obstacle, self._now))
        else:
            self._record(task, progress.started(self._container_id() or "", self._now))

    def _obstacle(self, task: Task) -> Obstacle | None:
        session, name = self._session, self._name
        if task.unreadable:
            return Obstacle("SpecInvalid", f"{task.unreadable} cannot be read.", _AT_ONCE)
        if session is None:
            return Obstacle("SessionNotFound", f"There is no DoublureSession {name} in this namespace.", BRIEFLY)
        if session.spec.agent.kind != "claude":
            return Obstacle("AgentUnsupported", "A task needs a session whose agent is Claude Code.", _AT_ONCE)
        if session.spec.suspend:
            return Obstacle("SessionSuspended", f"The session {name} is suspended, and no task resumes it.", BRIEFLY)
        is_current = session.status.phase == "Ready" and session.status.observed_generation == session.generation
        if not (is_current and self._pod and pods.is_ready(self._pod) and self._container_id()):
            advice = kubectl_advice(f"doublure status {name}", self._namespace)
            return Obstacle("SessionNotReady", f"The session is not ready. If this lasts, see {advice}.", PATIENTLY)
        if not any(volume["name"] == "orders" for volume in self._pod["spec"]["volumes"]):
            advice = kubectl_advice(f"delete pod {session.object_name}", self._namespace)
            return Obstacle("RestartNeeded", f"The session's pod is too old to take tasks. Run {advice}.", BRIEFLY)
        return None

    def _no_turn(self) -> Obstacle | None:
        """Only one starts at a time, so that the Secret never has to hold two prompts."""
        running = self._in_phase("Running")
        is_full = self._session and len(running) >= self._session.spec.max_tasks
        if is_full or any(task.status.reason == STARTING for task in running):
            return Obstacle("Queued", "It waits for its turn. The session's spec.maxTasks says how many run at once.")
        return None

    def _fetch_prompt(self, task: Task) -> Obstacle | None:
        assert self._pod
        try:
            self._prompts[task.uid] = read_prompt(self._cluster, task, self._pod, self._operator_namespace)
        except NoPromptError as error:
            return error.obstacle
        return None

    def _record(self, task: Task, status: TaskStatus) -> None:
        if status != task.status:
            self._cluster.set_status(task.body, status.model_dump(mode="json", exclude_none=True))
            self._tasks[task.uid] = replace(task, status=status)

    def _deliver(self, session: Session) -> None:
        delivery, files = self._delivery, order_files(session, self._tasks.values(), self._prompts)
        secret = orders_secret(session, files)
        if (digest := names.digest(secret)) != delivery.digest:
            was_written = self._write(secret, may_create=bool(files["kept"]))
            delivery.digest, delivery.nudges = digest, 2 if was_written else 0
        # The kubelet refreshes a pod's files when the pod changes. The first time, it may not yet have the new Secret.
        if self._pod and (delivery.nudges or self._prompts):
            self._cluster.annotate(self._pod, {_NUDGE: self._now.isoformat()})
        delivery.nudges = max(delivery.nudges - 1, 0)

    def _write(self, secret: Manifest, may_create: bool) -> bool:
        """A session that has never had a task gets no Secret."""
        try:
            self._cluster.replace(secret)
        except ApiError as error:
            if error.code != 404:
                raise
            if not may_create:
                return False
            self._create(secret)
        return True

    def _create(self, secret: Manifest) -> None:
        try:
            self._cluster.create(secret)
        except ApiError as error:
            if error.is_refusal:
                refused = fails("OrdersRefused", f"The cluster refused the Secret {secret['metadata']['name']}.")
                for task in self._in_phase("Running"):
                    never_begun = task.status.model_copy(update={"start_time": None})
                    self._record(task, progress.ended(never_begun, refused, self._now))
            raise

    def _pause(self) -> float | None:
        if self._delivery.nudges or self._prompts:
            return _HANDING_OVER_SECONDS
        if self._in_phase("Queued", "Running"):
            return _FOLLOWING_SECONDS
        left = (progress.seconds_to_live(task, self._now) for task in self._tasks.values() if task.spec.ttl)
        return min(left, default=None)
