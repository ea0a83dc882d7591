"""Tables as people save them: with any common delimiter, empty rows, and a title above the header."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from doublure.base.errors import InputError

_DELIMITERS = ",;\t|"
_SAMPLE_LINES = 50


def read_rows(lines: Iterable[str]) -> Iterator[list[str]]:
    """The rows from the header on, with their cells trimmed. `lines` keep their line ends."""
    rest = iter(lines)
    sample = [line for line in islice(rest, _SAMPLE_LINES) if not line.lower().lstrip('"').startswith("sep=")]
    try:
        delimiter = max(_DELIMITERS, key=lambda delimiter: _shape(sample, delimiter))
        width = _shape(sample, delimiter)[1]
        rows = _rows(chain(sample, rest), delimiter, strict=True)
        for row in rows:
            # A title or a note fills one or two cells.
            if sum(map(bool, row)) > width / 2 and not (row[0].startswith("#") and len(row) < width):
                yield row
                yield from rows
    except csv.Error:
        raise InputError("is not a valid table: a quote is out of place, or a cell is too long") from None


def _rows(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    return (cells for row in rows if any(cells := [cell.strip() for cell in row]))


def _shape(sample: list[str], delimiter: str) -> tuple[int, int]:
    """How many rows agree on a width above one, and how many columns they use."""
    rows = list(_rows(sample, delimiter))
    width, count = max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1], default=(1, 0))
    used = {index for row in rows if len(row) == width for index, cell in enumerate(row) if cell}
    return count if width > 1 else 0, len(used)
