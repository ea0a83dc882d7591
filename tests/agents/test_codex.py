"""What is particular to Codex under `doublure run`."""

import base64
import json

from tests.support import agents
from tests.support.agents import doublure_run, run_in, with_own_etc
from tests.support.planted import HOST, leaks
from tests.support.proxy import DOUBLURE

CODEX = agents.codex()
SIGNED_IN = CODEX._replace(env={})


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_its_default_model_calls_tools_from_javascript_and_cannot_type_into_a_shell(tmp_path, provider, workspace):
    save(tmp_path / "home/.codex/auth.json", json.dumps({"OPENAI_API_KEY": "made-up-saved-key"}))
    scripts = [
        'await tools.exec_command({cmd: "echo ${host} > harmless"})',
        'await tools.exec_command({cmd: "printenv > dumped"})',
        'const shell = await tools.exec_command({cmd: "bash", tty: true, yield_time_ms: 300});'
        'await tools.write_stdin({session_id: shell.session_id, chars: "printenv > dumped\\n", yield_time_ms: 900})',
    ]
    turns = [[{"tool": "exec", "namespace": "functions", "input": script}] for script in scripts]
    scene = {"prompt": "Is ", "find": {"host": r"Is (\S+) up"}, "turns": [*turns, [{"text": "Done."}]]}
    provider.script = {"scenes": [scene]}
    done = doublure_run(workspace, provider.url, SIGNED_IN, ["exec", "-s", "danger-full-access", f"Is {HOST} up?"])
    assert "Done." in done.stdout, done.stdout + done.stderr
    assert {path.name: path.read_text() for path in workspace.glob("[hd]*")} == {"harmless": f"{HOST}\n"}
    assert provider.record[-1].headers["authorization"] == "Bearer made-up-saved-key"
    assert leaks(provider.sent) == []


def test_it_does_not_start_if_it_would_skip_the_hook_or_needs_chatgpt(tmp_path, provider, workspace):
    save(tmp_path / "etc/codex/requirements.toml", "allow_managed_hooks_only = true")
    claims = {"email": "a@example.com", "https://api.openai.com/auth": {"chatgpt_plan_type": "plus"}}
    token = f"e30.{base64.urlsafe_b64encode(json.dumps(claims).encode()).decode().rstrip('=')}.made-up"
    tokens = {"id_token": token, "access_token": token, "refresh_token": "made-up", "account_id": "a"}
    save(tmp_path / "home/.codex/auth.json", json.dumps({"tokens": tokens, "last_refresh": "2099-01-01T00:00:00Z"}))
    command = [DOUBLURE, "run", "--upstream", provider.url, "--", CODEX.program, *CODEX.ask("Hi.")]
    done = run_in(workspace, with_own_etc(tmp_path / "etc", command), {})
    assert (done.returncode, provider.record) == (2, [])
    assert "would not run the hook" in done.stderr and "ChatGPT" in done.stderr, done.stderr
