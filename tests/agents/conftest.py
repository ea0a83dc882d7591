import subprocess
from functools import partial

import pytest

from doublure.policy import Policy
from doublure.serving.denials import send_denial
from doublure_cli.hook_wiring import running_hook
from tests.support.agents import with_own_etc
from tests.support.claude import claude_binary
from tests.support.planted import FILE
from tests.support.seats import Pod
from tests.support.standin import running_standin


@pytest.fixture(scope="session", autouse=True)
def offline():
    """A real agent would otherwise be one wrong setting away from a real service."""
    links = subprocess.run(["ip", "-o", "link", "show", "up"], capture_output=True, text=True).stdout.splitlines()
    assert len(links) == 1, "run these with `make test-agents`"


@pytest.fixture
def provider():
    with running_standin() as provider:
        yield provider


@pytest.fixture
def workspace(tmp_path):
    (folder := tmp_path / "work").mkdir()
    (folder / "service.yaml").write_text(FILE)
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    return folder


@pytest.fixture
def pod(tmp_path_factory, provider):
    """A pod with a clone and Claude Code, whose managed settings are in a mount namespace of its own."""
    pod = Pod(root := tmp_path_factory.mktemp("pod"))
    pod.origin, denials = pod.clone(), root / "denials"
    (root / "bin").mkdir()
    (root / "bin" / "claude").symlink_to(claude_binary())
    pod.env |= {"PATH": f"{root}/bin:{pod.env['PATH']}", "LANG": "C.UTF-8", "TERM": "xterm-256color"}
    pod.around = partial(with_own_etc, root / "etc")
    with (
        running_hook(Policy, root / "state", pod.workspace, pod.env, partial(send_denial, denials)) as hook_url,
        pod.proxy(provider.url, hook_url, denials_socket=denials) as pod.running,
    ):
        home_files = {f"/home/{name}": text for name, text in pod.setup.home_files.items()}
        for name, text in (pod.setup.managed_files | home_files).items():
            (path := root / name.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        with pod.container():
            yield pod
