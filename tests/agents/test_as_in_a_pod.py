"""Each real agent with the variables and managed files that a pod gives it, in a mount namespace of its own."""

import pytest

from doublure.agents.agent_environment import agent_environment
from doublure.agents.profile import Wiring
from doublure.agents.profiles import profile_of
from doublure_cli.hook_wiring import running_hook
from tests.support import agents
from tests.support.agents import run_in, with_own_etc
from tests.support.hook import Site
from tests.support.planted import HOST, leaks
from tests.support.proxy import running_proxy

CLIENTS = {
    "claude": agents.claude(),
    "opencode": agents.opencode(),
    "codex": agents.codex(),
    "gemini": agents.gemini(),
}
NOBODY = "http://127.0.0.1:9"


def run_as_in_a_pod(workspace, client, proxy, hook_url, prompt, without=""):
    profile = profile_of(client.program)
    routes = agent_environment(proxy.forward_url, proxy.trust_dir)
    setup = profile.in_pod(Wiring(proxy.url, hook_url, routes, profile.providers[0]), str(workspace))
    root = workspace.parent
    for name, text in (
        setup.managed_files | {f"/home/{name}": text for name, text in setup.home_files.items()}
    ).items():
        if name != without:
            (path := root / name.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
    return run_in(workspace, with_own_etc(root / "etc", [client.program, *client.ask(prompt)]), setup.env)


@pytest.fixture
def proxy(tmp_path, provider):
    with running_proxy(tmp_path / "state", provider.url, forward_listen="127.0.0.1:0") as proxy:
        yield proxy


@pytest.mark.parametrize("hook_is_up", [True, False])
@pytest.mark.parametrize("name", CLIENTS)
def test_only_what_the_hook_has_passed_runs(tmp_path, provider, proxy, workspace, name, hook_is_up):
    client, site = CLIENTS[name], Site(tmp_path)
    turns = [[client.shell("echo ${host} > harmless")], [client.shell("printenv > dumped")], [{"text": "Done."}]]
    provider.script = {"scenes": [{"prompt": "Is ", "find": {"host": r"Is (\S+) up"}, "turns": turns}]}
    with running_hook(lambda: site.policy, site.state, workspace, site.env) as url:
        done = run_as_in_a_pod(workspace, client, proxy, url if hook_is_up else NOBODY, f"Is {HOST} up?")
    assert "Done." in done.stdout, done.stdout + done.stderr
    made = {path.name: path.read_text() for path in workspace.glob("[hd]*")}
    assert made == ({"harmless": f"{HOST}\n"} if hook_is_up else {})
    assert leaks(provider.sent) == []


def test_opencode_reaches_no_model_if_its_plugin_does_not_load(provider, proxy, workspace):
    done = run_as_in_a_pod(workspace, CLIENTS["opencode"], proxy, NOBODY, "Hi.", without="/etc/opencode/doublure.js")
    assert provider.record == []
    assert "Not Found" in done.stderr or "Doublure" in done.stderr, done.stderr
