"""One session's life under the operator: what it waits for, what is put right, and what outlives it."""

import json

import pytest

from tests.support.cluster import SYSTEM, eventually, get, kubectl
from tests.support.faults import (
    container_status,
    key_version,
    operator_down,
    restored,
    surrogate,
    wait_for_reason,
)
from tests.support.holes import PAST_ADMISSION
from tests.support.planted import HOST, leaks
from tests.support.sessions import PROVIDER_KEY

SPEC = {
    "policy": "kept",
    "provider": {"secretName": "kept-provider"},
    "agent": {"env": [{"name": "TEAM", "value": "billing"}], "resources": {"limits": {"memory": "900Mi"}}},
    "tolerations": [{"key": "dedicated", "operator": "Exists"}],
}
OTHER_HOST = "wiki.docs.quenmoor.internal"


@pytest.fixture(scope="module")
def kept(team):
    """The tests of this file follow it in order, from before its policy and its Secret exist."""
    made = team.session("kept", wait=False, **SPEC)
    yield made
    made.delete()


@pytest.fixture(scope="module", autouse=True)
def uncloned(team):
    """Made early, so that it starts while the first test runs."""
    return team.session("uncloned", wait=False, repository={"url": "https://git.norvik.test/ledger-api.git"})


def claims(session):
    found = get("pvc", "--namespace", session.namespace, f"--selector=doublure.dev/session={session.name}")
    return {claim["metadata"]["uid"] for claim in (found or {"items": []})["items"]}


def test_a_session_says_what_it_waits_for_and_starts_once_it_is_there(kept, team):
    assert "DoublurePolicy kept" in wait_for_reason(kept, "Ready", "PolicyNotFound")["message"]
    assert kept.pod is None
    team.policy("kept", {"style": "plausible"})
    wait_for_reason(kept, "Ready", "CredentialMissing")
    assert "kubectl create secret generic kept-provider" in kept.kubectl("describe", "dbs", kept.name)
    team.secret("kept-provider", {"api-key": PROVIDER_KEY})
    kept.wait_until_ready()
    assert kept.sh("echo $TEAM") == "billing\n"
    spec = kept.pod["spec"]
    assert spec["containers"][0]["resources"]["limits"] == {"memory": "900Mi"}
    assert SPEC["tolerations"][0] in spec["tolerations"]


def test_a_clone_that_the_policy_does_not_allow_is_explained_without_its_host(uncloned):
    message = wait_for_reason(uncloned, "Ready", "CloneFailed")["message"]
    tried = uncloned.plugin("egress", timeout=90).stdout
    uncloned.delete()
    assert "undeclared" in tried
    assert "egress.destinations" in message
    assert leaks(message) == []


def test_a_policy_change_reaches_the_running_proxy_and_a_bad_one_does_not(kept, team, provider):
    proxy = container_status(kept.pod, "proxy")["containerID"]
    assert surrogate(kept, provider, OTHER_HOST) not in (None, OTHER_HOST)
    team.policy("kept", {"rules": [{"action": "open", "zone": "docs.quenmoor.internal"}]})
    kept.wait_for(lambda: kept.status.get("policyGeneration") == 2, timeout=45)
    assert surrogate(kept, provider, OTHER_HOST) == OTHER_HOST

    team.policy("kept", {"classes": {"no-such-class": {}}})
    assert "last good policy stays" in wait_for_reason(kept, "PolicyApplied", "PolicyInvalid")["message"]
    team.policy("kept", {"egress": {"destinations": [{"host": "a.corp.example", "class": "tunnel"}]}})
    wait_for_reason(kept, "PolicyApplied", "PolicyBeyondLimits")
    eventually(lambda: kept.kubectl("get", "dbp", "kept", "--no-headers").split()[1] == "False")
    assert (kept.status["phase"], kept.status["policyGeneration"]) == ("Ready", 2)
    assert surrogate(kept, provider, OTHER_HOST) == OTHER_HOST
    assert container_status(kept.pod, "proxy")["containerID"] == proxy


def test_an_edited_or_deleted_config_map_is_put_right(kept):
    grant = f"grant.{kept.namespace}.{kept.pod_name}"

    def files():
        return (get("configmap", kept.pod_name, "--namespace", kept.namespace) or {}).get("data")

    before = files()
    edited = get("configmap", kept.pod_name, "--namespace", kept.namespace) | {"data": {"policy.json": "{}"}}
    kept.kubectl("replace", PAST_ADMISSION, "--filename=-", input=json.dumps(edited))
    eventually(lambda: files() == before)
    kept.kubectl("delete", "configmap", kept.pod_name)
    eventually(lambda: files() == before)
    kubectl("patch", "configmap", grant, "--namespace", SYSTEM, "--patch", json.dumps({"data": {"grant.json": "[]"}}))
    eventually(lambda: get("configmap", grant, "--namespace", SYSTEM)["data"]["grant.json"] != "[]")


def test_an_edited_pod_is_replaced(kept, team):
    team.policy("kept", {})
    before = kept.pod
    kept.kubectl("set", "image", f"pod/{kept.pod_name}", f"agent={before['spec']['initContainers'][0]['image']}")
    after = kept.wait_for(lambda: (pod := kept.pod) and pod["metadata"]["uid"] != before["metadata"]["uid"] and pod)
    assert after["spec"]["containers"][0]["image"] == before["spec"]["containers"][0]["image"]
    kept.wait_until_ready()


def test_with_the_operator_down_a_session_works_and_can_be_deleted_and_its_data_is_kept(kept, team, provider):
    kept.write("/workspace/note", "workspace")
    kept.write("/home/agent/note", "home")
    volumes = claims(kept)
    with operator_down():
        stand_in = surrogate(kept, provider, HOST)
        kept.kubectl("delete", "dbs", kept.name, "--timeout=20s")
        kept.wait_for(lambda: kept.pod is None)
    eventually(lambda: get("networkpolicy", kept.pod_name, "--namespace", kept.namespace) is None)

    team.session("kept", **SPEC)
    assert claims(kept) == volumes
    assert kept.sh("cat /workspace/note ~/note") == "workspacehome"
    assert restored(kept, provider, stand_in) == HOST


def test_a_session_that_asks_for_it_takes_its_volumes_and_key_with_it(kept):
    assert key_version(kept) == 1
    kept.patch(deletionPolicy="Delete")
    kept.delete()
    eventually(lambda: not claims(kept) and key_version(kept) is None)
    eventually(lambda: get("configmap", f"grant.{kept.namespace}.{kept.pod_name}", "--namespace", SYSTEM) is None)
