from datetime import UTC, datetime, timedelta

import pytest

from doublure_operator.sessions import idling, pods
from tests.support.manifests import a_pod, a_session, a_site, exited, running, wanted_pod


def replaced(live, site=None, **spec):
    verdict = pods.why_replace(live, wanted_pod(a_session(**spec), site or a_site(), []))
    return verdict and verdict.reason


def test_an_installers_change_waits_for_an_agent_that_has_started():
    upgraded = a_site(image={"tag": "2"})
    assert replaced(a_pod(running("agent")), upgraded) is None
    assert pods.freshness(a_pod(), wanted_pod(a_session(), upgraded, [])).reason == "RestartNeeded"
    assert replaced(a_pod(), upgraded) == "PodOutdated"


def test_a_change_of_the_spec_restarts_the_agent_only_if_its_pod_must_differ():
    assert replaced(a_pod(running("agent")), agent={"image": "own:1"}) == "SpecChanged"
    assert replaced(a_pod(running("agent")), policy="other", idleTimeout="1h", deletionPolicy="Delete") is None


def test_an_image_that_a_webhook_rewrote_is_kept_and_a_later_edit_is_not():
    live = a_pod(running("agent"))
    live["spec"]["containers"][0]["image"] = "mirror.example/agent:1"
    live["metadata"]["annotations"][pods.IMAGES_DIGEST] = pods.images_digest(live)
    assert replaced(live) is None
    live["spec"]["containers"][0]["image"] = "other:1"
    assert replaced(live) == "PodEdited"


def test_a_pod_is_made_afresh_before_the_kubelets_pauses_grow_long_unless_its_agent_runs():
    assert replaced(a_pod(exited("prove", 1, restarts=3))) == "Retrying"
    assert replaced(a_pod(exited("proxy", 1, restarts=9), running("agent"))) is None


def test_an_evicted_pod_is_replaced():
    assert replaced(a_pod() | {"status": {"phase": "Failed"}}) == "PodEnded"


PULL_FAILED = {"reason": "ErrImagePull", "message": "registry.norvik.fr said no"}


@pytest.mark.parametrize(
    ("status", "reason", "advice"),
    [
        (exited("prepare", 10), "CloneFailed", "egress.destinations"),
        (exited("prepare", 11), "CloneFailed", "credential"),
        (exited("prepare", 14), "CloneFailed", "Secret"),
        (exited("prepare", 15), "CloneFailed", "cannot be reached"),
        (exited("learn", 2, said="norvik"), "ContainerFailed", "kubectl logs doublure-ledger -c learn"),
        (exited("proxy", 3), "ContainerFailed", "api-key in the Secret doublure-provider"),
        ({"name": "agent", "state": {"waiting": PULL_FAILED}}, "ImageUnavailable", "imagePullSecrets"),
        (exited("prove", 0), "Starting", "kubectl describe"),
    ],
)
def test_a_pod_that_is_not_ready_gets_advice_in_our_own_words(status, reason, advice):
    verdict = pods.why_not_ready(a_pod(status), [])
    assert verdict.reason == reason
    assert advice in verdict.message
    assert "norvik" not in verdict.message


def unscheduled(message):
    return a_pod() | {"status": {"conditions": [{"type": "PodScheduled", "status": "False", "message": message}]}}


def test_a_volume_that_cannot_be_made_is_told_from_a_full_node():
    unbound = unscheduled("0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims. not found")
    assert "kubectl describe pvc" in pods.why_not_ready(unbound, []).message
    assert "pvc" not in pods.why_not_ready(unscheduled("1 Insufficient memory."), []).message


def test_every_command_that_is_advised_names_the_namespace():
    unmounted = [{"reason": "FailedMount", "message": 'MountVolume.SetUp failed for volume "provider"'}]
    verdicts = [
        pods.freshness(a_pod(), wanted_pod(a_session(), a_site(image={"tag": "2"}), [])),
        pods.why_not_ready(a_pod(), unmounted),
        *(pods.why_not_ready(live, []) for live in (a_pod(), a_pod(exited("learn", 2)), a_pod(exited("proxy", 3)))),
    ]
    assert [verdict.message for verdict in verdicts if " -n team`" not in verdict.message] == []


def test_idle_time_counts_from_the_last_request_start_or_wake():
    now = datetime(2030, 1, 1, tzinfo=UTC)
    session, long_ago = a_session(idleTimeout="1h"), now - timedelta(days=1)
    woken_long_ago, started_long_ago = idling.last_wake(session, long_ago), idling.timestamp(long_ago)
    assert idling.seconds_left(session, woken_long_ago, started_long_ago, 4000, now) == -400
    assert idling.seconds_left(session, woken_long_ago, started_long_ago, 600, now) == 3000
    assert idling.seconds_left(session, woken_long_ago, idling.timestamp(now), 4000, now) == 3600
    assert idling.seconds_left(session, idling.last_wake(session, now), started_long_ago, 4000, now) == 3600


def test_an_idle_session_sleeps_until_its_annotation_changes():
    now = datetime.now(UTC)
    status = {"phase": "Idle", "lastWake": idling.last_wake(a_session(wake="1"), now).model_dump()}
    for wake, sleeps in [("1", True), ("2", False)]:
        session = a_session(status, wake)
        assert idling.stays_idle(session, idling.last_wake(session, now + timedelta(hours=1))) == sleeps
