"""The real Claude Code in the seats of one pod."""

import json
import shlex

from tests.support.planted import HOST, leaks
from tests.support.proxy import wait_until
from tests.support.seats import INES, OLAF, logged
from tests.support.terminal import terminal_running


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
