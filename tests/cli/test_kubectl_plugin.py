"""What the plugin does before it reaches a cluster. tests/cluster/ has the rest."""

import shlex
import sys
from types import SimpleNamespace

import pytest

from doublure.base.errors import InputError
from doublure_cli.kubectl.client import Kubectl
from doublure_cli.kubectl.control import with_json_flag
from doublure_cli.kubectl.doctor import _gpu, service_finding, session_findings
from doublure_cli.kubectl.main import main
from doublure_cli.kubectl.working import pass_on


@pytest.fixture
def plugin(monkeypatch, capsys, tmp_path):
    """Runs the plugin with no kubectl on PATH, and gives its exit code and output."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("VAULT_TOKEN", raising=False)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["kubectl-doublure", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, "".join(capsys.readouterr())

    return call


@pytest.mark.parametrize(
    ("arguments", "flags", "others"),
    [
        ("-n pay status", "-n pay", "status"),
        ("-npay status", "-npay", "status"),
        (
            "status ledger --context=prod --namespace pay -o json",
            "--context=prod --namespace pay",
            "status ledger -o json",
        ),
        ("shell ledger -n pay -- grep -n pool db.yaml", "-n pay", "shell ledger -- grep -n pool db.yaml"),
        ("egress ledger --token=made-up --server k8s.test", "--token=made-up --server k8s.test", "egress ledger"),
        ("answer ledger open --network 10.0.0.0/24", "", "answer ledger open --network 10.0.0.0/24"),
    ],
)
def test_connection_flags_are_taken_from_anywhere_before_the_dashes(arguments, flags, others):
    assert Kubectl.taken_from(arguments.split()) == (Kubectl(tuple(flags.split())), others.split())


def test_a_token_is_not_written_into_settings():
    with pytest.raises(InputError, match="put it in a kubeconfig"):
        Kubectl(("--context=prod", "--token=made-up")).lasting_flags()


@pytest.mark.parametrize("spelling", ["-o json", "-ojson", "-o=json", "--output json", "--output=json"])
def test_kubectls_output_flag_becomes_the_verbs_own(spelling):
    assert with_json_flag("questions", ["--all", *spelling.split()]) == ["--all", "--json"]
    assert with_json_flag("report", spelling.split()) == ["--format=json"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["status"], "kubectl is not on PATH"),
        (["status", "-n"], "-n needs a value"),
        (["status", "dbs/ledger"], "only the session's name"),
        (["attach", "ledger"], "needs a terminal"),
        (["run", "ledger", " "], "the prompt is empty"),
        (["port-forward", "ledger", "80:99999"], "not PORT or LOCAL:PORT"),
        (["cp", "a", "./b:c"], "NAME:PATH"),
        (["cp", "one:a", "two:b"], "NAME:PATH"),
        (["backup", "ledger", "/no/such/folder/copy"], "no folder /no/such/folder"),
        (["backup", "ledger", __file__], "left alone"),
        (["restore-backup", "ledger", "/no/such/file"], "does not exist"),
        (["destroy", "ledger", "--confirm", "ledger"], "VAULT_TOKEN"),
    ],
)
def test_a_mistake_gets_its_cause_and_exit_code_2(plugin, arguments, cause):
    code, output = plugin(*arguments)
    assert (code, cause in output) == (2, True), output


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ("The connection to the server localhost:8080 was refused - did you specify the right host?", "KUBECONFIG"),
        ('error: the server doesn\'t have a resource type "doubluresessions"', "Doublure is not installed"),
        ('Error from server (Forbidden): doubluresessions.doublure.dev is forbidden: User "ines"', "doublure-user"),
    ],
)
def test_an_ordinary_failure_of_kubectl_comes_with_advice(plugin, tmp_path, said, advice):
    (tmp_path / "kubectl").write_text(f"#!/bin/sh\necho {shlex.quote(said)} >&2; exit 1")
    (tmp_path / "kubectl").chmod(0o700)
    code, output = plugin("status")
    assert (code, said.removeprefix("error: ") in output, advice in output) == (1, True, True), output


@pytest.mark.parametrize("flags", ["-n pay", "-npay", "-n=pay", "--namespace=pay", "-n old --as ines --namespace pay"])
def test_the_namespace_is_the_last_one_that_a_flag_names(flags):
    assert Kubectl(tuple(flags.split())).namespace() == "pay"


@pytest.mark.parametrize("verb", ["attach", "run", "task", "cp", "doctor", "questions", "keys", "restore-backup"])
def test_help_gives_an_example_with_no_cluster(plugin, verb):
    code, output = plugin(verb, "--help")
    assert code == 0
    assert f"    kubectl doublure {verb} " in output


@pytest.mark.parametrize(
    ("phase", "false", "results"),
    [
        ("Ready", [], ["ok"]),
        ("Ready", ["UpToDate"], ["warning"]),
        ("Suspended", ["Ready"], ["ok"]),
        ("Stopped", ["Ready", "Isolated"], ["failed", "failed"]),
    ],
)
def test_doctor_tells_a_fault_from_advice(phase, false, results):
    conditions = [
        {"type": kind, "status": str(kind not in false), "message": f"About {kind}."}
        for kind in ("Ready", "Isolated", "UpToDate")
    ]
    session = {"metadata": {"name": "ledger"}, "status": {"phase": phase, "conditions": conditions}}
    assert [finding.result for finding in session_findings(session)] == results


@pytest.mark.parametrize(
    ("status", "result"),
    [({"availableReplicas": 2}, "ok"), ({"availableReplicas": 2, "unavailableReplicas": 1}, "warning"), ({}, "failed")],
)
def test_doctor_notices_a_new_replica_that_does_not_start(status, result):
    metadata = {"name": "doublure-gateway", "namespace": "system"}
    finding = service_finding({"metadata": metadata, "spec": {"replicas": 2}, "status": status})
    assert (finding.result, "kubectl logs" in finding.detail) == (result, result != "ok")


def test_doctor_says_why_a_detector_with_a_gpu_runs_on_the_cpu():
    container = {"resources": {"limits": {"nvidia.com/gpu": "1"}}}
    pod = {"metadata": {"name": "detector-1", "namespace": "system"}, "spec": {"containers": [container]}}
    kubectl = SimpleNamespace(get_all=lambda *_: [pod], output=lambda *_: '{"gpu_fault": "the driver is too old"}')
    assert list(_gpu(kubectl)) == [("gpu", "warning", "detector-1 runs on the CPU: the driver is too old")]


@pytest.mark.parametrize(
    ("printed", "as_text", "shown", "denied"),
    [
        ('{"type":"result","result":"Dry.","permission_denials":[]}\n', True, "Dry.\n", []),
        ('[{},{"type":"result","result":"No.","permission_denials":[{"tool_name":"Edit"}]}]', True, "No.\n", ["Edit"]),
        ('{"type":"result","subtype":"error_max_turns"}\n', True, "error_max_turns\n", []),
        ("2.1.0 (Claude Code)\n", True, None, []),
        ('{"type":"user"}\n{"type":"result","permission_denials":[{"tool_name":"Bash"}]}\n', False, None, ["Bash"]),
    ],
)
def test_run_prints_the_answer_or_each_line_and_notices_a_denial(capsys, printed, as_text, shown, denied):
    assert pass_on(printed.encode().splitlines(keepends=True), as_text) == denied
    assert capsys.readouterr().out == (shown or printed)
