"""LDIF, iCalendar and vCard break a long line wherever it is full, even inside a word, and go on after one space."""

import re
from collections.abc import Iterator

_NUMBER = r"(?: *\d{1,6}[\t\u2192])?+"
_SIGNS = ("dn: ", "dn:: ", "objectClass: ", "BEGIN:V", "END:V", "DTSTART")
_BREAK = re.compile(rf"\r?\n{_NUMBER} ")
# The limit is of bytes, and a letter may take three.
_FULL = r"(?=[^\r\n]{50}|[^\r\n]{0,50}[^\0-\x7f])[^\r\n]{20,80}+"
# `ldapsearch` folds its comments too.
_FOLDED = re.compile(rf"(?m)^{_NUMBER}(?=[A-Za-z][\w-]*+[:;]|# )(?:{_FULL}{_BREAK.pattern})++")


def is_in_use(raw: str) -> bool:
    return any(sign in raw for sign in _SIGNS)


def breaks(raw: str) -> Iterator[tuple[int, int]]:
    """Each with its space."""
    for line in _FOLDED.finditer(raw):
        yield from (found.span() for found in _BREAK.finditer(raw, *line.span()))
