"""A developer's day in one session: clone, ask, attach, lose the connection, suspend, go idle, come back."""

from tests.support.planted import FILE, HOST, leaks
from tests.support.terminal import terminal_running
from tests.support.workplace import BARE_HOST


def test_the_repository_is_cloned_through_the_proxy(workplace):
    assert workplace.session.read("database.yaml") == FILE
    assert workplace.session.sh("git status --short --branch") == "## main...origin/main\n"


def test_a_host_that_only_the_workspace_reveals_is_masked_in_the_first_turn(workplace, session, provider):
    question = f"is {BARE_HOST} still up"

    assert question in workplace.session.plugin("run", question).stdout
    assert BARE_HOST not in provider.sent

    session.plugin("run", question)
    assert BARE_HOST in provider.sent, "with no such workspace, nothing marks the word"


def test_attach_asks_nothing_and_survives_a_lost_connection(workplace, provider, tmp_path):
    session = workplace.session
    attach = ("kubectl", "doublure", "attach", session.name, "-n", session.namespace)
    provider.script = {
        "scenes": [
            {
                "prompt": "Where is",
                "find": {"host": r"Where is (\S+) now"},
                "turns": [[{"text": "In rack 4: ${host}"}]],
            },
            {"prompt": "And its replica", "turns": [[{"text": "In rack 9"}]]},
        ]
    }

    with terminal_running(tmp_path, *attach) as terminal:
        terminal.wait_for("for shortcuts")
        terminal.enter(f"Where is {HOST} now")
        terminal.wait_for(f"In rack 4: {HOST}")
    with terminal_running(tmp_path, *attach) as terminal:
        terminal.wait_for(f"In rack 4: {HOST}")
        terminal.enter("And its replica")
        terminal.wait_for("In rack 9")
        terminal.enter("/exit")
        terminal.wait_for("exited 0")

    assert leaks(provider.sent) == []
    assert {exchange.status for exchange in provider.record} == {200}


def test_a_suspended_session_frees_its_pod_and_resumes_its_conversation(workplace, provider):
    session = workplace.session
    provider.says([{"thinking": "Keep ${host} in mind."}, {"text": "It is ${host}"}], host=r"Remember (\S+) please")
    session.ask(f"Remember {HOST} please")
    session.write("notes.txt", "unfinished")

    session.patch(suspend=True)
    session.wait_for(lambda: session.status["phase"] == "Suspended" and not session.pod)
    refused = session.plugin("shell", "--", "true", check=False)
    session.patch(suspend=False)
    session.wait_until_ready()

    assert refused.returncode == 3
    assert "is suspended. Resume it with: kubectl patch" in refused.stderr
    assert session.ask("Which host was it?", resume=True).text == f"It is {HOST}"
    assert session.sh("cat notes.txt; rm notes.txt") == "unfinished"
    assert leaks(provider.sent) == []
    assert {exchange.status for exchange in provider.record} == {200}


def test_an_idle_session_frees_its_pod_and_wakes_when_used(workplace):
    session = workplace.session

    session.patch(idleTimeout="8s")
    try:
        session.wait_for(lambda: session.status["phase"] == "Idle" and not session.pod)
        assert session.plugin("shell", "--", "cat", "database.yaml").stdout == FILE
    finally:
        session.patch(idleTimeout=None)
        session.wait_until_ready()
