"""The marks that a diff puts on the lines or words of a file."""

import re
from collections.abc import Iterator

_HUNK = re.compile(r"^@@ -[0-9, +]+ @@.*\n((?:(?!--- [ab/])[ +-].*\n?)++)", re.MULTILINE)
_DIFF_MARK = re.compile(r"^[ +-]", re.MULTILINE)
_CHANGED_WORDS = re.compile(r"\[-[^\n]{1,400}?-\]|\{\+[^\n]{1,400}?\+\}")


def found_in(raw: str) -> list[Iterator[tuple[int, int, str]]]:
    """For each kind of diff that the text may have: in order, each mark with what is read in its place."""
    of_lines = [_of_lines(raw)] if "@@ -" in raw else []
    return [*of_lines, _of_words(raw)] if "+}" in raw or "-]" in raw else of_lines


def _of_lines(raw: str) -> Iterator[tuple[int, int, str]]:
    return ((*mark.span(), "") for hunk in _HUNK.finditer(raw) for mark in _DIFF_MARK.finditer(raw, *hunk.span(1)))


def _of_words(raw: str) -> Iterator[tuple[int, int, str]]:
    """A line's end parts the old words from the new."""
    for words in _CHANGED_WORDS.finditer(raw):
        start, end = words.span()
        yield start, start + 2, "\n" if raw.endswith("-]", 0, start) else ""
        yield end - 2, end, ""
