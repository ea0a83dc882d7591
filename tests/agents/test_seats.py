"""The real Claude Code in the seats of one pod, with its managed settings in a mount namespace of its own."""

import json
import shlex
from functools import partial

import pytest

from doublure.policy import Policy
from doublure.serving.denials import send_denial
from doublure_cli.hook_wiring import running_hook
from tests.support.agents import with_own_etc
from tests.support.claude import claude_binary
from tests.support.planted import HOST, leaks
from tests.support.proxy import wait_until
from tests.support.seats import INES, OLAF, Pod, logged
from tests.support.terminal import terminal_running


@pytest.fixture
def pod(tmp_path_factory, provider):
    pod = Pod(root := tmp_path_factory.mktemp("pod"))
    pod.origin, denials = pod.clone(), root / "denials"
    (root / "bin").mkdir()
    (root / "bin" / "claude").symlink_to(claude_binary())
    pod.env |= {"PATH": f"{root}/bin:{pod.env['PATH']}", "LANG": "C.UTF-8", "TERM": "xterm-256color"}
    pod.around = partial(with_own_etc, root / "etc")
    with (
        running_hook(Policy, root / "state", pod.workspace, pod.env, partial(send_denial, denials)) as hook_url,
        pod.proxy(provider.url, hook_url, denials_socket=denials) as pod.running,
    ):
        home_files = {f"/home/{name}": text for name, text in pod.setup.home_files.items()}
        for name, text in (pod.setup.managed_files | home_files).items():
            (path := root / name.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        with pod.container():
            yield pod


def ask(pod, seat, prompt, *arguments):
    pod.roster.add(seat)
    return json.loads(pod.sh(shlex.join(["claude", "-p", prompt, "--output-format=json", *arguments]), seat))


def test_each_person_has_their_own_conversations_and_files_and_the_log_names_them(pod, provider):
    hers = ask(pod, INES, f"Is {HOST} up?")
    pod.sh("git commit -q --allow-empty -m Mine", OLAF)
    turns = [
        [{"tool": "Bash", "input": {"command": "printenv"}}],
        [{"tool": "Bash", "input": {"command": "git log -1; git status"}}],
        [{"tool": "mcp__doublure__git_activity", "input": {}}],
        [{"text": "${result}"}],
    ]
    provider.script = {"scenes": [{"prompt": "Count", "turns": turns}]}
    his = ask(pod, OLAF, "Count", "--continue", "--allowedTools=Bash,mcp__doublure")

    assert his["session_id"] != hers["session_id"] == ask(pod, INES, "And now?", "--continue")["session_id"]
    assert '"commits":2' in his["result"], "the broker reads his worktree"
    assert {entry.details["person"] for entry in logged(pod.running, "restore")} >= {INES.person}
    assert {entry.details["person"] for entry in wait_until(lambda: logged(pod.running, "hook-denial"))} == {
        OLAF.person
    }
    assert leaks(provider.sent) + leaks(provider.sent, ["duarte", "brekke", "tessary"]) == []


def test_a_second_person_is_asked_no_first_run_question(pod, provider, tmp_path):
    pod.sh("true", INES)
    command = ["env", "-i", *map("=".join, pod.env.items()), *pod.command("claude", OLAF)]
    with terminal_running(tmp_path, *map(str, pod.around(command))) as terminal:
        terminal.wait_for("for shortcuts")
        terminal.enter("/exit")
        terminal.wait_for("exited 0")
