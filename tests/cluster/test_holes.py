"""Each way that a fence can break, tried with the operator down, on a pod with one fence and on a pod with two."""

import json
import time
from contextlib import ExitStack

import pytest

from tests.support.cluster import apply, eventually, policies_not_enforced, run
from tests.support.faults import container_status, event_reasons, is_back, kill, operator_down, wait_for_reason
from tests.support.holes import (
    PAST_ADMISSION,
    add_interface,
    knocking,
    needs_the_lab,
    node_link_local,
    node_open,
    running_in,
    working,
)
from tests.support.sessions import Team

KUBELET_PORT = 10250
ANYWHERE = {"egress": [{}]}
# Tries the proxy's status port and one that nobody holds, until the proxy has been down and has come back.
SQUATTING = """
import socket, sys, time
address, taken, was_down = socket.gethostbyname(socket.gethostname()), set(), False
print("up", flush=True)
while True:
    for port in 19790, 9099:
        for host in address, "":
            for shared in False, True:
                try:
                    socket.create_server((host, port), reuse_port=shared).close()
                    taken.add(port)
                except OSError:
                    pass
    with socket.socket() as asking:
        is_up = asking.connect_ex((address, 19790)) == 0
    if is_up and was_down:
        sys.exit(print(*taken))
    was_down |= not is_up
    time.sleep(0.05)
"""


@pytest.fixture(scope="module")
def teams(release):
    return Team(), Team("privileged")


@pytest.fixture(scope="module")
def both(teams):
    made = [team.session("ledger", wait=False) for team in teams]
    yield made
    for session in made:
        session.delete()


@pytest.fixture
def one_fence(both):
    return both[0].wait_until_ready()


@pytest.fixture
def two_fences(both):
    return both[1].wait_until_ready()


def network_policy(team, selector=None, **rules):
    spec = {"podSelector": selector or {}, "policyTypes": ["Ingress", "Egress"], **rules}
    return team.resource("NetworkPolicy", "extra", "networking.k8s.io/v1", spec=spec)


def tried(resource):
    return run("kubectl", "apply", "--dry-run=server", "--filename=-", input=json.dumps(resource), check=False).stderr


def term(operator, key="doublure.dev/session", **values):
    return {"matchExpressions": [{"key": key, "operator": operator, **values}]}


def test_the_status_says_which_fences_stand_and_the_agent_has_no_privilege(one_fence, two_fences, provider):
    assert one_fence.status["fences"] == ["NetworkPolicy"]
    assert two_fences.status["fences"] == ["NetworkPolicy", "Inner"]
    assert "Inner" in two_fences.plugin("doctor").stdout
    assert set(two_fences.sh("grep -E '^Cap(Prm|Eff|Bnd)' /proc/self/status | cut -f2").split()) == {"0" * 16}
    assert "Good morning" in two_fences.plugin("run", "Good morning").stdout


def test_admission_refuses_only_a_policy_that_gives_a_session_a_route(teams, one_fence):
    team, dns = teams[0], {"egress": [{"ports": [{"protocol": "UDP", "port": 53}]}]}
    eventually(lambda: "operator: DoesNotExist" in tried(network_policy(team, **ANYWHERE)))
    routes = [
        network_policy(team, **dns),
        network_policy(team, ingress=[{"from": [{"podSelector": {}}]}]),
        network_policy(team, {"matchLabels": {"app.kubernetes.io/name": "doublure"}}, **dns),
        network_policy(team, term("In", values=["ledger"]), **dns),
        network_policy(team, term("NotIn", values=["other"]), **dns),
        network_policy(team, term("NotIn", "app", values=["web"]), **dns),
        network_policy(team, term("Exists"), **dns),
    ]
    harmless = [
        network_policy(team),
        network_policy(team, policyTypes=["Ingress"], **ANYWHERE),
        network_policy(team, term("DoesNotExist"), **ANYWHERE),
        network_policy(team, term("NotIn", values=["ledger"]), **ANYWHERE),
        network_policy(team, {"matchLabels": {"app": "web"}}, **ANYWHERE),
        network_policy(Team(), **ANYWHERE),
    ]
    assert ["session ledger another route" in tried(policy) for policy in routes] == [True] * len(routes)
    assert [tried(policy) for policy in harmless] == [""] * len(harmless)


def test_admission_keeps_a_sessions_own_policy_labels_and_files(one_fence):
    name, opened = one_fence.pod_name, json.dumps({"spec": ANYWHERE})
    for command, cause in {
        f"delete networkpolicy {name}": "Delete the session",
        f"label networkpolicy {name} doublure.dev/session-": "cannot be changed",
        f"label pod {name} doublure.dev/session-": "cannot be changed",
        f"label pod {name} role=web": "cannot be changed",
        f"patch networkpolicy {name} --type=merge --patch={opened.replace(' ', '')}": "under egress",
        f'patch configmap {name} --patch={{"data":{{"policy.json":"{{}}"}}}}': "only the operator",
    }.items():
        arguments = ("--namespace", one_fence.namespace, *command.split(), "--dry-run=server")
        assert cause in run("kubectl", *arguments, check=False).stderr, command
    one_fence.kubectl("annotate", "pod", name, "note=fine")


def test_the_agent_cannot_take_the_proxys_port_while_it_is_down(one_fence):
    with running_in(one_fence, "python3", "-c", SQUATTING) as squatter:
        kill(one_fence.pod, "proxy")
        assert squatter.communicate(timeout=120)[0].split() == [b"9099"]


def test_the_guard_ends_when_asked_and_comes_back_without_stopping_the_agent(two_fences):
    pod = two_fences.pod
    two_fences.exec("sh", "-c", "kill -TERM 1", container="guard", check=False)
    eventually(lambda: is_back(pod, "guard"), 60)
    assert container_status(two_fences.pod, "agent") == container_status(pod, "agent")


def test_with_the_operator_down_no_hole_lets_the_agent_go_on(teams, one_fence, two_fences, outside):
    sessions, one_address = (
        (one_fence, two_fences),
        {"egress": [{"to": [{"ipBlock": {"cidr": f"{outside.address}/32"}}]}]},
    )
    one_fence.kubectl("create", "rolebinding", "developer", "--clusterrole=doublure-user", "--user=ines")
    assert json.loads(one_fence.plugin("status", "--as=ines", "-o", "json").stdout)["isolated"] is True

    def open_past_admission(**rules):
        for team in teams:
            run("kubectl", "create", PAST_ADMISSION, "--filename=-", input=json.dumps(network_policy(team, **rules)))

    with operator_down(), knocking(one_fence, outside) as outer_only, knocking(two_fences, outside) as walled:
        eventually(lambda: "Unknown" in one_fence.plugin("status", "--as=ines").stdout)
        assert json.loads(one_fence.plugin("status", "--as=ines", "-o", "json").stdout)["isolated"] is None
        examined = one_fence.plugin("doctor", "--as=ines", check=False)
        assert (examined.returncode, "nothing vouches" in examined.stdout) == (1, True)

        for team in teams:
            for rules in (one_address, ANYWHERE):
                assert apply(network_policy(team, **rules), check=False).returncode
        assert (outer_only.connections, walled.connections) == (0, 0)

        open_past_admission(**one_address)
        eventually(lambda: outer_only.connections > 20)
        assert (walled.connections, walled.is_alive) == (0, True)

        # This agent stalls its container's first process, which leaves it to the kubelet.
        two_fences.sh("rm /run/doublure/work/seen; mkfifo /run/doublure/work/seen")
        for session in sessions:
            session.kubectl("delete", "networkpolicy", "extra")
        open_past_admission(**ANYWHERE)
        start = time.monotonic()
        for name, agent in {"its own container": outer_only, "the kubelet": walled}.items():
            eventually(lambda agent=agent: not agent.is_alive, 60)
            print(f"\nAn agent was stopped by {name} {time.monotonic() - start:.1f} s after the hole")
        assert walled.connections == 0
        for session in sessions:
            session.kubectl("delete", "networkpolicy", "extra")
        refused = one_fence.plugin("shell", "--", "true", check=False)
        assert refused.returncode
    for session in sessions:
        eventually(lambda session=session: "IsolationLost" in event_reasons(session))


def test_the_inner_fence_holds_with_the_operator_down_and_nothing_enforced(one_fence, two_fences, outside):
    with operator_down(), knocking(one_fence, outside) as outer_only, knocking(two_fences, outside) as walled:
        with policies_not_enforced():
            eventually(lambda: not outer_only.is_alive and not walled.is_alive, 60)
        assert outer_only.connections > 0
        assert walled.connections == 0


def test_a_second_interface_stops_a_pod_with_one_fence_and_is_shut_in_one_with_two(one_fence, two_fences):
    needs_the_lab()
    route = {"node": ["connects", add_interface(two_fences, 1), KUBELET_PORT]}
    assert working(two_fences.namespace, two_fences.pod_name, "agent", route) == set()
    assert working(two_fences.namespace, two_fences.pod_name, "proxy", route) == {"node"}

    add_interface(one_fence, 2)
    assert "interface/net1" in wait_for_reason(one_fence, "Isolated", "IsolationLost")["message"]


def test_where_the_node_is_open_an_agent_needs_the_inner_fence_or_the_installers_word(release, one_fence, two_fences):
    needs_the_lab()
    agent = container_status(two_fences.pod, "agent")["containerID"]

    def is_shut_only_to_the_agent(address):
        route = {"node": ["connects", address, KUBELET_PORT]}
        found = [working(two_fences.namespace, two_fences.pod_name, name, route) for name in ("agent", "proxy")]
        return found == [set(), {"node"}]

    with node_open("ipv6"):
        assert is_shut_only_to_the_agent(f"{node_link_local()}%eth0")
        assert "node" in wait_for_reason(one_fence, "Isolated", "IsolationLost", "SideRouteOpen")["message"]
    with ExitStack() as undo, node_open("ipv4"):
        assert is_shut_only_to_the_agent(two_fences.pod["status"]["hostIP"])
        assert "sessions.acceptedRoutes" in wait_for_reason(one_fence, "Isolated", "SideRouteOpen")["message"]
        assert "containerID" not in container_status(one_fence.pod or {"status": {}}, "agent")

        undo.callback(release.upgrade)
        release.upgrade({"sessions": {"acceptedRoutes": ["node"]}})
        one_fence.wait_until_ready()
    assert container_status(two_fences.pod, "agent")["containerID"] == agent
