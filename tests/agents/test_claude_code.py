"""What is particular to Claude Code under `doublure run`."""

import json
from contextlib import contextmanager

from tests.support import agents
from tests.support.agents import doublure_run, in_a_terminal
from tests.support.planted import HOST, leaks
from tests.support.sites import Pki, Says, corporate_proxy, running_site

ACCOUNT = {
    "refresh_token": "made-up-refresh",
    "expires_in": 3600,
    "scope": "user:inference user:profile",
    "account": {"uuid": "a", "email": "a@example.com", "email_address": "a@example.com"},
    "organization": {"uuid": "o", "organization_type": "claude_max"},
}


@contextmanager
def sign_in_service(folder):
    """Both of Anthropic's hosts, behind a corporate proxy that leads every name to them."""
    pki = Pki(folder)

    def respond(seen):
        token = f"made-up-by-{json.loads(seen.body or '{}').get('grant_type')}"
        return Says(json.dumps(ACCOUNT | {"access_token": token}).encode(), {"Content-Type": "application/json"})

    with (
        running_site(respond, pki.serving("platform.claude.com", "api.anthropic.com")) as site,
        running_site(corporate_proxy(port=site.port)) as corporate,
    ):
        yield {"HTTPS_PROXY": corporate.url, "NO_PROXY": "127.0.0.1", "SSL_CERT_FILE": str(pki.ca_file)}


def test_a_subscription_signs_in_and_renews_its_token(tmp_path, provider, workspace):
    with sign_in_service(tmp_path / "pki") as env:
        client = agents.claude(BROWSER="true", **env)
        signed_in = doublure_run(workspace, provider.url, client, ["auth", "login"], stdin="code#state\n")
        assert "Login successful" in signed_in.stdout, signed_in.stdout + signed_in.stderr
        file = tmp_path / "home/.claude/.credentials.json"
        saved = json.loads(file.read_text())
        saved["claudeAiOauth"]["expiresAt"] = 1
        file.write_text(json.dumps(saved))
        answered = doublure_run(workspace, provider.url, client, client.ask(f"Is {HOST} up?"))
    assert HOST in answered.stdout, answered.stdout + answered.stderr
    assert provider.record[-1].headers["authorization"] == "Bearer made-up-by-refresh_token"
    assert leaks(provider.sent) == []


def test_the_left_arrow_opens_no_agent_view(tmp_path, provider, workspace):
    (tmp_path / "home").mkdir()
    state = {"hasCompletedOnboarding": True, "projects": {str(workspace): {"hasTrustDialogAccepted": True}}}
    (tmp_path / "home/.claude.json").write_text(json.dumps(state))
    provider.says([{"text": "Seen: ${prompt}"}])
    with in_a_terminal(workspace, provider.url, agents.claude(ANTHROPIC_AUTH_TOKEN="made-up-key")) as terminal:
        terminal.wait_for("for shortcuts")
        for _ in range(2):
            terminal.tmux("send-keys", "Left")
        terminal.enter(f"Is {HOST} up?")
        terminal.wait_for(f"Seen: Is {HOST} up?")
        assert "for agents" not in terminal.screen
    assert not list((tmp_path / "home/.claude").glob("daemon*"))
    assert leaks(provider.sent) == []
