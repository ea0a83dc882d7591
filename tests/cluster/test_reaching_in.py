"""ssh, rsync and a browser reach the agent's container, and neither gives the agent a way out."""

import socket
import subprocess
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from doublure_operator.manifests.ports import PORTS
from tests.support.cluster import ENVIRONMENT, run
from tests.support.holes import running_in
from tests.support.logins import free_port, new_key

DEV_PORTS = (8080, 8081, 9090)
DEV_SERVER = f"""
import http.server, threading
for port in {DEV_PORTS}:
    server = http.server.ThreadingHTTPServer(("", port), http.server.SimpleHTTPRequestHandler)
    threading.Thread(target=server.serve_forever).start()
print("up", flush=True)
"""


@pytest.fixture(scope="module")
def dev_server(session):
    session.wait_until_ready()
    with running_in(session, "sh", "-c", 'cd /etc && exec timeout 300 python3 -c "$0"', DEV_SERVER):
        yield
    session.exec("pkill", "--full", "ThreadingHTTPServer", check=False)


@pytest.fixture(scope="module")
def laptop(session, tmp_path_factory):
    """`ssh` is the command, and `host` the session's name for it."""
    folder = tmp_path_factory.mktemp("laptop")
    env = {"XDG_CONFIG_HOME": str(folder), "SSH_AUTH_SOCK": str(folder / "agent")}
    (folder / "config").write_text(session.plugin("ssh-config", env=env).stdout)
    return folder, env, ["ssh", "-F", str(folder / "config")], f"{session.name}.{session.namespace}.doublure"


@contextmanager
def started(*command, env=None):
    environment = ENVIRONMENT | (env or {})
    with subprocess.Popen(
        command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def test_ssh_and_rsync_reach_the_agents_container_with_its_variables(session, laptop):
    folder, env, ssh, host = laptop
    (folder / "notes.txt").write_text("sent\n")
    run("rsync", "-e", " ".join(ssh), folder / "notes.txt", f"{host}:", env=env)
    run("scp", *ssh[1:], f"{host}:notes.txt", folder / "back.txt", env=env)
    assert (folder / "back.txt").read_text() == "sent\n"
    said = run(
        *ssh, "-tt", host, input="cat notes.txt; rm notes.txt; echo $HTTPS_PROXY; exit 5\n", env=env, check=False
    )
    assert (said.returncode, "sent" in said.stdout, "127.0.0.1:3128" in said.stdout) == (5, True, True), said


def test_an_editor_can_forward_inwards_and_nothing_can_forward_outwards(session, laptop, dev_server):
    folder, env, ssh, host = laptop
    inward = free_port()
    with ExitStack() as stack:
        stack.enter_context(started("ssh-agent", "-D", "-a", env["SSH_AUTH_SOCK"])).stdout.readline()
        new_key(folder / "own")
        run("ssh-add", folder / "own", env=env)
        own = stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        # As if the user had turned off our own end's guards.
        forwards = ["-A", "-oIdentityAgent=SSH_AUTH_SOCK", f"-R7001:127.0.0.1:{own}", f"-R/tmp/out:127.0.0.1:{own}"]
        looking = "ssh-add -l; (: > /dev/tcp/127.0.0.1/7001) 2>&1; ls /tmp/out /tmp/ssh-* 2>&1; echo end; sleep 20"
        editor = stack.enter_context(
            started(*ssh, f"-L127.0.0.1:{inward}:127.0.0.1:8080", *forwards, host, looking, env=env)
        )
        seen = "".join(iter(lambda: editor.stdout.readline() or "end\n", "end\n"))
        assert ("no identities" in seen, "Connection refused" in seen, seen.count("No such file")) == (True, True, 2), (
            seen
        )
        assert "agent" in httpx.get(f"http://127.0.0.1:{inward}/passwd", trust_env=False, timeout=30).text


def test_port_forward_reaches_the_ports_that_dev_servers_want(session, dev_server):
    command = ["kubectl", "doublure", "port-forward", "-n", session.namespace, session.name]
    # kubectl becomes the plugin, so that is what ends.
    with started(*command, *(f":{port}" for port in DEV_PORTS)) as forwarding:
        for _ in DEV_PORTS:
            address = forwarding.stdout.readline().split()[2]
            assert "agent" in httpx.get(f"http://{address}/passwd", trust_env=False, timeout=30).text


def test_port_forward_reaches_no_sidecar(session):
    for port in (PORTS.model, PORTS.hook, PORTS.status, 3128):
        refused = session.plugin("port-forward", f":{port}", check=False, timeout=60)
        assert (refused.returncode, "one of Doublure's own" in refused.stderr) == (2, True), refused
