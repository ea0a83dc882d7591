"""Asks the detector: its model about the passages that could hold a name, and a team's recognisers about all."""

from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from threading import Lock

from doublure.base.errors import DetectorError, DoublureError
from doublure.engine.masking.documents import Document
from doublure.recognisers import prose
from doublure.recognisers.prose import markup
from doublure.recognisers.prose.records import Records
from doublure.text.allowance import counted, counted_values, untimed
from doublure.text.edits import Coverage
from doublure.text.spans import Evidence, Finding, Span
from doublure.text.view import View
from doublure.values.classes import PROPER_NOUNS
from doublure.values.detection import Detector, ExtendedDetector

# Each call has its own time-out, and what it found is kept, so that a retry goes on where the last try stopped.
_CHARACTERS_A_CALL = 8000
# Longer than any value, so that one cut by a window's edge is whole in the next.
_OVERLAP = 400
_REMEMBERED = 50_000
# Lines that differ only in their numbers are read once.
_SAME_DIGIT = str.maketrans("023456789", "111111111")


class Entities:
    def __init__(self, detector: Detector) -> None:
        self._detector = detector
        self._found: OrderedDict[bytes, Sequence[Span]] = OrderedDict()
        self._lock = Lock()

    def add_to(self, documents: Sequence[Document]) -> None:
        self._add_names(documents)
        self._add_names_in_records(documents)
        if isinstance(self._detector, ExtendedDetector):
            with untimed():
                has_recognisers = self._detector.has_recognisers()
            if has_recognisers:
                _add_recognised(documents, self._detector)

    def _add_names(self, documents: Sequence[Document]) -> None:
        views = [markup.unmarked(document.view) for document in documents]
        passages = [list(counted(_passages(*one))) for one in zip(documents, views, strict=True)]
        found = self._look_up(list(dict.fromkeys(text for own in passages for _, text in own)))
        for document, view, own in zip(documents, views, passages, strict=True):
            typed = document.piece.typed
            spans = (Span(at + start, at + end, kind) for at, text in own for start, end, kind in found[text])
            for span, is_a_guess in prose.credible(view, counted_values(view.text, spans), typed=typed):
                # What the model is sure of counts as much as a place in a known format.
                evidence = Evidence.GUESS if is_a_guess else Evidence.POSITION
                parts = [span] if view is document.view else markup.as_written(view, span)
                document.findings += (Finding(*part, evidence) for part in parts)

    def _add_names_in_records(self, documents: Sequence[Document]) -> None:
        records = [Records(document.view, document.findings) for document in documents]
        found = self._look_up(list(dict.fromkeys(text for own in records for text in own.to_read_alone())))
        for document, own in zip(documents, records, strict=True):
            names = counted_values(document.view.text, own.names(found))
            document.findings += (Finding(*span, Evidence.GUESS) for span in names)

    def _look_up(self, texts: list[str]) -> dict[str, Sequence[Span]]:
        with self._lock:
            found = {text: spans for text in texts if (spans := self._found.get(_digest(text))) is not None}
        for batch in _batches([text for text in texts if text not in found]):
            answers = _ask(self._detector.detect, batch)
            if any(span.kind not in PROPER_NOUNS for spans in answers.values() for span in spans):
                raise DetectorError("the detector answered with spans that are not names")
            found |= answers
            with self._lock:
                self._found.update((_digest(text), tuple(spans)) for text, spans in answers.items())
                while len(self._found) > _REMEMBERED:
                    self._found.popitem(last=False)
        return found


def _add_recognised(documents: Sequence[Document], detector: ExtendedDetector) -> None:
    windows = [list(_windows(document.view.text)) for document in documents]
    found: dict[str, list[Span]] = {}
    for batch in _batches(list(dict.fromkeys(text for own in windows for _, text in own))):
        found |= _ask(detector.recognise, batch)
    for document, own in zip(documents, windows, strict=True):
        spans = (Span(at + start, at + end, kind) for at, text in own for start, end, kind in found[text])
        document.findings += (Finding(*span, Evidence.TAUGHT) for span in counted_values(document.view.text, spans))


def _ask(find: Callable[[list[str]], list[list[Span]]], texts: list[str]) -> dict[str, list[Span]]:
    try:
        with untimed():
            answers = dict(zip(texts, find(texts), strict=True))
        sound = all(0 <= span.start < span.end <= len(text) for text, spans in answers.items() for span in spans)
    except DoublureError:
        raise
    except Exception as error:
        raise DetectorError(f"the detector failed ({type(error).__name__})") from None
    if not sound:
        raise DetectorError("the detector answered with spans that are not in the text")
    return answers


def _windows(text: str) -> Iterator[tuple[int, str]]:
    """Cut at the ends of lines where there are any, since a pattern may match the stump of a word."""
    start = 0
    while len(text) - start > _CHARACTERS_A_CALL:
        limit = start + _CHARACTERS_A_CALL
        end = text.rfind("\n", limit - _OVERLAP, limit) + 1 or limit
        yield start, text[start:end]
        start = text.rfind("\n", end - 2 * _OVERLAP, end - _OVERLAP) + 1 or end - _OVERLAP
    if text:
        yield start, text[start:]


def _passages(document: Document, view: View) -> Iterator[tuple[int, str]]:
    """`view` is the document's, without its markup."""
    text = document.view.text
    # A policy's column is settled too. A value that it lists may stand in a sentence, which is better left whole.
    settled = Coverage(
        (start, end) if view is document.view else (view.position(start), view.position(end))
        for start, end, _, evidence in document.findings
        if evidence is Evidence.FIELD or (evidence is Evidence.TAUGHT and text[start - 1 : start] != " ")
    )
    for start, end in prose.passages(view, settled, typed=document.piece.typed):
        yield start, view.text[start:end].translate(_SAME_DIGIT)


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
