import pytest

from doublure_operator.sessions import fence
from tests.support.manifests import a_network_policy, a_pod, a_session, exited, running

ANYWHERE = {"policyTypes": ["Egress"], "egress": [{}]}


def term(operator, **values):
    return {"matchExpressions": [{"key": "doublure.dev/session", "operator": operator, **values}]}


@pytest.mark.parametrize(
    ("rules", "opens"),
    [
        ({"podSelector": {}, **ANYWHERE}, True),
        ({"podSelector": {}, "policyTypes": ["Ingress"], "ingress": [{"from": [{"podSelector": {}}]}]}, True),
        ({"podSelector": {"matchLabels": {"app.kubernetes.io/name": "doublure"}}, **ANYWHERE}, True),
        ({"podSelector": term("In", values=["ledger"]), **ANYWHERE}, True),
        ({"podSelector": term("NotIn", values=["other"]), **ANYWHERE}, True),
        ({"podSelector": term("Exists"), **ANYWHERE}, True),
        ({"podSelector": term("DoesNotExist"), **ANYWHERE}, False),
        ({"podSelector": term("NotIn", values=["ledger"]), **ANYWHERE}, False),
        ({"podSelector": {"matchLabels": {"doublure.dev/session": "other"}}, **ANYWHERE}, False),
        ({"podSelector": {}, "policyTypes": ["Ingress", "Egress"]}, False),
        ({"podSelector": {}, "policyTypes": ["Ingress"], "egress": [{}]}, False),
    ],
)
def test_another_policy_is_a_route_if_it_selects_the_pod_and_allows_anything(rules, opens):
    policies = [a_network_policy(), {"metadata": {"name": "other"}, "spec": rules}]
    assert bool(fence.open_route("ledger", a_session().labels, policies)) == opens


def test_each_hole_in_the_sessions_own_fence_is_named():
    made_again, edited, relabelled = a_network_policy(), a_network_policy(), a_pod()
    made_again["metadata"]["uid"] = "policy-2"
    edited["spec"]["egress"].append({})
    del relabelled["metadata"]["labels"]
    reported = running("guard") | {"lastState": exited("guard", 1, said={"reason": "IsolationLost"})["state"]}
    cases = {
        "NetworkPolicyRemoved": [(a_pod(), None), (a_pod(), made_again)],
        "NetworkPolicyEdited": [(a_pod(), edited)],
        "PodRelabelled": [(relabelled, a_network_policy())],
        "IsolationLost": [(a_pod(reported), a_network_policy())],
    }
    for reason, states in cases.items():
        assert {fence.breach("ledger", *state).reason for state in states} == {reason}


@pytest.mark.parametrize("said", [None, "text", [], {"reason": "Other"}])
def test_a_proxy_that_merely_crashed_is_no_breach(said):
    assert fence.breach("ledger", a_pod(exited("proxy", 137, said=said)), a_network_policy()) is None


def test_only_the_proofs_exit_code_can_prove_isolation():
    assert fence.proof(a_pod(exited("prove", 0))).status == "True"
    assert fence.proof(a_pod(exited("prove", 1, said={"isolated": True, "reason": "Proved"}))) is None
    assert fence.proof(a_pod(exited("prove", 1, said={"reason": "GatewayUnreachable"}))).status == "False"
    assert fence.proof(a_pod(running("prove"))) is None


def test_an_open_side_route_is_named_with_its_remedy():
    said = {"reason": "SideRouteOpen", "routes": ["node", "interface/v6if0"]}
    assert (
        "node, interface/v6if0. The agent will not start" in fence.proof(a_pod(exited("prove", 1, said=said))).message
    )
