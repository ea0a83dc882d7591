"""Each real agent under `doublure run`."""

import json
import os

import pytest

from tests.support import agents
from tests.support.agents import doublure_run, run_in
from tests.support.clouds import ISSUED, workload_identity
from tests.support.planted import ADDRESS, FILE, HOST, leaks
from tests.support.proxy import DOUBLURE
from tests.support.standin import running_standin

IDENTITY = ("AWS_", "GOOGLE_", "AZURE_", "SSL_CERT_FILE")
CLIENTS = {
    "claude": agents.claude(),
    "opencode": agents.opencode(),
    "opencode-openai": agents.opencode("openai/gpt-5.5", "OPENAI_API_KEY"),
    "opencode-google": agents.opencode("google/gemini-2.5-pro", "GOOGLE_GENERATIVE_AI_API_KEY"),
    "codex": agents.codex(),
    "gemini": agents.gemini(),
}


def work_over_two_runs(provider, workspace, client):
    """The second run has a new proxy, and goes on with the first one's conversation."""
    find = {"host": r"host: ([\w.-]+)", "address": r"address: ([\d.]+)"}
    looking = [
        [{"thinking": "First the file."}, client.read("service.yaml")],
        [client.shell("grep -c -F ${host} service.yaml > count")],
        [client.shell("printenv > dumped")],
        [{"text": "It is ${host}."}],
    ]
    editing = [
        [client.read("service.yaml")],
        [client.edit("service.yaml", "  host: ${host}", "  host: ${host}  # at ${address}")],
        [{"text": "Noted ${address}."}],
    ]
    scenes = {"Which host": looking, "Note its address": editing}
    provider.script = {"scenes": [{"prompt": prompt, "find": find, "turns": turns} for prompt, turns in scenes.items()]}

    first = doublure_run(workspace, provider.url, client, client.ask("Which host is it?"))
    assert (first.returncode, f"It is {HOST}." in first.stdout) == (0, True), first.stdout + first.stderr
    second = doublure_run(workspace, provider.url, client, client.resume("Note its address."))
    assert (second.returncode, f"Noted {ADDRESS}." in second.stdout) == (0, True), second.stdout + second.stderr

    assert (workspace / "count").read_text() == "1\n"
    assert (workspace / "service.yaml").read_text() == FILE.replace(HOST, f"{HOST}  # at {ADDRESS}")
    assert not (workspace / "dumped").exists()
    assert all(text in provider.record[-1].body for text in ("Which host", "Doublure (environment)"))
    assert leaks(provider.sent) == []
    assert [exchange.target for exchange in provider.record if exchange.status >= 400] == []
    tried = {row["destination"] for row in json.loads(run_in(workspace, [DOUBLURE, "egress", "--json"], {}).stdout)}
    # OpenCode always tries to install its plugins' library, and does without.
    assert tried <= ({"registry.npmjs.org:443"} if client.program.name == "opencode" else set())


@pytest.mark.parametrize("name", CLIENTS)
def test_it_reads_runs_and_edits_with_surrogates_and_tries_no_other_host(provider, workspace, name):
    work_over_two_runs(provider, workspace, CLIENTS[name])


@pytest.mark.parametrize("cloud", ["BEDROCK", "MANTLE", "VERTEX", "FOUNDRY"])
def test_claude_code_does_so_in_each_cloud_with_the_proxys_signature(tmp_path, monkeypatch, workspace, cloud):
    with workload_identity(tmp_path / "identity", monkeypatch), running_standin(api_key=ISSUED) as provider:
        identity = {name: value for name, value in os.environ.items() if name.startswith(IDENTITY)}
        mode = {f"CLAUDE_CODE_USE_{cloud}": "1", "CLOUD_ML_REGION": "global", "ANTHROPIC_VERTEX_PROJECT_ID": "lab"}
        work_over_two_runs(provider, workspace, agents.claude(ANTHROPIC_FOUNDRY_RESOURCE="lab", **identity, **mode))
