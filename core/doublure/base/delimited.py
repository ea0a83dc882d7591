"""Tables as people save them: with any common delimiter, empty rows, and a title above the header."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from doublure.base.errors import InputError

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
SAMPLE_LINES = 60


class Reading(NamedTuple):
    """The first lines of a file, read with one delimiter. The first three fields rank it against another."""

    known: int
    """The most names of columns that any row holds."""
    agreeing: int
    """How many rows agree on a width above one."""
    width: int
    delimiter: str
    rows: list[list[str]]


def readings(sample: Sequence[str], names_a_column: Callable[[str], bool] = lambda _: False) -> list[Reading]:
    """The best first."""
    found = (_reading(sample, delimiter, names_a_column) for delimiter in DELIMITERS)
    return sorted(found, key=lambda reading: reading[:3], reverse=True)


def records(lines: Iterable[str], delimiter: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything, titles too, with its last line's number. `lines` keep their line ends."""
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict), 0
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield (line := reader.line_num), cells
    except csv.Error:
        cause = "a quote is not closed or is out of place, or a cell is too long"
        raise InputError(f"is not a valid table after line {line}: {cause}") from None


def read_rows(lines: Iterable[str]) -> Iterator[list[str]]:
    """The rows from the header on, with their cells trimmed."""
    rest = iter(lines)
    sample = [line for line in islice(rest, SAMPLE_LINES) if not line.lower().lstrip('"').startswith("sep=")]
    best = readings(sample)[0]
    rows = (cells for _, cells in records(chain(sample, rest), best.delimiter))
    for row in rows:
        # A title or a note fills one or two cells.
        if sum(map(bool, row)) > best.width / 2 and not (row[0].startswith("#") and len(row) < best.width):
            yield row
            yield from rows


def _reading(sample: Sequence[str], delimiter: str, names_a_column: Callable[[str], bool]) -> Reading:
    rows: list[list[str]] = []
    with suppress(InputError):
        rows.extend(cells for _, cells in records(sample, delimiter, strict=False))
    width, count = max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1], default=(1, 0))
    used = {index for row in rows if len(row) == width for index, cell in enumerate(row) if cell}
    known = max((sum(map(names_a_column, set(row))) for row in rows), default=0)
    return Reading(known, count if width > 1 else 0, len(used), delimiter, rows)
