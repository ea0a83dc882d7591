"""A store, a detector or a client that fails under a running proxy, and conversations that must stay apart."""

import asyncio
import socket
import sqlite3
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import pytest
from starlette.responses import StreamingResponse

from doublure.store import database, sqlite
from doublure_proxy.listening import bind, in_background, serving
from tests.support.proxy import Chat, detector_that_finds_nothing, running_app, running_proxy, user, wait_until
from tests.support.stores import run_sql

HOST = "pg-main-prod-01.par.norvik.internal"


@contextmanager
def gone(state):
    away = state.rename(state.with_name("away"))
    yield
    away.rename(state)


@contextmanager
def locked(state):
    with closing(sqlite3.connect(state / "store.sqlite", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def garbled(state):
    ((sound,),) = run_sql(state, "SELECT hex(sealed) FROM header")
    run_sql(state, "UPDATE header SET sealed = zeroblob(99)")
    yield
    run_sql(state, f"UPDATE header SET sealed = x'{sound}'")


@pytest.mark.parametrize(("fault", "cause"), [(gone, "cannot be reached"), (locked, "locked"), (garbled, "damaged")])
def test_a_store_that_fails_is_named_and_nothing_is_sent_until_it_recovers(
    provider, tmp_path, monkeypatch, fault, cause
):
    for module in (sqlite, database):
        monkeypatch.setattr(module, "BUSY_SECONDS", 2)
    with running_proxy(tmp_path / "state", provider.url) as proxy:
        chat = Chat(proxy.url)
        chat.say(HOST)
        with fault(tmp_path / "state"):
            refused = chat.post([*chat.messages, user(f"{HOST} 185.20.3.9")])
        assert (refused.status_code, len(provider.record)) == (503, 1)
        assert "the store" in refused.text and cause in refused.text
        assert chat.say(f"{HOST} 185.20.3.9")[0]["text"] == f"{HOST} 185.20.3.9"
    first, _, second = provider.requests[-1]["messages"]
    assert second["content"].split()[0] == first["content"] != HOST


def test_a_detector_that_was_down_is_used_as_soon_as_it_is_back(provider, tmp_path):
    with bind("127.0.0.1:0") as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    messages = [user("Please tell Mara Lindqvist about it.")]
    with running_proxy(tmp_path, provider.url, detector_url=f"http://{address}") as proxy:
        assert (Chat(proxy.url).post(messages).status_code, provider.record) == (503, [])
        with in_background(serving(detector_that_finds_nothing, address, timeout_graceful_shutdown=0.1)):
            assert Chat(proxy.url).post(messages).status_code == 200


def test_a_client_that_stops_reading_holds_back_its_own_stream_and_no_other(tmp_path):
    event, pulled = b'event: ping\ndata: {"type": "ping", "pad": "%b"}\n\n' % (b" " * 2**16), []
    most = 256 * 2**20 // len(event)

    async def flood():
        for _ in range(most):
            pulled.append(1)
            yield event
            await asyncio.sleep(0)

    async def provider(scope, receive, send):
        chunks = iter([event]) if pulled else flood()
        await StreamingResponse(chunks, media_type="text/event-stream")(scope, receive, send)

    def served_while_the_flood_stands_still():
        before = len(pulled)
        return all(Chat(proxy.url).post([user("hi")]).is_success for _ in range(5)) and len(pulled) == before

    body = b'{"messages": [{"role": "user", "content": "go"}]}'
    with running_app(provider) as url, running_proxy(tmp_path, url) as proxy:
        with socket.create_connection(("127.0.0.1", urlsplit(proxy.url).port), 60) as stalled:
            stalled.sendall(
                b"POST /v1/messages HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)
            )
            wait_until(lambda: pulled)
            wait_until(served_while_the_flood_stands_still)
            assert len(pulled) < most / 2
        wait_until(lambda: proxy.status.admission.idle_seconds)


def test_a_conversation_cannot_have_anothers_surrogate_restored(proxy, provider, set_policy):
    set_policy(scope="conversation")
    owner, other = (Chat(proxy.url, {"x-claude-code-session-id": name}) for name in ("owner", "other"))
    values = f"{HOST} 10.42.7.15 185.20.3.9 mara.lindqvist@norvik.fr"
    owner.say(values)
    provider.says([{"text": provider.requests[-1]["messages"][0]["content"]}])
    assert owner.say("again")[0]["text"] == values
    assert not set(other.say("db.ostrevale.fr 10.9.8.7")[0]["text"].split()) & set(values.split())


def test_readiness_names_a_damaged_store_or_a_dead_detector_while_the_other_probes_pass(provider, tmp_path):
    with bind("127.0.0.1:0") as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    settings = {"detector_url": f"http://{address}", "status_listen": "127.0.0.1:0"}
    with running_proxy(tmp_path, provider.url, **settings) as proxy:

        def assert_readiness(status, cause):
            wait_until(lambda: cause in Chat.client.get(f"{proxy.url}/readyz").text)
            probes = (Chat.client.get(f"{proxy.status_url}/{name}") for name in ("readyz", "startedz", "healthz"))
            assert [probe.status_code for probe in probes] == [status, 200, 200]

        assert_readiness(503, "the detector cannot be reached")
        with in_background(serving(detector_that_finds_nothing, address, timeout_graceful_shutdown=0.1)):
            assert_readiness(200, "serving")
            with garbled(tmp_path):
                assert_readiness(503, "damaged")
            assert_readiness(200, "serving")


def test_the_status_and_the_metrics_have_each_conversations_tokens(chat, proxy):
    chat.say("hello")
    session = chat.headers["x-claude-code-session-id"]
    tokens = proxy.status.report()["usage"]["conversations"][session]
    line = f'doublure_conversation_tokens_total{{conversation="{session}",kind="output"}} {tokens["output"]}.0'
    assert tokens["output"] and line in proxy.status.metrics.render().decode()
