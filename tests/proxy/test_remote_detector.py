import asyncio
import re

import pytest
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from doublure.base.errors import InputError
from doublure.text.spans import Span
from doublure_proxy import remote_detector
from doublure_proxy.remote_detector import RemoteDetector
from tests.support.proxy import Chat, running_app, running_proxy, user
from tests.support.standin import running_standin

NAME = "Mara Lindqvist"


class Service:
    """Speaks the detector's wire format, knows one name, and fails as it is told to."""

    def __init__(self):
        self.fault, self.calls = None, []

    async def __call__(self, scope, receive, send):
        request = Request(scope, receive)
        texts = (await request.json())["texts"]
        self.calls.append((request.headers.get("authorization"), texts))
        if self.fault == "slow":
            await asyncio.sleep(30)
        spans = [[[*match.span(), "person"] for match in re.finditer(NAME, text)] for text in texts]
        answer = self.fault(len(texts)) if callable(self.fault) else JSONResponse({"spans": spans})
        await answer(scope, receive, send)


@pytest.fixture(scope="module")
def service():
    with running_app(service := Service()) as service.url:
        yield service


@pytest.fixture(scope="module")
def served(service, tmp_path_factory):
    with (
        running_standin() as provider,
        running_proxy(
            tmp_path_factory.mktemp("state"), provider.url, detector=RemoteDetector(service.url, timeout=2)
        ) as proxy,
    ):
        yield Chat(proxy.url), provider


def test_long_text_is_read_in_windows_and_a_name_on_an_edge_is_found(service):
    texts = ["", *("x" * at + NAME + "x" * 9000 for at in (0, 7795, 7995, 30_000)), "a cut \ud83d " + NAME]
    found = RemoteDetector(service.url).detect(texts)
    assert found == [[], *([Span(text.index(NAME), text.index(NAME) + len(NAME), "person")] for text in texts[1:])]
    assert max(sum(map(len, asked)) for _, asked in service.calls) <= 8000


def test_the_token_is_read_again_as_it_rotates(service, tmp_path):
    detector = RemoteDetector(service.url, tmp_path / "token")
    for token in ("first", "second"):
        (tmp_path / "token").write_text(f"{token}\n")
        detector.detect(["text"])
        assert service.calls[-1][0] == f"Bearer {token}"


def spans(span):
    return lambda count: JSONResponse({"spans": [[span]] * count})


FAULTS = {
    "slow": "slow",
    "failing": lambda _: Response(NAME, 500),
    "busy": lambda _: Response(status_code=429),
    "not JSON": lambda _: Response(f"<html>{NAME}"),
    "too few answers": lambda _: JSONResponse({"spans": []}),
    "past the end": spans([0, 10_000, "person"]),
    "backwards": spans([3, 1, "person"]),
    "unknown class": spans([0, 1, "colour"]),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_detector_that_fails_is_named_and_nothing_is_sent_until_it_recovers(service, served, monkeypatch, fault):
    monkeypatch.setattr(remote_detector, "_BUSY_PAUSES", (0,))
    chat, provider = served
    provider.record.clear()
    messages = [user(f"Please tell {NAME} that the Detector is {fault} today.")]
    service.fault = FAULTS[fault]
    response = chat.post(messages)
    service.fault = None

    assert (response.status_code, response.headers["x-should-retry"], provider.record) == (503, "false", [])
    assert "the detector" in response.text and NAME not in response.text
    assert chat.post(messages).status_code == 200
    assert "Lindqvist" not in provider.sent


def test_a_detector_that_is_down_is_named(tmp_path):
    with (
        running_standin() as provider,
        running_proxy(tmp_path, provider.url, detector_url="http://127.0.0.1:9") as proxy,
    ):
        response = Chat(proxy.url).post([user(f"Tell {NAME}.")])
    assert (response.status_code, provider.record) == (503, [])
    assert "the detector cannot be reached" in response.text


def test_an_address_with_no_scheme_is_refused_at_once():
    with pytest.raises(InputError, match="--detector-url must be"):
        RemoteDetector("127.0.0.1:9")
