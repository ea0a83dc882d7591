"""CSV and TSV as people save them: any separator, a title above the header, empty rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from doublure_audit.leaks.readers.source import LONGEST_LINE, Source
from doublure_audit.leaks.rows import OUTSIDE, Cell, Place, Row
from doublure_audit.leaks.spec import column_key

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_RECORDS_LOOKED_AT = 60
_COLUMN_NAME = re.compile(r"[^@\n]{0,40}?[^\W\d][^@\n]{0,80}|#")
_UNIT = re.compile(r"|[(\[]?(?:[$€£¥%]|°[CF]|USD|EUR|GBP|[kmµ]?g|[kcm]m|ms|m[lL]|[kMG]B|mmHg|years|days)[)\]]?")
_TITLE = Place(("(above the header)",))


class Layout(NamedTuple):
    """The first three fields rank one reading of a file against another."""

    named: int
    """How many of the header's cells the spec names."""
    is_regular: bool
    width: int
    separator: str
    records_above: int


def layouts(opening: str, columns: Collection[str]) -> list[Layout]:
    """The ways in which a file's first lines can be read as a table, the best first."""
    found = (_layout(opening, separator, columns) for separator in _SEPARATORS)
    return sorted(filter(None, found), key=lambda layout: layout[:3], reverse=True)


def read(source: Source, columns: Collection[str]) -> Iterator[Row]:
    layout = _chosen(source, layouts(source.opening(), columns))
    records = _records(source.lines(), layout.separator, strict=True)
    line = 0
    try:
        above = [cell for _, cells in islice(records, layout.records_above) for cell in cells]
        yield Row(OUTSIDE, [Cell(_TITLE, cell) for cell in above])
        line, header = next(records, (0, []))
        places, needed = _places(source, header), _width(header)
        number = 0
        for line, cells in records:
            if len(cells) < needed or _width(cells) > len(places):
                raise source.error(
                    f"is broken at line {line}: it has {len(cells)} fields where the header has {needed} "
                    f"(read with {_SEPARATORS[layout.separator]}); look for a cut row or an unquoted separator"
                )
            if number or not all(_UNIT.fullmatch(cell.strip()) for cell in cells):
                number += 1
            yield Row(number, list(map(Cell, places, cells)))
    except csv.Error:
        raise source.error(f"is broken after line {line}: a quote is not closed, or stands in mid-field") from None


def _chosen(source: Source, ranked: Sequence[Layout]) -> Layout:
    if not ranked or (ranked[0].width == 1 and not ranked[0].named and not ranked[0].is_regular):
        raise source.error("has no header row: no line names a column of the spec, or reads as a list of column names")
    best = ranked[0]
    for rival in ranked[1:]:
        if best.width > 1 and rival[:2] == best[:2] and rival.width > 1 and best.is_regular:
            names = " or with ".join(_SEPARATORS[layout.separator] for layout in (best, rival))
            raise source.error(f"is ambiguous: it can be read with {names}; name its columns in the spec")
    return best


def _layout(opening: str, separator: str, columns: Collection[str]) -> Layout | None:
    records: list[list[str]] = []
    lines = (line for line in io.StringIO(opening.replace("\0", "")) if not line.startswith("```"))
    with suppress(csv.Error):
        records.extend(cells for _, cells in islice(_records(lines, separator, strict=False), _RECORDS_LOOKED_AT))
    if not records:
        return None
    named = [len({column_key(cell) for cell in cells if len(cell) < 200} & set(columns)) for cells in records]
    # The last record may be cut where the opening ends.
    usual = Counter(map(len, records[:-1] or records)).most_common(1)[0][0]
    if any(named):
        at = max(range(len(records)), key=lambda index: (named[index], _width(records[index]), -index))
    else:
        at = next(index for index, cells in enumerate(records) if len(cells) == usual)
        at += next((step for step, cells in enumerate(records[at:]) if _width(cells) > min(1, usual - 1)), 0)
    header = records[at]
    is_in_doubt = not named[at] or (named[at] == 1 and at > 0)
    if is_in_doubt and not all(_COLUMN_NAME.fullmatch(cell.strip()) for cell in header if cell.strip()):
        return None
    if not named[at] and len(header) == 1 and not _SEPARATORS.keys().isdisjoint(header[0]):
        return None
    is_regular = all(_width(header) <= len(cells) and _width(cells) <= len(header) for cells in records[at + 1 : -1])
    return Layout(named[at], is_regular, _width(header), separator, at)


def _records(lines: Iterable[str], separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """The records that hold anything, each with its last line's number."""
    csv.field_size_limit(LONGEST_LINE)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    return ((reader.line_num, cells) for cells in reader if _width(cells))


def _width(cells: Sequence[str]) -> int:
    """The number of cells, less the empty ones at the end."""
    return next((count for count in range(len(cells), 0, -1) if cells[count - 1].strip()), 0)


def _places(source: Source, header: Sequence[str]) -> list[Place]:
    names = [name.strip() or f"column {index}" for index, name in enumerate(header, 1)]
    first: dict[str, int] = {}
    for index, name in enumerate(names, 1):
        if (earlier := first.setdefault(column_key(name), index)) != index:
            raise source.error(f"is ambiguous: columns {earlier} and {index} of the header have the same name")
    return [Place((name,)) for name in names]
