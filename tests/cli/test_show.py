"""`doublure show`."""

import json

from typer.testing import CliRunner

from doublure_cli.main import build
from doublure_cli.side_by_side import side_by_side
from tests.support.proxy import Chat, result_of, running_proxy, user
from tests.support.standin import running_standin

HOST = "pg-main-prod-01.par.norvik.internal"


def show(state_dir, *arguments):
    return CliRunner().invoke(build(), ["show", "--state-dir", str(state_dir), *arguments])


def test_the_latest_turn_is_shown_both_ways_without_its_secrets_and_the_reveal_is_logged(tmp_path):
    with running_standin() as provider, running_proxy(tmp_path, provider.url) as proxy:
        provider.says([{"tool": "Read"}], [{"tool": "Bash", "input": {"command": "ping ${host}"}}], host=r"host: (\S+)")
        chat = Chat(proxy.url, {"x-claude-code-session-id": "one"}, tools=[{"name": "Read"}])
        (call,) = chat.say("an earlier turn")
        chat.say([result_of(call, f'host: {HOST}\npassword = "Wint3r!sComing"\n\x1b[2J')])
        chat.post([user("a title for an earlier turn")], tools=None)
        read, reply = json.loads(show(tmp_path, "--json").stdout)["blocks"]
        printed = show(tmp_path).stdout
        events = [entry.event for entry in proxy.project.log.entries()]

    assert read["provider"] == provider.requests[-2]["messages"][-1]["content"][0]["content"]
    assert read["where"] == "Read result" and read["real"].startswith(f"host: {HOST}\n")
    assert f"ping {HOST}" in reply["real"] and "norvik" not in reply["provider"]
    assert any(HOST in line and read["provider"].splitlines()[0] in line for line in printed.splitlines())
    assert not any(text in printed for text in ("Wint3r", "earlier turn", "\x1b"))
    assert events.count("reveal") == 2 and "restore" in events


def test_a_project_with_no_turn_says_so(tmp_path):
    assert "no turn to show" in str(show(tmp_path).exception)


def test_a_long_run_of_unchanged_lines_is_folded(capsys):
    same = "".join(f"line {number}\n" for number in range(20))
    side_by_side(("Real", "Sent"), [(f"{same}real", f"{same}masked")])
    printed = capsys.readouterr().out
    assert "... 16 lines unchanged" in printed and "line 19" in printed and "line 10" not in printed
