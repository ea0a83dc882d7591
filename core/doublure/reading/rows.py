"""The rows under a header. One that is ragged, a comment or a mark of what was cut does not end them."""

import re
from collections.abc import Callable, Iterator

from doublure.reading.cells import RULE, Cell, with_plain_bars
from doublure.reading.columns import Table
from doublure.reading.values import Form
from doublure.text.allowance import spend

TITLE = re.compile(r"""["`]?(?![0-9a-f]{20})[^\W\d][\w.:/#()-]{0,60}(?: [\w.#()-]{1,24}){0,3}["`]?""")

_OPEN_CELL = re.compile(r'(?:^|[,;\t])"(?:[^"]|"")*+$')
_REST_OF_CELL = re.compile(r'(?:[^"]|""){0,2000}+"(?P<more>[,;\t][^\n]*|\r?(?=\n|$))')
_WAS_CUT = re.compile(r"(?i)\W{0,4}(?:\.\.\.|…|\d+ (?:more )?(?:lines|rows|characters) (?:truncated|omitted))")
_TYPES_IN_ZEEK = "#types\t"
_MOST_MISFITS = 5

_Row = tuple[int, list[Cell]]


def read_rows(text: str, end: int, table: Table, cells_of: Callable[[str], list[Cell]], delimiter: str = "") -> int:
    """Fills the columns, and gives the end of the last row. Without a `delimiter`, a misfit is the end."""
    width, after_a_gap, misfits = len(table.columns), False, list[_Row]()
    for offset, line in _lines(text, end + 1):
        if not line or _WAS_CUT.match(line):
            after_a_gap = True
            continue
        cells = cells_of(line)
        spend(len(cells))
        # An empty row does not end a table, but another header does.
        if after_a_gap and len(cells) == width and all(TITLE.fullmatch(line[slice(*cell)]) for cell in cells):
            break
        # A row may lack its last cell, once another has shown that this is a table.
        may_be_short = table.columns[0].cells and not (misfits or after_a_gap)
        if len(cells) == width or (may_be_short and width - 1 == len(cells) > 1):
            if misfits and is_a_sentence(line, delimiter):
                break
            for row in (*misfits, (offset, cells)):
                _add(table, row)
            end, after_a_gap, misfits = offset + len(line), False, []
        elif delimiter and not after_a_gap and len(misfits) < _MOST_MISFITS:
            misfits.append((offset, cells if len(cells) > 1 else []))
        else:
            break
    # With no row after it, one with too many cells is still a row.
    if misfits and len(misfits[0][1]) > width > 2:
        _add(table, misfits[0])
    return end


def _add(table: Table, row: _Row) -> None:
    """A delimiter inside a value pushes the later cells along, so these are also counted from the end."""
    offset, cells = row
    for some in (cells, cells[-len(table.columns) :]) if len(cells) > len(table.columns) else (cells,):
        for column, (left, right) in zip(table.columns, some, strict=False):
            column.cells.append((offset + left, offset + right, Form.SETTING))


def is_a_sentence(line: str, delimiter: str) -> bool:
    """There each comma has a space after it."""
    return delimiter in (",", ";") and 0 < line.rstrip(delimiter).count(delimiter) == line.count(f"{delimiter} ")


def _lines(text: str, start: int) -> Iterator[tuple[int, str]]:
    while start < len(text):
        end = text.find("\n", start)
        end = len(text) if end < 0 else end
        after = start
        while _OPEN_CELL.search(text[after:end]) and (rest := _REST_OF_CELL.match(text, end)):
            after, end = rest.start("more"), rest.end()
        line = text[start:end].rstrip("\r")
        if not (RULE.fullmatch(line) or line.startswith(_TYPES_IN_ZEEK)):
            yield start, with_plain_bars(line)
        start = end + 1
