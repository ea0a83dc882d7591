"""The detector as a service. Nothing that it answers is used until it is seen to fit the question."""

import re
import ssl
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import httpx
import msgspec

from doublure.base.errors import DetectorError, InputError
from doublure.text.spans import Span
from doublure.values.classes import Kind
from doublure_proxy.model_api.wire import dump
from doublure_proxy.settings import check_base_url

# A retry loses little, and other sessions get their turn.
_CALL_CHARACTERS = 8000
# Longer than any name, so that one cut by a window's edge is whole in the next.
_OVERLAP = 200
_BUSY_PAUSES = (0.5, 1, 2, 4)
_KINDS = frozenset({Kind.PERSON, Kind.ORGANISATION, Kind.PLACE})
_CLASS = re.compile("[a-z][a-z-]{0,31}")
# How long the detector is believed about having a team's recognisers. It may be restarted with some.
_BELIEVED_SECONDS = 10
_CAUSES = {401: "refused the proxy's token", 403: "refused the proxy's token", 429: "is too busy"}


class _Answer(msgspec.Struct):
    spans: list[list[tuple[int, int, str]]]
    recognisers: bool = False


class _Window(NamedTuple):
    owner: int
    offset: int
    text: str


class RemoteDetector:
    def __init__(
        self, url: str, token_file: Path | None = None, ca_file: Path | None = None, timeout: float = 60
    ) -> None:
        check_base_url("--detector-url", url)
        try:
            trusted = ssl.create_default_context(cafile=ca_file)
        except OSError:
            raise InputError(f"cannot read a CA certificate from {ca_file}") from None
        self._token_file = token_file
        self._has_recognisers, self._believed_until = False, 0.0
        self._client = httpx.Client(
            base_url=url, verify=trusted, timeout=httpx.Timeout(timeout, connect=min(timeout, 5)), trust_env=False
        )

    def close(self) -> None:
        self._client.close()

    def detect(self, texts: Sequence[str]) -> list[list[Span]]:
        return self._find("/v1/detect", texts, _KINDS.__contains__)

    def has_recognisers(self) -> bool:
        if time.monotonic() >= self._believed_until:
            self._ask("/v1/detect", [], _KINDS.__contains__)
        return self._has_recognisers

    def recognise(self, texts: Sequence[str]) -> list[list[Span]]:
        return self._find("/v1/recognise", texts, _CLASS.fullmatch)

    def _find(self, path: str, texts: Sequence[str], is_class: Callable[[str], object]) -> list[list[Span]]:
        found: list[set[Span]] = [set() for _ in texts]
        for batch in _batches(texts):
            for window, spans in zip(batch, self._ask(path, [one.text for one in batch], is_class), strict=True):
                found[window.owner] |= {
                    Span(start + window.offset, end + window.offset, kind) for start, end, kind in spans
                }
        return [sorted(spans) for spans in found]

    def _ask(self, path: str, texts: list[str], is_class: Callable[[str], object]) -> list[list[tuple[int, int, str]]]:
        response = self._post(path, texts)
        for pause in _BUSY_PAUSES:
            if response.status_code == 429:
                time.sleep(pause)
                response = self._post(path, texts)
        if response.status_code != 200:
            raise DetectorError(f"the detector {_CAUSES.get(response.status_code, f'answered {response.status_code}')}")
        try:
            answer = msgspec.json.decode(response.content, type=_Answer)
        except (ValueError, RecursionError):
            answer = None
        if not (answer and _fits(answer, texts, is_class)):
            raise DetectorError("the detector's answer makes no sense")
        self._has_recognisers, self._believed_until = answer.recognisers, time.monotonic() + _BELIEVED_SECONDS
        return answer.spans

    def _post(self, path: str, texts: list[str]) -> httpx.Response:
        headers = {"content-type": "application/json"}
        try:
            if self._token_file:
                headers["authorization"] = f"Bearer {self._token_file.read_text().strip()}"
            return self._client.post(path, content=dump({"texts": texts}), headers=headers)
        except httpx.TimeoutException:
            raise DetectorError("the detector did not answer in time") from None
        except httpx.HTTPError as error:
            untrusted = "CERTIFICATE_VERIFY_FAILED" in str(error)
            cause = "has a certificate that is not trusted" if untrusted else "cannot be reached"
            raise DetectorError(f"the detector {cause}") from None
        except (OSError, UnicodeError):
            raise DetectorError(f"the detector's token cannot be read from {self._token_file}") from None


def _fits(answer: _Answer, texts: list[str], is_class: Callable[[str], object]) -> bool:
    return len(answer.spans) == len(texts) and all(
        0 <= start < end <= len(text) and is_class(kind)
        for text, found in zip(texts, answer.spans, strict=True)
        for start, end, kind in found
    )


def _batches(texts: Sequence[str]) -> Iterator[list[_Window]]:
    batch: list[_Window] = []
    size = 0
    for owner, text in enumerate(texts):
        for offset in range(0, max(1, len(text) - _OVERLAP), _CALL_CHARACTERS - _OVERLAP):
            window = _Window(owner, offset, text[offset : offset + _CALL_CHARACTERS])
            if size + len(window.text) > _CALL_CHARACTERS:
                yield batch
                batch, size = [], 0
            batch.append(window)
            size += len(window.text)
    if batch:
        yield batch
