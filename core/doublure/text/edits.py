"""Replacements in a text."""

import re
from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from doublure.text.view import View

_RANGE = itemgetter(0, 1)
_RUN = re.compile(r"[A-Za-z0-9]+")


class Edit(NamedTuple):
    """`text[start:end]` becomes `new`."""

    start: int
    end: int
    new: str


class Coverage:
    """Which offsets of a text are spoken for."""

    def __init__(self, ranges: Iterable[tuple[int, int]] = (), origin: int = 0) -> None:
        self._marks, self._origin = bytearray(), origin
        for start, end in ranges:
            self.add(start, end)

    def add(self, start: int, end: int) -> None:
        start, end = start - self._origin, end - self._origin
        if end > len(self._marks):
            self._marks += bytes(end - len(self._marks))
        self._marks[start:end] = b"\1" * (end - start)

    def touches(self, start: int, end: int) -> bool:
        return self._marks.find(1, start - self._origin, end - self._origin) >= 0

    def covers(self, start: int, end: int) -> bool:
        return self._marks.count(1, start - self._origin, end - self._origin) == end - start

    def gaps(self, start: int, end: int) -> list[tuple[int, int]]:
        marks = self._marks[start - self._origin : end - self._origin].ljust(end - start, b"\0")
        return [(start + gap.start(), start + gap.end()) for gap in re.finditer(b"\0+", marks)]


def apply(text: str, edits: Iterable[tuple[int, int, str]], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with `edits` made. They must be in order, and must not overlap."""
    parts: list[str] = []
    for edit_start, edit_end, new in edits:
        parts += text[start:edit_start], new
        start = edit_end
    parts.append(text[start:end])
    return "".join(parts)


def leftmost_longest(edits: Iterable[Edit]) -> list[Edit]:
    """Of two with the same range, the later one wins."""
    chosen: list[Edit] = []
    chosen_start = done = -1
    for edit in sorted(edits, key=_RANGE):
        start, end, _ = edit
        if start >= done:
            chosen.append(edit)
        elif start == chosen_start:
            chosen[-1] = edit
        else:
            continue
        chosen_start, done = start, end
    return chosen


def keeping_escapes(view: View, start: int, end: int, new: str) -> Edit | None:
    """An edit of the original that makes `view.text[start:end]` read `new`, each separator spelled as before.

    There is none if the separators differ, or if a letter or a digit is itself escaped.
    """
    raw_start, raw_end = view.raw_range(start, end)
    if view.is_verbatim(start, end):
        return Edit(raw_start, raw_end, new)
    if _RUN.split(new) != _RUN.split(view.text[start:end]):
        return None
    edits = []
    for old, run in zip(_RUN.finditer(view.text, start, end), _RUN.findall(new), strict=True):
        edits.append(Edit(*view.raw_range(*old.span()), run))
        if view.raw[edits[-1].start : edits[-1].end] != old[0]:
            return None
    return Edit(raw_start, raw_end, apply(view.raw, edits, raw_start, raw_end))


def with_its_separators(view: View, start: int, end: int, new: str) -> str:
    """`new`, with each separator that `view.text[start:end]` has too spelled as the original spells it."""
    spellings = {
        separator: view.raw[slice(*view.raw_range(at, at + 1))]
        for at, separator in enumerate(view.text[start:end], start)
        if not separator.isalnum()
    }
    return new.translate(str.maketrans(spellings))
