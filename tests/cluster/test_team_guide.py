"""docs/guides/team.md, run block by block, with the cluster's own images and a git server of ours."""

import re
import shutil
import subprocess

import pytest
import yaml

from tests.support.cluster import ROOT, STATE, VERSION, kubectl, run
from tests.support.sessions import PROVIDER_KEY, TEST_LABEL
from tests.support.sites import basic, git_server, running_site
from tests.support.terminal import terminal_running
from tests.support.workplace import GIT_TOKEN

EXAMPLE = "examples/session-with-repository.yaml"
ATTACH = "kubectl doublure attach ledger\n"
# What a reader fills in. tests/install has the plugin's installation.
FILLED_IN = {
    "ANTHROPIC_API_KEY=...": f"ANTHROPIC_API_KEY={PROVIDER_KEY}",
    "scripts/install.sh": f"{ROOT}/scripts/install.sh",
    "registry.corp.example/doublure": f"localhost/doublure --pushed {VERSION}",
    "uv tool install .\n": "",
}


@pytest.fixture
def blocks():
    guide = (ROOT / "docs" / "guides" / "team.md").read_text()
    for written, ours in FILLED_IN.items():
        assert written in guide
        guide = guide.replace(written, ours)
    return re.findall(r"(?s)```sh\n(.*?)```", guide)


@pytest.fixture
def origin(outside, tmp_path):
    """A repository, whose host and URL are put into a copy of the example."""
    (served := tmp_path / "git").mkdir()
    with running_site(git_server(served, basic(f"agent:{GIT_TOKEN}"))) as site:
        url = outside.expose(site.url, "git.test")
        policy, session = yaml.safe_load_all((ROOT / EXAMPLE).read_text())
        policy["spec"]["egress"]["destinations"][0] |= {
            "host": "git.test",
            "port": int(url.rpartition(":")[2]),
            "ca": outside.ca,
        }
        session["spec"]["repository"]["url"] = f"{url}/team/app.git"
        (tmp_path / "examples").mkdir()
        (tmp_path / EXAMPLE).write_text(yaml.safe_dump_all([policy, session]))
        yield served / "team" / "app.git"


def test_the_guide_leads_from_an_empty_namespace_to_a_pushed_branch(release, provider, blocks, origin, tmp_path):
    kubeconfig = shutil.copy(STATE / "kubeconfig", tmp_path / "kubeconfig")

    def follow(block):
        env = {"KUBECONFIG": str(kubeconfig), "GIT_TOKEN": GIT_TOKEN}
        return run("bash", "-ec", f"cd {tmp_path}\n{block}", env=env).stdout

    install, try_both, give_a_session, let_colleagues_in, hand_a_job, see_who_did_what = blocks
    try:
        follow(install)
    finally:
        kubectl("label", "namespace", "billing", f"{TEST_LABEL}=true", check=False)
    assert "db-01.corp.example" in follow(try_both)

    follow(give_a_session.removesuffix(ATTACH))
    with terminal_running(tmp_path, "env", f"KUBECONFIG={kubeconfig}", *ATTACH.split()) as terminal:
        terminal.wait_for("for shortcuts")
    follow(let_colleagues_in)
    colleague = ("--as=noor", "--as-group=billing-developers", "-n", "billing")
    assert run("kubectl", "doublure", "run", "ledger", "Hello", *colleague).stdout

    write = {"tool": "Write", "input": {"file_path": "CONTRIBUTING.md", "content": "Run make.\n"}}
    provider.says([write], [{"text": "It is written."}])
    assert "It is written." in follow(hand_a_job)
    assert subprocess.check_output(["git", "show", "contributing:CONTRIBUTING.md"], cwd=origin) == b"Run make.\n"
    assert "git.test" in follow(see_who_did_what)
    kubectl("delete", "namespace", "billing", "--wait=false")
