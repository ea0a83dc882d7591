import json
import re
import socket
import ssl
import stat
import threading

import httpx
import pytest
from typer.testing import CliRunner

from doublure.policy import parse_policy
from doublure_cli.commands.egress import app
from doublure_cli.main import build
from doublure_proxy.forward.ledger import read_rows
from doublure_proxy.outbound import CorporateProxy
from tests.support.forward import running_forward
from tests.support.gateway import Network
from tests.support.proxy import wait_until
from tests.support.sites import Pki, Says, corporate_proxy, read_all, running_site, running_socket


def decision(reply):
    return reply.headers.get("doublure-decision")


def test_an_undeclared_destination_gets_no_lookup_and_the_line_that_would_allow_it(forward):
    with pytest.raises(httpx.ProxyError, match="403") as raised:
        forward.client.get("https://docs.vendor.test:8443/")
    plain = forward.client.get("http://docs.vendor.test/")
    assert (plain.status_code, decision(plain)) == (403, "undeclared")
    assert forward.network.lookups == forward.network.connections == []
    for message, port in ((str(raised.value), 8443), (plain.text, None)):
        [rule] = parse_policy("egress:\n destinations:\n  " + re.search("`(.*?)`", message)[1]).egress.destinations
        assert (rule.host, rule.port) == ("docs.vendor.test", port)


def test_rules_limit_methods_and_paths(forward):
    with forward.site("internal", methods=["GET"], paths=["/team"]) as site:
        assert forward.client.get(f"{site.address}/team/app?x=1", headers={"X-HTTP-Method-Override": "PUT"}).is_success
        for method, path in (("POST", "/team/app"), ("GET", "/teams"), ("GET", "/team/%2e%2e/admin")):
            assert decision(forward.client.request(method, site.address + path)) == "method-or-path"
    assert [seen.target for seen in site.record] == ["/team/app?x=1"]
    assert "Override" not in site.received


def test_a_policy_change_applies_to_a_connection_that_is_already_open(forward):
    with forward.site("internal") as site:
        assert forward.client.get(site.address).is_success
        forward.destinations.clear()
        forward.allow([])
        assert decision(forward.client.get(site.address)) == "undeclared"


@pytest.mark.parametrize("head", ["GET / HTTP/1.1\r\nHost: other.test", "GET https://other.test/ HTTP/1.1\r\nHost: {}"])
def test_the_request_must_name_the_host_of_the_connect(forward, head):
    forward.declare("other.test", 443, "internal")
    with forward.site("internal") as site:
        tls = forward.trust().wrap_socket(forward.connect("site.test", site.port), server_hostname="site.test")
        with tls:
            tls.sendall(head.format("site.test").encode() + b"\r\n\r\n")
            assert tls.recv(65536).startswith(b"HTTP/1.1 421")
    assert forward.network.connections == []


def test_the_handshake_must_name_the_host_of_the_connect(forward):
    context = forward.trust()
    context.check_hostname = False
    with forward.site("internal") as site:
        with context.wrap_socket(forward.connect("site.test", site.port), server_hostname="other.test") as tls:
            tls.sendall(b"GET / HTTP/1.1\r\nHost: site.test\r\n\r\n")
            assert tls.recv(65536).startswith(b"HTTP/1.1 421")
        assert site.connections == 0


@pytest.mark.parametrize("fault", ["another CA", "another name", "no private CA"])
def test_a_bad_certificate_gets_a_clear_refusal_and_no_request(forward, tmp_path, fault):
    pki = Pki(tmp_path / "stranger") if fault == "another CA" else forward.pki
    with running_site(tls=pki.serving("other.test" if fault == "another name" else "site.test")) as site:
        forward.declare("site.test", site.port, "internal", **({"ca": None} if fault == "no private CA" else {}))
        reply = forward.client.post(f"https://site.test:{site.port}/", content=b"private")
    assert (reply.status_code, decision(reply), site.record) == (502, "bad-certificate", [])
    assert "certificate is refused" in reply.text


@pytest.mark.parametrize(
    "addresses",
    [
        *(["127.0.0.1"], ["::1"], ["169.254.0.9"], ["fe80::9"], ["0.0.0.0"], ["::ffff:169.254.0.9"]),
        *(["64:ff9b::a9fe:9"], ["2002:7f00:1::"], ["192.0.2.1", "127.0.0.1"]),
    ],
)
def test_a_name_that_resolves_into_a_refused_range_is_never_connected_to(forward, addresses):
    forward.declare("site.test", 443, "internal")
    forward.allow([])
    forward.network.names["site.test"] = addresses
    assert decision(forward.client.get("https://site.test/")) == "refused-range"
    assert forward.network.connections == []


def test_it_connects_to_the_address_that_it_checked(forward):
    forward.declare("site.test", 443, "internal")
    forward.network.names["site.test"] = ["192.0.2.1"]
    assert decision(forward.client.get("https://site.test/")) == "unreachable"
    assert (forward.network.lookups, forward.network.connections) == (["site.test"], [("192.0.2.1", 443)])


def test_off_a_cluster_naming_loopback_allows_it_for_that_destination_alone(forward):
    with running_site() as site:
        for host in ("127.0.0.1", "localhost", "*"):
            forward.declare(host, site.port, "internal")
        forward.allow([])
        assert forward.client.get(site.url).text == forward.client.get(f"http://localhost:{site.port}").text == "ok"
        assert decision(forward.client.get(f"http://site.test:{site.port}")) == "refused-range"


def test_no_destination_reaches_the_provider_or_the_proxy_itself(tmp_path):
    with running_site() as provider, running_forward(tmp_path, reserved=[provider.url, None]) as forward:
        for port in (provider.port, forward.port):
            for host in ("127.0.0.1", "*"):
                forward.declare(host, port, "internal")
            for host in ("127.0.0.1", "alias.test"):
                assert decision(forward.client.get(f"http://{host}:{port}/")) == "reserved"
        assert forward.network.connections == []


def test_a_redirect_to_an_undeclared_host_is_refused(forward):
    with forward.site("fetch", lambda seen: Says(b"", {"Location": "http://other.test/x"}, 302)) as site:
        reply = forward.client.get(site.address, follow_redirects=True)
    assert (decision(reply), forward.network.lookups) == ("undeclared", ["site.test"])


def test_it_goes_out_by_a_corporate_proxy_which_may_refuse(tmp_path):
    with running_site(corporate_proxy("team:right")) as proxy:
        for password, status in (("right", 200), ("wrong", 502)):
            network = Network({"site.test": []})
            dialer = network.dialer(corporate=CorporateProxy(f"http://team:{password}@127.0.0.1:{proxy.port}"))
            with running_forward(tmp_path / password, dialer) as forward, forward.site("internal") as site:
                reply = forward.client.get(site.address)
            assert (reply.status_code, network.connections) == (status, [("127.0.0.1", proxy.port)])
    assert "the corporate proxy answered 407" in reply.text


def test_connections_are_kept_on_both_sides_and_bodies_arrive_whole(forward):
    data = bytes(range(256)) * 8000
    with forward.site("internal", lambda seen: Says(seen.body)) as site:
        assert forward.client.post(site.address, content=data).content == data
        assert forward.client.put(site.address, content=iter([data, data])).content == data * 2
        assert forward.client.head(site.address).is_success
        assert forward.client.get(site.address).content == b""
        assert site.connections < 4


def test_plain_http_inside_a_connect_is_read_like_any_other(forward):
    with running_site() as site:
        forward.declare("site.test", site.port, "fetch")
        connect = f"CONNECT site.test:{site.port} HTTP/1.1\r\nHost: site.test\r\n\r\n"
        replies = forward.raw(
            connect + "".join(f"{verb} / HTTP/1.1\r\nHost: site.test\r\n\r\n" for verb in ("GET", "PUT"))
        )
    assert re.findall(r"HTTP/1.1 (\d{3})", replies) == ["200", "200", "403"]


def test_a_client_that_has_finished_sending_still_gets_its_reply(forward):
    with running_site(lambda seen: Says(iter([b"one ", b"two"]))) as site:
        forward.declare("site.test", site.port, "internal")
        assert forward.raw(f"GET http://site.test:{site.port}/ HTTP/1.0\r\n\r\n").endswith("\r\n\r\none two")


def test_a_request_that_is_cut_short_is_refused_and_never_completed(forward):
    with running_site() as site:
        forward.declare("site.test", site.port, "internal")
        head = f"POST http://site.test:{site.port}/ HTTP/1.1\r\nHost: site.test\r\nTransfer-Encoding: chunked\r\n\r\n"
        assert forward.raw(head + "3\r\nabc\r\n").startswith("HTTP/1.1 400")
    assert site.record == []


@pytest.mark.parametrize(
    "framing", [b"Content-Length: 9\r\n\r\nabc", b"Transfer-Encoding: chunked\r\n\r\n3\r\nabc\r\n"]
)
def test_a_reply_that_is_cut_short_never_looks_whole(forward, framing):
    with forward.site("internal", lambda seen: lambda sock: sock.sendall(b"HTTP/1.1 200 OK\r\n" + framing)) as site:
        with pytest.raises(httpx.RemoteProtocolError):
            forward.client.get(site.address)
        assert len(site.record) == 1


@pytest.mark.parametrize("said", [b"", b"SSH-2.0-OpenSSH\r\n\r\n", b"HTTP/1.1 101 Switching\r\n\r\n"])
def test_a_server_that_speaks_no_http_is_named_as_the_cause(forward, said):
    with forward.site("internal", lambda seen: lambda sock: sock.sendall(said)) as site:
        assert "no valid HTTP reply" in forward.client.get(site.address).text


def test_an_early_answer_to_a_large_upload_is_delivered(forward):
    def refuse(connection):
        connection.recv(1024)
        connection.sendall(b"HTTP/1.1 413 Too Large\r\nContent-Length: 0\r\n\r\n")
        read_all(connection)

    with running_socket(refuse) as port, socket.create_connection(("127.0.0.1", forward.port), 60) as client:
        forward.declare("site.test", port, "internal")
        client.sendall(
            f"PUT http://site.test:{port}/ HTTP/1.1\r\nHost: site.test\r\nContent-Length: 9999\r\n\r\n".encode()
        )
        assert client.recv(65536).startswith(b"HTTP/1.1 413")


def test_an_upload_to_a_stalled_server_waits_in_the_client_and_not_in_the_proxy(forward):
    finished, size = threading.Event(), 128 * 2**20
    with running_socket(lambda _: finished.wait(60)) as port:
        forward.declare("site.test", port, "internal")
        head = f"PUT http://site.test:{port}/ HTTP/1.1\r\nHost: site.test\r\nContent-Length: {size}\r\n\r\n"
        with socket.create_connection(("127.0.0.1", forward.port), 1) as client, pytest.raises(TimeoutError):
            for chunk in (head.encode(), *[bytes(2**16)] * (size // 2**16)):
                client.sendall(chunk)
        finished.set()


def test_a_reply_is_passed_on_as_it_comes(forward):
    first_was_read = threading.Event()

    def lines():
        yield b"first\n"
        yield b"second\n" if first_was_read.wait(60) else b"held back\n"

    with forward.site("fetch", lambda seen: Says(lines())) as site, forward.client.stream("GET", site.address) as reply:
        assert [(line, first_was_read.set())[0] for line in reply.iter_lines()] == ["first", "second"]


def test_a_tunnel_is_not_opened_and_carries_a_half_closed_stream(forward):
    with running_socket(lambda sock: (sock.sendall(b"hello "), sock.sendall(read_all(sock)))) as port:
        forward.declare("site.test", port, "tunnel")
        with forward.connect("site.test", port) as tunnel:
            assert tunnel.recv(6) == b"hello "
            tunnel.sendall(b"anything")
            tunnel.shutdown(socket.SHUT_WR)
            assert read_all(tunnel) == b"anything"


def test_a_tunnel_shows_the_real_certificate_and_takes_no_other_name(forward):
    context = ssl.create_default_context(cadata=forward.pki.ca)
    with running_site(tls=forward.pki.serving("site.test", "other.test")) as site:
        forward.declare("site.test", site.port, "tunnel")
        context.wrap_socket(forward.connect("site.test", site.port), server_hostname="site.test").close()
        with pytest.raises(OSError):
            context.wrap_socket(forward.connect("site.test", site.port), server_hostname="other.test")


def test_the_ca_is_the_projects_own_and_its_key_is_in_no_file(tmp_path):
    certificates = []
    for name in ("one", "one", "two"):
        with running_forward(tmp_path / name) as forward:
            certificates.append((forward.trust_dir / "ca.pem").read_text())
    assert certificates[0] == certificates[1] != certificates[2]
    assert {stat.S_IMODE(file.stat().st_mode) for file in forward.trust_dir.iterdir()} == {0o644}
    assert not [file for file in tmp_path.rglob("*") if file.is_file() and b"PRIVATE KEY" in file.read_bytes()]


def test_the_command_lists_what_was_tried_and_the_access_log_names_no_host(tmp_path):
    with running_forward(tmp_path) as forward, forward.site("internal", host="git.norvik.test") as site:
        for _ in range(2):
            forward.client.post(site.address, content=b"12345")
        forward.client.get("http://other.norvik.test/")
        with forward.connect("git.norvik.test", site.port) as tunnel, pytest.raises(ssl.SSLCertVerificationError):
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).wrap_socket(tunnel, server_hostname="git.norvik.test")
        wait_until(lambda: len(read_rows(forward.project.store)) == 3)
    arguments = ["--state-dir", str(tmp_path / "state")]
    rows = json.loads(CliRunner().invoke(app, [*arguments, "--json"]).stdout)
    assert [
        [row[key] for key in ("destination", "class", "decision", "count", "sent", "received")] for row in rows
    ] == [
        [f"git.norvik.test:{site.port}", "internal", "allowed", 2, 10, 4],
        [f"git.norvik.test:{site.port}", "internal", "ca-not-trusted", 1, 0, 0],
        ["other.norvik.test:80", "-", "undeclared", 1, 0, 0],
    ]
    assert re.search(r"other.norvik.test:80 +- +undeclared +1", CliRunner().invoke(app, arguments).stdout)
    log = CliRunner().invoke(build(), ["log", "show", "--json", *arguments]).stdout
    assert all(row["id"] in log for row in rows)
    assert "norvik" not in log
