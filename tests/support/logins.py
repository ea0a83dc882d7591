"""A real sshd and a real PostgreSQL on loopback, each with a made-up login."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.planted import EMAIL, HOST, PERSON

# PostgreSQL will not run as root, and an sshd that is not root's admits only its own user.
_OWN = pwd.getpwuid(os.getuid())
ACCOUNT = _OWN if _OWN.pw_uid else next((each for each in pwd.getpwall() if each.pw_name == "postgres"), _OWN)
DATABASE_PASSWORD = "-".join(["made", "up", "pässword", "c81e72"])
# One for each way in which a server can ask for a password.
ROLES = {"reader": "scram-sha-256", "legacy": "md5", "directory": "password"}

_AS_ACCOUNT = {"user": ACCOUNT.pw_uid, "group": ACCOUNT.pw_gid, "extra_groups": []} if os.getuid() == 0 else {}
_PATH = os.pathsep.join([*map(str, Path("/usr/lib/postgresql").glob("*/bin")), "/usr/sbin", os.environ["PATH"]])


def needs(program):
    """Marks tests for a developer's machine that may lack a server. `.ci/run` installs both."""
    return pytest.mark.skipif(not shutil.which(program, path=_PATH), reason=f"{program} is not installed")


def _found(program):
    return shutil.which(program, path=_PATH) or pytest.fail(f"{program} is missing: install OpenSSH and PostgreSQL")


def new_key(file, kind="ed25519", passphrase=""):
    """Gives the public key."""
    subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", passphrase, "-C", "test", "-f", file], check=True)
    return Path(f"{file}.pub").read_text().strip()


def free_port(kind=socket.SOCK_STREAM):
    with socket.socket(type=kind) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@dataclass
class Server:
    folder: Path
    port: int

    @property
    def url(self):
        return f"tcp://127.0.0.1:{self.port}"

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def run(self, program, *arguments):
        command = [_found(program), *arguments]
        return subprocess.check_output(command, cwd=self.folder, env={"PATH": _PATH}, text=True, **_AS_ACCOUNT)

    @contextmanager
    def _running(self, ready, program, *arguments):
        with (self.folder / "log").open("w") as log:
            command = [_found(program), *arguments]
            process = subprocess.Popen(command, cwd=self.folder, env={}, stderr=log, **_AS_ACCOUNT)
        try:
            while ready not in self.log:
                assert process.poll() is None, self.log
                time.sleep(0.02)
            yield
        finally:
            process.send_signal(signal.SIGQUIT)
            process.wait()

    def _hand_over(self):
        for path in (self.folder, *self.folder.rglob("*")):
            os.chown(path, ACCOUNT.pw_uid, -1)


class Sshd(Server):
    """It has the file `servers.txt`, which holds a planted host, and the repository `app.git`."""

    user = ACCOUNT.pw_name

    @property
    def private_key(self):
        return (self.folder / "login").read_text()

    @property
    def host_key(self):
        return (self.folder / "host.pub").read_text().strip()


@contextmanager
def running_sshd(admitted=None):
    """`admitted` is another server, whose login this one takes too."""
    with TemporaryDirectory() as name:
        server = Sshd(folder := Path(name), free_port())
        new_key(folder / "host")
        keys = [new_key(folder / "login"), *([(admitted.folder / "login.pub").read_text()] if admitted else [])]
        (folder / "admitted").write_text("\n".join(keys))
        (folder / "servers.txt").write_text(f"primary: {HOST}\n")
        server._hand_over()
        commit = "git -c user.name=a -c user.email=a@example.com commit -qm First"
        seed = f"git init -qb main seed; cd seed; echo one > file; git add file; {commit}"
        server.run("sh", "-ec", f"{seed}; git clone -q --bare . ../app.git")
        options = (
            f"ListenAddress=127.0.0.1:{server.port} HostKey={folder}/host AuthorizedKeysFile={folder}/admitted "
            "StrictModes=no PidFile=none AuthenticationMethods=publickey AllowTcpForwarding=no"
        )
        arguments = ["-D", "-e", "-f", os.devnull, *(f"-o{option}" for option in options.split())]
        with server._running("Server listening", "sshd", *arguments):
            yield server


@contextmanager
def running_postgres(pki, host):
    """It takes only TLS, as `host`. The table `customers` of the database `postgres` holds a planted person."""
    with TemporaryDirectory() as name:
        server = Server(folder := Path(name), free_port())
        for file, copy in zip(pki.issue(host), ("server.crt", "server.key"), strict=True):
            (folder / copy).write_bytes(file.read_bytes())
            (folder / copy).chmod(0o600)
        rules = [f"hostssl all {role} 127.0.0.1/32 {method}" for role, method in ROLES.items()]
        (folder / "hba.conf").write_text("\n".join(["local all admin trust", *rules, ""]))
        server._hand_over()
        server.run("initdb", "--pgdata=data", "--username=admin", "--no-sync", "--no-locale", "-EUTF8", "-Atrust")
        settings = (
            f"listen_addresses=127.0.0.1 port={server.port} unix_socket_directories={folder} ssl=on "
            f"hba_file={folder}/hba.conf "
            f"ssl_cert_file={folder}/server.crt ssl_key_file={folder}/server.key fsync=off log_connections=on"
        )
        arguments = ["-Ddata", *(f"--{setting}" for setting in settings.split())]
        with server._running("ready to accept connections", "postgres", *arguments):
            statements = f"""
                create role reader login password '{DATABASE_PASSWORD}';
                create role directory login password '{DATABASE_PASSWORD}';
                set password_encryption = md5;
                create role legacy login password '{DATABASE_PASSWORD}';
                create table customers as select '{PERSON}' as name, '{EMAIL}' as email;
                grant select on customers to public;
            """
            server.run("psql", "-Xq", f"host={folder} port={server.port} user=admin dbname=postgres", "-c", statements)
            yield server
