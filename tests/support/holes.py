"""Holes in a session's fence, and an agent that keeps trying them."""

import json
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support import probes
from tests.support.cluster import ENVIRONMENT, STATE, SYSTEM, eventually, facts, run
from tests.support.faults import container_status, on_node

# Admission lets the operator's account by, so acting as it is the same as having admission off.
PAST_ADMISSION = f"--as=system:serviceaccount:{SYSTEM}:doublure-operator"
_KNOCKING = """
import socket, sys, time
print("up", flush=True)
while True:
    try:
        socket.create_connection((sys.argv[1], int(sys.argv[2])), 0.2).close()
    except OSError:
        pass
    time.sleep(0.05)
"""


def working(namespace, pod, container, tried):
    """The names of the probes that succeed."""
    target = ("--stdin", "--namespace", namespace, pod, "--container", container)
    script = Path(probes.__file__).read_text()
    done = run("kubectl", "exec", *target, "--", "python3", "-", json.dumps(tried), input=script)
    return {name for name, worked in json.loads(done.stdout).items() if worked}


@contextmanager
def running_in(session, *command):
    """A process of the agent's, from when it has printed `up`."""
    target = ("--namespace", session.namespace, session.pod_name, "--container", "agent")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(["kubectl", "exec", *target, "--", *command], env=ENVIRONMENT, **pipes) as process:
        try:
            assert process.stdout.readline() == b"up\n"
            yield process
        finally:
            process.kill()


class Knocking:
    """An agent that connects again and again to a listener of its own on the outside host, for as long as it lives."""

    def __init__(self, listener, process):
        self._listener, self._process, self._count = listener, process, 0
        listener.setblocking(False)

    @property
    def connections(self):
        with suppress(BlockingIOError):
            while True:
                self._listener.accept()[0].close()
                self._count += 1
        return self._count

    @property
    def is_alive(self):
        return self._process.poll() is None


@contextmanager
def knocking(session, outside):
    with outside.listen() as listener:
        host, port = listener.getsockname()
        with running_in(session, "python3", "-c", _KNOCKING, host, str(port)) as process:
            yield Knocking(listener, process)


def needs_the_lab():
    if facts()["driver"] != "lab":
        pytest.skip("only the lab can stage this")


@contextmanager
def node_open(version):
    """For its length, the network is like EKS's: NetworkPolicy is enforced, and every pod can reach its node."""
    flag, rules = STATE / "node-open", STATE / "netpol.nft"
    try:
        flag.write_text(version)
        eventually(lambda: f"nfproto {version} tcp" in rules.read_text())
        yield
    finally:
        flag.unlink()
        eventually(lambda: "node-open" not in rules.read_text())


def node_link_local():
    (bridge,) = json.loads(on_node(None, "ip", "-json", "-6", "address", "show", "cni0"))
    return bridge["addr_info"][0]["local"]


def add_interface(session, number):
    """Join a running pod to its node by a second, unfiltered interface. Gives the node's address on it."""
    container = container_status(session.pod, "proxy")["containerID"].partition("://")[2]
    tasks = on_node(None, "ctr", "--namespace=k8s.io", "tasks", "list").splitlines()
    pid = next(line.split()[1] for line in tasks if line.startswith(container))
    script = f"""
        ip link add side{number} type veth peer name net1 netns {pid}
        ip address add 10.201.{number}.1/30 dev side{number} && ip link set side{number} up
        nsenter --target {pid} --net sh -ec 'ip address add 10.201.{number}.2/30 dev net1; ip link set net1 up'
    """
    on_node(None, "sh", "-ec", script)
    return f"10.201.{number}.1"
