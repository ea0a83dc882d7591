"""The order of a pass's steps, and faults that are hard to stage in a cluster. tests/cluster has the real thing."""

import json
import re
from copy import deepcopy
from dataclasses import replace
from itertools import count

import pytest

from doublure_operator.keys.vault import VaultError
from doublure_operator.kube.cluster import ApiError
from doublure_operator.manifests.supporting import settings_digest
from doublure_operator.sessions.deletion import clean_up
from doublure_operator.sessions.proxy_report import ProxyReport
from doublure_operator.sessions.reconcile import SessionPass
from tests.support.manifests import a_session, a_site, containers, exited, running

NAME = "doublure-ledger"


class Recorded:
    """Objects in a dictionary, with each write noted. It is both the cluster and Vault."""

    is_restricted = False

    def __init__(self):
        self.objects, self.writes, self.refusals, self._serial = {}, [], {}, count()

    def get(self, kind, namespace, name):
        return deepcopy(self.objects.get((kind, name)))

    def list(self, kind, namespace, **selectors):
        return [deepcopy(found) for key, found in self.objects.items() if key[0] == kind]

    def create(self, manifest, dry_run=False):
        if "NET_ADMIN" in str(manifest) and self.is_restricted:
            raise ApiError("POST", "Pod", 403, "violates PodSecurity")
        if dry_run:
            return manifest
        metadata = manifest["metadata"] | {"uid": str(next(self._serial))}
        return self.replace(manifest | {"metadata": metadata, "status": {}}, "create")

    def replace(self, manifest, verb="replace"):
        self._note(verb, manifest["kind"])
        manifest["metadata"]["resourceVersion"] = str(next(self._serial))
        self.objects[manifest["kind"], manifest["metadata"]["name"]] = deepcopy(manifest)
        return manifest

    def annotate(self, live, annotations):
        live["metadata"]["annotations"] |= annotations
        return self.replace(live, "annotate")

    def delete(self, live, grace_seconds=30):
        self._note("delete", live["kind"])
        gone = self.objects.pop((live["kind"], live["metadata"]["name"]))
        if live["kind"] == "Pod":
            gone["metadata"] |= {"deletionTimestamp": "now", "deletionGracePeriodSeconds": grace_seconds}
            self.objects["Pod", NAME] = gone

    def ensure(self, key):
        self._note("ensure", "key")

    def destroy(self, key):
        self._note("destroy", "key")

    def _note(self, verb, kind):
        if kind in self.refusals:
            raise self.refusals[kind]
        self.writes.append(f"{verb} {kind}")


class World(Recorded):
    def __init__(self, **spec):
        super().__init__()
        self.session, self.site, self.report = a_session(**spec), a_site(), None

    def reconcile(self):
        self.writes = []
        status, _ = SessionPass(self, self, self.site, self.session, lambda _: self.report).run()
        self.session = replace(self.session, status=status)
        return status.phase, {condition.type: condition for condition in status.conditions}

    def start(self):
        self.reconcile()
        ready = {"type": "Ready", "status": "True", "lastTransitionTime": "2020-01-01T00:00:00Z"}
        statuses = [exited("prove", 0), running("proxy"), running("agent")]
        self.objects["Pod", NAME]["status"] = {"conditions": [ready], "containerStatuses": statuses}
        self.report = ProxyReport(ready=True, reason="Serving")
        assert self.reconcile()[0] == "Ready"
        return self


def test_the_grant_fence_and_key_come_before_the_pod_and_a_second_pass_writes_nothing():
    world = World()
    world.reconcile()
    assert world.writes[:2] == ["create ConfigMap", "create NetworkPolicy"]
    assert world.writes.index("ensure key") < world.writes.index("create Pod")
    status = world.start().session.status
    world.reconcile()
    assert (world.writes, world.session.status) == ([], status)


def test_it_looks_again_soon_while_a_policy_loads_even_beside_a_fault():
    world = World().start()
    world.session = replace(world.session, spec=a_session(policy="absent").spec)
    status, pause = SessionPass(world, world, world.site, world.session, lambda _: world.report).run()
    assert (status.phase, pause) == ("Ready", 3)


def test_a_suspended_session_gets_no_pod_volume_or_key():
    world = World(suspend=True)
    assert (world.reconcile()[0], world.writes) == ("Suspended", ["create ConfigMap"])


def test_the_pod_is_stopped_before_the_fence_is_mended_and_the_cause_stays_until_a_new_proof():
    world = World().start()
    world.objects["NetworkPolicy", NAME]["spec"]["egress"] = [{}]
    assert world.reconcile()[0] == "Stopped"
    assert world.writes == ["delete Pod", "replace NetworkPolicy"]
    assert world.reconcile()[1]["Isolated"].reason == "NetworkPolicyEdited"
    del world.objects["Pod", NAME]
    assert world.reconcile()[1]["Isolated"].reason == "NetworkPolicyEdited"
    assert world.start().reconcile()[1]["Isolated"].reason == "Proved"


def test_a_hole_cuts_short_the_grace_of_a_pod_that_is_being_suspended():
    world = World().start()
    world.session = replace(world.session, spec=a_session(suspend=True).spec)
    world.reconcile()
    del world.objects["NetworkPolicy", NAME]
    world.reconcile()
    assert world.objects["Pod", NAME]["metadata"]["deletionGracePeriodSeconds"] == 1


def test_a_spec_that_cannot_be_read_leaves_no_pod_running_unwatched():
    world = World().start()
    world.session = a_session(agent={"image": "no\u00a0break"})
    assert "spec.agent.image" in world.reconcile()[1]["Ready"].message
    assert "delete Pod" in world.writes


def test_an_object_that_is_not_ours_is_neither_used_nor_changed():
    world = World()
    world.objects["ServiceAccount", NAME] = theirs = {"metadata": {"name": NAME}}
    assert world.reconcile()[1]["Ready"].reason == "NameTaken"
    assert world.objects["ServiceAccount", NAME] is theirs
    assert ("Pod", NAME) not in world.objects


def test_a_refusal_by_the_cluster_is_shown_without_the_specs_own_values():
    world = World(agent={"image": "registry.norvik.fr/agent:1"})
    world.refusals["Pod"] = ApiError("POST", "Pod", 403, "image registry.norvik.fr/agent:1 is not signed")
    assert world.reconcile()[1]["Ready"].message.endswith("image ... is not signed")


def test_a_refusal_that_quotes_the_setup_script_or_the_branch_is_shown_without_them():
    agent = {"setup": "cd tools\n  pip install norvik-ledger\n", "env": [{"name": "SUITE", "value": "ledger"}]}
    world = World(agent=agent, repository={"url": "https://git.corp.example/app", "branch": "norvik-2"})
    world.refusals["Pod"] = ApiError("POST", "Pod", 403, r'"cd tools\n  pip install norvik-ledger\n" on norvik-2')
    assert world.reconcile()[1]["Ready"].message.endswith(r'"...\n  ...\n" on ...')


def test_a_policy_that_the_proxy_refuses_is_reported():
    world = World().start()
    world.report = ProxyReport(ready=True, reason="Serving", policy={"error": "overlaps", "generation": 3})
    assert world.reconcile()[1]["PolicyApplied"].reason == "PolicyRefused"
    assert world.session.status.policy_generation == 3


@pytest.mark.parametrize(
    ("mode", "is_restricted", "first_step"),
    [
        ("auto", False, "fence"),
        ("auto", True, "guard"),
        ("never", False, "guard"),
        ("required", False, "fence"),
        ("required", True, None),
    ],
)
def test_a_pod_has_the_inner_fence_where_it_is_admitted(mode, is_restricted, first_step):
    world = World()
    world.site, world.is_restricted = a_site(sessions={"innerFence": mode}), is_restricted
    reason = world.reconcile()[1]["Ready"].reason
    if first_step:
        assert next(iter(containers(world.objects["Pod", NAME]))) == first_step
        assert world.start().reconcile()[1]["UpToDate"].reason == "Current"
    else:
        assert reason == "PodRefused"


def test_a_pods_settings_and_scrapers_follow_its_own_ports_and_no_other_pods():
    def named():
        (rule,) = world.objects["NetworkPolicy", NAME]["spec"]["ingress"]
        settings = world.objects["ConfigMap", NAME]["data"]["managed-settings.json"]
        return [port["port"] for port in rule["ports"]], set(re.findall(r"127\.0\.0\.1:(\d+)", settings))

    world = World().start()
    older = json.dumps(world.objects["Pod", NAME]).replace("1978", "808").replace("1979", "909")
    world.objects["Pod", NAME]["spec"] = json.loads(older)["spec"]
    assert (world.reconcile()[0], named()) == ("Ready", ([9090], {"8080", "8081", "3128"}))
    del world.objects["Pod", NAME]
    world.reconcile()
    assert named() == ([19790], {"19780", "19781", "3128"})
    assert world.writes.index("replace NetworkPolicy") < world.writes.index("create Pod")


def test_a_session_waits_for_its_setup_and_shows_a_failure():
    def seen(**report):
        world.report = ProxyReport(ready=True, reason="Serving", **report) if report else None
        phase, found = world.reconcile()
        return phase, found["SetUp"].reason, "exited with 7" in found["Ready"].message

    assert "SetUp" not in World().start().reconcile()[1]
    world = World(agent={"setup": "make tools"})
    with pytest.raises(AssertionError):
        world.start()
    assert seen() == seen(setupExitCode=None) == ("Starting", "SetupPending", False)
    assert seen(setupExitCode=7) == seen() == ("Ready", "SetupFailed", True)
    assert seen(setupExitCode=0) == ("Ready", "SetupSucceeded", False)


def test_a_session_is_not_ready_while_its_proxy_has_old_settings():
    world = World().start()
    world.report = ProxyReport(ready=True, reason="Serving", settingsDigest=settings_digest(world.site))
    assert world.reconcile()[0] == "Ready"
    world.site = a_site(upstream={"url": "https://llm.corp.example"})
    assert world.reconcile()[1]["Ready"].reason == "Reconfiguring"
    assert "delete Pod" not in world.writes


@pytest.mark.parametrize(
    ("idle", "workless", "attended", "is_replaced"),
    [(9, 9, False, True), (0, 9, False, False), (9, 0, False, False), (9, 9, True, False), (9, None, False, False)],
)
def test_a_new_secret_replaces_the_pod_only_when_no_work_would_be_lost(idle, workless, attended, is_replaced):
    world = World().start()
    destination = {"host": "git.corp.example", "class": "internal", "credential": {"secret": {"name": "git"}}}
    metadata = {"name": "team", "annotations": {"doublure.dev/sessions": "*"}}
    world.objects["DoublurePolicy", "team"] = {
        "metadata": metadata,
        "spec": {"egress": {"destinations": [destination]}},
    }
    world.report = ProxyReport(ready=True, reason="Serving", idleSeconds=idle, worklessSeconds=workless)
    if not attended:
        status = world.session.status
        wake = status.last_wake.model_copy(update={"time": "2020-01-01T00:00:00Z"})
        world.session = replace(world.session, status=status.model_copy(update={"last_wake": wake}))
    assert world.reconcile()[1]["PolicyApplied"].status != "True"
    assert ("delete Pod" in world.writes) == is_replaced


@pytest.mark.parametrize("wish", ["Retain", "Delete"])
def test_after_a_deletion_the_fence_outlasts_the_pod_and_the_grant_outlasts_all(wish):
    world = World(deletionPolicy=wish).start()
    grant = world.objects["ConfigMap", f"grant.team.{NAME}"]
    assert not clean_up(world, world, grant)
    assert ("NetworkPolicy", NAME) in world.objects
    del world.objects["Pod", NAME]
    world.writes = []
    if wish == "Delete":
        world.refusals["key"] = VaultError("VaultSealed", "sealed")
        with pytest.raises(VaultError):
            clean_up(world, world, grant)
        world.refusals.clear()
    assert clean_up(world, world, grant)
    erased = ["delete PersistentVolumeClaim"] * 2 + ["destroy key"] if wish == "Delete" else []
    assert world.writes == ["delete NetworkPolicy", *erased, "delete ConfigMap"]
