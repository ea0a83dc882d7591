"""Cuts texts into the sentences that the model reads, and puts what it finds back in place.

The model was trained on sentences, and does best on them. A longer run of text is read in overlapping
windows, so that every word is seen whole and with its neighbours.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

# A character is at most one token, and the model takes 512.
LONGEST = 500
_OVERLAP = 80
_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
# Not after an initial or a short title: "J. Okonkwo", "Dr. Kerbrat", "Prof. Aalto".
_SENTENCE_END = re.compile(
    r"(?<=[a-zа-я0-9)\]\"”]{2}[.!?] )(?<!\b[A-Z][a-z]{2}\. )(?<!\b[A-Z][a-z]{3}\. )(?=[A-ZА-Я])"
    r"|(?<=[\u3041-\u9fff][.!?。！？])(?=[\u3041-\u9fff])"
)
_LETTER = re.compile(r"[^\W\d_]")
_BREAKS = (re.compile(r".*\s"), re.compile(r".*[\W_]"))


class Name(NamedTuple):
    start: int
    end: int
    kind: str
    score: float


class Passages:
    """`distinct` is what there is to read: each passage once, however often the texts repeat it."""

    def __init__(self, texts: Iterable[str]) -> None:
        numbers: dict[str, int] = {}
        self._places = [
            [(start, numbers.setdefault(text[start:end], len(numbers))) for start, end in cut(text)] for text in texts
        ]
        self.distinct = list(numbers)

    def place(self, found: Sequence[Sequence[Name]]) -> list[list[Name]]:
        """From the names in each distinct passage, those in each text: in order, and never overlapping."""
        return [
            _merged(
                name._replace(start=start + name.start, end=start + name.end)
                for start, number in places
                for name in found[number]
            )
            for places in self._places
        ]


def cut(text: str) -> Iterator[tuple[int, int]]:
    """Ranges of at most `LONGEST` characters which between them hold every letter."""
    for line in _LINE.finditer(text):
        start = line.start()
        for end in (*(match.start() for match in _SENTENCE_END.finditer(text, *line.span())), line.end()):
            yield from (window for window in _windows(text, start, end) if _LETTER.search(text, *window))
            start = end


def _windows(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > LONGEST:
        stop = _last_break(text, start + LONGEST)
        yield start, stop
        start = _last_break(text, stop - _OVERLAP)
    yield start, end


def _last_break(text: str, limit: int) -> int:
    breaks = (pattern.match(text, limit - _OVERLAP, limit) for pattern in _BREAKS)
    return next((match.end() for match in breaks if match), limit)


def _merged(names: Iterable[Name]) -> list[Name]:
    merged: list[Name] = []
    for name in sorted(names):
        if merged and name.start < (last := merged[-1]).end:
            surer = max(last, name, key=lambda either: either.score)
            merged[-1] = surer._replace(start=last.start, end=max(last.end, name.end))
        else:
            merged.append(name)
    return merged
