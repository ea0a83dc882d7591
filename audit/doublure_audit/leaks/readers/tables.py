"""CSV and TSV as people save them: any separator, a title above the header, empty rows."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from doublure.base import delimited
from doublure.base.delimited import DELIMITERS, Reading
from doublure.base.errors import InputError
from doublure_audit.leaks.keys import Declared
from doublure_audit.leaks.readers import headers
from doublure_audit.leaks.readers.records import Table, lists_fields
from doublure_audit.leaks.readers.source import LONGEST_LINE, Source
from doublure_audit.leaks.rows import TEXT, Row

_COUNT_OF_ROWS = re.compile(r"\(\d+ rows?\)")  # as `psql -A` ends
_UNIT = re.compile(r"|[(\[]?(?:[$€£¥%]|°[CF]|USD|EUR|GBP|[kmµ]?g|[kcm]m|ms|m[lL]|[kMG]B|mmHg|years|days)[)\]]?")


def has_a_declared_header(opening: str, declared: Declared) -> bool:
    best = _readings(opening, declared)[0]
    at = headers.header_at(best.rows, declared) if best.known else None
    return at is not None and (len(best.rows[at]) > 1 or all(len(row) == 1 for row in best.rows[at:]))


def read(source: Source, declared: Declared) -> Iterator[Row]:
    delimiter, rows_above = _layout(source, declared)
    records = _records(source, delimiter)
    yield headers.title([cells for _, cells in islice(records, rows_above)])
    _, header = next(records, (0, []))
    table, needed = Table(headers.column_names(source, header), declared), headers.width(header)
    number = 0
    for line, cells in records:
        if len(cells) == 1 and _COUNT_OF_ROWS.fullmatch(cells[0]):
            continue
        if len(cells) < needed or headers.width(cells) > len(header):
            raise source.error(
                f"is broken at line {line}: it has {len(cells)} fields where the header has {needed} "
                f"(read with {DELIMITERS[delimiter]}); look for a cut row or an unquoted separator"
            )
        if number or not all(map(_UNIT.fullmatch, cells)):
            number += 1
        yield Row(number, table.cells(cells[: len(header)]))


def _readings(opening: str, declared: Declared) -> list[Reading]:
    csv.field_size_limit(LONGEST_LINE)
    lines = (line for line in io.StringIO(opening.replace("\0", "")) if line.strip() and not line.startswith("```"))
    return delimited.readings(list(islice(lines, delimited.SAMPLE_LINES)), declared.has_column)


def _layout(source: Source, declared: Declared) -> tuple[str, int]:
    """The delimiter, and how many rows stand above the header."""
    best, rival, *_ = _readings(source.opening(), declared)
    at = headers.header_at(best.rows, declared)
    is_of_the_spec = at is not None and (best.known or lists_fields(best.rows[at]))
    if declared and not declared.has_column(*TEXT.path) and not is_of_the_spec:
        raise source.error(f"has no header row, or none that names a column of the spec: {declared}")
    if at is None:
        raise source.error("has no header row: no line reads as a list of column names")
    if rival[:2] == best[:2] and min(len(best.rows[at]), rival.width) > 1:
        names = " or with ".join(DELIMITERS[reading.delimiter] for reading in (best, rival))
        raise source.error(f"is ambiguous: it can be read with {names}; name its columns in the spec")
    return best.delimiter, at


def _records(source: Source, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    try:
        yield from delimited.records(source.lines(), delimiter)
    except InputError as error:
        raise error if str(error).startswith(source.name + " ") else source.error(str(error)) from None
