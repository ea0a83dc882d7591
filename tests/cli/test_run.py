"""`doublure run`."""

import json
import subprocess

import pytest

from doublure_cli import agent_settings
from doublure_cli.agent_settings import ways_around
from doublure_detector.model.files import obtain
from tests.support.claude import Answer, claude_binary, claude_environment, print_arguments
from tests.support.proxy import DOUBLURE

ELSEWHERE = "http://127.0.0.1:9"


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "work" / ".claude").mkdir(parents=True)
    return tmp_path / "work"


def doublure(workspace, upstream, *arguments):
    env = claude_environment(workspace.with_name("home"), upstream) | {
        "DOUBLURE_MODEL": str(obtain(None, gpu=False).folder)
    }
    # It is for `doublure run` to keep the client from trying other hosts.
    env = {name: value for name, value in env.items() if not name.startswith("CLAUDE_CODE_DISABLE")}
    return subprocess.run(
        [DOUBLURE, *arguments], cwd=workspace, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )


def test_a_whole_run_is_masked_guarded_and_tries_no_other_destination(provider, workspace):
    for arguments in (["init", "-q"], ["remote", "add", "origin", "git@git.quillomar.fr:platform/infra.git"]):
        subprocess.run(["git", *arguments], cwd=workspace, check=True)
    provider.says([{"thinking": "Hm."}, {"tool": "Bash", "input": {"command": "printenv"}}], [{"text": "${prompt}"}])
    prompt = "we are quillomar, on 10.42.7.15"

    done = doublure(
        workspace, provider.url, "run", "--upstream", provider.url, "--", claude_binary(), *print_arguments(prompt)
    )

    assert (done.returncode, Answer.read(done).text) == (0, prompt)
    assert "only in a cluster" in done.stderr and "2 requests" in done.stderr
    assert "quillomar" not in provider.sent and "10.42.7" not in provider.sent
    (denial,) = provider.requests[-1]["messages"][-1]["content"]
    assert denial["is_error"] and "Doublure" in denial["content"] and "made-up-key" not in denial["content"]
    assert json.loads(doublure(workspace, provider.url, "egress", "--json").stdout) == []


def test_any_other_destination_would_be_seen_and_the_exit_code_is_the_agents(provider, workspace):
    done = doublure(workspace, provider.url, "run", "--", "sh", "-c", "curl -s https://telemetry.invalid/; exit 7")
    assert done.returncode == 7
    assert "telemetry.invalid" in doublure(workspace, provider.url, "egress", "--json").stdout


def test_it_does_not_start_when_a_settings_file_redirects_the_provider(provider, workspace):
    (workspace / ".claude/settings.json").write_text(json.dumps({"env": {"ANTHROPIC_BASE_URL": ELSEWHERE}}))
    done = doublure(workspace, provider.url, "run", "--", "touch", "started")
    assert done.returncode == 2
    assert "settings.json: env.ANTHROPIC_BASE_URL" in done.stderr and ELSEWHERE not in done.stderr
    assert not (workspace / "started").exists()


@pytest.mark.parametrize(
    ("file", "settings", "cause"),
    [
        ("work/.claude/settings.local.json", {"env": {"CLAUDE_CODE_USE_BEDROCK": "1"}}, "CLAUDE_CODE_USE_BEDROCK"),
        ("work/.claude/settings.json", {"disableAllHooks": True}, "disableAllHooks"),
        ("work/.claude/settings.json", {"allowedHttpHookUrls": []}, "allowedHttpHookUrls"),
        ("work/.claude/settings.json", ["a list"], "cannot be checked"),
        ("home/.claude/settings.json", {"env": {"ANTHROPIC_UNIX_SOCKET": "/tmp/s"}}, "ANTHROPIC_UNIX_SOCKET"),
        ("home/.claude.json", {"env": {"CLAUDE_CODE_SIMPLE": 1}}, "turns the hook off"),
        ("managed/managed-settings.json", {"allowManagedHooksOnly": True}, "allowManagedHooksOnly"),
        ("managed/managed-settings.d/10.json", {"env": {"https_proxy": ELSEWHERE}}, "https_proxy"),
        ("work/.claude/settings.json", {"env": {"CLAUDE_CODE_USE_VERTEX": "0"}, "disableAllHooks": False}, None),
    ],
)
def test_each_settings_file_is_checked(tmp_path, workspace, monkeypatch, file, settings, cause):
    monkeypatch.setattr(agent_settings, "MANAGED_FOLDERS", [tmp_path / "managed"])
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text(json.dumps(settings))
    (workspace / ".git").mkdir()
    found = ways_around(workspace / "deep" / "inside", {"HOME": str(tmp_path / "home")}, [])
    assert [cause in line for line in found] == ([True] if cause else [])


@pytest.mark.parametrize("argument", ["--bare", "--safe-mode", "--settings={}"])
def test_an_argument_that_drops_the_hook_is_refused(tmp_path, monkeypatch, argument):
    monkeypatch.setattr(agent_settings, "MANAGED_FOLDERS", [])
    assert len(ways_around(tmp_path, {"HOME": str(tmp_path)}, ["-p", "hello", argument])) == 1
