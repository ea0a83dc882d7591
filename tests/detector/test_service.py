import json
import signal
import ssl
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from doublure.base.errors import InputError
from doublure.serving.tokenreview import TokenReviewer
from doublure_cli.detector_wiring import detector_service, tls_context
from doublure_detector.service.app import LARGEST_BODY, Service
from doublure_proxy.listening import in_background
from tests.support.tokenreviews import token_reviews

AUDIENCE = "doublure-detector"
ANY_PORT = "127.0.0.1:0"
TEXTS = {"texts": ["I met Mara Lindqvist in Oslo.", "42"]}
SPANS = {"spans": [[[6, 20, "person"], [24, 28, "place"]], []]}


@contextmanager
def serving(detector, reviewer=None, tls=None, queue_size=64):
    with in_background(detector_service(Service(detector, reviewer, queue_size), ANY_PORT, ANY_PORT, tls, 0)) as urls:
        yield urls


@pytest.fixture(scope="module")
def client():
    with httpx.Client(timeout=60, trust_env=False) as shared:
        yield shared


@pytest.fixture(scope="module")
def urls(detector):
    with serving(detector) as served:
        yield served


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_answers_with_spans_and_says_what_it_runs_on(client, urls, detector):
    assert client.post(f"{urls.api}/v1/detect", json=TEXTS).json() == SPANS
    assert client.get(f"{urls.api}/v1/info").json()["device"] == detector.device
    metrics = client.get(f"{urls.probes}/metrics").text
    assert 'doublure_detector_requests_total{outcome="ok"}' in metrics
    assert f'device="{detector.device}"' in metrics
    assert "Lindqvist" not in metrics


def test_a_cut_emoji_keeps_the_offsets(client, urls):
    reply = client.post(f"{urls.api}/v1/detect", content=rb'{"texts": ["\ud83d I met Mara Lindqvist."]}')
    assert reply.json() == {"spans": [[[8, 22, "person"]]]}


@pytest.mark.parametrize(
    "body", [b"", b"[]", b'{"texts": "Mara"}', b'{"texts": ["Mara", 1]}', b'{"texts": ["Mara\xff"]}', b"[" * 100_000]
)
def test_a_bad_body_is_refused_unquoted(client, urls, body):
    reply = client.post(f"{urls.api}/v1/detect", content=body)
    assert reply.status_code == 400
    assert "Mara" not in reply.text


@pytest.mark.parametrize(
    "content", [b" " * (LARGEST_BODY + 1), iter([b" " * LARGEST_BODY, b" "])], ids=["sized", "chunked"]
)
def test_a_body_past_the_limit_is_refused(client, urls, content):
    assert client.post(f"{urls.api}/v1/detect", content=content).status_code == 413


def test_answers_only_to_a_token_for_its_audience(client, detector, tmp_path):
    with token_reviews(tmp_path) as reviews, serving(detector, TokenReviewer(AUDIENCE, reviews.server)) as urls:

        def status(token):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            return client.post(f"{urls.api}/v1/detect", json=TEXTS, headers=headers).status_code

        assert status(reviews.issue("team", "session", AUDIENCE)) == 200
        assert [status(None), status("made-up"), status(reviews.issue("team", "session", "gateway"))] == [401] * 3
        assert client.get(f"{urls.api}/v1/info").status_code == 401
        reviews.down = True
        assert status(reviews.issue("team", "other", AUDIENCE)) == 503


def test_a_renewed_certificate_is_served_and_a_broken_one_is_not(detector, tmp_path, write_certificate):
    certificate, key = tmp_path / "tls.crt", tmp_path / "tls.key"

    def detect(trusted):
        context = ssl.create_default_context(cadata=trusted)
        return httpx.post(f"{urls.api}/v1/detect", json=TEXTS, verify=context, trust_env=False, timeout=60).json()

    first = write_certificate(certificate, key)
    with serving(detector, tls=tls_context(ANY_PORT, certificate, key, None)) as urls:
        assert detect(first) == SPANS
        write_certificate(certificate, tmp_path / "another.key")
        assert detect(first) == SPANS
        assert detect(write_certificate(certificate, key)) == SPANS
        with pytest.raises(httpx.ConnectError):
            detect(first)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("0.0.0.0:8443", None, None, AUDIENCE), "beyond loopback"),
        (("0.0.0.0:8443", Path("c"), Path("k"), None), "beyond loopback"),
        ((ANY_PORT, Path("c"), None, None), "go together"),
        ((ANY_PORT, Path("absent.crt"), Path("absent.key"), None), "cannot use the certificate"),
    ],
)
def test_refuses_unsafe_or_incomplete_settings(arguments, cause):
    with pytest.raises(InputError, match=cause):
        tls_context(*arguments)


def test_a_full_queue_refuses_at_once_and_a_stop_finishes_what_was_taken(client, detector, monkeypatch):
    release, read = threading.Event(), detector.read
    monkeypatch.setattr(detector, "read", lambda passages: release.wait(60) and read(passages))
    with ThreadPoolExecutor() as pool:
        with serving(detector, queue_size=1) as urls:
            waiting = pool.submit(client.post, f"{urls.api}/v1/detect", json=TEXTS)
            until(lambda: "queue_depth 1.0" in client.get(f"{urls.probes}/metrics").text)
            refused = client.post(f"{urls.api}/v1/detect", json=TEXTS)
            assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
            pool.submit(lambda: (until(lambda: client.get(f"{urls.probes}/readyz").status_code == 503), release.set()))
        assert waiting.result().json() == SPANS


def test_the_command_drains_on_sigterm_and_logs_no_text(client, detector):
    command = [
        Path(sys.executable).with_name("doublure"),
        "detector",
        "--listen",
        ANY_PORT,
        "--metrics-listen",
        ANY_PORT,
    ]
    with subprocess.Popen([*command, "--drain-seconds", "3"], stderr=subprocess.PIPE, text=True) as process:
        try:
            started = next(entry for entry in map(json.loads, process.stderr) if entry["message"] == "serving")
            assert started["device"] == detector.device
            assert client.get(f"{started['probes']}/readyz").status_code == 200
            process.send_signal(signal.SIGTERM)
            until(lambda: client.get(f"{started['probes']}/readyz").status_code == 503)
            reply = client.post(f"{started['url']}/v1/detect", json=TEXTS)
            assert (reply.json(), reply.headers["connection"]) == (SPANS, "close")
            assert "Lindqvist" not in process.stderr.read()
            assert process.wait() == 0
        finally:
            process.kill()
