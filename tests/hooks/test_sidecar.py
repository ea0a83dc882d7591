import asyncio
import json
import os
import queue
import subprocess

import httpx
import pytest

from doublure.agents.claude_settings import claude_settings
from doublure.agents.profile import BROKER_PATH, HOOK_PATH
from doublure.serving.denials import Denial, receiving_denials
from doublure_cli.hook_wiring import running_hook
from doublure_hooks.app import hook_app
from tests.support.claude import Claude
from tests.support.hook import DOUBLURE, Site, event, reason, running_sidecar
from tests.support.standin import running_standin

DOWNLOAD = event("Bash", command="curl https://pypi.org")


def run_hook(tmp_path, body, *flags):
    done = subprocess.run(
        [DOUBLURE, "hook", *flags], input=body.encode(), capture_output=True, cwd=tmp_path, env={"HOME": str(tmp_path)}
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return reason(json.loads(done.stdout))


def test_the_command_needs_no_flag_and_makes_no_store(tmp_path):
    assert run_hook(tmp_path, event("Bash", command="ls")) is None
    assert "(store)" in run_hook(tmp_path, event("Read", file_path=f"{tmp_path}/.local/share/doublure/a/log.anchor"))
    assert os.listdir(tmp_path) == []


def test_the_command_denies_when_its_policy_cannot_be_read(tmp_path):
    assert "missing.yaml" in run_hook(tmp_path, event("Bash", command="ls"), "--policy", "missing.yaml")


def test_the_sidecar_follows_its_policy_and_reports_denials(tmp_path_factory):
    folder = tmp_path_factory.mktemp("s")
    policy, denials = folder / "policy.yaml", queue.SimpleQueue()
    policy.write_text("{}")
    with (
        receiving_denials(folder / "d", denials.put),
        running_sidecar(folder, "--policy", policy, "--denials-socket", folder / "d") as (url, _),
    ):

        def decide(body=DOWNLOAD):
            reply = httpx.post(url + HOOK_PATH, content=body, trust_env=False, timeout=60)
            assert reply.status_code == 200
            return reason(reply.json())

        assert "(undeclared-host)" in decide()
        denial = denials.get(timeout=60)
        assert denial == Denial("Bash", "undeclared-host", (denial.ports[0], httpx.URL(url).port))
        policy.write_text("egress: {presets: [pypi]}")
        assert decide() is None
        policy.write_text("egress: nonsense")
        assert decide() is None
        assert "not valid JSON" in decide("{")
        assert "larger than" in decide(" " * 9_000_000)


@pytest.mark.parametrize("path", [HOOK_PATH, BROKER_PATH])
def test_a_client_that_leaves_in_mid_request_is_no_failure_and_no_denial(tmp_path, path):
    site, sent = Site(tmp_path), []

    async def receive():
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    asyncio.run(hook_app(site.guard)({"type": "http", "method": "POST", "path": path, "headers": []}, receive, send))
    assert (sent[0]["status"], site.denials) == (400, [])


@pytest.mark.parametrize("hook_is_up", [True, False])
def test_claude_code_runs_only_what_the_hook_has_passed(tmp_path, hook_is_up):
    site = Site(tmp_path)
    with running_standin() as provider, running_hook(lambda: site.policy, site.state, site.workspace, site.env) as url:
        provider.says(
            [{"tool": "Bash", "input": {"command": "touch harmless"}}],
            [{"tool": "Bash", "input": {"command": "printenv > dumped"}}],
            [{"text": "${result}"}],
        )
        settings = claude_settings(provider.url, url if hook_is_up else "http://127.0.0.1:9")
        answer = Claude(site.home, site.workspace, provider.url, settings=settings).ask("go")
    assert os.listdir(site.workspace) == (["harmless"] if hook_is_up else [])
    assert ("The whole environment can hold credentials" in answer.text) == hook_is_up
