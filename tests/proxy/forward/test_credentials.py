import base64
import gzip
import json
import threading
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doublure_proxy.forward.echoes import Scrubber
from tests.support.forward import running_forward
from tests.support.planted import HOST, leaks
from tests.support.sites import Says, basic, running_site

TOKEN = "/".join(["kq7Vx", "Lm2+Rt9", "Zp4wYc8d"])


def holds_token(text):
    return leaks(text, [TOKEN]) or TOKEN.encode().hex() in text


@pytest.mark.parametrize(
    ("form", "name", "value"),
    [
        ({}, "Authorization", f"Bearer {TOKEN}"),
        ({"type": "basic", "username": "bot"}, "Authorization", basic(f"bot:{TOKEN}")),
        ({"type": "header", "header": "PRIVATE-TOKEN"}, "PRIVATE-TOKEN", TOKEN),
    ],
)
def test_the_credential_replaces_the_agents_and_real_values_pass(forward, form, name, value):
    with forward.site("internal", credential=forward.secret(TOKEN) | form) as site:
        forward.client.post(site.address, content=HOST, headers={name.lower(): "the agent's"})
    assert (site.record[0].headers.get_all(name), site.record[0].body) == ([value], HOST.encode())


def test_a_rotated_secret_is_used_at_once_and_masked_everywhere_else(forward):
    with forward.site("internal", credential=forward.secret("first-token")) as site:
        forward.client.get(site.address)
        forward.secret(TOKEN)
        forward.client.get(site.address)
    assert site.record[1].headers["Authorization"] == f"Bearer {TOKEN}"
    assert not holds_token(forward.project.engine.masker().mask(f"saw {TOKEN} here"))


@pytest.mark.parametrize("stored", [{"data": {"token": TOKEN}}, {"data": {"data": {"token": TOKEN}, "metadata": {}}}])
def test_it_comes_from_either_of_vaults_key_value_engines(tmp_path, stored):
    with running_forward(tmp_path, read_vault={"secret/data/git": stored}.get) as forward:
        with forward.site("internal", credential={"vault": {"path": "secret/data/git"}}) as site:
            forward.client.get(site.address)
        assert site.record[0].headers["Authorization"] == f"Bearer {TOKEN}"


def test_a_policy_cannot_have_the_sessions_own_vault_token_sent(tmp_path):
    with running_forward(tmp_path, read_vault=lambda _: {"data": {"id": TOKEN}}) as forward:
        with forward.site("internal", credential={"vault": {"path": "auth/token/lookup-self", "key": "id"}}) as site:
            assert "own login" in forward.client.get(site.address).text
        assert site.record == []


@pytest.mark.parametrize("source", [{"secret": {"name": "absent"}}, {"vault": {"path": "a/b"}}, "one\nInjected: two"])
def test_without_its_credential_nothing_is_sent(forward, source):
    forward.declare(
        "site.test", 443, "internal", credential=forward.secret(source) if isinstance(source, str) else source
    )
    reply = forward.client.get("https://site.test/")
    assert (reply.status_code, forward.network.lookups) == (503, [])
    assert "credential" in reply.text
    assert "Injected" not in reply.text


def test_it_is_not_sent_in_the_clear_unless_the_policy_says_so(forward):
    with running_site() as site:
        forward.declare("site.test", site.port, "internal", credential=forward.secret(TOKEN))
        forward.declare("plain.test", site.port, "internal", credential=forward.secret(TOKEN) | {"overHttp": True})
        assert "only over HTTPS" in forward.client.get(f"http://site.test:{site.port}/").text
        assert forward.client.get(f"http://plain.test:{site.port}/").is_success
    assert len(site.record) == 1


def test_it_does_not_follow_a_redirect_elsewhere(forward):
    with forward.site("internal", host="other.test") as other:
        redirect = Says(b"", {"Location": f"{other.address}/?token={TOKEN}"}, 307)
        with forward.site("internal", lambda seen: redirect, credential=forward.secret(TOKEN)) as site:
            assert forward.client.get(site.address, follow_redirects=True).text == "ok"
    assert not holds_token(other.received)


@pytest.mark.parametrize("kind", ["internal", "masked", "fetch", "guarded"])
@pytest.mark.parametrize("compressed", [False, True])
def test_an_echo_never_reaches_the_agent(forward, kind, compressed):
    def echoing(seen):
        sent = seen.headers["Authorization"]
        encoded = [base64.b64encode(f"{'x' * shift}{TOKEN}".encode()).decode() for shift in range(3)]
        body = " ".join([sent, TOKEN, quote(TOKEN, safe=""), TOKEN.replace("/", "\\/"), *encoded, "end"]).encode()
        headers = {"X-Echo": sent} | ({"Content-Encoding": "gzip"} if compressed else {})
        return Says([bytes([each]) for each in (gzip.compress(body) if compressed else body)], headers)

    with forward.site(kind, echoing, credential=forward.secret(TOKEN) | {"type": "basic", "username": "bot"}) as site:
        reply = forward.client.get(site.address, headers={"Range": "bytes=0-9"})
    assert reply.text.endswith("end")
    assert not holds_token(reply.text + json.dumps(dict(reply.headers)))
    assert "Range" not in site.record[0].headers


def test_a_path_with_no_credential_cannot_read_it_back_either(forward):
    with forward.site("internal", lambda seen: Says(TOKEN.encode()), paths=["/logs"]) as site:
        forward.declare("site.test", site.port, "internal", credential=forward.secret(TOKEN))
        assert forward.client.get(f"{site.address}/logs").text == "*" * len(TOKEN)
    assert "Authorization" not in site.record[0].headers


def test_a_followed_log_is_not_held_back(forward):
    first_was_read = threading.Event()

    def lines():
        yield b"first\n"
        yield b"second\n" if first_was_read.wait(60) else b"held back\n"

    with forward.site("internal", lambda seen: Says(lines()), credential=forward.secret(TOKEN)) as site:
        with forward.client.stream("GET", site.address) as reply:
            assert [(line, first_was_read.set())[0] for line in reply.iter_lines()] == ["first", "second"]
        assert len(site.record) == 1


def test_an_upgraded_connection_is_relayed_and_scrubbed(forward):
    def terminal(connection):
        connection.sendall(b"HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n")
        while typed := connection.recv(100):
            connection.sendall(TOKEN.encode() if typed == b"token" else typed)

    with forward.site("internal", lambda seen: terminal, credential=forward.secret(TOKEN)) as site:
        tls = forward.trust().wrap_socket(forward.connect("site.test", site.port), server_hostname="site.test")
        with tls:
            tls.sendall(b"GET / HTTP/1.1\r\nHost: site.test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n")
            assert tls.recv(65536).startswith(b"HTTP/1.1 101")
            for typed, shown in ((TOKEN[:1].encode(),) * 2, (b"token", b"*" * len(TOKEN))):
                tls.sendall(typed)
                assert tls.recv(100) == shown


pieces = st.lists(st.sampled_from([TOKEN, TOKEN[:2], TOKEN[:9], TOKEN[9:], "k", " ", "\n"])).map("".join)


@given(pieces, st.lists(st.integers(1, 30), min_size=1), st.sampled_from([1, 4]))
def test_wherever_a_stream_is_cut_the_token_is_blanked_and_nothing_else_changes(text, sizes, shortest_held):
    scrubber, rest, passed = Scrubber([TOKEN], shortest_held), text.encode(), b""
    while rest:
        size = sizes[len(rest) % len(sizes)]
        passed, rest = passed + scrubber.feed(rest[:size]), rest[size:]
    passed += scrubber.feed(b"")
    expected = text.replace(TOKEN, "*" * len(TOKEN)).encode()
    assert len(passed) == len(expected)
    assert sum(ours != theirs for ours, theirs in zip(passed, expected, strict=True)) <= text.count(TOKEN) * (
        shortest_held - 1
    )
