"""Servers for the agent to reach, on loopback. Each keeps a record of every request."""

import base64
import hashlib
import io
import json
import os
import socket
import socketserver
import ssl
import subprocess
import tarfile
import threading
import zipfile
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from doublure_operator.shared.certificates import current_authority, current_server


class Pki:
    """A CA of the test's own."""

    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._authority = current_authority(None, datetime.now(UTC))
        self.ca = self._authority.cert.decode()
        self.ca_file = folder / "ca.pem"
        self.ca_file.write_text(self.ca)

    def issue(self, *names):
        files = [self._folder / f"{names[0]}.{suffix}" for suffix in ("crt", "key")]
        pair = current_server(None, self._authority, list(names), datetime.now(UTC))
        for file, content in zip(files, pair, strict=True):
            file.write_bytes(content)
        return files

    def serving(self, *names):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(*self.issue(*names))
        return context


class Seen(NamedTuple):
    method: str
    target: str
    headers: Message
    body: bytes


class Says(NamedTuple):
    """A reply. A body that is not bytes is an iterable of chunks."""

    body: object = b"ok"
    headers: dict | None = None
    status: int = 200


@dataclass
class Site:
    respond: object
    port: int = 0
    connections: int = 0
    record: list = field(default_factory=list)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def received(self):
        return "\n".join(f"{seen.target}\n{seen.headers}{seen.body.decode(errors='replace')}" for seen in self.record)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __getattr__(self, name):
        if name.startswith("do_"):
            return self._answer
        raise AttributeError(name)

    def _answer(self):
        site = self.server.site
        site.record.append(seen := Seen(self.command, self.path, self.headers, self._body()))
        says = site.respond(seen)
        if callable(says):
            self.close_connection = True
            return says(self.connection)
        whole = isinstance(says.body, bytes)
        self.send_response(says.status)
        framing = {"Content-Length": len(says.body)} if whole else {"Transfer-Encoding": "chunked"}
        for name, value in ({"Content-Type": "text/plain"} | framing | (says.headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            for chunk in [says.body] if whole else says.body:
                self.wfile.write(chunk if whole else b"%x\r\n%s\r\n" % (len(chunk), chunk))
            self.wfile.write(b"" if whole else b"0\r\n\r\n")
        return None

    def _body(self):
        if "Transfer-Encoding" not in self.headers:
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chunks = []
        while chunk := self.rfile.read(int(self.rfile.readline(), 16) + 2)[:-2]:
            chunks.append(chunk)
        return b"".join(chunks)

    def log_message(self, *_):
        pass


@contextmanager
def _serve(server):
    server.daemon_threads, server.block_on_close = True, False
    with server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@contextmanager
def running_site(respond=lambda seen: Says(), tls=None):
    """`respond` takes a `Seen`, and gives a `Says`, or a function that takes over the socket."""

    class Server(ThreadingHTTPServer):
        site = Site(respond)

        def finish_request(self, request, address):
            self.site.connections += 1
            with suppress(OSError, ValueError), tls.wrap_socket(request, server_side=True) if tls else request as sock:
                super().finish_request(sock, address)

    with _serve(Server(("127.0.0.1", 0), _Handler)) as Server.site.port:
        yield Server.site


@contextmanager
def running_socket(handle):
    """Gives the port of a server that passes each connection's socket to `handle`."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError):
                handle(self.request)

    with _serve(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler)) as port:
        yield port


def read_all(connection):
    return b"".join(iter(lambda: connection.recv(65536), b""))


def corporate_proxy(login=None, port=None):
    """Tunnels any name to `port` on loopback, or to the port that was asked for."""

    def pipe(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def respond(seen):
        def tunnel(client):
            with socket.create_connection(("127.0.0.1", port or int(seen.target.rpartition(":")[2]))) as server:
                client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
                threading.Thread(target=pipe, args=(client, server), daemon=True).start()
                pipe(server, client)

        allowed = not login or seen.headers["Proxy-Authorization"] == basic(login)
        return tunnel if allowed else Says(status=407)

    return respond


def basic(login):
    return "Basic " + base64.b64encode(login.encode()).decode()


def git_server(root, authorization=None):
    """git's own smart HTTP, with one repository, `/team/app.git`, whose `main` holds a README."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(root), "GIT_CONFIG_NOSYSTEM": "1"}
    seed = (
        "git init -q -b main seed && cd seed && echo hello > README && git add README"
        " && git -c user.name=a -c user.email=a@example.com commit -qm First && git clone -q --bare . ../team/app.git"
    )
    root.mkdir(parents=True, exist_ok=True)
    subprocess.run(["sh", "-c", seed], cwd=root, env=environment, check=True)

    def respond(seen):
        if authorization and seen.headers["Authorization"] != authorization:
            return Says(b"", {"WWW-Authenticate": 'Basic realm="git"'}, 401)
        path, _, query = seen.target.partition("?")
        variables = {
            "GIT_PROJECT_ROOT": str(root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "bot",
            "REQUEST_METHOD": seen.method,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": seen.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": seen.headers.get("Content-Encoding", ""),
            "GIT_PROTOCOL": seen.headers.get("Git-Protocol", ""),
        }
        done = subprocess.run(
            ["git", "http-backend"], input=seen.body, env=environment | variables, capture_output=True
        )
        head, _, body = done.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        return Says(body, headers, int(headers.pop("Status", "200")[:3]))

    return respond


def registry():
    """The Python package `tinypkg` under `/simple/`, and the npm package `tinypkg`. Each has `answer`, which is 42."""
    wheel_name, wheel, tarball = "tinypkg-1.0-py3-none-any.whl", io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("tinypkg.py", "answer = 42\n")
        archive.writestr("tinypkg-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tinypkg\nVersion: 1.0\n")
        archive.writestr("tinypkg-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any")
        archive.writestr("tinypkg-1.0.dist-info/RECORD", "")
    manifest = {"name": "tinypkg", "version": "1.0.0"}
    with tarfile.open(fileobj=tarball, mode="w:gz") as archive:
        for name, text in (("package.json", json.dumps(manifest)), ("index.js", "exports.answer = 42\n")):
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))

    def respond(seen):
        link = f'<a href="/files/{wheel_name}#sha256={hashlib.sha256(wheel.getvalue()).hexdigest()}">{wheel_name}</a>'
        dist = {
            "tarball": f"https://{seen.headers['Host']}/tinypkg/-/tinypkg-1.0.0.tgz",
            "integrity": "sha512-" + base64.b64encode(hashlib.sha512(tarball.getvalue()).digest()).decode(),
        }
        versions = {
            "name": "tinypkg",
            "dist-tags": {"latest": "1.0.0"},
            "versions": {"1.0.0": manifest | {"dist": dist}},
        }
        return {
            "/simple/tinypkg/": Says(link.encode(), {"Content-Type": "text/html"}),
            f"/files/{wheel_name}": Says(wheel.getvalue(), {"Content-Type": "application/zip"}),
            "/tinypkg": Says(json.dumps(versions).encode(), {"Content-Type": "application/json"}),
            "/tinypkg/-/tinypkg-1.0.0.tgz": Says(tarball.getvalue(), {"Content-Type": "application/gzip"}),
        }.get(seen.target, Says(b"", status=404))

    return respond
