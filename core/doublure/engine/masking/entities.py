"""Asks the detector about the passages that could hold a name, and remembers its answers."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from threading import Lock

from doublure.base.errors import DetectorError, DoublureError
from doublure.engine.masking.documents import Document
from doublure.recognisers import prose
from doublure.text.allowance import counted, counted_values, untimed
from doublure.text.spans import Evidence, Finding, Span
from doublure.values.classes import PROPER_NOUNS
from doublure.values.detection import Detector

# Each call has its own time-out, and what it found is kept, so that a retry goes on where the last try stopped.
_CHARACTERS_A_CALL = 8000
_REMEMBERED = 50_000
# Lines that differ only in their numbers are read once.
_SAME_DIGIT = str.maketrans("023456789", "111111111")


class Entities:
    def __init__(self, detector: Detector) -> None:
        self._detector = detector
        self._found: OrderedDict[bytes, Sequence[Span]] = OrderedDict()
        self._lock = Lock()

    def add_to(self, documents: Sequence[Document]) -> None:
        passages = [list(counted(_passages(document))) for document in documents]
        found = self._look_up(list(dict.fromkeys(text for own in passages for _, text in own)))
        for document, own in zip(documents, passages, strict=True):
            spans = (Span(at + start, at + end, kind) for at, text in own for start, end, kind in found[text])
            for span, is_a_guess in prose.credible(document.view, counted_values(document.view.text, spans)):
                # What the model is sure of counts as much as a place in a known format.
                document.findings.append(Finding(*span, Evidence.GUESS if is_a_guess else Evidence.POSITION))

    def _look_up(self, texts: list[str]) -> dict[str, Sequence[Span]]:
        with self._lock:
            found = {text: spans for text in texts if (spans := self._found.get(_digest(text))) is not None}
        for batch in _batches([text for text in texts if text not in found]):
            with untimed():
                answers = dict(zip(batch, self._detect(batch), strict=True))
            found |= answers
            with self._lock:
                self._found.update((_digest(text), tuple(spans)) for text, spans in answers.items())
                while len(self._found) > _REMEMBERED:
                    self._found.popitem(last=False)
        return found

    def _detect(self, texts: list[str]) -> list[list[Span]]:
        try:
            answers = self._detector.detect(texts)
            sound = all(
                0 <= span.start < span.end <= len(text) and span.kind in PROPER_NOUNS
                for text, spans in zip(texts, answers, strict=True)
                for span in spans
            )
        except DoublureError:
            raise
        except Exception as error:
            raise DetectorError(f"the detector failed ({type(error).__name__})") from None
        if not sound:
            raise DetectorError("the detector answered with spans that are not in the text")
        return answers


def _passages(document: Document) -> Iterator[tuple[int, str]]:
    for start, end in prose.passages(document.view, typed=document.piece.typed):
        yield start, document.view.text[start:end].translate(_SAME_DIGIT)


def _digest(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=16).digest()


def _batches(texts: list[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        if batch and size + len(text) > _CHARACTERS_A_CALL:
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += len(text)
    if batch:
        yield batch
