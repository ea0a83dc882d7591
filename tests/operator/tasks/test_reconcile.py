"""A task's way through its phases, with faults that are slow to stage in a cluster."""

import base64
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from doublure.serving.task_reports import TaskReport
from doublure_operator.kube.cluster import ApiError
from doublure_operator.sessions import idling
from doublure_operator.tasks.reconcile import Delivery, TasksPass
from tests.support.manifests import a_pod, a_session, a_task, running


class World:
    """The cluster, with one ready session."""

    def __init__(self, **spec):
        self.now, self.delivery, self.reports, self.writes = datetime(2030, 1, 1, tzinfo=UTC), Delivery(), {}, []
        metadata = {"namespace": "team", "name": "ledger", "uid": "session-1", "generation": 1}
        self.session = {"metadata": metadata, "spec": spec, "status": {"phase": "Ready", "observedGeneration": 1}}
        self.pod = a_pod(running("agent"))
        self.pod["status"]["conditions"] = [{"type": "Ready", "status": "True"}]
        self.objects = {("DoublureSession", "ledger"): self.session, ("Pod", "doublure-ledger"): self.pod}
        self.tasks, self.secret, self.refusal = {}, None, None

    def add(self, name="fix", **spec):
        self.tasks[name] = a_task(name, **spec)
        return self.tasks[name]["metadata"]["uid"]

    def reasons(self, after=0):
        self.now += timedelta(seconds=after)
        self.pause = TasksPass(self, "system", ("team", "ledger"), self.delivery, self._report, self.now).run()
        return [task["status"]["reason"] for task in self.tasks.values()]

    @property
    def files(self):
        return {name: base64.b64decode(data).decode() for name, data in self.secret["data"].items()}

    def _report(self, pod, uid):
        return TaskReport.of(self.reports.get(uid, ""), {"input": 7})

    def list(self, kind, namespace):
        return deepcopy([*self.tasks.values()])

    def get(self, kind, namespace, name):
        if kind == "Secret" and (kind, name) not in self.objects:
            raise ApiError("GET", kind, 403, "")
        return deepcopy(self.objects.get((kind, name)))

    def set_status(self, live, status):
        self.writes.append("status")
        self.tasks[live["metadata"]["name"]]["status"] = status

    def replace(self, secret):
        if self.secret is None:
            raise ApiError("PUT", "Secret", 404, "")
        self.create(secret)

    def create(self, secret):
        if self.refusal:
            raise self.refusal
        self.writes.append("orders")
        self.secret = secret

    def annotate(self, pod, annotations):
        self.writes.append("nudge")

    def delete(self, task):
        del self.tasks[task["metadata"]["name"]]


def test_a_session_with_no_task_gets_no_secret_and_no_further_pass():
    world = World()
    assert (world.reasons(), world.writes, world.pause) == ([], [], None)


def test_a_task_is_on_record_before_the_pod_has_it_and_its_prompt_stays_only_until_then():
    world = World()
    uid = world.add(ttl="1m")
    assert (world.reasons(), world.writes) == (["Starting"], ["status", "orders", "nudge"])
    assert world.files[f"{uid}.prompt"] == "Fix it"

    world.reports[uid] = "Running"
    assert (world.reasons(), sorted(world.files)) == (["Running"], sorted([f"{uid}.order", f"{uid}.seat", "kept"]))

    world.reports[uid] = "Succeeded"
    assert (world.reasons(), world.files) == (["Succeeded"], {"kept": f"{uid}\n"})
    status = world.tasks["fix"]["status"]
    assert [(one["type"], one["status"]) for one in status["conditions"]] == [("Complete", "True"), ("Failed", "False")]
    assert status["tokens"]["input"] == 7

    assert (world.reasons(after=20), world.pause) == (["Succeeded"], 40)
    assert (world.reasons(after=40), world.files) == ([], {"kept": ""})


def test_tasks_take_turns_behind_the_limit_for_as_long_as_it_takes():
    world = World(maxTasks=2)
    uids = [world.add(name, deadline="9h") for name in "abc"]
    assert world.reasons() == ["Starting", "Queued", "Queued"]
    world.reports = dict.fromkeys(uids[:2], "Running")
    world.reasons()
    assert world.reasons(after=7200) == ["Running", "Running", "Queued"]
    del world.tasks["a"]
    assert world.reasons() == ["Running", "Starting"]
    assert uids[0] not in str(world.files)


@pytest.mark.parametrize(
    "restart",
    [
        lambda world: world.pod["status"]["containerStatuses"][0].update(containerID="another"),
        lambda world: world.pod["metadata"].update(deletionTimestamp="now"),
        lambda world: world.objects.pop(("Pod", "doublure-ledger")),
    ],
)
def test_a_restart_of_the_pod_fails_a_task_for_good_and_one_of_the_operator_does_not(restart):
    world = World()
    uid = world.add()
    world.reasons()
    world.reports[uid], world.delivery = "Running", Delivery()
    assert world.reasons() == ["Running"]
    restart(world)
    assert (world.reasons(), world.reasons(), list(world.files)) == (["Interrupted"], ["Interrupted"], ["kept"])


@pytest.mark.parametrize(("said", "reason"), [("", "NotStarted"), ("Running", "DeadlineExceeded")])
def test_a_pod_that_falls_silent_does_not_hold_a_task_for_ever(said, reason):
    world = World()
    world.reports[world.add(deadline="1h")] = said
    world.reasons()
    assert world.reasons(after=200 if reason == "NotStarted" else 3700) == [reason]


@pytest.mark.parametrize(
    ("spoil", "reason", "patience"),
    [
        (lambda world: world.objects.pop(("DoublureSession", "ledger")), "SessionNotFound", 20),
        (lambda world: world.session["spec"].update(suspend=True), "SessionSuspended", 20),
        (lambda world: world.session["status"].update(phase="Idle"), "SessionNotReady", 600),
        (lambda world: world.pod["spec"].update(volumes=[]), "RestartNeeded", 20),
    ],
)
def test_a_task_waits_a_while_for_its_session_and_then_says_why_it_cannot_run(spoil, reason, patience):
    world = World()
    world.add()
    spoil(world)
    for after, phase in ((5000, "Queued"), (patience - 1, "Queued"), (1, "Failed")):
        assert (world.reasons(after), world.tasks["fix"]["status"]["phase"]) == ([reason], phase)
    assert world.secret is None


def test_a_refused_secret_fails_the_task_at_once():
    world = World()
    world.add()
    world.refusal = ApiError("POST", "Secret", 403, "exceeded quota")
    with pytest.raises(ApiError):
        world.reasons()
    assert world.reasons() == ["OrdersRefused"]


def from_object(kind, name, data, field="data"):
    world, reference = World(), "secretKeyRef" if kind == "Secret" else "configMapKeyRef"
    if data is not None:
        world.objects[kind, name] = {
            field: {"prompt": base64.b64encode(data).decode() if type(data) is bytes else data}
        }
    uid = world.add(prompt=None, promptFrom={reference: {"name": name}})
    world.reasons()
    return world.files[f"{uid}.prompt"] if world.secret else world.tasks["fix"]["status"]["conditions"][0]["message"]


def test_a_prompt_is_the_same_however_its_file_was_saved():
    text = "Répare le bassin, s'il te plaît."
    assert from_object("ConfigMap", "p", f"\ufeff{text}") == text
    assert from_object("ConfigMap", "p", text.encode("utf-16"), "binaryData") == text
    assert from_object("Secret", "p", text.encode()) == text


@pytest.mark.parametrize(
    ("kind", "name", "data", "said"),
    [
        ("Secret", "doublure-provider", b"made-up", "takes a credential from the Secret"),
        ("Secret", "p", None, "--resource-name=p"),
        ("Secret", "p", b"\0\1\0\0\2\0\0", "binary"),
        ("ConfigMap", "p", None, "no ConfigMap p"),
        ("ConfigMap", "p", " \n", "empty"),
        ("ConfigMap", "p", "x" * 600_000, "longer than 512 KiB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_prompt_that_cannot_be_used_gets_its_cause(kind, name, data, said):
    assert said in from_object(kind, name, data)


def test_a_task_wakes_an_idle_session_and_keeps_it_awake():
    now = datetime.now(UTC)
    wake = idling.last_wake(a_session(), now)
    idle = a_session({"phase": "Idle", "lastWake": wake.model_dump()}, idleTimeout="1s")
    wanted = replace(idle, has_tasks=True)
    assert (idling.stays_idle(idle, wake), idling.stays_idle(wanted, wake)) == (True, False)
    assert idling.seconds_left(wanted, wake, wake.time, 9, now + timedelta(hours=1)) > 0
