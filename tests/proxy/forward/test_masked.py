import gzip
import json
import socket
import threading
import zlib
from urllib.parse import parse_qs, quote, urlsplit

import brotli
import httpx
import pytest
import zstandard

from doublure.base.errors import DetectorError
from doublure.values.references import holds_reference
from doublure_proxy.forward import classes, codings
from doublure_proxy.forward.checks import _foreign
from doublure_proxy.forward.issued import Issued
from tests.support.planted import ADDRESS, EMAIL, HOST, PASSWORD, TOKEN, leaks
from tests.support.sites import Says, running_site

JSON = {"Content-Type": "application/json"}
CODINGS = {
    "gzip": lambda data: gzip.compress(data[:9]) + gzip.compress(data[9:]),
    "deflate": zlib.compress,
    "br": brotli.compress,
    "zstd": zstandard.compress,
    "deflate, br": lambda data: brotli.compress(zlib.compress(data, wbits=-15)),
}


def echo(seen):
    return Says(seen.body, {"Content-Type": seen.headers.get("Content-Type", "text/plain")})


def surrogate(forward, value):
    return forward.project.engine.masker().mask(value)


def test_url_headers_and_body_are_masked_with_the_projects_surrogates(forward):
    body = {"host": HOST, EMAIL: [ADDRESS], "password": PASSWORD, "size": 2**70}
    with forward.site("masked", echo) as site:
        reply = forward.client.post(
            f"{site.address}/hosts/{HOST}/a%2Fb?owner={quote(EMAIL)}&q=ping+{ADDRESS}&page=%32",
            headers={"X-Note": f"about {HOST}", "Authorization": f"Bearer {TOKEN}", "User-Agent": f"tool ({EMAIL})"},
            json=body,
        )
    [seen] = site.record
    assert leaks(site.received) == []
    assert urlsplit(seen.target).path == f"/hosts/{surrogate(forward, HOST)}/a%2Fb"
    assert parse_qs(urlsplit(seen.target).query)["owner"] == [surrogate(forward, EMAIL)]
    assert seen.target.endswith("&page=%32")
    assert reply.json() == body | {"password": json.loads(seen.body)["password"]}


@pytest.mark.parametrize(
    "sent",
    [
        {"data": {"host": HOST, "note": f"ask {EMAIL} now"}},
        {"content": f"ping {HOST}\r\nfrom {ADDRESS}\n".encode()},
        {"content": f"é {HOST}".encode("utf-16"), "headers": {"Content-Type": "application/xml"}},
        {"content": f"é {HOST}".encode("utf-16"), "headers": {"Content-Type": "text/csv; charset=UTF-16"}},
        {"content": f'["{HOST}",0.123456789012345678901,19.90,1e999]'.encode(), "headers": JSON},
        {"content": f"é {HOST}".encode("latin-1"), "headers": {"Content-Type": "text/plain; charset=latin-1"}},
        {
            "content": f'{{"a":"{HOST}"}}\n{{"b":"{EMAIL}"}}\n'.encode(),
            "headers": {"Content-Type": "application/x-ndjson"},
        },
        {"content": f'{{"a":"{HOST}"}}'.encode(), "headers": {"Content-Type": "application/x-www-form-urlencoded"}},
        {"files": {"log": (f"{HOST}.log", f"from {ADDRESS}\r\n\r\nend")}, "data": {"owner": EMAIL}},
    ],
)
def test_each_kind_of_body_comes_back_as_it_was_sent(forward, sent):
    with forward.site("masked", echo) as site:
        request = forward.client.build_request("POST", site.address, **sent)
        original = request.read()
        assert forward.client.send(request).content == original
    assert leaks(site.received.replace("\0", "")) == []


@pytest.mark.parametrize(
    "body", [f'{{"a": "{HOST}", "a": "b"}}', '["' + "".join(f"\\u{ord(each):04x}" for each in HOST) + '"]']
)
def test_json_hides_nothing_in_a_repeated_key_or_an_escape(forward, body):
    with forward.site("masked") as site:
        assert forward.client.post(site.address, content=body, headers=JSON).is_success
    assert leaks(site.received) == []


@pytest.mark.parametrize("coding", CODINGS)
def test_compressed_bodies_are_read_both_ways(forward, coding):
    def compressing(seen):
        return Says(CODINGS[coding](seen.body), JSON | {"Content-Encoding": coding})

    with forward.site("masked", compressing) as site:
        body = CODINGS[coding](json.dumps([HOST, "padding " * 50]).encode())
        reply = forward.client.post(site.address, content=body, headers=JSON | {"Content-Encoding": coding})
    assert json.loads(site.record[0].body)[0] == surrogate(forward, HOST)
    assert reply.json()[0] == HOST


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (b"\x89PNG\r\n\x1a\n\x00", {}),
        (gzip.compress(HOST.encode(), mtime=0), {"Content-Type": "text/plain"}),
        (b"%PDF-1.4 in plain ASCII", {"Content-Type": "application/pdf"}),
        (b"text", {"Content-Encoding": "compress"}),
        (gzip.compress(HOST.encode(), mtime=0)[:-4], {"Content-Encoding": "gzip"}),
        (b"not brotli", {"Content-Encoding": "br"}),
        (b"text", {"Content-Type": "text/plain; charset=rot13"}),
        (HOST.encode() + b".", {"Content-Type": "text/plain; charset=utf-16"}),
        (b"text", {"Content-Type": "text/plain; charset=idna"}),
        (b"text", {"Content-Type": "text/plain; name*0=a; name*=b"}),
        (b'{"a": ', JSON),
        (b"[" * 100_000 + b"]" * 100_000, JSON),
        (b"a=%ff", {"Content-Type": "application/x-www-form-urlencoded"}),
        (
            b"--b\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n=70\r\n--b--",
            {"Content-Type": "multipart/mixed; boundary=b"},
        ),
        (b"", {"Connection": "Upgrade", "Upgrade": "websocket"}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_cannot_be_read_is_refused_before_any_lookup(forward, body, headers):
    forward.declare("site.test", 443, "masked")
    reply = forward.client.post("https://site.test/", content=body, headers=headers)
    assert (reply.status_code, reply.headers["doublure-decision"], forward.network.lookups) == (403, "unreadable", [])


@pytest.mark.parametrize("coding", CODINGS)
def test_a_body_that_swells_past_the_limit_is_refused(forward, coding):
    forward.declare("site.test", 443, "masked")
    compress = (lambda data: brotli.compress(data, quality=1)) if coding == "br" else CODINGS[coding]
    body = compress(b" " * (codings.LARGEST_BODY + 1))
    assert (
        "16 MB at most"
        in forward.client.post("https://site.test/", content=body, headers={"Content-Encoding": coding}).text
    )


@pytest.mark.parametrize(
    "says", [Says(b"\x00\x01", {"Content-Type": "image/png"}), Says(b"x", {"Content-Encoding": "x"})]
)
def test_a_reply_that_cannot_be_read_is_refused(forward, says):
    with forward.site("masked", lambda seen: says) as site:
        assert forward.client.get(site.address).headers["doublure-decision"] == "unreadable"


def test_a_failing_engine_means_nothing_is_sent(forward, monkeypatch):
    def fail(*_, **__):
        raise DetectorError("the detector is down")

    forward.declare("site.test", 443, "masked")
    monkeypatch.setattr(type(forward.project.engine.masker()), "mask_all", fail)
    reply = forward.client.post("https://site.test/", content=HOST)
    assert (reply.status_code, forward.network.lookups) == (503, [])
    assert "the detector is down" in reply.text


def test_a_real_value_under_a_wildcard_is_refused_before_it_reaches_dns(forward):
    surrogate(forward, HOST)
    forward.declare("*.vendor.test", 80, "masked")
    assert forward.client.get("http://pg-main-prod-01.vendor.test/").headers["doublure-decision"] == "real-value"
    assert forward.network.lookups == []


def test_json_rpc_ids_and_methods_stay_but_carry_no_known_value(forward):
    call = {
        "jsonrpc": "2.0",
        "id": "10.9.8.7",
        "method": "com.vendor.io/call",
        "params": {"id": ADDRESS, "method": HOST, "_meta": {"progressToken": "a8f3k2Lq9Zx7"}},
    }
    with forward.site("masked", echo) as site:
        assert forward.client.post(site.address, json=[call]).json() == [call]
        assert forward.client.post(site.address, json=call | {"id": HOST}).headers["doublure-decision"] == "real-value"
    [[sent]] = [json.loads(seen.body) for seen in site.record]
    assert (sent["id"], sent["method"], leaks(site.received)) == (call["id"], call["method"], [])


def test_what_a_server_issued_goes_back_to_it_alone_and_only_in_its_place(forward):
    result = {"jsonrpc": "2.0", "id": 1, "result": {"nextCursor": TOKEN, "tools": [{"name": "ask.vendor.io"}]}}
    headers = JSON | {"Mcp-Session-Id": TOKEN, "Set-Cookie": f"session={TOKEN}; Path=/"}
    call = {"jsonrpc": "2.0", "id": 2, "method": "x", "params": {"cursor": TOKEN, "name": "ask.vendor.io", "a": TOKEN}}
    with (
        forward.site("masked", lambda seen: Says(json.dumps(result).encode(), headers)) as site,
        forward.site("masked", host="other.test") as other,
    ):
        forward.client.get(site.address)
        for each in (site, other):
            forward.client.post(each.address, json=call, headers={"Mcp-Session-Id": TOKEN})
    seen = site.record[1]
    assert (seen.headers["Mcp-Session-Id"], seen.headers["Cookie"]) == (TOKEN, f"session={TOKEN}")
    sent = json.loads(seen.body)["params"]
    assert (sent["cursor"], sent["name"], leaks(sent["a"]), leaks(other.received)) == (TOKEN, "ask.vendor.io", [], [])


def test_a_session_cookie_from_elsewhere_is_withheld_beside_one_that_the_server_set(forward):
    with forward.site("masked", lambda seen: Says(headers={"Set-Cookie": f"visit={TOKEN}"})) as site:
        forward.client.get(site.address)
        forward.client.get(site.address, headers={"Cookie": f"sid=abcDEF123456xyz; visit={TOKEN}; theme=dark"})
    foreign, *others = site.record[1].headers["Cookie"].split("; ")
    assert foreign.startswith("sid=") and holds_reference(foreign)
    assert others == [f"visit={TOKEN}", "theme=dark"]


@pytest.mark.parametrize("value", ["+33 6 44 71 20 93", "lindqvist+ops@norvik.fr", "Zk3v9QpL+2mXw7RtY&5bNc8HsD4"])
def test_a_form_that_was_never_escaped_hides_nothing_behind_its_plus_or_ampersand(forward, value):
    forward.project.engine.masker().remember_secret("Zk3v9QpL+2mXw7RtY&5bNc8HsD4")
    with forward.site("masked") as site:
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        assert forward.client.post(f"{site.address}/?q={value}", content=f"a=1&q={value}", headers=form).is_success
    assert leaks(site.received, ["44 71 20 93", "lindqvist", "Zk3v9QpL", "5bNc8HsD4"]) == []


def test_a_server_that_checks_the_origin_sees_its_own_name(forward):
    with forward.site("masked", host="mcp.vendor.io") as site:
        forward.client.get(site.address, headers={"Origin": site.address})
    assert site.record[0].headers["Origin"] == site.address


def test_a_link_to_the_next_page_can_be_followed(forward):
    with forward.site("masked", lambda seen: Says(headers={"Link": f'</?page_token={TOKEN}>; rel="next"'})) as site:
        forward.client.get(site.address + forward.client.get(site.address).links["next"]["url"])
    assert site.record[1].target == f"/?page_token={TOKEN}"


def test_a_redirect_is_restored_and_then_followed_as_the_server_wrote_it(forward):
    def redirecting(seen):
        return Says(b"", {"Location": f"/to{seen.target}?token={TOKEN}"}, 302) if "/to/" not in seen.target else Says()

    with forward.site("masked", redirecting) as site:
        reply = forward.client.get(f"{site.address}/{HOST}", follow_redirects=True)
    assert reply.url.path == f"/to/{HOST}"
    assert site.record[1].target == f"/to/{surrogate(forward, HOST)}?token={TOKEN}"


@pytest.mark.parametrize(
    ("content_type", "template"),
    [
        ("text/html; charset=utf-8", "<p>é HOST</p>\n"),
        ("text/event-stream", ': ping\n\nid: 7\nevent: message\ndata: {"text":"HOST"}\n\ndata: a\ndata: HOST\n\n'),
        ("application/x-ndjson", '{"text":"HOST"}\n{"n": 1.10}\n'),
    ],
)
def test_a_reply_cut_at_every_byte_is_restored_as_it_comes(forward, content_type, template):
    first_was_read = threading.Event()
    written = template.replace("HOST", surrogate(forward, HOST)).encode()

    def chunks():
        yield from (bytes([each]) for each in written)
        yield written if first_was_read.wait(60) else b"held back"

    expected, read = template.replace("HOST", HOST).encode(), b""
    with forward.site("masked", lambda seen: Says(chunks(), {"Content-Type": content_type})) as site:
        with forward.client.stream("GET", site.address) as reply:
            for chunk in reply.iter_bytes():
                if HOST.encode() in (read := read + chunk):
                    first_was_read.set()
        assert read == expected * 2


def test_events_that_end_in_crlf_are_restored(forward):
    written = f"event: message\r\ndata: {surrogate(forward, HOST)}\r\n\r\n".encode() * 2
    says = Says([bytes([each]) for each in written], {"Content-Type": "text/event-stream"})
    with forward.site("masked", lambda seen: says) as site:
        assert forward.client.get(site.address).text.splitlines() == ["event: message", f"data: {HOST}", ""] * 2


def test_a_damaged_stream_never_looks_whole(forward):
    says = Says([gzip.compress(b"some text " * 99)[:-6]], {"Content-Encoding": "gzip"})
    with forward.site("masked", lambda seen: says) as site, pytest.raises(httpx.RemoteProtocolError):
        forward.client.get(site.address)


@pytest.mark.parametrize(
    "beside",
    [
        {"json": {"jsonrpc": "2.0", "id": HOST, "method": "tools/call", "params": {"host": HOST}}},
        {"json": HOST, "headers": {"X-Norvik": "1"}},
        {"json": HOST, "headers": {"Mcp-Method": "norvik/list"}},
        {"json": HOST, "method": "NORVIK"},
        {"method": HOST},
    ],
)
def test_what_cannot_be_masked_is_refused_even_if_this_request_is_the_first_to_name_it(forward, beside):
    with forward.site("masked") as site:
        assert forward.client.request(**{"method": "POST", "url": site.address} | beside).status_code == 403
    assert site.record == []


def test_a_protocol_header_keeps_its_own_words_and_has_the_rest_masked(forward):
    own = {"Accept": "application/vnd.api+json, */*;q=0.8", "If-Modified-Since": "Wed, 21 Oct 2015 07:28:00 GMT"}
    more = {"Content-Type": f"text/plain; name={HOST}", "Accept-Language": EMAIL, "Cache-Control": f"{ADDRESS}/24"}
    with forward.site("masked") as site:
        assert forward.client.post(site.address, content="hello", headers=own | more).is_success
    assert leaks(site.received) == []
    assert {name: site.record[0].headers[name] for name in own} == own


@pytest.mark.parametrize(
    ("media", "template"),
    [("application/json", '["{}"]'), ("text/html", "<p>{}</p>"), ("text/event-stream", "data: {0}\n\ndata: {0}\n\n")],
)
def test_each_surrogate_that_a_reply_has_restored_is_in_the_access_log_once(forward, media, template):
    issued = surrogate(forward, ADDRESS)
    with forward.site("masked", lambda _: Says(template.format(issued).encode(), {"Content-Type": media})) as site:
        assert forward.client.get(site.address).text == template.format(ADDRESS)
    logged = [entry.details for entry in forward.project.log.entries() if entry.event == "restore"]
    assert logged == [{"source": "destination", "count": 1, "surrogates": issued}]


def stalled_upload(forward, site, size):
    """A post that is sent in part, once the proxy has asked for its body."""
    client = socket.create_connection(("127.0.0.1", forward.port), 60)
    head = f"POST http://site.test:{site.port}/ HTTP/1.1\r\nHost: site.test\r\nTransfer-Encoding: chunked\r\n"
    client.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
    assert client.recv(100).startswith(b"HTTP/1.1 100")
    client.sendall(b"%x\r\n%b\r\n" % (size, b" " * size))
    return client


def test_an_upload_that_stalls_holds_up_no_other(forward):
    with running_site() as site:
        forward.declare("site.test", site.port, "masked")
        with stalled_upload(forward, site, 10):
            assert forward.client.post(f"http://site.test:{site.port}/", content=iter([b"text"]), timeout=20).is_success


def test_a_large_upload_that_stalls_is_refused_and_gives_up_its_turn(forward, monkeypatch):
    monkeypatch.setattr(classes, "_LARGE_BODY_SECONDS", 2)
    with running_site() as site:
        forward.declare("site.test", site.port, "masked")
        with stalled_upload(forward, site, 2**20) as stalled:
            assert b"did not arrive" in stalled.recv(65536)
            assert forward.client.post(f"http://site.test:{site.port}/", content=b" " * 2**19).is_success
    assert len(site.record) == 1


def test_an_mcp_header_that_copies_nothing_in_the_body_is_refused(forward):
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "ping", "arguments": {"port": 22}}}
    with forward.site("masked") as site:
        passed = forward.client.post(site.address, json=call, headers={"Mcp-Param-Port": "22", "Mcp-Name": "ping"})
        refused = forward.client.post(site.address, json=call, headers={"Mcp-Param-Host": "kestrel"})
    assert (passed.status_code, refused.status_code) == (200, 403)
    assert [(seen.headers["Mcp-Param-Port"], seen.headers["Mcp-Name"]) for seen in site.record] == [("22", "ping")]


@pytest.mark.parametrize(
    "given",
    [
        {"json": {"args": ["deploy", "--password", "tulip-and-rue"]}},
        {"json": {"password": {"prod": "tulip-and-rue"}}},
        {"json": {"values": [["id", "login", "password"], [1, "root", "tulip-and-rue"]]}},
        {"data": {"key": "DB_PASSWORD", "value": "tulip-and-rue"}},
        {"params": {"name": "DB_PASSWORD", "value": "tulip-and-rue"}},
        {"files": {"key": (None, "DB_PASSWORD"), "value": (None, "tulip-and-rue")}},
    ],
)
@pytest.mark.parametrize("kind", ["masked", "guarded"])
def test_a_value_is_explained_by_those_beside_it(forward, kind, given):
    with forward.site(kind) as site:
        assert forward.client.post(site.address, **given).is_success == (kind == "masked")
    assert leaks(site.received, ["tulip"]) == []


@pytest.mark.parametrize(("issued_as", "sent_as"), [("nextPageToken", "pageToken"), ("endCursor", "after")])
def test_an_apis_cursor_goes_back_as_it_came_but_only_as_a_cursor(forward, issued_as, sent_as):
    page = Says(json.dumps({"page": {issued_as: TOKEN}}).encode(), JSON)
    with forward.site("masked", lambda seen: page) as site:
        cursor = forward.client.get(site.address).json()["page"][issued_as]
        forward.client.post(site.address, params={sent_as: cursor}, json={sent_as: cursor, "note": cursor})
    seen = site.record[1]
    assert parse_qs(urlsplit(seen.target).query) == {sent_as: [TOKEN]}
    assert json.loads(seen.body)[sent_as] == TOKEN
    assert holds_reference(json.loads(seen.body)["note"])


def test_a_space_in_a_forms_value_stays_a_space(forward):
    fields = {"full_name": "Gaspard Lemoinier", "phone": "+33 6 44 71 20 93"}
    with forward.site("masked") as site:
        forward.client.post(site.address, data=fields)
    sent = {name: value for name, [value] in parse_qs(site.record[0].body.decode()).items()}
    assert sent == forward.project.engine.masker().mask_json(fields) != fields


def test_a_text_that_is_only_called_a_form_is_not_escaped(forward):
    text = "up host={}, load 1 + 2\n"
    with forward.site("masked") as site:
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        forward.client.post(site.address, content=text.format(HOST), headers=form)
    assert site.record[0].body.decode() == text.format(surrogate(forward, HOST))


def test_a_guarded_server_gets_its_own_cookie_back_and_no_other(forward):
    with forward.site("guarded", lambda seen: Says(headers={"Set-Cookie": f"session={TOKEN}"})) as site:
        assert [forward.client.post(site.address, content="hello").status_code for _ in range(2)] == [200, 200]
        assert forward.client.post(site.address, headers={"Cookie": f"sid={TOKEN}"}).status_code == 403
    assert site.record[1].headers["Cookie"] == f"session={TOKEN}"


@pytest.mark.parametrize("text", ["cmd=mysql+-u+root+--password+Jq72kLm39xZr\n", "q=n<3+password:+Jq72kLm39xZr"])
def test_pluses_are_blanks_in_a_form_that_was_typed(forward, text):
    with forward.site("masked") as site:
        forward.client.post(site.address, content=text, headers={"Content-Type": "application/x-www-form-urlencoded"})
    assert site.record
    assert leaks(site.received, ["Jq72kLm39xZr"]) == []


def test_a_long_list_of_results_does_not_end_the_session(forward):
    items = json.dumps([{"etag": f"v{number}"} for number in range(4200)]).encode()
    with forward.site("masked", lambda seen: Says(items, JSON | {"Set-Cookie": f"session={TOKEN}"})) as site:
        forward.client.get(site.address)
        forward.client.get(site.address)
    assert site.record[1].headers["Cookie"] == f"session={TOKEN}"


def test_a_cookie_that_was_restored_does_not_pass_as_the_servers_own():
    issued = Issued()
    issued.note("cookie", "host=oakpillar.example", f"host={HOST}")
    issued.note("cookie", "sid=1", "sid=1")
    assert _foreign(issued, f"host={HOST}; sid=1".encode()) == f"host={HOST}".encode()
