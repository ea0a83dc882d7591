"""The real ssh, git and sshd, with the key in the proxy."""

import os
import shlex
import subprocess

import pytest

from doublure_operator.manifests import ssh as ssh_settings
from tests.support.logins import needs, new_key, running_sshd

pytestmark = needs("sshd")


@pytest.fixture(scope="module")
def server():
    with running_sshd() as running:
        yield running


def declare(pod, server, host="build.test", key=None, user=None, **more):
    login = {"username": user or server.user, **pod.secret(server.private_key if key is None else key, host)}
    pod.declare(host, server.port, "ssh", **{"login": login, "hostKeys": [server.host_key], **more})


def ssh(pod, server, host="build.test"):
    """With the pod's own settings. This machine's resolver is not the proxy, so the address is given."""
    files = ssh_settings.files(pod.project.engine.policy.egress)
    for name, text in files.items():
        (pod.folder / name).write_text(text.replace(ssh_settings.FOLDER, str(pod.folder)))
    name = files[ssh_settings.CONFIG].partition(f"Host {host}\n")[2].split()[1]
    options = f"HostName={pod.resolve(name)} HostKeyAlias=[{name}]:{server.port} Port={server.port} BatchMode=yes"
    options += " UserKnownHostsFile=/dev/null IdentityFile=none"
    return ["ssh", "-F", str(pod.folder / ssh_settings.CONFIG), *(f"-o{option}" for option in options.split())]


def run(pod, *command, input=""):
    environment = {"PATH": os.environ["PATH"], "HOME": pod.folder, "SSH_AUTH_SOCK": pod.agent_socket}
    return subprocess.run(command, env=environment, cwd=pod.folder, input=input, capture_output=True, text=True)


@pytest.mark.parametrize("host", ["build.test", "127.0.0.1"])
def test_ssh_logs_in_with_a_key_that_it_never_holds(pod, server, host):
    declare(pod, server, host, key="\ufeff" + server.private_key.replace("\n", "\r\n").rstrip())
    assert run(pod, *ssh(pod, server, host), host, "id -un").stdout == f"{server.user}\n"
    assert pod.decisions() == {(f"{host}:{server.port}", "ssh", "allowed"): 1}


def test_git_clones_and_pushes_though_another_destinations_key_is_missing(pod, server):
    pod.declare("other.test", 22, "ssh", login={"username": "a", "secret": {"name": "no"}}, hostKeys=[server.host_key])
    declare(pod, server)
    git = ["git", "-c", f"core.sshCommand={shlex.join(ssh(pod, server))}"]
    assert run(pod, *git, "clone", f"build.test:{server.folder}/app.git").returncode == 0
    assert run(pod, *git, "-C", "app", "push", "origin", "HEAD:pushed").returncode == 0
    assert "pushed" in server.run("git", "-C", "app.git", "branch")


def test_the_key_signs_for_no_other_server_even_one_that_would_admit_it(pod, server):
    declare(pod, server)
    with running_sshd(admitted=server) as impostor:
        declare(pod, impostor, "moved.test", key=server.private_key, hostKeys=[server.host_key])
        command = ssh(pod, impostor, "moved.test")
        assert "Host key verification failed" in run(pod, *command, "moved.test", "true").stderr
        careless = ["-oStrictHostKeyChecking=no", "-oGlobalKnownHostsFile=/dev/null", "moved.test", "true"]
        assert "Permission denied" in run(pod, *command, *careless).stderr
        # Only the pin stood in the way.
        declare(pod, impostor, "moved.test", key=server.private_key)
        assert run(pod, *command, *careless).returncode == 0


def test_the_key_signs_for_no_other_user_and_no_other_purpose(pod, server):
    declare(pod, server, user="deploy")
    assert "Permission denied" in run(pod, *ssh(pod, server), f"{server.user}@build.test", "true").stderr
    (pod.folder / "key.pub").write_text(run(pod, "ssh-add", "-L").stdout)
    assert "refused" in run(pod, "ssh-keygen", "-Y", "sign", "-n", "git", "-f", "key.pub", input="a commit").stderr
    assert pod.decisions()["-", "ssh", "not-signed"] == 2


def test_the_agent_can_neither_add_nor_remove_a_key(pod, server):
    declare(pod, server)
    new_key(pod.folder / "own")
    assert [run(pod, "ssh-add", argument).returncode for argument in ("own", "-D", "-l")] == [1, 1, 0]
    pod.destinations.clear()
    pod.allow([])
    assert "no identities" in run(pod, "ssh-add", "-l").stdout


def test_ssh_is_told_of_a_key_that_cannot_be_used(pod, server):
    new_key(pod.folder / "locked", passphrase="made up")
    for key in ((pod.folder / "locked").read_text(), server.host_key, ""):
        declare(pod, server, key=key)
        said = run(pod, *ssh(pod, server), "build.test", "true").stderr
        assert "Doublure: the destination's credential is not a private key" in said
    assert pod.network.connections == []
