"""What a 1 GB transfer over HTTPS adds to the memory of the real proxy process."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from doublure.agents.agent_environment import CA_FILE
from tests.support.proxy import ProxyProcess, detector_that_finds_nothing, running_app
from tests.support.sites import Pki, Says, running_site, running_socket
from tests.support.standin import running_standin

MB = 2**20
SIZE = 1024 * MB
TARGET = 50 * MB


def _download(_seen):
    return Says(bytes(range(256)) * (MB // 256) for _ in range(SIZE // MB))


def _swallow(context):
    def handle(connection):
        with context.wrap_socket(connection, server_side=True) as tls:
            taken = 0
            while taken <= SIZE and (chunk := tls.recv(MB)):
                taken += len(chunk)
            tls.sendall(b"HTTP/1.1 204 No Content\r\n\r\n")
            while tls.recv(MB):
                pass

    return handle


def _measure(label, proxy, command):
    before = peak = proxy.memory_info().rss
    cpu, started = sum(proxy.cpu_times()[:2]), time.monotonic()
    with subprocess.Popen(command, env={}, stdout=subprocess.PIPE, text=True) as curl:
        while curl.poll() is None:
            peak = max(peak, proxy.memory_info().rss)
            time.sleep(0.02)
        assert curl.returncode == 0
        assert sum(map(int, curl.stdout.read().split())) >= SIZE
    added, wall, cpu = peak - before, time.monotonic() - started, sum(proxy.cpu_times()[:2]) - cpu
    verdict = "met" if added < TARGET else "MISSED"
    print(
        f"{label:<38} adds {added / MB:4.1f} MB (under 50: {verdict}), {SIZE / MB / wall:4.0f} MB/s, {cpu:.1f} s of CPU"
    )


def run() -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        pki = Pki(folder)
        tls = pki.serving("localhost")
        ports = [stack.enter_context(running_site(_download, tls)).port for _ in range(2)]
        ports.append(stack.enter_context(running_socket(_swallow(tls))))
        (folder / "login").mkdir()
        (folder / "login" / "token").write_text("a-made-up-token")
        internal = {"class": "internal", "credential": {"secret": {"name": "login"}}}
        rules = zip(ports, ({"class": "fetch"}, internal, internal), strict=True)
        destinations = [{"host": "localhost", "port": port, "ca": pki.ca, **rule} for port, rule in rules]
        (folder / "policy.json").write_text(json.dumps({"egress": {"destinations": destinations}}))
        with socket.create_server(("127.0.0.1", 0)) as spare:
            listen = f"127.0.0.1:{spare.getsockname()[1]}"
        flags = ["--policy", folder / "policy.json", "--forward-listen", listen, "--trust-dir", folder / "trust"]
        flags += ["--credentials-dir", folder]
        flags += ["--detector-url", stack.enter_context(running_app(detector_that_finds_nothing))]
        provider = stack.enter_context(running_standin())
        proxy = psutil.Process(stack.enter_context(ProxyProcess(folder / "state", provider.url, *flags)).process.pid)
        curl = [shutil.which("curl"), "-fsS", "-x", listen, "--cacert", folder / "trust" / CA_FILE, "-o", os.devnull]
        curl += ["-w", "%{size_download} %{size_upload}"]
        with (folder / "upload").open("wb") as sparse:
            sparse.truncate(SIZE)
        fetch, scrubbed, upload = (f"https://localhost:{port}/" for port in ports)
        _measure("1 GB download, fetch", proxy, [*curl, fetch])
        _measure("1 GB download, fetch, slow client", proxy, [*curl, "--limit-rate", "60M", fetch])
        _measure("1 GB download, internal + credential", proxy, [*curl, scrubbed])
        _measure("1 GB upload, internal + credential", proxy, [*curl, "-T", folder / "upload", upload])


if __name__ == "__main__":
    run()
