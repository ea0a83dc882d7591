"""Bad input, and a provider, client or store that fails."""

import asyncio
import gzip
import json
import logging
import socket
import threading
from contextlib import ExitStack
from dataclasses import replace
from urllib.parse import urlsplit

import httpx
import pytest
from starlette.responses import Response, StreamingResponse

from doublure.base import logs
from doublure.engine.masking import documents
from doublure.project.sent import sent_texts
from doublure.text.view import View
from doublure_proxy.model_api import admission, notices
from doublure_proxy.model_api.wire import MAX_BODY_BYTES, MAX_VALUES
from tests.support.proxy import Chat, content_of, events_of, running_app, running_proxy, user, wait_until

HOST = "pg-main-prod-01.par.norvik.internal"


def holding(value):
    return b'{"messages": [{"role": "user", "content": "%b"}], "extra": %b}' % (HOST.encode(), value)


BAD_BODIES = {
    "not UTF-8": (holding(b'"\xff"'), 400, "UTF-8"),
    "UTF-16": (holding(b"1").decode().encode("utf-16"), 400, "UTF-8"),
    "NaN": (holding(b"NaN"), 400, "NaN"),
    "out of range": (holding(b"1e999"), 400, "out of range"),
    "endless integer": (holding(b"9" * 5000), 400, "digits"),
    "cut short": (holding(b"1")[:-5], 400, "not valid JSON"),
    "empty": (b"", 400, "not valid JSON"),
    "a list": (b"[]", 400, "JSON object"),
    "no messages": (b"{}", 400, "messages"),
    "no role": (b'{"messages": [{"content": "x"}]}', 400, "messages.0"),
    "a number as content": (b'{"messages": [{"role": "user", "content": [1]}]}', 400, "messages.0.content"),
    "a number as system": (b'{"messages": [], "system": 1}', 400, "system"),
    "an object as tools": (b'{"messages": [], "tools": {}}', 400, "tools"),
    "200 deep": (holding(b"[" * 200 + b"]" * 200), 400, "nested"),
    "100,000 deep": (holding(b"[" * 100_000 + b"]" * 100_000), 400, "nested"),
    "too many values": (holding(b"[" + b"[]," * MAX_VALUES + b"1]"), 413, "JSON values"),
    "too large": (holding(b'"%b"' % (b"a" * MAX_BODY_BYTES)), 413, "32 MB"),
}


def assert_refused(response, provider, status, cause):
    assert (response.status_code, provider.record) == (status, [])
    assert response.json()["type"] == "error"
    assert cause in response.json()["error"]["message"]
    assert "norvik" not in response.text


@pytest.mark.parametrize("case", BAD_BODIES)
def test_bad_input_is_refused_with_its_cause(proxy, provider, case):
    body, status, cause = BAD_BODIES[case]
    response = Chat.client.post(f"{proxy.url}/v1/messages", content=body)
    assert_refused(response, provider, status, cause)
    assert response.headers["x-should-retry"] == "false"


@pytest.mark.parametrize(
    ("encoding", "body", "status", "cause"),
    [
        ("br", b"anything", 415, "Content-Encoding"),
        ("gzip", holding(b"1"), 400, "gzip"),
        ("gzip", gzip.compress(holding(b"1"))[:-9], 400, "whole"),
        ("gzip", gzip.compress(bytes(MAX_BODY_BYTES + 1), 1), 413, "32 MB"),
    ],
    ids=["unknown", "not compressed", "cut short", "a bomb"],
)
def test_a_body_that_cannot_be_decoded_is_refused(proxy, provider, encoding, body, status, cause):
    response = Chat.client.post(f"{proxy.url}/v1/messages", content=body, headers={"content-encoding": encoding})
    assert_refused(response, provider, status, cause)


@pytest.mark.parametrize("route", ["POST /v1/files", "POST /v1/messages/batches", "PUT /v1/messages", f"GET /{HOST}"])
def test_any_other_route_is_refused(proxy, provider, route):
    method, path = route.split()
    assert_refused(Chat.client.request(method, proxy.url + path, content=holding(b"1")), provider, 404, "route")


@pytest.mark.parametrize("innocent", ["short", "long " * 20_000], ids=["beside a short text", "beside a longer one"])
def test_a_block_past_a_limit_gives_way_to_a_notice_and_the_conversation_goes_on(
    chat, proxy, provider, monkeypatch, counted, innocent
):
    engine = proxy.project.engine
    monkeypatch.setattr(engine, "limits", engine.limits._replace(values=100))
    flood = " ".join(f"10.77.{len(innocent) % 7}.{number}" for number in range(250))
    provider.says([{"text": "ok"}])
    chat.say([{"type": "text", "text": text} for text in (innocent, flood, HOST)])
    chat.say("and now?")
    kept, withheld, masked = (block["text"] for block in provider.requests[-1]["messages"][0]["content"])
    assert (kept, withheld) == (innocent, notices.TOO_MUCH)
    assert engine.masker().restore(masked) == HOST != masked
    assert counted("withheld:limit") == 1


def test_nothing_is_sent_or_kept_for_a_client_that_leaves_during_masking(provider, tmp_path):
    reading, left = threading.Event(), threading.Event()

    class SlowDetector:
        def detect(self, texts):
            if any("Lindqvist" in text for text in texts):
                reading.set()
                assert left.wait(60)
            return [[] for _ in texts]

    body = json.dumps({"messages": [user("Please tell Mara Lindqvist about it.")]}).encode()
    with running_proxy(tmp_path, provider.url, detector=SlowDetector()) as proxy:
        with socket.create_connection(("127.0.0.1", urlsplit(proxy.url).port), 60) as client:
            client.sendall(b"POST /v1/messages HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body))
            assert reading.wait(60)
        # By the time that it has answered another client, the proxy has seen this one leave.
        Chat.client.get(f"{proxy.url}/api/hello")
        left.set()
        wait_until(lambda: b'outcome="abandoned"' in proxy.status.metrics.render() or provider.record)
        assert (provider.record, list(sent_texts(proxy.project.store))) == ([], [])


def test_a_long_run_of_near_misses_is_served_unchanged(chat, provider):
    chat.say("a1." * 20_000, stream=False)
    assert provider.requests[0]["messages"] == [user("a1." * 20_000)]


@pytest.mark.parametrize("status", [401, 429, 529])
def test_the_providers_error_keeps_its_status_and_headers(chat, provider, status):
    headers = {"retry-after": "7", "request-id": "req_1", "anthropic-ratelimit-requests-remaining": "0"}
    provider.says([{"status": status, "headers": headers, "text": "no room for ${prompt}"}])
    response = chat.post([user(HOST)])
    assert response.status_code == status
    assert dict(response.headers).items() >= headers.items()
    assert response.json()["error"]["message"] == f"no room for {HOST}"


def test_a_redirect_is_neither_followed_nor_passed_on(chat, provider):
    provider.says([{"status": 307, "headers": {"location": f"{provider.url}/elsewhere"}}])
    response = chat.post([user(HOST)])
    assert (response.status_code, len(provider.record)) == (502, 1)
    assert "location" not in response.headers


def test_an_error_that_is_not_json_is_restored_and_never_shows_the_proxys_credential(tmp_path):
    credential = "orchard" + "lantern" * 3
    (tmp_path / "credential").write_text(credential)

    async def gateway(scope, receive, send):
        said = json.loads((await receive())["body"])["messages"][0]["content"]
        await Response(f"<h1>{said} {dict(scope['headers'])[b'x-api-key'].decode()}</h1>", 504)(scope, receive, send)

    with running_app(gateway) as url, running_proxy(tmp_path, url, credential_file=tmp_path / "credential") as proxy:
        response = Chat(proxy.url).post([user(HOST)])
    assert (response.status_code, response.text) == (504, f"<h1>{HOST} [the proxy's credential]</h1>")


@pytest.mark.parametrize(("fault", "cause"), [({"drop": True}, "broke off"), ({"stall": 30}, "stopped answering")])
def test_a_provider_that_fails_in_mid_stream_ends_it_with_an_error(chat, proxy, provider, monkeypatch, fault, cause):
    monkeypatch.setattr(proxy.status.relay()._upstream.client, "timeout", httpx.Timeout(30, read=2))
    provider.says([{"text": "${prompt}"}, {"stall": 0.1}, fault, {"text": "never"}])
    events = events_of(chat.post([user(HOST)]).content)
    assert content_of(events) == [{"type": "text", "text": HOST}]
    assert cause in events[-1]["error"]["message"]


def test_a_client_that_leaves_in_mid_stream_frees_the_provider(tmp_path):
    ended = threading.Event()

    async def endless():
        try:
            while True:
                yield b'event: ping\ndata: {"type": "ping"}\n\n'
                await asyncio.sleep(0.02)
        finally:
            ended.set()

    with (
        running_app(StreamingResponse(endless(), media_type="text/event-stream")) as url,
        running_proxy(tmp_path, url) as proxy,
    ):
        with Chat.client.stream("POST", f"{proxy.url}/v1/messages", content=holding(b"1")) as response:
            next(response.iter_bytes())
        assert ended.wait(60)
        wait_until(lambda: proxy.status.admission.idle_seconds)


def test_clients_that_stall_fill_the_limit_then_time_out(chat, proxy, provider, monkeypatch):
    monkeypatch.setattr(admission, "MAX_OPEN_REQUESTS", 2)
    monkeypatch.setattr(admission, "_BODY_SECONDS", 2)
    with ExitStack() as stack:
        for _ in range(2):
            stalled = stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(proxy.url).port), 60))
            stalled.sendall(b"POST /v1/messages HTTP/1.1\r\nHost: proxy\r\nContent-Length: 100\r\n\r\n{")
        wait_until(lambda: proxy.status.admission.bytes == 2)
        assert_refused(chat.post([user("hi")]), provider, 429, "requests open")
        assert Chat.client.get(f"{proxy.url}/readyz").status_code == 200
        assert b" 400 " in stalled.recv(100)
    chat.say("hi")


def test_a_full_disk_is_a_named_refusal_and_it_recovers(chat, proxy, provider):
    store, text = proxy.project.store, f"{HOST} " + "word " * 200_000
    with store.transaction():
        store.database.sql.execute("PRAGMA max_page_count = 1")
    response = chat.post([user(text)], route="/v1/messages/count_tokens")
    with store.transaction():
        store.database.sql.execute("PRAGMA max_page_count = 1000000")
    assert_refused(response, provider, 503, "store")
    assert "full" in response.text
    assert chat.post([user(text)], route="/v1/messages/count_tokens").status_code == 200


def test_a_text_that_the_engine_trips_over_is_withheld_and_the_rest_goes_on(chat, provider, monkeypatch, counted):
    monkeypatch.setattr(documents, "View", lambda text: View(text) if "trap" not in text else 1 / 0)
    chat.say([{"type": "text", "text": text} for text in ("ask wexlandy", f"a trap on {HOST}", "db.wexlandy.fr")])
    assert provider.requests[0]["messages"][0]["content"][1]["text"] == notices.UNREADABLE
    assert "wexlandy" not in provider.sent and counted("withheld:check") == 1


def test_an_internal_error_sends_nothing_and_logs_no_value(chat, proxy, provider, monkeypatch, caplog):
    relay = proxy.status.relay()
    monkeypatch.setattr(relay, "_upstream", replace(relay._upstream, credential=lambda *_: {}[HOST]))
    with caplog.at_level(logging.INFO):
        assert_refused(chat.post([user(HOST)]), provider, 500, "internal error")
    logged = "".join(map(logs.JsonFormatter().format, caplog.records))
    assert "KeyError" in logged and "norvik" not in logged
