"""The real Claude Code, through the proxy, against a provider that holds signed thinking to its history."""

import json
import re
import subprocess

import pytest
from typer.testing import CliRunner

from doublure_cli.local_proxy import loaded_detector
from doublure_cli.main import build
from tests.support.claude import Claude
from tests.support.mcp_ledger import ledger_arguments
from tests.support.proxy import ProxyProcess, detector_that_finds_nothing, running_app, running_proxy
from tests.support.standin import running_standin

HOST = "pg-main-prod-01.par.norvik.internal"
CONFIG = (
    f"# Café rota: ask Mara Lindqvist <mara.lindqvist@norvik.fr>\r\nhost: {HOST.upper()}\r\naddress: 10.42.7.15\r\n"
)
ENV_FILE = f'DB_HOST={HOST}\nDB_PASSWORD="Tr0ub4dor-horse"\nPOOL=5\n'
PLANTED = re.compile(r"norvik|pg-main|lindqvist|10\.42\.7|tr0ub4dor|mkerbrat", re.IGNORECASE)
THINK = {"thinking": "Let me think."}


def step(tool, **given):
    return [THINK, {"tool": tool, "input": given}]


def answer(text):
    return [THINK, {"text": text}]


@pytest.fixture
def provider():
    with running_standin() as provider:
        yield provider


@pytest.fixture
def workspace(tmp_path):
    workspace = tmp_path / "home" / "mkerbrat" / "norvik-infra"
    workspace.mkdir(parents=True)
    (workspace / "db.yaml").write_bytes(CONFIG.encode())
    (workspace / "app.env").write_text(ENV_FILE)
    (workspace / "CLAUDE.md").write_text(f"The database is {HOST}.\n")
    return workspace


def claude_for(proxy, workspace, **env):
    return Claude(workspace.parent, workspace, proxy.url, env)


def assert_clean(provider):
    assert {exchange.status for exchange in provider.record} == {200}
    assert PLANTED.findall(provider.sent) == []


def test_it_reads_edits_and_answers_with_real_names(provider, workspace, tmp_path):
    git = ["git", "-c", "user.name=Mara Lindqvist", "-c", "user.email=mara.lindqvist@norvik.fr"]
    for arguments in (["init", "-q"], ["commit", "-q", "--allow-empty", "-m", f"Move to {HOST}"]):
        subprocess.run([*git, *arguments], cwd=workspace, check=True)
    provider.says(
        step("Read", file_path="${cwd}/db.yaml"),
        step(
            "Edit", file_path="${cwd}/db.yaml", old_string="${head}\nhost: ${host}", new_string="${head}\nto: ${host}"
        ),
        step("Bash", command="cd ${cwd} && echo ${host|lower} ${net}0/24 > seen.txt"),
        answer("${owner} owns ${host|first}."),
        head=r"(# Caf[^\r\n]*)",
        host=r"host: ([A-Z]\S+)",
        net=r"address: ([0-9.]+\.)",
        owner=r"rota: ask (.*) <",
    )
    with running_proxy(tmp_path / "state", provider.url, detector=loaded_detector()) as proxy:
        said = claude_for(proxy, workspace).ask("Rename the key in db.yaml.")
        proxy.status.relay().exposure.count()
        assert not proxy.status.report()["counters"].keys() & {"exposed", "unrestored", "withheld:check"}

    assert said.text == "Mara Lindqvist owns PG-MAIN-PROD-01."
    assert (workspace / "db.yaml").read_bytes() == CONFIG.replace("host:", "to:").encode()
    assert (workspace / "seen.txt").read_text() == f"{HOST} 10.42.7.0/24\n"
    assert_clean(provider)


def test_a_write_over_secrets_is_refused_and_an_edit_of_other_lines_works(provider, workspace, tmp_path):
    provider.says(
        step("Read", file_path="${cwd}/app.env"),
        step("Write", file_path="${cwd}/app.env", content="${password}\nPOOL=20\n"),
        step("Edit", file_path="${cwd}/app.env", old_string="POOL=5", new_string="POOL=20"),
        answer("Done."),
        password=r"DB_PASSWORD=\S+",
    )
    with running_proxy(tmp_path / "state", provider.url) as proxy:
        claude_for(proxy, workspace).ask("Raise the pool.")

    assert (workspace / "app.env").read_text() == ENV_FILE.replace("POOL=5", "POOL=20")
    call, result = (message["content"][-1] for message in provider.requests[2]["messages"][-2:])
    assert call["name"] == "Write" and "edit its other lines" in result["content"]
    assert_clean(provider)


def test_an_mcp_tool_is_found_and_called_under_its_surrogate(provider, workspace, tmp_path):
    provider.says(
        step("ToolSearch", query="select:${tool}"),
        step("${tool}", account="7"),
        answer("${result}"),
        tool=r"mcp__\w+__query",
    )
    with running_proxy(tmp_path / "state", provider.url) as proxy:
        said = claude_for(proxy, workspace, ENABLE_TOOL_SEARCH="true").ask("Ask the ledger.", *ledger_arguments())
    assert f"account 7 is on {HOST}" in said.text
    assert_clean(provider)


def test_history_holds_through_a_sub_agent_a_kill_a_policy_change_a_rewind_and_compact(provider, workspace, tmp_path):
    delegate = step("Agent", description="Look", prompt="Look around.", run_in_background=False)
    provider.script = {
        "scenes": [
            {"prompt": "Delegate", "turns": [delegate, answer("${result}")]},
            {"prompt": "Look around", "turns": [step("Bash", command="cat db.yaml"), answer("${result}")]},
            # With thinking in its last turn, the client's own first request after /compact is invalid.
            {"prompt": "Wrap up|CRITICAL", "turns": [[{"text": "<summary>${prompt}</summary>"}]]},
            {"prompt": "Now (.*)", "find": {"rest": "Now (.*)"}, "turns": [answer("${rest}")]},
        ]
    }
    policy = tmp_path / "policy.yaml"
    policy.write_text("style: plausible")
    with (
        running_app(detector_that_finds_nothing) as detector,
        ProxyProcess(tmp_path / "state", provider.url, "--policy", policy, "--detector-url", detector) as proxy,
    ):
        claude = claude_for(proxy, workspace)
        first = claude.ask("Delegate this.")
        assert "10.42.7.15" in first.text

        proxy.kill()
        policy.write_text("style: labels")
        proxy.start()
        assert claude.ask(f"Now {HOST}", resume=True).text == HOST
        assert "Now [host-" in provider.record[-1].body

        turn = [event["uuid"] for event in first.events if event["type"] == "assistant"][-1]
        claude.ask(f"Wrap up {HOST}", "--resume-session-at", turn, resume=True)
        assert "Now [host-" not in provider.record[-1].body

        claude.ask("/compact", resume=True)
        assert claude.ask(f"Now {HOST}", resume=True).text == HOST
        assert "Delegate this" not in provider.record[-1].body
    assert any("x-claude-code-agent-id" in exchange.headers for exchange in provider.record)
    assert_clean(provider)


def test_a_value_is_masked_asked_about_opened_and_then_passes(provider, workspace, tmp_path):
    def doublure(*arguments):
        done = CliRunner().invoke(build(), [*arguments, "--state-dir", str(tmp_path / "state")])
        assert done.exit_code == 0, done.output
        return done.stdout

    provider.says(answer("${prompt}"))
    with running_proxy(tmp_path / "state", provider.url) as proxy:
        claude = claude_for(proxy, workspace)
        claude.ask("Is status.ostrevale.com up?")
        assert "ostrevale" not in provider.sent
        assert "ostrevale.com" in doublure("questions")

        doublure("answer", "open", "status.ostrevale.com")
        claude.ask("And status.ostrevale.com now?", resume=True)

    *earlier, latest = (
        json.dumps(message) for message in provider.requests[-1]["messages"] if message["role"] != "system"
    )
    assert "status.ostrevale.com" in latest and "ostrevale" not in "".join(earlier)
    assert_clean(provider)
