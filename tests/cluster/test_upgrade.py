"""`helm upgrade` from the last release, with its own chart and images. This runs before any other test of a session."""

import json

import pytest

from doublure_operator.manifests.ports import PORTS
from doublure_operator.resources.values import Values
from tests.support.cluster import ROOT, STATE, SYSTEM, VERSION, apply, facts, get, install_chart, run, wait_for_release
from tests.support.faults import container_status, metrics_port, on_node, restored, surrogate, wait_for_reason
from tests.support.planted import HOST, leaks
from tests.support.sessions import Team, delete_teams

CUSTOMER = "CUS-20481137"
STRICT = {"custom": [{"name": "customer", "pattern": "CUS-[0-9]{8}"}]}


@pytest.fixture(scope="module")
def released(standin):
    run(ROOT / "tests" / "lab" / "released.sh", facts()["driver"], timeout=1200)
    # These two take minutes to build, and a running session must work with today's in any case.
    for image in (f"{Values().image.registry}/{name}" for name in ("agent", "detector")):
        node = get("nodes")["items"][0]["metadata"]["name"]
        on_node(
            node, "ctr", "--namespace=k8s.io", "images", "tag", "--force", f"{image}:{VERSION}", f"{image}:released"
        )
    delete_teams(wait=True)
    run("helm", "uninstall", "doublure", "--namespace", SYSTEM, "--ignore-not-found", "--wait")
    # The lab's own limits name classes that the last release does not know.
    values = {"image": {"tag": "released"}, "egress": {"limits": [{"host": "*", "classes": ["internal"]}]}}
    install_chart(standin.values, values, chart=STATE / "released" / "charts" / "doublure")


def scraped_port(session):
    """The one port that scrapers are let in to, which must serve the metrics."""
    admitted = session.kubectl("get", "networkpolicy", session.pod_name, "-ojsonpath={.spec.ingress[*].ports[*].port}")
    assert int(admitted) == metrics_port(session.pod)
    path = f"/api/v1/namespaces/{session.namespace}/pods/{session.pod_name}:{admitted}/proxy/metrics"
    assert "doublure_ready" in session.kubectl("get", "--raw", path)
    return int(admitted)


@pytest.mark.timeout(1800)
def test_sessions_policies_and_values_of_the_last_release_go_on_working(released, provider):
    team = Team()
    apply(team.resource("DoublurePolicy", "strict", spec=STRICT), team.resource("DoublurePolicy", "lax", spec={}))
    bare = team.session("bare", wait=False)
    old = team.session("old", policy="strict")
    bare.wait_until_ready()
    stand_ins = {value: surrogate(old, provider, value) for value in (HOST, CUSTOMER)}
    old.plugin("keys", "rotate")
    agent = container_status(old.pod, "agent")["containerID"]

    chart = ROOT / "charts" / "doublure"
    run("helm", "upgrade", "doublure", chart, "--namespace", SYSTEM, "--reuse-values", f"--set=image.tag={VERSION}")
    wait_for_release()

    for session in (old, bare):
        wait_for_reason(session, "UpToDate", "RestartNeeded")
        wait_for_reason(session, "PolicyApplied", "PolicyInForce")
        assert "Good morning" in session.plugin("run", "Good morning").stdout
    assert container_status(old.pod, "agent")["containerID"] == agent
    assert {value: surrogate(old, provider, value) for value in stand_ins} == stand_ins
    apply(team.resource("DoublurePolicy", "strict", spec=STRICT | {"retention": {"historyDays": 7}}))
    old.wait_for(lambda: old.status.get("policyGeneration") == 2)
    bare.delete()
    assert scraped_port(old) == 9090

    old.restart()
    wait_for_reason(old, "UpToDate", "Current")
    assert scraped_port(old) == PORTS.status
    assert f"127.0.0.1:{PORTS.hook}/mcp" in old.read("/home/agent/.claude.json")
    assert {restored(old, provider, stand_in): stand_in for stand_in in stand_ins.values()} == stand_ins
    verified = json.loads(old.plugin("log", "verify", "-o", "json").stdout)
    assert (verified["intact"], verified["erasedBefore"]) == (True, 0)
    assert "key-rotated" in old.plugin("log", "show").stdout
    assert leaks(provider.sent, [HOST, CUSTOMER]) == []
    old.delete()
