"""The real client, with the product's own settings, between the model API proxy and the forward proxy."""

import json
from contextlib import contextmanager

import pytest

from doublure.agents.agent_environment import agent_environment
from doublure.agents.claude_settings import claude_settings
from doublure.store import Store
from doublure_proxy.forward.ledger import read_rows
from tests.support.claude import Claude
from tests.support.forward import running_forward
from tests.support.mcp_site import running_mcp
from tests.support.planted import HOST, leaks
from tests.support.proxy import running_proxy
from tests.support.sites import Says
from tests.support.standin import running_standin


@pytest.fixture
def provider():
    with running_standin() as provider:
        yield provider


@contextmanager
def behind_both(folder, provider):
    (workspace := folder / "workspace").mkdir()
    with running_forward(folder) as forward, running_proxy(folder / "state", provider.url) as proxy:
        settings = claude_settings(proxy.url, "", agent_environment(forward.url, forward.trust_dir)) | {"hooks": {}}
        yield forward, Claude(folder / "home", workspace, proxy.url, settings["env"], settings)


def tried(folder):
    with Store.open(folder / "state") as store:
        return {(row.destination.rpartition(":")[0], row.decision) for row in read_rows(store)}


def test_a_whole_run_tries_no_destination_but_the_provider(tmp_path, provider):
    provider.says(
        [{"tool": "Write", "input": {"file_path": "${cwd}/note.txt", "content": "hello"}}],
        [{"tool": "Bash", "input": {"command": "cat note.txt"}}],
        [{"text": "It says ${result}"}],
    )
    with behind_both(tmp_path, provider) as (_, claude):
        assert claude.ask("Write a note.").text == "It says hello"
    assert tried(tmp_path) == set()


def test_it_calls_an_mcp_server_and_fetches_a_page_with_surrogates_alone(tmp_path, provider):
    with (
        behind_both(tmp_path, provider) as (forward, claude),
        running_mcp(forward.pki.issue("mcp.example.com")) as mcp,
        forward.site("masked", lambda seen: Says(f"All about {seen.target}".encode()), host="docs.example.com") as docs,
    ):
        forward.declare("mcp.example.com", mcp.port, "masked")
        turns = [
            [{"tool": "WebFetch", "input": {"url": "https://example.org/", "prompt": "Read it."}}],
            [{"tool": "WebFetch", "input": {"url": docs.address + "/?q=${host}", "prompt": "Read it."}}],
            [{"tool": "mcp__inventory__lookup", "input": {"host": "${host}"}}],
            [{"text": "${result}"}],
        ]
        provider.script = {"scenes": [{"prompt": r"^Is \S+ up", "find": {"host": r"Is (\S+) up"}, "turns": turns}]}
        servers = {"mcpServers": {"inventory": {"type": "http", "url": f"https://mcp.example.com:{mcp.port}/mcp"}}}
        options = ["--mcp-config", json.dumps(servers), "--allowedTools", "WebFetch,mcp__inventory__lookup"]
        answer = claude.ask(f"Is {HOST} up?", *options)
        surrogate = forward.project.engine.masker().mask(HOST)
    assert f"{HOST} is healthy" in answer.text
    assert f"All about /?q={HOST}" in json.dumps(answer.events)
    assert surrogate in mcp.received
    assert surrogate in docs.received
    assert leaks(mcp.received + docs.received + provider.sent) == []
    # The client's own try is in the list, which is what the test above relies on.
    # It may also have come back for its stream of events while the server was shutting down.
    assert tried(tmp_path) - {("mcp.example.com", "unreachable")} == {
        ("example.org", "undeclared"),
        ("docs.example.com", "allowed"),
        ("mcp.example.com", "allowed"),
    }
