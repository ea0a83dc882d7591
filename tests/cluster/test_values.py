"""A mistake in the chart's values is refused by name, and never takes a running operator down."""

import json

import pytest
from pydantic import ValidationError

from doublure_operator.resources.values import Values
from tests.support.cluster import ROOT, SYSTEM, eventually, get, run
from tests.support.faults import container_status, system_pods

CHART = ROOT / "charts" / "doublure"
NETWORKS = [
    *("10.0.0.0/8", "10.96.0.1/32", "10.96.0.1", "0.0.0.0/0", "172.16.0.0/12", "10.0.0.0/255.0.0.0"),
    *("fd00::/8", "FD00:10:96::/112", "::/0", "::1", "2001:db8:0:0:0:0:0:0/32", "fd00::8000/113"),
    *("10.0.0.1/8", "172.16.0.0/11", "banana", "", "10.0.0.0/33", "10.0.0/24", "256.0.0.0/8", "010.0.0.0/8"),
    *("10.0.0.0/", " 10.0.0.0/8", "10.0.0.0/8/8", "10.0.0.0/8,10.1.0.0/16", "fd00::1/8", "fd00::/129", "fd00:/8"),
    *("fd00::1::/64", "1:2:3:4:5:6:7:8:9", "fd00::8000/112"),
]
HOSTS = [
    *("*", "*.corp.example", "Git.Corp.Example.", "10.0.0.1", "fd00::1"),
    *("https://git.corp.example", "git.corp.example:443", "*corp.example", "a.*.example", "10.0.0.0/8", "a b"),
]


def refusal(values):
    return run("helm", "template", CHART, "--values=-", input=json.dumps(values), check=False).stderr


def is_valid(values):
    try:
        return bool(Values.model_validate(values))
    except ValidationError:
        return False


@pytest.mark.parametrize(
    ("key", "entries"),
    [("clusterNetworks", NETWORKS), ("allowNetworks", ["10.0.0.1/8"]), ("limits", [{"host": host} for host in HOSTS])],
)
def test_helm_refuses_by_name_just_what_the_operator_would(key, entries):
    for entry in entries:
        values, text = {"egress": {key: [entry]}}, entry["host"] if key == "limits" else entry
        said = refusal(values)
        assert said == "" if is_valid(values) else f'egress.{key}: "{text}"' in said, (entry, said)


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"upstream": {"url": "https://llm.corp.example:84430"}}, "upstream.url"),
        ({"vault": {"address": "https://vault..corp.example"}}, "vault.address"),
        ({"egress": {"corporateProxy": {"url": "http://proxy:port"}}}, "egress.corporateProxy.url"),
        ({"users": {"agent": 10001}}, "must differ"),
        ({"sessions": {"acceptedRoutes": ["everything"]}}, "acceptedRoutes"),
    ],
)
def test_other_mistakes_are_named(values, named):
    assert named in refusal(values)


def test_the_installer_sets_each_user_and_may_give_an_ipv6_address():
    users = {name: 1000680000 + index for index, name in enumerate(Values().users.model_dump())}
    values = {"users": users, "serve": {"enabled": True}, "upstream": {"url": "https://[fd00::1]:8443/v1"}}
    rendered = run("helm", "template", CHART, "--values=-", input=json.dumps(values)).stdout
    found = {int(line.split()[1]) for line in rendered.splitlines() if "runAsUser:" in line}
    assert found == {users[name] for name in ("gateway", "operator", "serve", "vault")}
    assert "0.0.0.0" not in rendered


def test_a_release_that_cannot_start_leaves_the_old_operator_at_work(release, team):
    (old,) = system_pods("operator")
    bad = "--set=egress.clusterNetworks={10.0.0.1/8}"
    upgrade = ("helm", "upgrade", "doublure", CHART, "--namespace", SYSTEM, "--reuse-values", "--force-conflicts")
    assert "10.0.0.1/8" in run(*upgrade, bad, check=False).stderr

    def complaint():
        ended = (container_status(pod, "operator").get("lastState", {}) for pod in system_pods("operator"))
        return "".join(state.get("terminated", {}).get("message", "") for state in ended)

    try:
        run(*upgrade, "--skip-schema-validation", "--set=detector.queueSize=1")
        assert "detector.queueSize" in eventually(complaint)
        waiting = team.session("unstarted", wait=False, suspend=True)
        waiting.wait_for(lambda: waiting.status.get("phase") == "Suspended")
        waiting.delete()
        assert container_status(get("pod", old["metadata"]["name"], "--namespace", SYSTEM), "operator")["ready"]
    finally:
        release.upgrade()
