"""CEF and LEEF, in which a value runs up to the next key, and `cs1Label` says what `cs1` holds."""

import re
from collections.abc import Iterator
from itertools import pairwise

from doublure.reading.columns import Column, Table
from doublure.reading.values import Form, quoted, width
from doublure.text.allowance import counted
from doublure.text.view import View

_HEADER = re.compile(r"\b(?:CEF: ?\d\|(?:[^|\n]{0,512}\|){6}|LEEF:\d\.\d\|(?:[^|\n]{0,512}\|){4})")
_KEY = re.compile(r"(?<=[ \t|^])([A-Za-z][\w.]{0,80})=")
_END = re.compile(r'[\r\n]|"(?=[,}\]\r\n]|\Z)')


def tables_in(view: View) -> Iterator[Table]:
    text, at = view.text, 0
    while "EF:" in text and (header := _HEADER.search(text, at)):
        # A quote ends the event if it closes the string that the event stands in.
        ends = (end.start() for end in _END.finditer(text, header.end()))
        at = next((end for end in ends if text[end] != '"' or width(view, end) == 1), len(text))
        keys = [key for key in counted(_KEY.finditer(text, header.end(), at)) if width(view, key.end() - 1) == 1]
        starts = [*(key.start() - 1 for key in keys), at]
        values = {key: _value(view, key.end(), end) for key, (_, end) in zip(keys, pairwise(starts), strict=True)}
        labels = {key[1].lower(): text[start:end] for key, (start, end) in values.items()}
        columns = [
            Column(labels.get(f"{key[1].lower()}label") or key[1], value[0], [(*value, Form.QUOTED)])
            for key, value in values.items()
        ]
        yield Table("", columns)


def _value(view: View, start: int, end: int) -> tuple[int, int]:
    return quoted(view, start, end) or (start, start + len(view.text[start:end].rstrip()))
