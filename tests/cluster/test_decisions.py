"""What is the privacy officer's or the installer's to decide, tried with each shipped role."""

import json
from contextlib import contextmanager

import pytest

from tests.support.cluster import eventually, kubectl, run
from tests.support.faults import key_version, operator_down, surrogate, wait_for_reason
from tests.support.sessions import Team

DEVELOPER, OFFICER, INSTALLER = "ines", "odile", "ivo"
ROLES = {DEVELOPER: "doublure-user", OFFICER: "doublure-privacy-officer", INSTALLER: "doublure-installer"}
CUSTOMER = "CUS-20481137"
STRICT = {"custom": [{"name": "customer", "pattern": "CUS-[0-9]{8}"}]}


@pytest.fixture(scope="module")
def billing(release):
    team = Team()
    for user, role in ROLES.items():
        kubectl("create", "rolebinding", user, f"--clusterrole={role}", f"--user={user}", "--namespace", team.namespace)
    return team


@pytest.fixture(scope="module")
def act(billing):
    """Runs kubectl as a person, and gives what it said in refusing. A resource among the arguments is applied."""

    def as_user(user, *arguments):
        given = json.dumps(arguments[0]) if isinstance(arguments[0], dict) else ""
        arguments = ("apply", "--filename=-") if given else arguments
        return run("kubectl", f"--as={user}", "-n", billing.namespace, *arguments, input=given, check=False).stderr

    return as_user


@pytest.fixture(scope="module")
def ledger(billing, act):
    """The tests of this file follow it in order."""
    assert act(OFFICER, billing.resource("DoublurePolicy", "strict", spec=STRICT)) == ""
    assert act(DEVELOPER, billing.resource("DoublureSession", "ledger", spec={"policy": "strict"})) == ""
    session = billing.session("ledger", policy="strict")
    yield session
    session.delete()


def setting(name="ledger", **spec):
    return "patch", "dbs", name, "--type=merge", "--patch", json.dumps({"spec": spec})


@contextmanager
def admission_off(binding, is_off):
    def act_by(action):
        patch = json.dumps({"spec": {"validationActions": [action]}})
        kubectl("patch", "validatingadmissionpolicybinding", binding, "--type=merge", "--patch", patch)

    try:
        act_by("Audit")
        eventually(is_off)
        yield
    finally:
        act_by("Deny")
        eventually(lambda: not is_off())


def policy_changes(session):
    lines = session.plugin("log", "show", "--event", "policy", "-o", "json", f"--as={OFFICER}").stdout.splitlines()
    return [(entry["actor"], entry["details"].get("policy")) for entry in map(json.loads, lines)]


def test_a_developer_cannot_drop_or_swap_the_officers_policy(ledger, billing, act, provider):
    stand_in = surrogate(ledger, provider, CUSTOMER)
    assert stand_in not in (None, CUSTOMER)
    assert "only a privacy officer" in act(DEVELOPER, *setting(policy=None))

    act(OFFICER, billing.resource("DoublurePolicy", "lax", spec={}))
    for wanted, reason in {"lax": "PolicyNotAllowed", "absent": "PolicyNotFound"}.items():
        assert act(DEVELOPER, *setting(policy=wanted)) == ""
        wait_for_reason(ledger, "PolicyApplied", reason)
        assert (ledger.status["policy"], surrogate(ledger, provider, CUSTOMER)) == ("strict", stand_in)

    act(OFFICER, billing.resource("DoublurePolicy", "strict", spec=STRICT | {"retention": {"historyDays": 7}}))
    ledger.wait_for(lambda: ledger.status["policyGeneration"] == 2)


def test_a_new_session_cannot_step_around_it(ledger, billing):
    for name, spec in {"bare": {}, "loose": {"policy": "lax"}}.items():
        session = billing.session(name, wait=False, **spec)
        assert "doublure.dev/sessions" in wait_for_reason(session, "Ready", "PolicyNotAllowed")["message"]
        assert session.pod is None
        session.delete()


def test_the_officer_can_loosen_it_and_each_change_is_logged_under_its_author(ledger, act, provider):
    assert act(OFFICER, "annotate", "dbp", "lax", "doublure.dev/sessions=ledger") == ""
    act(DEVELOPER, "annotate", "--overwrite", "dbs", "ledger", f"doublure.dev/changed-by={OFFICER}")
    assert (
        ledger.kubectl("get", "dbs/ledger", r"-ojsonpath={.metadata.annotations.doublure\.dev/changed-by}") == DEVELOPER
    )
    ledger.wait_for(lambda: (ledger.status["policy"], ledger.status["policyGeneration"]) == ("lax", 1))
    assert surrogate(ledger, provider, "CUS-77310042") == "CUS-77310042"
    assert policy_changes(ledger) == [(DEVELOPER, "strict"), (OFFICER, "strict"), (OFFICER, "lax")]


def test_with_the_operator_down_no_change_goes_under_anothers_name(ledger, billing, act):
    changed = billing.resource("DoublurePolicy", "lax", spec={"retention": {"historyDays": 9}})
    with operator_down():
        assert f"doublure.dev/changed-by to {INSTALLER}" in act(INSTALLER, changed)
        changed["metadata"]["annotations"] = {"doublure.dev/changed-by": INSTALLER}
        assert act(INSTALLER, changed) == ""
    ledger.wait_for(lambda: ledger.status["policyGeneration"] == 2)
    assert policy_changes(ledger)[-1] == (INSTALLER, "lax")


def test_the_officer_wakes_an_idle_session_to_read_its_log_and_can_run_nothing_in_it(ledger, act):
    for spec in ({"agent": {"image": "own:1"}}, {"idleTimeout": "1s"}):
        assert "change nothing else" in act(OFFICER, *setting(**spec))
    ledger.patch(policy="lax", idleTimeout="5s")
    ledger.wait_for(lambda: ledger.status["phase"] == "Idle" and not ledger.pod)

    verified = ledger.plugin("log", "verify", f"--as={OFFICER}")

    assert "is intact" in verified.stdout
    assert "Waking ledger" in verified.stderr
    ledger.patch(idleTimeout=None)
    assert json.loads(ledger.plugin("report", "-o", "json", f"--as={OFFICER}").stdout)["isolated"]


def test_erasing_a_project_takes_the_installer_and_the_next_one_shows_it(ledger, billing, act):
    erasable = billing.resource("DoublureSession", "other", spec={"deletionPolicy": "Delete"})
    assert "doubluresessions/destroy" in act(DEVELOPER, erasable)
    for user in (DEVELOPER, OFFICER):
        assert "Forbidden" in act(user, *setting(deletionPolicy="Delete"))
    with admission_off(
        "doublure-decisions", lambda: not act(DEVELOPER, *setting(deletionPolicy="Delete"), "--dry-run=server")
    ):
        pass
    assert act(INSTALLER, *setting(deletionPolicy="Delete")) == ""
    for which in ("ledger", "--all"):
        assert "doubluresessions/destroy" in act(DEVELOPER, "delete", "dbs", which)
    assert key_version(ledger) == 1

    assert act(INSTALLER, "delete", "dbs", "ledger") == ""
    eventually(lambda: key_version(ledger) is None)
    verified = billing.session("ledger", policy="lax").plugin("log", "verify", f"--as={OFFICER}")
    assert "An earlier project of this name was erased" in verified.stdout
    assert "earlier-project-erased" in ledger.plugin("log", "show").stdout
