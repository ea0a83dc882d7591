"""`kubectl doublure` against a real session."""

import json

import pytest

from doublure.values.references import REFERENCE
from tests.support.cluster import kubectl, run
from tests.support.faults import message_command
from tests.support.planted import ADDRESS, HOST, leaks
from tests.support.terminal import terminal_running

NEWCOMER = "wiki.tessary.corp"


def plugin(*arguments, **options):
    return run("kubectl", "doublure", *arguments, **options)


def test_status_lists_sessions_and_shows_ones_conditions(session):
    listing = plugin("-n", session.namespace, "status").stdout
    detail = json.loads(session.plugin("status", "-o", "json").stdout)

    assert [session.name, "Ready", "True"] in [line.split()[:3] for line in listing.splitlines()]
    assert (detail["phase"], detail["isolated"], detail["pod"]) == ("Ready", True, session.pod_name)
    assert "Isolated" in session.plugin("status").stdout.partition("CONDITION")[2]


def test_the_context_chooses_the_namespace(session, tmp_path):
    config = tmp_path / "kubeconfig"
    config.write_text(kubectl("config", "view", "--raw"))
    current = json.loads(kubectl("config", "view", "--minify", "-ojson"))["contexts"][0]["context"]
    fields = [f"--cluster={current['cluster']}", f"--user={current['user']}", f"--namespace={session.namespace}"]
    kubectl("config", "set-context", "team", *fields, env={"KUBECONFIG": str(config)})

    found = plugin("status", session.name, "--kubeconfig", config, "--context", "team")
    missing = plugin("status", session.name, "--kubeconfig", config, check=False)

    assert "Ready" in found.stdout
    assert missing.returncode == 2
    assert f"no DoublureSession shared in the namespace {current.get('namespace', 'default')}" in missing.stderr


def test_an_empty_namespace_is_named(session):
    assert "the namespace misspelt" in plugin("status", "-n", "misspelt").stderr
    assert "the namespace misspelt" in plugin("doctor", "-n", "misspelt").stdout


def test_doctor_passes_a_sound_session_and_names_what_another_lacks(team, session):
    broken = team.session("keyless", wait=False, provider={"secretName": "forgotten"})
    broken.wait_for(lambda: "forgotten" in broken.condition("Ready").get("message", ""))

    sound, unsound = session.plugin("doctor", "-o", "json"), broken.plugin("doctor", check=False)
    broken.delete()

    assert {finding["result"] for finding in json.loads(sound.stdout)} == {"ok"}
    assert (unsound.returncode, "forgotten" in unsound.stdout) == (1, True)


def test_a_developer_needs_only_the_users_role(session, provider):
    session.kubectl("create", "rolebinding", "plugin-user", "--clusterrole=doublure-user", "--user=ines")

    findings = json.loads(session.plugin("doctor", "--as=ines", "-o", "json").stdout)
    answer = session.plugin("run", "--as=ines", "Good morning")
    refused = session.plugin("keys", "--as=ines", "rotate", check=False)

    assert {finding["check"]: finding["result"] for finding in findings}["session shared"] == "ok"
    assert "Good morning" in answer.stdout
    assert (refused.returncode, "doubluresessions/keys" in refused.stderr) == (1, True)
    assert "doublure-privacy-officer" in session.plugin("report", "--as=ines", check=False).stderr


def test_shell_passes_input_and_the_exit_code(session):
    done = session.plugin("shell", input="pwd; id -un; exit 7", check=False)
    assert (done.stdout.split(), done.returncode) == (["/workspace", "agent"], 7)


def test_cp_copies_a_folder_in_and_out(session, tmp_path):
    (tmp_path / "copied").mkdir()
    (tmp_path / "copied" / "all bytes").write_bytes(bytes(range(256)))

    plugin("cp", "-n", session.namespace, tmp_path / "copied", f"{session.name}:")
    plugin("cp", "-n", session.namespace, f"{session.name}:copied", tmp_path / "back")

    assert (tmp_path / "back" / "all bytes").read_bytes() == bytes(range(256))


def test_cp_puts_a_file_into_a_folder_and_fails_for_one_that_is_not_there(session, tmp_path):
    session.write("notes/pool.txt", "dry")

    plugin("cp", "-n", session.namespace, f"{session.name}:notes/pool.txt", tmp_path)
    missing = plugin("cp", "-n", session.namespace, f"{session.name}:notes/none", tmp_path / "none", check=False)

    assert (tmp_path / "pool.txt").read_text() == "dry"
    assert (missing.returncode, "has no notes/none" in missing.stderr) == (2, True)


def test_run_answers_in_json_and_goes_on_with_a_conversation(session, provider):
    first = json.loads(session.plugin("run", "-", "-o", "json", input=f"Is {ADDRESS} up?").stdout)
    second = json.loads(session.plugin("run", "--continue", "-o", "json", "And now?").stdout)

    assert f"Is {ADDRESS} up?" in first["result"]
    assert second["session_id"] == first["session_id"]
    assert leaks(provider.sent) == []


def test_a_question_is_listed_explained_and_answered_under_the_callers_name(session, provider):
    session.plugin("run", f"Compare {NEWCOMER} with {HOST}")
    assert "tessary" not in provider.sent
    assert NEWCOMER in session.plugin("questions", "--all", "-o", "json").stdout
    assert "surrogate" in session.plugin("explain", NEWCOMER).stdout
    assert HOST in session.plugin("show").stdout

    session.plugin("answer", "open", NEWCOMER)
    session.plugin("run", f"Compare {NEWCOMER} with {HOST} again")

    assert NEWCOMER in provider.sent
    assert leaks(provider.sent) == []
    assert "kubernetes-admin" in session.plugin("log", "show").stdout
    assert json.loads(session.plugin("report", "-o", "json").stdout)
    assert leaks(session.plugin("report").stdout + session.plugin("log", "verify").stdout) == []


def test_a_false_secret_is_overruled_at_a_terminal_and_withheld_again_from_a_pipe(session, provider, tmp_path):
    harmless = "-".join(["Sundial4", "marmot", "77"])

    def sent():
        session.exec(*message_command(f"DB_PASSWORD={harmless}"))
        return provider.record[-1].body

    reference = REFERENCE.search(sent())[0]
    overrule = ("kubectl", "doublure", "overrule", session.name, "-n", session.namespace, reference)
    with terminal_running(tmp_path, *overrule) as terminal:
        terminal.wait_for("The value")
        terminal.tmux("send-keys", harmless, "Enter")
        terminal.wait_for("exited 0")
        assert harmless not in terminal.screen
    assert harmless in sent()

    session.plugin("overrule", reference, "--take-back", input=f"{harmless}\n")
    assert harmless not in sent()
    assert session.plugin("log", "show", "--event", "overrule").stdout.count("kubernetes-admin") == 2


def test_audit_finds_what_the_session_sent_and_logs_its_verdict(session, provider):
    opened = "ottilie.brandvold@tessary.fr"
    session.plugin("answer", "open", opened)
    session.exec(*message_command(f"Write to {opened} about {HOST}"))

    audited = session.plugin("audit", "--no-model", "-o", "json", check=False)

    assert (audited.returncode, json.loads(audited.stdout)["verdict"]) == (1, "block"), audited.stderr
    assert "EMAIL_ADDRESS" in audited.stdout
    assert "block" in session.plugin("log", "show", "--event", "audit").stdout


def test_a_backup_is_private_and_restores_and_the_next_command_works(session, provider, tmp_path):
    file = tmp_path / "shared.backup"
    session.plugin("run", f"Is {HOST} up?")
    session.plugin("backup", file)
    restarts = _proxy_restarts(session)

    session.plugin("restore-backup", file, "--confirm", session.name)

    assert _proxy_restarts(session) > restarts
    assert file.stat().st_mode & 0o077 == 0
    assert leaks(file.read_bytes().decode("latin-1")) == []
    assert "backup-restored" in session.plugin("log", "show").stdout


@pytest.mark.parametrize("arguments", [["destroy"], ["destroy", "--confirm", "other"], ["restore-backup", __file__]])
def test_nothing_is_erased_without_the_sessions_name(session, arguments):
    refused = session.plugin(*arguments, env={"VAULT_TOKEN": "made-up"}, check=False)
    assert (refused.returncode, "nothing was changed" in refused.stderr) == (2, True)


def _proxy_restarts(session):
    statuses = session.pod["status"]["initContainerStatuses"]
    return next(status["restartCount"] for status in statuses if status["name"] == "proxy")
