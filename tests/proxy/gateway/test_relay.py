import socket
import ssl
import threading
from ipaddress import ip_network

import anyio
import httpx
import pytest
import requests

from doublure.policy.destinations import Endpoint
from doublure_proxy.gateway import grants, relay, server
from doublure_proxy.net.refusals import Refusal, Why
from doublure_proxy.net.streams import half_close
from doublure_proxy.outbound import CorporateProxy, Outbound
from tests.support.gateway import AUDIENCE, NAMESPACE, running_gateway
from tests.support.sites import Pki, Says, corporate_proxy, read_all, running_site, running_socket


@pytest.fixture
def pki(tmp_path):
    return Pki(tmp_path / "sites")


@pytest.fixture
def provider(pki):
    with running_site(lambda seen: Says(b"got " + seen.body), pki.serving("provider.test")) as site:
        site.address = f"https://provider.test:{site.port}"
        yield site


@pytest.fixture
def gateway(tmp_path, provider):
    with running_gateway(tmp_path, [provider.address]) as gateway:
        yield gateway


def declaring(host, port):
    return {"destinations": [{"host": host, "port": port, "class": "internal"}]}


def post(session, url, ca_file=None):
    async def run():
        async with Outbound(session).client(ca_file) as client:
            return (await client.post(url, content=b"hello")).text

    return anyio.run(run)


def refusal(session, host, port):
    with pytest.raises(Refusal) as raised:
        anyio.run(session.to_destination, Endpoint(host, port))
    return raised.value


def exchange(session, host, port, data):
    async def run():
        async with await session.to_destination(Endpoint(host, port)) as stream:
            await stream.send(data)
            await half_close(stream)
            return b"".join([chunk async for chunk in stream])

    return anyio.run(run)


def raw(gateway, request):
    context = ssl.create_default_context(cafile=gateway.pki.ca_file)
    plain = socket.create_connection(("127.0.0.1", gateway.ports.relay))
    with context.wrap_socket(plain, server_hostname="localhost") as connection:
        connection.sendall(request)
        return connection.recv(65536)


def report(gateway, path):
    return httpx.get(f"http://127.0.0.1:{gateway.ports.metrics}{path}", trust_env=False)


def test_a_session_reaches_the_provider_with_tls_inside_tls(gateway, provider, pki):
    assert post(gateway.session(), provider.address, pki.ca_file) == "got hello"


def test_the_providers_certificate_is_verified_through_the_tunnel(gateway, provider):
    with pytest.raises(httpx.ConnectError, match="CERTIFICATE_VERIFY_FAILED"):
        post(gateway.session(), provider.address)
    assert not provider.record


def test_a_requests_session_goes_the_same_way(gateway, provider, pki):
    session = Outbound(gateway.session()).session()
    assert session.post(provider.address, json=[1], verify=str(pki.ca_file), timeout=30).text == "got [1]"
    with pytest.raises(requests.exceptions.SSLError):
        session.get(provider.address)
    with pytest.raises(requests.ConnectionError, match="neither the provider nor the Vault"):
        session.get("http://other.test/")


def test_the_token_is_read_again_for_each_connection(gateway, provider, pki):
    gateway.session()
    session = gateway.client("expired")
    with pytest.raises(httpx.ConnectError, match="token is needed"):
        post(session, provider.address, pki.ca_file)
    gateway.client(gateway.reviews.issue("team-a", "doublure-one", AUDIENCE))
    assert post(session, provider.address, pki.ca_file) == "got hello"


@pytest.mark.parametrize("request_line", ["CONNECT provider.test:{port}", "GET /v1/cluster", "GET /metrics"])
def test_nothing_is_served_without_a_token(gateway, provider, request_line):
    request = request_line.format(port=provider.port) + " HTTP/1.1\r\nHost: x\r\nDoublure-Service: 1\r\n\r\n"
    assert raw(gateway, request.encode()).startswith(b"HTTP/1.1 407")
    assert gateway.network.lookups == []


@pytest.mark.parametrize(("account", "audience"), [("doublure-one", "doublure-detector"), ("default", AUDIENCE)])
def test_a_token_for_another_audience_or_of_no_session_is_refused(gateway, provider, account, audience):
    gateway.session()
    with pytest.raises(httpx.ConnectError, match="token"):
        post(gateway.client(gateway.reviews.issue("team-a", account, audience)), provider.address)
    assert provider.connections == 0


def test_an_undeclared_name_is_never_resolved(gateway):
    gateway.session(declaring("git.test", 443), "team-b", "doublure-two")
    assert refusal(gateway.session(declaring("git.test", 8443)), "git.test", 443).why == Why.UNDECLARED
    assert gateway.network.lookups == gateway.network.connections == []


def test_a_new_destination_applies_at_once_and_a_removed_one_soon(gateway, monkeypatch):
    with running_socket(lambda connection: connection.sendall(read_all(connection))) as port:
        session = gateway.session()
        assert refusal(session, "git.test", port).why == Why.UNDECLARED
        monkeypatch.setattr(grants, "_FRESH_SECONDS", 0)
        gateway.session(declaring("git.test", port))
        assert exchange(session, "git.test", port, b"ping") == b"ping"
        gateway.session()
        assert refusal(session, "git.test", port).why == Why.UNDECLARED


@pytest.mark.parametrize("name", ["provider.test", "alias.test"])
def test_no_wildcard_reaches_the_provider_by_its_name_or_another(gateway, provider, name):
    assert refusal(gateway.session(declaring("*", provider.port)), name, provider.port).why == Why.RESERVED
    assert provider.connections == 0


def test_the_clusters_ranges_are_refused_unless_the_installer_names_them(tmp_path):
    with running_gateway(tmp_path, cluster=[ip_network("10.96.0.0/12")], allowed=[ip_network("10.96.0.1")]) as gateway:
        gateway.network.names = {"db.test": ["10.96.4.4"], "api.test": ["10.96.0.1"]}
        session = gateway.session(declaring("*.test", 443) | {"allowNetworks": ["10.96.0.0/12"]})
        assert refusal(session, "db.test", 443).why == Why.RANGE
        assert refusal(session, "loopback.test", 443).why == Why.RANGE
        assert refusal(session, "api.test", 443).why == Why.UNREACHABLE
        assert gateway.network.connections == [("10.96.0.1", 443)]


def test_an_api_server_that_is_down_means_a_refusal(gateway):
    session = gateway.session(declaring("git.test", 443))
    gateway.reviews.down = True
    assert refusal(session, "git.test", 443).why == Why.UNAVAILABLE
    gateway.reviews.down, gateway.api_is_down = False, True
    assert refusal(session, "git.test", 443).why == Why.UNAVAILABLE
    assert gateway.network.lookups == []


def test_a_half_closed_tunnel_still_delivers_the_whole_answer(gateway):
    with running_socket(lambda connection: connection.sendall(read_all(connection) * 2)) as port:
        data = bytes(range(256)) * 4000
        assert exchange(gateway.session(declaring("git.test", port)), "git.test", port, data) == data * 2


def test_one_session_cannot_take_every_connection(gateway, monkeypatch):
    monkeypatch.setattr(relay, "TUNNELS_A_SESSION", 1)

    async def run(port):
        one, two = (gateway.session(declaring("git.test", port), account=name) for name in ("one", "two"))
        endpoint = Endpoint("git.test", port)
        async with await one.to_destination(endpoint), await two.to_destination(endpoint):
            with pytest.raises(Refusal, match="connections at once"):
                await one.to_destination(endpoint)

    with running_socket(read_all) as port:
        anyio.run(run, port)


def test_it_goes_out_by_a_corporate_proxy(tmp_path, provider, pki):
    with running_site(corporate_proxy("team:p@ss")) as proxy:
        corporate = CorporateProxy(f"http://team:p%40ss@127.0.0.1:{proxy.port}")
        with running_gateway(tmp_path, [provider.address], corporate=corporate) as gateway:
            assert post(gateway.session(), provider.address, pki.ca_file) == "got hello"
    assert [seen.target for seen in proxy.record] == [f"provider.test:{provider.port}"]


def test_it_tells_a_session_which_namespaces_are_doublures(gateway):
    gateway.session(namespace="team-b", account="doublure-two")
    facts = anyio.run(gateway.session().cluster)
    assert facts.namespaces == {NAMESPACE, "kube-system", "team-a", "team-b"}
    assert facts.ca == gateway.cluster_pki.ca.strip()


def test_a_renewed_certificate_cuts_no_tunnel(gateway, tmp_path):
    async def run(port):
        session, endpoint = gateway.session(declaring("git.test", port)), Endpoint("git.test", port)
        async with await session.to_destination(endpoint) as before:
            Pki(tmp_path / "gateway-pki").issue("localhost")
            async with await session.to_destination(endpoint) as after:
                for stream in (before, after):
                    await stream.send(b"ping")
                    assert await stream.receive() == b"ping"

    with running_socket(lambda connection: connection.sendall(connection.recv(4))) as port:
        anyio.run(run, port)


def test_draining_waits_for_a_reply_that_is_still_to_come(gateway, monkeypatch):
    monkeypatch.setattr(server, "_UNREADY_SECONDS", 0)
    monkeypatch.setattr(relay, "_QUIET_SECONDS", 0)
    asked, may_answer = threading.Event(), threading.Event()

    def slow(connection):
        connection.recv(4)
        asked.set()
        may_answer.wait(60)
        connection.sendall(b"pong")
        read_all(connection)

    async def run(port):
        session = gateway.session(declaring("git.test", port))
        async with await session.to_destination(Endpoint("git.test", port)) as stream:
            await stream.send(b"ping")
            assert asked.wait(60)
            with anyio.move_on_after(0.3) as waiting:
                await gateway.server.drain(60)
            assert waiting.cancelled_caught
            assert (report(gateway, "/readyz").status_code, report(gateway, "/healthz").status_code) == (503, 200)
            may_answer.set()
            assert await stream.receive() == b"pong"
            with anyio.fail_after(30):
                await gateway.server.drain(60)

    assert report(gateway, "/readyz").status_code == 200
    with running_socket(slow) as port:
        anyio.run(run, port)


def test_metrics_and_logs_show_decisions_and_no_name(gateway, provider, pki, caplog):
    caplog.set_level("INFO", "doublure_proxy")
    post(gateway.session(), provider.address, pki.ca_file)
    refusal(gateway.session(), "db.norvik.test", 443)
    figures = report(gateway, "/metrics").text
    assert 'doublure_gateway_connections_total{decision="allowed"} 1.0' in figures
    assert 'doublure_gateway_connections_total{decision="undeclared"} 1.0' in figures
    assert 'doublure_gateway_bytes_total{direction="in"}' in figures
    assert "refused" in caplog.text
    assert "norvik" not in figures + str([vars(record) for record in caplog.records])
