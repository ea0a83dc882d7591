"""Where a line's cells lie, in delimited text and in the ruled tables that psql, MySQL and Markdown have."""

import re
from itertools import pairwise

Cell = tuple[int, int]

DELIMITERS = ("|", "│", "\t", ",", ";")
RULE = re.compile(r"[\s+|:=\u2500-\u257f-]+")
"""A line that is drawn and says nothing. A row with only empty cells is one too."""
RECORD = re.compile(r"-\[ RECORD \d+ \][-+]*\s*|\*{3,} \d+\. row \*{3,}\s*")
"""What psql and MySQL put above a record that has a line for each field."""

_CELL = r"""[{0}] *+(?:(?:"((?:[^"]|"")*+)"|`([^`]*+)`|'([^'{0}]*+)') *+(?=[{0}]|$)|([^{0}]*+{1}))"""
_CELLS = {delimiter: re.compile(_CELL.format(delimiter, "")) for delimiter in DELIMITERS}
# Markdown writes a value's own bar as `\|`.
_RULED_CELLS = {bar: re.compile(_CELL.format(bar, rf"(?:(?<=\\)[{bar}][^{bar}]*+)*+")) for bar in "|│"}
_CROSSING = re.compile("[+|┼┬┴├┤╪╞╡┡╇┩╠╬╣]")
_PLAIN_BARS = str.maketrans("┃║┆┊", "││││")


def split(line: str, delimiter: str) -> list[Cell]:
    """Each without its padding and its quotes."""
    return _cells(_CELLS[delimiter], delimiter + line)


def with_plain_bars(line: str) -> str:
    """Libraries draw a table with heavy, double or dotted lines."""
    return line if line.isascii() else line.translate(_PLAIN_BARS)


def bars_of(rule: str) -> list[int]:
    return [crossing.start() for crossing in _CROSSING.finditer(rule)]


def split_under(bars: list[int], line: str, bar: str = "|") -> list[Cell]:
    """A value may hold a bar. If so, the line is split where its rule has `bars`, provided that they fit."""
    cells = _cells(_RULED_CELLS[bar], bar + line)
    if len(cells) == len(bars) + 1 or not bars or not all(line.startswith(bar, at) for at in bars):
        return cells
    return [_trimmed(line, start + 1, end) for start, end in pairwise([-1, *bars, len(line)])]


def _cells(cell: re.Pattern[str], shifted: str) -> list[Cell]:
    """`shifted` is the line with a delimiter before it, so that every cell has one. Its offsets are one too high."""
    cells = []
    for match in cell.finditer(shifted):
        group = match.lastindex or 0
        start = match.start(group) - 1
        cells.append((start, start + len(match[group].rstrip())))
    return cells


def _trimmed(line: str, start: int, end: int) -> Cell:
    start = end - len(line[start:end].lstrip())
    return start, start + len(line[start:end].rstrip())
