"""The proxy as a whole process: its status, its files, and its death."""

import asyncio
import json
import os
from concurrent.futures import Future
from hashlib import sha256
from random import Random

import httpx
import pytest

from doublure.base.errors import KeyAccessError, PolicyError, UnavailableError
from doublure.keys.vault import VaultSettings
from doublure.project.learning.handover import write_candidates
from doublure.store import Store
from doublure.text.spans import Candidate
from doublure_proxy.listening import bind, in_background
from doublure_proxy.server import running
from doublure_proxy.settings import Settings
from tests.support.crashes import kill_while_serving
from tests.support.proxy import (
    Chat,
    ProxyProcess,
    detector_that_finds_nothing,
    running_app,
    running_proxy,
    user,
    wait_until,
)
from tests.support.standin import running_standin

HOST = "pg-main-prod-01.par.norvik.internal"


@pytest.fixture
def provider():
    with running_standin() as provider:
        yield provider


@pytest.fixture(scope="module")
def remote():
    with running_app(detector_that_finds_nothing) as url:
        yield "--detector-url", url


def mount(link, generation, **spec):
    """Swap a link, as the kubelet does for a ConfigMap."""
    file = link.with_name(f"policy-{generation}.json")
    file.write_text(json.dumps({"kind": "DoublurePolicy", "metadata": {"generation": generation}, "spec": spec}))
    link.with_name("next").symlink_to(file)
    link.with_name("next").replace(link)
    return sha256(file.read_bytes()).hexdigest()


def test_the_policy_is_reloaded_and_a_bad_one_leaves_the_last_good_one(provider, tmp_path):
    policy, state = tmp_path / "policy.json", tmp_path / "state"

    def in_force(proxy):
        Chat(proxy.url).say(f"turn {len(provider.record)}: {HOST}")
        return "[host-" in provider.record[-1].body, Chat.client.get(f"{proxy.status_url}/status").json()["policy"]

    first = mount(policy, 1)
    with running_proxy(state, provider.url, policy, status_listen="127.0.0.1:0") as proxy:
        assert in_force(proxy) == (False, {"digest": first, "generation": 1, "error": None})
        second = mount(policy, 2, style="labels")
        assert in_force(proxy) == (True, {"digest": second, "generation": 2, "error": None})
        mount(policy, 3, stile="plausible")
        labelled, report = in_force(proxy)
        assert labelled and report["generation"] == 2 and "stile" in report["error"]
        assert "doublure_policy_valid 0.0" in Chat.client.get(f"{proxy.status_url}/metrics").text

    with running_proxy(state, provider.url, policy, status_listen="127.0.0.1:0") as proxy:
        labelled, report = in_force(proxy)
        assert labelled and "stile" in report["error"]
    with pytest.raises(PolicyError, match="stile"), running_proxy(state, provider.url, policy):
        pass


def test_the_proxys_credential_replaces_the_clients_and_can_rotate(provider, tmp_path):
    file = tmp_path / "credential"
    file.write_text("first\n")
    with running_proxy(tmp_path / "state", provider.url, credential_file=file) as proxy:
        chat = Chat(proxy.url, {"authorization": "Bearer placeholder"})
        chat.say("one")
        file.write_text("second")
        chat.say("two")
    assert [exchange.headers["x-api-key"] for exchange in provider.record] == ["first", "second"]
    assert "placeholder" not in provider.sent


def test_candidates_that_appear_are_learnt_before_the_next_request(provider, tmp_path):
    with running_proxy(tmp_path / "state", provider.url, candidates_file=tmp_path / "learnt") as proxy:
        write_candidates(tmp_path / "learnt", [Candidate("organisation", "quillomar")])
        Chat(proxy.url).say("we work for quillomar")
    assert "quillomar" not in provider.sent


def test_nothing_passes_either_port_if_the_preparation_fails(provider, tmp_path):
    prepared = Future()
    prepared.set_exception(UnavailableError("learning failed"))
    settings = Settings(provider.url, tmp_path / "state", forward_listen="127.0.0.1:0")
    with in_background(running(settings, prepared=prepared)) as proxy:
        response = Chat(proxy.url).post([user("Hi.")])
        with pytest.raises(httpx.TransportError):
            httpx.get(provider.url, proxy=proxy.forward_url, trust_env=False)
    assert response.status_code == 503 and "learning failed" in response.text and not provider.record


def test_the_command_reports_without_a_real_value_and_finishes_a_stream_when_stopped(provider, remote, tmp_path):
    provider.says([{"text": "${prompt}"}, {"stall": 0.5}, {"text": "the end"}])
    env = {"DOUBLURE_STATUS_LISTEN": "127.0.0.1:0"}
    with ProxyProcess(tmp_path / "state", provider.url, *remote, env=env) as proxy:
        assert Chat.client.get(f"{proxy.url}/readyz").status_code == 200
        Chat(proxy.url).say([{"type": "text", "text": HOST}, {"type": "image", "source": {}}])
        status, metrics = (Chat.client.get(f"{proxy.serving['status']}/{page}") for page in ("status", "metrics"))
        with Chat.client.stream(
            "POST", f"{proxy.url}/v1/messages", json=Chat("").fields | {"messages": [user("go")]}
        ) as reply:
            proxy.process.terminate()
            assert b"message_stop" in reply.read()
        assert proxy.process.wait(60) == 0

    assert status.json()["counters"].items() >= {"requests": 1, "masked:host": 1, "withheld:image": 1}.items()
    assert 'doublure_masked_total{class="host"} 1.0' in metrics.text
    assert 'doublure_requests_total{outcome="relayed",route="/v1/messages"} 1.0' in metrics.text
    assert {"serving", "request"} <= {json.loads(line)["message"] for line in proxy.log.splitlines()}
    assert "norvik" not in status.text + metrics.text + proxy.log


def test_while_vault_is_away_it_waits_and_says_so(provider, tmp_path):
    with bind("127.0.0.1:0") as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    (tmp_path / "token").write_text("made-up")
    vault = VaultSettings("http://127.0.0.1:9", "project", token_file=tmp_path / "token")
    settings = Settings(provider.url, tmp_path / "state", listen=address, vault=vault)

    async def watch():
        starting = asyncio.create_task(running(settings).__aenter__())
        try:
            await asyncio.sleep(0)
            return await asyncio.to_thread(wait_until, refusal)
        finally:
            starting.cancel()
            await asyncio.wait([starting])

    def refusal():
        response = Chat(f"http://{address}").post([user(HOST)])
        return "Vault" in response.text and (
            response.status_code,
            Chat.client.get(f"http://{address}/readyz").status_code,
        )

    assert asyncio.run(watch()) == (503, 503)
    assert provider.record == []


def test_a_wrong_key_file_is_a_named_error(provider, tmp_path):
    for name in ("one", "other"):
        Store.open(tmp_path / name).close()
    (tmp_path / "other" / "store.key").replace(tmp_path / "one" / "store.key")
    with pytest.raises(KeyAccessError, match="key"), running_proxy(tmp_path / "one", provider.url):
        pass


def test_two_processes_share_one_state_directory(provider, remote, tmp_path):
    provider.says([{"thinking": "Hm."}, {"text": "${prompt}"}])
    with ProxyProcess(tmp_path / "s", provider.url, *remote) as one, running_proxy(tmp_path / "s", provider.url) as two:
        chat = Chat(one.url)
        for number in range(6):
            chat.url = (one.url, two.url)[number % 2]
            said = f"{HOST} db-{number}.zone{number}x.norvik.fr 185.20.{number}.9"
            assert chat.say(said)[1]["text"] == said
    prompts = [message["content"].split() for message in provider.requests[-1]["messages"][::2]]
    assert [len(set(column)) for column in zip(*prompts, strict=True)] == [1, 6, 6]


def test_no_surrogate_that_left_is_lost_or_reissued_by_a_kill(provider, remote, tmp_path):
    outcome = kill_while_serving(ProxyProcess(tmp_path / "state", provider.url, *remote), provider, 10, Random(8))
    assert outcome.sent >= 10
    assert (outcome.lost, outcome.reissued, outcome.histories_changed) == (0, 0, 0)


def test_a_sidecar_with_no_vault_and_no_cloud_does_without_their_library(tmp_path, provider, remote):
    (tmp_path / "requests.py").write_text("raise ImportError")
    search = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    flags = *remote, "--forward-listen", "127.0.0.1:0"
    with ProxyProcess(tmp_path / "state", provider.url, *flags, env={"PYTHONPATH": search}) as proxy:
        assert Chat(proxy.url).post([user(f"ping {HOST}")]).status_code == 200
