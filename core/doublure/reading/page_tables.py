"""The columns of a table in HTML, or in Playwright's snapshot of a page, under a first row of titles."""

import re
from collections.abc import Iterator

from doublure.reading.columns import Column, Table
from doublure.reading.values import Form
from doublure.text.allowance import counted
from doublure.text.view import View

# A cell's text lies inside any tags. Where a template fills it in, it has none.
_PART = re.compile(
    r"<(?:(?P<table>/?table)|tr|(?P<cell>t[dh]))\b[^<>]{0,400}+>"
    r"(?(cell)(?:\s{0,200}+<(?!/?t[dhr]\b)[a-z][^<>]{0,400}+>){0,4}+\s{0,200}+"
    r"(?:(?P<text>(?:[^<>{}$@\s]|(?<=\w)@| (?![ <])){1,200}+)\s{0,200}+(?=</|<br))?)",
    re.IGNORECASE,
)
_IN_A_SNAPSHOT = re.compile(
    r'- (?:(?P<table>table|grid)|row|(?P<cell>columnheader|(?:grid)?cell|rowheader))\b(?: "(?P<text>[^"\n]{1,200}+)")?'
)
_HEADS_A_COLUMN = ("th", "columnheader")


def tables_in(view: View) -> Iterator[Table]:
    yield from _tables(view, _PART) if "</th>" in view.lower else ()
    yield from _tables(view, _IN_A_SNAPSHOT) if "- columnheader " in view.text else ()


def _tables(view: View, parts: re.Pattern[str]) -> Iterator[Table]:
    columns = list[Column]()
    for row in _rows(view, parts):
        if row is None or (row and all(cell["cell"].lower() in _HEADS_A_COLUMN for cell in row)):
            yield Table("", columns)
            columns = [Column(cell["text"] or "", cell.start("text" if cell["text"] else 0), []) for cell in row or ()]
        else:
            for column, cell in zip(columns, row, strict=False):
                column.cells.extend([(*cell.span("text"), Form.SETTING)] if cell["text"] else ())
    yield Table("", columns)


def _rows(view: View, parts: re.Pattern[str]) -> Iterator[list[re.Match[str]] | None]:
    """The cells of each row, and `None` where a table starts or ends."""
    row = list[re.Match[str]]()
    for part in counted(parts.finditer(view.text)):
        if part["cell"]:
            row.append(part)
        else:
            yield from (row, None) if part["table"] else (row,)
            row = []
    yield row
