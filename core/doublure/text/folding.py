"""LDIF, iCalendar and vCard break a long line wherever it is full, even inside a word, and go on after one space."""

import re
from collections.abc import Iterator

_NUMBER = r"(?: *\d{1,6}[\t\u2192])?+"
_SIGNS = ("dn:", "objectClass: ", "BEGIN:V", "END:V", "DTSTART")
_SHOWS_THE_FORMAT = re.compile(rf"(?m)^{_NUMBER}(?:{'|'.join(_SIGNS)})")
_AHEAD = 83
_BREAK = rf"\r?\n{_NUMBER} "
# With a second space and a key after it, it is an indent.
_NO_INDENT = re.compile(rf"{_BREAK}(?=\S| (?![\w-]{{1,80}}+:)\S)")
# The limit is of bytes, and a letter may take three.
_FULL = r"(?=[^\r\n]{63}|[^\r\n]{0,63}[^\0-\x7f])[^\r\n]{20,80}+"
# `ldapsearch` folds its comments too.
_FOLDED = re.compile(rf"(?m)^{_NUMBER}(?=[A-Za-z][\w-]*+[:;]|# )(?:{_FULL}{_BREAK})++")


def is_in_use(raw: str) -> bool:
    return any(sign in raw for sign in _SIGNS) and _SHOWS_THE_FORMAT.search(raw) is not None


def breaks(raw: str) -> Iterator[tuple[int, int]]:
    """Each with its space."""
    for line in _FOLDED.finditer(raw):
        yield from (
            found.span()
            for found in _NO_INDENT.finditer(raw, line.start(), line.end() + _AHEAD)
            if found.end() <= line.end()
        )
