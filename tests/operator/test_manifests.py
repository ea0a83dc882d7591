import json
import subprocess

import pytest
import typer.main

from doublure.agents.profiles import PROFILES
from doublure_cli.main import build
from doublure_operator import names
from doublure_operator.manifests import agent, detector, supporting
from doublure_operator.manifests.network import network_policy, rules_digest
from doublure_operator.manifests.pod import with_inner_fence
from doublure_operator.policy import policies
from tests.support.manifests import a_session, a_site, containers, environment, wanted_pod
from tests.support.sites import Says, running_site

MODEL_URL = "http://127.0.0.1:19780"
REPOSITORY = {"url": "https://git.corp.example/app.git"}
PRIVATE = {"store", "tokens", "provider", "control", "credential-0"}


@pytest.fixture
def manifest():
    site = a_site()
    session = a_session(keyRotation="30d", repository=REPOSITORY)
    return with_inner_fence(wanted_pod(session, site, ["git-token"]), site, site.values.users)


def volumes(container):
    return {mount["name"] for mount in container["volumeMounts"]}


def test_only_the_proxy_mounts_the_store_tokens_credentials_and_controls(manifest):
    assert not manifest["spec"]["automountServiceAccountToken"]
    for name, container in containers(manifest).items():
        assert volumes(container) & PRIVATE == (PRIVATE if name == "proxy" else set())
        assert volumes(container) <= {volume["name"] for volume in manifest["spec"]["volumes"]}


def test_the_proxy_never_reads_the_workspace_and_the_agent_writes_only_its_own_files(manifest):
    found = containers(manifest)
    assert "workspace" not in volumes(found["proxy"])
    writable = {mount["mountPath"] for mount in found["agent"]["volumeMounts"] if not mount["readOnly"]}
    assert writable == {"/workspace", "/home/agent", "/tmp", "/run/doublure/work"}


def test_only_the_first_step_has_a_privilege(manifest):
    first, *others = (container["securityContext"] for container in containers(manifest).values())
    assert (first["runAsUser"], first["capabilities"]["add"]) == (0, ["NET_ADMIN", "SETUID"])
    assert all(other["runAsUser"] and other["capabilities"] == {"drop": ["ALL"]} for other in others)


def test_nothing_listens_on_an_address_of_one_version_of_ip(manifest):
    template = detector.deployment(a_site().values, "system", {}, gpu=False, gpu_held=False)
    assert "0.0.0.0" not in json.dumps([manifest, template])


def test_containers_that_run_together_have_different_users(manifest):
    found = containers(manifest)
    assert len({found[name]["securityContext"]["runAsUser"] for name in ("agent", "proxy", "hook")}) == 3
    assert "shareProcessNamespace" not in manifest["spec"]


def test_nothing_of_a_teams_image_runs_before_the_proof():
    order = list(containers(wanted_pod(a_session(agent={"image": "own:1"}, repository=REPOSITORY), a_site())).values())
    proof = [container["name"] for container in order].index("prove")
    assert [index > proof for index, container in enumerate(order) if container["image"] == "own:1"] == [True, True]


def test_a_session_with_no_repository_waits_for_no_clone():
    steps = wanted_pod(a_session(), a_site())["spec"]["initContainers"]
    assert [step["name"] for step in steps] == ["guard", "proxy", "prove", "learn"]


def test_a_sessions_variables_cannot_reroute_the_agent_even_past_the_schema():
    env = [{"name": "ANTHROPIC_BASE_URL", "value": "https://elsewhere.example"}, {"name": "EDITOR", "value": "vi"}]
    found = environment(containers(wanted_pod(a_session(agent={"env": env}), a_site()))["agent"])
    assert (found["ANTHROPIC_BASE_URL"], found["EDITOR"]) == (MODEL_URL, "vi")


def test_a_sessions_resources_replace_the_charts_one_resource_at_a_time():
    def resources(**asked):
        return containers(wanted_pod(a_session(agent={"resources": asked}), a_site()))["agent"]["resources"]

    assert resources(requests={"cpu": 2}) == {"requests": {"cpu": 2, "memory": "256Mi"}, "limits": {"memory": "4Gi"}}
    assert resources(requests={"memory": "8Gi"}) == {"requests": {"cpu": "50m", "memory": "8Gi"}}


def test_a_teams_scheduling_reaches_the_pod_and_its_class_the_volumes():
    placement = {
        "nodeSelector": {"pool": "agents"},
        "tolerations": [{"key": "dedicated", "operator": "Exists"}],
        "affinity": {"nodeAffinity": {}},
        "priorityClassName": "low",
        "runtimeClassName": "gvisor",
        "imagePullSecrets": [{"name": "registry"}],
    }
    session = a_session(storage={"className": "fast"}, **placement)
    assert placement.items() <= wanted_pod(session, a_site())["spec"].items()
    for claim in supporting.claims(session):
        assert claim["spec"]["storageClassName"] == "fast"
        assert "ownerReferences" not in claim["metadata"]


def test_every_option_that_a_container_is_given_is_one_that_its_command_reads(manifest):
    commands = typer.main.get_command(build()).commands
    settings = supporting.settings_map(a_session(), a_site())["data"]
    template = detector.deployment(a_site().values, "system", {}, gpu=False, gpu_held=False)["spec"]["template"]
    for container in (containers(manifest) | containers(template)).values():
        if container["command"][0] == "doublure":
            options = commands[container["command"][1]].params
            read = {option.envvar or f"DOUBLURE_{option.name.upper()}" for option in options}
            given = environment(container) | (settings if "envFrom" in container else {})
            assert {name for name in given if name.startswith("DOUBLURE_")} <= read


def test_the_pod_may_reach_only_the_gateways_relay_and_the_detector():
    policy = network_policy(a_session(), a_site())
    (rule,) = policy["spec"]["egress"]
    assert [peer["podSelector"]["matchLabels"] for peer in rule["to"]] == list(
        map(names.component, ("gateway", "detector"))
    )
    assert rule["ports"] == [{"protocol": "TCP", "port": 8443}]
    assert "ownerReferences" not in policy["metadata"]


def test_rules_keep_their_digest_when_the_api_server_drops_an_empty_term():
    assert rules_digest({"from": [{"podSelector": {"matchLabels": {}}}]}) == rules_digest(
        {"from": [{"podSelector": {}}]}
    )
    assert rules_digest({"from": [{"podSelector": {}}]}) != rules_digest({"from": [{}]})


def test_the_managed_settings_pin_the_proxy_and_the_hook():
    policy, _ = policies.choose(None, None, None, ())
    settings = json.loads(supporting.config_map(a_session(), a_site(), policy)["data"]["managed-settings.json"])
    assert settings["allowManagedHooksOnly"]
    assert {"ANTHROPIC_BASE_URL": MODEL_URL, "DISABLE_TELEMETRY": "1"}.items() <= settings["env"].items()


@pytest.mark.parametrize(
    ("kind", "provider"), [(kind, name) for kind, profile in PROFILES.items() for name in profile.providers]
)
def test_each_agent_gets_its_managed_files_for_each_of_its_providers(kind, provider):
    session, site = a_session(agent={"kind": kind}), a_site(upstream={"provider": provider})
    files = supporting.config_map(session, site, policies.choose(None, None, None, ())[0])["data"]
    mounts = containers(wanted_pod(session, site))["agent"]["volumeMounts"]
    mounted = {mount["mountPath"]: files[mount["subPath"]] for mount in mounts if mount["name"] == "agent-settings"}
    assert mounted == agent.setup(kind, provider).managed_files


@pytest.mark.parametrize(
    ("provider", "audience", "variable", "needs_secret"),
    [
        ("bedrock", "", "AWS_SHARED_CREDENTIALS_FILE", True),
        ("bedrock", "sts.amazonaws.com", "AWS_WEB_IDENTITY_TOKEN_FILE", False),
        ("vertex", "pool", "GOOGLE_APPLICATION_CREDENTIALS", True),
        ("foundry", "", "AZURE_CLIENT_SECRET", True),
        ("foundry", "api://AzureADTokenExchange", "AZURE_FEDERATED_TOKEN_FILE", False),
    ],
)
def test_only_the_proxy_gets_a_clouds_credential(provider, audience, variable, needs_secret):
    made = wanted_pod(
        a_session(), a_site(upstream={"provider": provider, "signIn": "cloud", "tokenAudience": audience})
    )
    assert [name for name, container in containers(made).items() if variable in environment(container)] == ["proxy"]
    assert "DOUBLURE_CREDENTIAL_FILE" not in environment(containers(made)["proxy"])
    sources = {volume["name"]: volume for volume in made["spec"]["volumes"]}
    assert sources["provider"]["secret"].get("optional", False) != needs_secret
    assert audience in json.dumps(sources["tokens"])


def test_a_detector_on_a_gpu_gets_the_image_limit_toleration_and_runtime_class():
    values = a_site(detector={"device": "gpu", "gpu": {"runtimeClassName": "nvidia"}}).values
    spec = detector.deployment(values, "system", {}, gpu=True, gpu_held=True)["spec"]
    found = containers(spec["template"])["detector"]
    assert (found["image"], found["resources"]["limits"][detector.GPU]) == ("localhost/doublure/detector-cuda:1", 1)
    assert environment(found)["DOUBLURE_DEVICE"] == "gpu"
    assert spec["template"]["spec"]["runtimeClassName"] == "nvidia"
    assert spec["template"]["spec"]["tolerations"] == [{"key": detector.GPU, "operator": "Exists"}]
    assert spec["strategy"]["rollingUpdate"] == {"maxSurge": 0, "maxUnavailable": 1}


def test_an_autoscaled_detector_leaves_its_replicas_to_the_autoscaler():
    values = a_site(detector={"autoscaling": {"enabled": True}}).values
    assert "replicas" not in detector.deployment(values, "system", {}, gpu=False, gpu_held=False)["spec"]


def script_of(container):
    return container["command"][2].replace("$$", "$")


class TestHome:
    @pytest.fixture
    def ready_home(self, manifest, tmp_path):
        container = containers(manifest)["learn"]
        script = script_of(container).partition("exec doublure learn")[0]
        env = environment(container) | {"PATH": "/usr/bin:/bin", "AGENT_HOME": tmp_path, "AGENT_TMP": tmp_path / "tmp"}
        return lambda: subprocess.run(["sh", "-c", script], env=env, check=True)

    def test_first_run_questions_are_answered_once(self, ready_home, tmp_path):
        ready_home()
        assert json.loads((tmp_path / ".claude.json").read_text())["hasCompletedOnboarding"]
        (tmp_path / ".claude.json").write_text("changed")
        ready_home()
        assert (tmp_path / ".claude.json").read_text() == "changed"

    @pytest.mark.parametrize("indent", [None, 2])
    def test_a_home_from_a_pod_with_other_ports_finds_the_broker(self, ready_home, tmp_path, indent):
        servers = {name: {"type": "http", "url": "http://127.0.0.1:8081/mcp"} for name in ("doublure", "own")}
        (tmp_path / ".claude.json").write_text(json.dumps({"mcpServers": servers}, indent=indent))
        ready_home()
        found = json.loads((tmp_path / ".claude.json").read_text())["mcpServers"]
        assert [server["url"] for server in found.values()] == ["http://127.0.0.1:19781/mcp", servers["own"]["url"]]


class TestPrepare:
    @pytest.fixture
    def prepare(self, manifest, tmp_path):
        script = script_of(containers(manifest)["prepare"])
        (tmp_path / "workspace").mkdir()
        given = {"PATH": "/usr/bin:/bin", "HOME": tmp_path, "TERMINATION_LOG": tmp_path / "said"}

        def run(repository, branch=""):
            env = given | {"REPOSITORY": repository, "BRANCH": branch}
            return subprocess.run(["sh", "-c", script], cwd=tmp_path / "workspace", env=env, capture_output=True)

        return run

    @pytest.fixture
    def origin(self, tmp_path):
        commit = "git -c user.name=a -c user.email=a@corp.example commit -qm first"
        subprocess.run(f"git init -q origin; cd origin; echo one > file; git add .; {commit}", shell=True, cwd=tmp_path)
        return tmp_path / "origin"

    def test_it_clones_once_and_never_touches_the_agents_work(self, prepare, origin, tmp_path):
        (tmp_path / "workspace" / ".doublure-clone").mkdir()
        assert prepare(origin).returncode == 0
        assert (tmp_path / "workspace" / "file").read_text() == "one\n"
        (tmp_path / "workspace" / "file").write_text("changed")
        assert prepare(origin).returncode == 0
        assert (tmp_path / "workspace" / "file").read_text() == "changed"

    @pytest.fixture
    def failing_checkout(self, tmp_path):
        """Until this file is removed, git can clone but cannot write a file of the workspace."""
        (tmp_path / "attributes").write_text("* filter=broken\n")
        settings = '[core]\nattributesFile = ~/attributes\n[filter "broken"]\nsmudge = false\nrequired = true\n'
        (tmp_path / ".gitconfig").write_text(settings)
        return tmp_path / ".gitconfig"

    def test_a_checkout_that_failed_is_tried_again(self, prepare, origin, tmp_path, failing_checkout):
        assert [prepare(origin).returncode for _ in range(2)] == [13, 13]
        failing_checkout.unlink()
        assert prepare(origin).returncode == 0
        assert (tmp_path / "workspace" / "file").read_text() == "one\n"

    def test_it_is_not_tried_again_once_the_agent_has_run(self, manifest, prepare, origin, tmp_path, failing_checkout):
        assert prepare(origin).returncode == 13
        agents_first_line = script_of(containers(manifest)["agent"]).splitlines()[0]
        subprocess.run(["sh", "-c", agents_first_line], cwd=tmp_path / "workspace", check=True)
        failing_checkout.unlink()
        (tmp_path / "workspace" / "file").write_text("changed")
        assert prepare(origin).returncode == 0
        assert (tmp_path / "workspace" / "file").read_text() == "changed"

    def test_it_says_when_the_workspace_is_a_clone_of_another(self, prepare, origin, tmp_path):
        for url in (origin, f"{origin}.git", f"{origin}/"):
            assert (prepare(url).returncode, (tmp_path / "said").exists()) == (0, False)
        assert (prepare(tmp_path / "other").returncode, (tmp_path / "said").read_text()) == (0, "OtherRepository")

    def test_a_failure_is_told_by_its_exit_code_alone(self, prepare, origin):
        done = prepare(origin, "no-such-branch")
        assert (done.returncode, done.stdout, done.stderr) == (12, b"", b"")

    @pytest.mark.parametrize(
        ("status", "words", "code"),
        [
            (403, "Doublure: the destination's rules do not allow this request.", 10),
            (403, "Access denied.", 11),
            (503, "Doublure: the destination's credential cannot be read from its Secret.", 14),
            (502, "Doublure: the gateway says: the destination has a name that does not resolve.", 15),
            (503, "Down for maintenance.", 13),
        ],
    )
    def test_the_proxys_refusals_are_told_from_the_servers(self, prepare, status, words, code):
        with running_site(lambda _: Says(words.encode(), {"Content-Type": "text/plain"}, status)) as site:
            assert prepare(f"{site.url}/app.git").returncode == code
