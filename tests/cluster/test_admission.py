"""What the API server refuses: bad specs, and the wrong person in the wrong container."""

import json

import pytest
import yaml
from kubernetes import config

from tests.support.cluster import ROOT, STATE, SYSTEM, apply, eventually, get, kubectl, run


def variable(name, **more):
    return {"agent": {"env": [{"name": name, **more}]}}


def destination(**fields):
    return {"egress": {"destinations": [{"host": "git.corp.example", "class": "internal", **fields}]}}


BAD_SESSIONS = [
    ({"repository": {"url": "git://git.corp.example/a/b.git"}}, "must be https://"),
    ({"repository": {"url": "ssh://me:word@git.corp.example/a.git"}}, "no user or token"),
    ({"repository": {"url": "https://me:word@git.corp.example/a.git"}}, "no user or token"),
    ({"repository": {"url": "https://git.corp.example/a.git", "branch": "--upload-pack=x"}}, "spec.repository.branch"),
    (variable("ANTHROPIC_BASE_URL"), "through the proxy"),
    (variable("https_proxy"), "through the proxy"),
    (variable("CLAUDE_CODE_USE_BEDROCK"), "through the proxy"),
    (variable("ANTHROPIC_API_KEY"), "belong to the proxy"),
    (variable("GITHUB_TOKEN"), "holds no credential"),
    (variable("X", valueFrom={"secretKeyRef": {"name": "doublure-provider", "key": "api-key"}}), "unknown field"),
    ({"agent": {"resources": {"limits": {"intel.com/sriov": 1}}}}, "a device can be a way out"),
    ({"agent": {"resources": {"limits": {"memory": "lots"}}}}, "memory"),
    ({"agent": {"securityContext": {"privileged": True}}}, "unknown field"),
    ({"hostNetwork": True}, "unknown field"),
    ({"volumes": []}, "unknown field"),
    ({"idleTimeout": "soon"}, "spec.idleTimeout"),
    ({"deletionPolicy": "Shred"}, "spec.deletionPolicy"),
]
BAD_POLICIES = [
    ({"style": "fancy"}, "spec.style"),
    ({"rulez": []}, "unknown field"),
    ({"classes": {"secret": {"action": "open"}}}, "never be opened"),
    ({"rules": [{"class": "secret", "action": "open"}]}, "never be opened"),
    ({"rules": [{"zone": "a.example", "network": "10.0.0.0/8"}]}, "one of value, zone or network"),
    ({"egress": {"allowNetworks": ["127.0.0.0/8"]}}, "for the installer"),
    (destination(**{"class": "fetch", "methods": ["POST"]}), "only GET and HEAD"),
    (destination(**{"class": "ssh", "login": {"username": "git", "secret": {"name": "t"}}}), "hostKeys"),
    (destination(host="*.corp.example", credential={"secret": {"name": "t"}}), "not a wildcard"),
]


def tried(resource):
    return run("kubectl", "apply", "--dry-run=server", "--filename=-", input=json.dumps(resource), check=False)


@pytest.mark.parametrize(("kind", "cases"), [("DoublureSession", BAD_SESSIONS), ("DoublurePolicy", BAD_POLICIES)])
def test_a_bad_spec_is_refused_at_apply_with_its_cause(team, kind, cases):
    for spec, cause in cases:
        assert cause in tried(team.resource(kind, "bad", spec=spec)).stderr, spec


def test_a_name_too_long_for_its_objects_is_refused(team):
    assert "at most 40" in tried(team.resource("DoublureSession", "a" * 41, spec={})).stderr


def test_the_examples_and_the_shipped_policies_are_accepted(team):
    for example in (ROOT / "examples").glob("session*.yaml"):
        kubectl("apply", "--dry-run=server", "--namespace", team.namespace, "--filename", example)
    for name in ("default", "triage"):
        spec = yaml.safe_load((ROOT / "policies" / f"{name}.yaml").read_text()) or {}
        done = tried(team.resource("DoublurePolicy", name, spec=spec.get("spec", spec)))
        assert done.returncode == 0, done.stderr
    assert tried(team.resource("DoublureSession", "ok", spec=variable("ANTHROPIC_MODEL", value="m"))).returncode == 0


def test_all_that_the_chart_starts_is_restricted_read_only_and_limited(session):
    label = "pod-security.kubernetes.io/enforce=restricted"
    assert run("kubectl", "label", "--dry-run=server", "--overwrite", "namespace", SYSTEM, label).stderr == ""
    for pod in [*get("pods", "--namespace", SYSTEM)["items"], session.pod]:
        for container in pod["spec"]["containers"] + pod["spec"].get("initContainers", []):
            assert container["securityContext"]["readOnlyRootFilesystem"]
            assert container["resources"]["limits"]["memory"]


def test_the_operator_cannot_read_a_teams_secrets_or_enter_its_pods(team):
    operator = (f"--as=system:serviceaccount:{SYSTEM}:doublure-operator", "--namespace", team.namespace)
    for right in ("get secrets", "create pods --subresource=exec", "patch doubluresessions", "create rolebindings"):
        assert kubectl("auth", "can-i", *right.split(), *operator, check=False).strip() == "no"


@pytest.fixture(scope="module")
def enter(team, session):
    """Runs a command in a container of the shared session, as the person who has only that role."""
    group = "rbac.authorization.k8s.io"
    for role in ("doublure-user", "doublure-privacy-officer", "doublure-installer", "edit"):
        binding = {"roleRef": {"apiGroup": group, "kind": "ClusterRole", "name": role}}
        subjects = [{"apiGroup": group, "kind": "User", "name": role}]
        apply(team.resource("RoleBinding", role, f"{group}/v1", subjects=subjects, **binding))

    def as_role(role, container, *command, verb="exec"):
        target = (f"--as={role}", "--namespace", session.namespace, session.pod_name, "--container", container)
        return run("kubectl", verb, *target, *(["--", *command] if command else []), check=False, timeout=60)

    # The API server takes a moment to load a new policy, and then a binding.
    eventually(lambda: "doubluresessions/sidecars" in as_role("edit", "proxy", "true").stderr)
    return as_role


def control(caller, *arguments):
    return "proxy", "doublure", "control", "--caller", caller, *arguments


def test_only_the_installer_enters_a_sidecar(enter):
    assert enter("doublure-user", "agent", "true").returncode == 0
    assert enter("doublure-installer", "proxy", "true").returncode == 0
    for role, container in [
        ("doublure-user", "proxy"),
        ("doublure-user", "hook"),
        ("doublure-privacy-officer", "proxy"),
    ]:
        assert "doubluresessions/sidecars" in enter(role, container, "true").stderr
    assert "doubluresessions/sidecars" in enter("edit", "proxy", verb="attach").stderr
    assert "doubluresessions/agent" in enter("doublure-privacy-officer", "agent", "true").stderr


def test_only_the_installer_adds_a_debug_container(enter, team, session):
    group = "rbac.authorization.k8s.io"
    rules = [{"apiGroups": [""], "resources": ["pods/ephemeralcontainers"], "verbs": ["patch"]}]
    binding = {
        "roleRef": {"apiGroup": group, "kind": "Role", "name": "debug"},
        "subjects": [{"apiGroup": group, "kind": "User", "name": "doublure-user"}],
    }
    apply(team.resource("Role", "debug", f"{group}/v1", rules=rules))
    apply(team.resource("RoleBinding", "debug", f"{group}/v1", **binding))
    agent = session.pod["spec"]["containers"][0]
    debug = {"name": "debug", "image": agent["image"], "securityContext": agent["securityContext"]}
    path = f"/api/v1/namespaces/{session.namespace}/pods/{session.pod_name}/ephemeralcontainers"

    def add_as(role):
        api = config.new_client_from_config(str(STATE / "kubeconfig"))
        headers = {"Impersonate-User": role, "Content-Type": "application/strategic-merge-patch+json"}
        body = {"spec": {"ephemeralContainers": [debug]}}
        reply = api.call_api(*api.param_serialize("PATCH", path, None, [("dryRun", "All")], headers, body))
        return reply.status, reply.read().decode()

    eventually(lambda: "doubluresessions/sidecars" in add_as("doublure-user")[1])
    assert add_as("doublure-installer")[0] == 200


def test_a_control_command_needs_its_own_right_and_the_callers_true_name(enter, session):
    user, officer = "doublure-user", "doublure-privacy-officer"
    assert "your own name" in enter(user, *control(officer, "questions")).stderr
    assert "your own name" in enter("doublure-installer", *control(officer, "questions")).stderr
    assert "doubluresessions/backup" in enter(user, *control(user, "backup")).stderr
    assert "doubluresessions/show" in enter(officer, *control(officer, "show")).stderr
    assert "doubluresessions/sidecars" in enter(user, *control(user, f"--caller={officer}", "questions")).stderr
    assert enter(user, *control(user, "questions", "--caller", officer)).returncode == 2

    session.plugin("answer", "mask", "--zone", "attested.example", f"--as={user}")
    assert user in session.plugin("log", "show", "--event", "answer", f"--as={officer}").stdout
