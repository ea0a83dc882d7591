"""Each real agent under `doublure run`, as a person types to it."""

import json

import pytest

from tests.support import agents
from tests.support.agents import in_a_terminal
from tests.support.planted import HOST, leaks


def from_javascript(command):
    """Codex's default model, since it stops to offer an upgrade of any other."""
    return {"tool": "exec", "namespace": "functions", "input": f"text(await tools.exec_command({{cmd: {command!r}}}))"}


# The client, its arguments, and what it shows once it can be typed to.
CLIENTS = {
    "codex": (agents.codex()._replace(shell=from_javascript), ["-s", "danger-full-access", "-a", "never"], "Ask Codex"),
    "opencode": (agents.opencode(), ["-m", "anthropic/claude-sonnet-4-6"], "Ask anything"),
    "gemini": (agents.gemini(), ["--yolo", "-m", "gemini-2.5-pro"], "Type your message"),
}


@pytest.mark.parametrize("name", CLIENTS)
def test_what_is_typed_is_masked_and_its_tools_pass_the_hook(tmp_path, provider, workspace, name):
    client, arguments, ready = CLIENTS[name]
    (config := tmp_path / "home/.codex/config.toml").parent.mkdir(parents=True)
    config.write_text(f'projects.{json.dumps(str(workspace))}.trust_level = "trusted"')
    turns = [[client.shell("printenv > dumped")], [{"text": "Seen ${host}"}]]
    provider.script = {"scenes": [{"prompt": "^Is ", "find": {"host": r"Is (\S+) up"}, "turns": turns}]}
    with in_a_terminal(workspace, provider.url, client, arguments) as terminal:
        terminal.wait_for(ready)
        terminal.enter(f"Is {HOST} up")
        terminal.wait_for(f"Seen {HOST}")
    assert "Doublure (environment)" in provider.sent and not (workspace / "dumped").exists()
    assert leaks(provider.sent) == []
