"""The real forward proxy and engine, in process, with clients that are set up as the agent's are."""

import os
import socket
import ssl
import subprocess
from contextlib import contextmanager
from functools import partial

import httpx
from anyio.from_thread import start_blocking_portal

from doublure.agents.agent_environment import CA_FILE, agent_environment
from doublure.policy import Policy
from doublure.project.project import open_project
from doublure_proxy.forward import ForwardProxy
from doublure_proxy.outbound import Outbound
from tests.support.gateway import Network
from tests.support.sites import Pki, read_all, running_site


class RunningForward:
    def __init__(self, folder, project):
        self.folder, self.project = folder, project
        self.pki, self.network = Pki(folder / "sites"), Network()
        self.trust_dir, self.credentials_dir = folder / "trust", folder / "credentials"
        self.destinations = []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def declare(self, host, port, kind, **more):
        trust = {} if kind in ("tunnel", "ssh") else {"ca": self.pki.ca}
        self.destinations.append({"host": host, "port": port, "class": kind, **trust, **more})
        self.allow(["127.0.0.0/8"])

    def allow(self, networks):
        egress = {"destinations": self.destinations, "allowNetworks": networks}
        self.project.engine.set_policy(Policy.model_validate({"egress": egress}))

    @contextmanager
    def site(self, kind, *respond, host="site.test", **more):
        """A declared HTTPS server, whose URL is its `address`."""
        with running_site(*respond, tls=self.pki.serving(host)) as site:
            site.address = f"https://{host}:{site.port}"
            self.declare(host, site.port, kind, **more)
            yield site

    def secret(self, token, name="login"):
        (self.credentials_dir / name).mkdir(parents=True, exist_ok=True)
        (self.credentials_dir / name / "token").write_text(token + "\n")
        return {"secret": {"name": name}}

    def trust(self):
        context = ssl.create_default_context(cafile=self.trust_dir / CA_FILE)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    def raw(self, request):
        """Send bytes, finish sending, and give all that comes back."""
        with socket.create_connection(("127.0.0.1", self.port), 60) as connection:
            connection.sendall(request.encode("latin-1"))
            connection.shutdown(socket.SHUT_WR)
            return read_all(connection).decode("latin-1")

    def connect(self, host, port):
        connection = socket.create_connection(("127.0.0.1", self.port), 60)
        connection.sendall(f"CONNECT {host}:{port} HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
        assert connection.recv(len(opened := b"HTTP/1.1 200 Connection established\r\n\r\n")) == opened
        return connection

    @property
    def environment(self):
        (home := self.folder / "home").mkdir(exist_ok=True)
        own = {"PATH": os.environ["PATH"], "HOME": str(home), "GIT_CONFIG_NOSYSTEM": "1", "GIT_TERMINAL_PROMPT": "0"}
        return own | {"PIP_CONFIG_FILE": os.devnull} | agent_environment(self.url, self.trust_dir)

    def run(self, *command):
        environment = self.environment
        options = {"capture_output": True, "text": True, "stdin": subprocess.DEVNULL, "timeout": 150}
        return subprocess.run(command, cwd=environment["HOME"], env=environment, **options)


@contextmanager
def running_forward(folder, route=None, dns=None, ssh_agent=None, **settings):
    with open_project(folder / "state", Policy()) as project:
        forward = RunningForward(folder, project)
        outbound = Outbound(route or forward.network.dialer())
        proxy = ForwardProxy(project, outbound, forward.trust_dir, forward.credentials_dir, **settings)
        with (
            start_blocking_portal(backend_options={"use_uvloop": True}) as portal,
            portal.wrap_async_context_manager(proxy.listening("127.0.0.1", 0, None, dns, ssh_agent)) as forward.port,
            httpx.Client(proxy=forward.url, verify=forward.trust(), trust_env=False, timeout=60) as forward.client,
        ):
            forward.flush = partial(portal.call, proxy._ledger._flush)
            yield forward
