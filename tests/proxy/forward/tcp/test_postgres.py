"""The real psql and PostgreSQL, with the password in the proxy."""

import os
import signal
import socket
import subprocess
import time

import pytest

from doublure.agents.agent_environment import CA_FILE
from doublure_proxy.forward.tcp import postgres_login as wire
from tests.support.logins import DATABASE_PASSWORD, ROLES, needs, running_postgres
from tests.support.sites import Pki, read_all

pytestmark = needs("initdb")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    pki = Pki(tmp_path_factory.mktemp("pki"))
    with running_postgres(pki, "db.test") as running:
        running.ca = pki.ca
        yield running


def declare(pod, server, user="reader", host="db.test", password=DATABASE_PASSWORD, **more):
    login = {"username": user, **pod.secret(password)}
    pod.declare(host, server.port, "postgres", **{"login": login, "ca": server.ca, **more})


def psql(pod, server, statement, options="", host="db.test"):
    place = f"host={host} hostaddr={pod.resolve(host)} port={server.port} dbname=postgres user=agent {options}"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    environment = {"PATH": os.environ["PATH"], "HOME": pod.folder}
    return subprocess.Popen(["psql", "-XAtw", place, "-c", statement], env=environment, **pipes)


def ask(*arguments, **options):
    return psql(*arguments, **options).communicate()[0].strip()


def startup(*words):
    return wire.framed(b"", b"\0\3\0\0" + b"".join(word + b"\0" for word in words) + b"\0")


def test_the_proxy_logs_in_as_a_declared_user_and_no_other(pod, server):
    for role in ROLES:
        declare(pod, server, role)
    seen = [ask(pod, server, "select current_user", f"user={user}") for user in (*ROLES, "admin")]
    assert seen == [*ROLES, "reader"]
    assert pod.decisions() == {(f"db.test:{server.port}", "postgres", "allowed"): 4}


def test_the_server_is_reached_with_tls_whatever_the_client_chooses(pod, server):
    declare(pod, server)
    for options in ("sslmode=disable", f"sslmode=verify-full sslrootcert={pod.trust_dir / CA_FILE}"):
        assert ask(pod, server, "select ssl from pg_stat_ssl where pid = pg_backend_pid()", options) == "t"


@pytest.mark.parametrize(("host", "more"), [("db.test", {"ca": None}), ("other.test", {})])
def test_no_login_goes_to_a_server_that_is_not_verified(pod, server, host, more):
    declare(pod, server, "directory", host, **more)
    logins = server.log.count("connection auth")
    assert "Doublure: the destination's certificate is refused" in ask(pod, server, "select 1", host=host)
    assert server.log.count("connection auth") == logins


def test_no_login_goes_to_a_server_that_declines_tls(pod):
    with socket.create_server(("127.0.0.1", 0)) as plain:
        port = plain.getsockname()[1]
        pod.declare("db.test", port, "postgres", login={"username": "reader", **pod.secret(DATABASE_PASSWORD)})
        with socket.create_connection((pod.resolve("db.test"), port), 30) as client:
            client.sendall(startup(b"user", b"agent"))
            with plain.accept()[0] as taken:
                assert taken.recv(100) == wire.framed(b"", wire.WANTS_TLS)
                taken.sendall(b"N")
                assert b"offers no TLS" in read_all(client)
                client.close()
                assert read_all(taken) == b""


def test_a_wrong_password_is_named_as_the_proxys(pod, server):
    declare(pod, server, password="not-this-one-4417")
    assert "the server refused the proxy's login: password authentication failed" in ask(pod, server, "select 1")


def test_a_client_sees_no_challenge_and_cannot_slip_in_a_user(pod, server):
    declare(pod, server)
    with pod.connect("db.test", server.port) as client:
        asking = wire.framed(b"Q", b"select 'I am ' || current_user\0") + wire.framed(b"X", b"")
        client.sendall(startup(b"user", b"reader", b"database", b"postgres", b"user", b"admin") + asking)
        received = read_all(client)
    assert received.startswith(wire.framed(wire.CHALLENGE, wire.LOGGED_IN))
    assert b"I am reader" in received
    assert DATABASE_PASSWORD not in pod.project.engine.masker().mask(f"It is {DATABASE_PASSWORD}.")


@pytest.mark.parametrize(
    "packet", [b"GET / HTTP/1.1\r\n\r\n", bytes(8), startup(b"", b"x", b"user", b"admin"), startup(b"user")]
)
def test_what_is_not_the_protocol_reaches_no_server(pod, server, packet):
    declare(pod, server)
    with pod.connect("db.test", server.port) as client:
        client.sendall(packet)
        assert b"Doublure: that is not" in read_all(client)
    assert "takes no HTTP" in pod.raw(
        f"GET http://db.test:{server.port}/ HTTP/1.1\r\nHost: db.test:{server.port}\r\n\r\n"
    )
    assert pod.network.connections == []


def test_an_interrupt_cancels_the_query(pod, server):
    declare(pod, server)
    sleeping = psql(pod, server, "select pg_sleep(100)")
    while ask(pod, server, "select count(*) from pg_stat_activity where wait_event = 'PgSleep'") != "1":
        time.sleep(0.05)
    sleeping.send_signal(signal.SIGINT)
    assert "canceling statement" in sleeping.communicate(timeout=60)[0]
