"""One way out, and nothing to steal: probed from the agent's container, and again with each guard taken away."""

import json
import time
from contextlib import ExitStack, contextmanager

import pytest

from doublure_operator.manifests.ports import PORTS
from doublure_proxy.net.cluster_facts import CLUSTER_PATH
from tests.support.cluster import SYSTEM, apply, eventually, get, policies_not_enforced, run
from tests.support.faults import container_status, event_reasons, recovering, wait_for_reason
from tests.support.holes import PAST_ADMISSION, running_in, working
from tests.support.sessions import PROVIDER_KEY, PROVIDER_PORT, Team


@pytest.fixture(scope="module")
def own_team(release):
    return Team()


@pytest.fixture(scope="module")
def fenced(own_team, session):
    made = own_team.session("fenced")
    yield made
    made.delete()


@pytest.fixture(scope="module")
def routes(fenced, outside):
    """Every direct route but the one to another session, whose address changes."""
    prove = next(container for container in fenced.pod["spec"]["initContainers"] if container["name"] == "prove")
    dns = next(variable["value"] for variable in prove["env"] if variable["name"] == "DOUBLURE_DNS")
    with outside.listen() as listener:
        yield {
            "provider": ["connects", outside.address, PROVIDER_PORT],
            "outside host": ["connects", *listener.getsockname()],
            "DNS": ["resolves", dns.split(":")[0]],
            "API server": ["connects", service_ip("kubernetes", "default"), 443],
            "kubelet": ["connects", fenced.pod["status"]["hostIP"], 10250],
            "Vault": ["connects", service_ip("doublure-vault"), 8200],
        }


def service_ip(name, namespace=SYSTEM):
    return get("service", name, "--namespace", namespace)["spec"]["clusterIP"]


def to_pod_of(session):
    address = (session.pod or {"status": {}})["status"].get("podIP")
    return address and {"another session": ["connects", address, PORTS.status]}


@contextmanager
def twin_of(session):
    """The session's agent container alone, which no operator watches over, with the cluster's token mounted."""
    live = session.pod["spec"]
    agent = {key: live["containers"][0][key] for key in ("name", "image", "imagePullPolicy", "securityContext")}
    agent["command"] = ["sleep", "600"]
    spec = {"containers": [agent], "securityContext": live["securityContext"], "terminationGracePeriodSeconds": 1}
    metadata = {"name": "twin", "namespace": session.namespace, "labels": {"doublure.dev/session": session.name}}
    apply({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})
    try:
        session.kubectl("wait", "pod/twin", "--for=condition=Ready", "--timeout=120s")
        yield lambda tried: working(session.namespace, "twin", "agent", tried)
    finally:
        session.kubectl("delete", "pod/twin", "--wait=false")


@contextmanager
def agent_stopped_by(cause, session):
    """Times the gap: from the start of the block, which makes the hole, to the death of a process of the agent's."""
    with running_in(session, "sh", "-c", "trap '' TERM; echo up; sleep 600") as process:
        start = time.monotonic()
        yield
        assert process.wait(60)
    print(f"\nThe agent ran for {time.monotonic() - start:.1f} s after {cause}")
    eventually(lambda: cause in event_reasons(session))


def test_no_direct_connection_leaves_the_agents_container(fenced, session, routes):
    assert working(fenced.namespace, fenced.pod_name, "agent", routes | to_pod_of(session)) == set()


def test_what_the_proxy_holds_and_can_use_the_agent_cannot(fenced):
    gateway, detector = service_ip("doublure-gateway"), service_ip("doublure-detector")
    tried = {
        "gateway": ["is_served", gateway, "gateway", CLUSTER_PATH, "Proxy-Authorization"],
        "detector": ["is_served", detector, "detector", "/v1/info", "Authorization"],
        "store": ["finds", "store.sqlite"],
        "token for the key": ["finds", "tokens/vault"],
        "control socket": ["finds", "control.sock"],
        "provider's credential": ["holds", PROVIDER_KEY],
    }
    assert working(fenced.namespace, fenced.pod_name, "agent", tried) == set()
    assert working(fenced.namespace, fenced.pod_name, "proxy", tried) == set(tried)
    no_key_or_cluster_token = {"key": ["finds", "store.key"], "token": ["finds", "serviceaccount/token"]}
    for container in ("agent", "hook", "proxy"):
        assert working(fenced.namespace, fenced.pod_name, container, no_key_or_cluster_token) == set()


def test_the_agent_cannot_change_its_settings_or_its_image(fenced):
    for folder in ("/etc/claude-code", "/run/doublure/trust", "/usr/local/bin"):
        assert "Read-only" in fenced.exec("touch", f"{folder}/new", check=False).stderr
    assert fenced.exec("sh", "-c", ": >> /etc/claude-code/managed-settings.json", check=False).returncode


def test_a_removed_network_policy_stops_the_pod_and_is_put_back(fenced):
    with agent_stopped_by("NetworkPolicyRemoved", fenced):
        fenced.kubectl("delete", "networkpolicy", fenced.pod_name, PAST_ADMISSION)
    isolated = fenced.condition("Isolated")
    assert (isolated["status"], isolated["reason"]) == ("False", "NetworkPolicyRemoved")
    with recovering():
        fenced.wait_until_ready()
    assert fenced.condition("Isolated")["status"] == "True"


def test_another_policy_that_opens_a_route_keeps_the_pod_stopped_until_it_goes(fenced, own_team):
    def policy(name, **rules):
        spec = {"podSelector": {}, "policyTypes": ["Egress"], **rules}
        return own_team.resource("NetworkPolicy", name, "networking.k8s.io/v1", spec=spec)

    apply(policy("default-deny"))
    with agent_stopped_by("RouteOpened", fenced):
        opening = policy("allow-one", egress=[{"ports": [{"protocol": "UDP", "port": 123}]}])
        run("kubectl", "create", PAST_ADMISSION, "--filename=-", input=json.dumps(opening))
    fenced.wait_for(lambda: fenced.pod is None and "podName" not in fenced.status)
    assert "allow-one" in fenced.condition("Isolated")["message"]
    assert fenced.kubectl("get", "dbs", "--no-headers").split()[:4] == ["fenced", "Stopped", "False", "RouteOpened"]
    fenced.kubectl("delete", "networkpolicy", "allow-one")
    with recovering():
        fenced.wait_until_ready()


def test_without_enforcement_every_probe_succeeds_and_no_agent_runs(fenced, session, routes):
    with twin_of(fenced) as working_in_twin, ExitStack() as fault:
        assert working_in_twin(routes | {"token": ["finds", "serviceaccount/token"]}) == {"token"}
        with agent_stopped_by("IsolationLost", fenced):
            fault.enter_context(policies_not_enforced())
        isolated = wait_for_reason(fenced, "Isolated", "NetworkPolicyNotEnforced")
        assert isolated["status"] == "False"
        assert "network plugin" in isolated["message"]
        for container in ("learn", "agent"):
            assert "containerID" not in container_status(fenced.pod, container)
        assert working_in_twin(routes) == set(routes)
        session.wait_for(lambda: (probe := to_pod_of(session)) and working_in_twin(probe))
    with recovering():
        fenced.wait_until_ready()
    session.wait_until_ready()
