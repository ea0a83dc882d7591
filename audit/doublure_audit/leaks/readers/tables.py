"""CSV and TSV as people save them: any separator, a title above the header, empty rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from doublure_audit.leaks.keys import Declared
from doublure_audit.leaks.readers import headers
from doublure_audit.leaks.readers.headers import width
from doublure_audit.leaks.readers.records import Table
from doublure_audit.leaks.readers.source import LONGEST_LINE, Source
from doublure_audit.leaks.rows import Row

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_UNIT = re.compile(r"|[(\[]?(?:[$€£¥%]|°[CF]|USD|EUR|GBP|[kmµ]?g|[kcm]m|ms|m[lL]|[kMG]B|mmHg|years|days)[)\]]?")


class Layout(NamedTuple):
    """The first three fields rank one reading of a file against another."""

    named: int
    """How many of the header's cells the spec names."""
    is_regular: bool
    width: int
    separator: str
    records_above: int


def layouts(opening: str, declared: Declared) -> list[Layout]:
    """The ways in which a file's first lines can be read as a table, the best first."""
    found = (_layout(opening, separator, declared) for separator in _SEPARATORS)
    return sorted(filter(None, found), key=lambda layout: layout[:3], reverse=True)


def read(source: Source, declared: Declared) -> Iterator[Row]:
    layout = _chosen(source, layouts(source.opening(), declared), declared)
    records = _records(source.lines(), layout.separator, strict=True)
    line = 0
    try:
        yield headers.title([cells for _, cells in islice(records, layout.records_above)])
        line, header = next(records, (0, []))
        table, needed = Table(headers.column_names(source, header), declared), width(header)
        number = 0
        for line, cells in records:
            if len(cells) < needed or width(cells) > len(header):
                raise source.error(
                    f"is broken at line {line}: it has {len(cells)} fields where the header has {needed} "
                    f"(read with {_SEPARATORS[layout.separator]}); look for a cut row or an unquoted separator"
                )
            if number or not all(_UNIT.fullmatch(cell.strip()) for cell in cells):
                number += 1
            yield Row(number, table.cells(cells[: len(header)]))
    except csv.Error:
        raise source.error(f"is broken after line {line}: a quote is not closed, or stands in mid-field") from None


def _chosen(source: Source, ranked: Sequence[Layout], declared: Declared) -> Layout:
    if not ranked or (ranked[0].width == 1 and not ranked[0].named and not ranked[0].is_regular):
        raise source.error("has no header row: no line names a column of the spec, or reads as a list of column names")
    best = ranked[0]
    if declared and not best.named and not declared.has_column("text"):
        raise source.error(f"has no header row, or none that names a column of the spec: {declared}")
    for rival in ranked[1:]:
        if best.width > 1 and rival[:2] == best[:2] and rival.width > 1 and best.is_regular:
            names = " or with ".join(_SEPARATORS[layout.separator] for layout in (best, rival))
            raise source.error(f"is ambiguous: it can be read with {names}; name its columns in the spec")
    return best


def _layout(opening: str, separator: str, declared: Declared) -> Layout | None:
    records: list[list[str]] = []
    lines = (line for line in io.StringIO(opening.replace("\0", "")) if not line.startswith("```"))
    with suppress(csv.Error):
        records.extend(
            cells for _, cells in islice(_records(lines, separator, strict=False), headers.RECORDS_LOOKED_AT)
        )
    if (at := headers.header_at(records, declared)) is None:
        return None
    header, named = records[at], headers.count_named(records[at], declared)
    if not named and len(header) == 1 and not _SEPARATORS.keys().isdisjoint(header[0]):
        return None
    is_regular = all(width(header) <= len(cells) and width(cells) <= len(header) for cells in records[at + 1 : -1])
    return Layout(named, is_regular, width(header), separator, at)


def _records(lines: Iterable[str], separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """The records that hold anything, each with its last line's number."""
    csv.field_size_limit(LONGEST_LINE)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    return ((reader.line_num, cells) for cells in reader if width(cells))
