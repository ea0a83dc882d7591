"""Finds a table's header among its first rows. A row of data must never be taken for one: reports print headers."""

from collections import Counter
from collections.abc import Sequence

from doublure_audit.leaks.keys import Declared, is_plain
from doublure_audit.leaks.readers.records import lists_fields
from doublure_audit.leaks.readers.source import Source
from doublure_audit.leaks.rows import OUTSIDE, Cell, Place, Row
from doublure_audit.leaks.spec import column_key

_TITLE = ("(above the header)",)


def header_at(records: Sequence[Sequence[str]], declared: Declared) -> int | None:
    """The row that names most columns of the spec, or else the first full one, if it reads as column names."""
    if not records:
        return None
    if lists_fields(records[0]) and all(len(cells) == len(records[0]) for cells in records[:-1]):
        return 0
    named = [count_named(cells, declared) for cells in records]
    if any(named):
        at = max(range(len(records)), key=lambda index: (named[index], width(records[index]), -index))
        if named[at] > 1 or (at == 0 and len(declared) <= 2):
            return at
    else:
        # The last record may be cut where the opening ends.
        usual = Counter(map(len, records[:-1] or records)).most_common(1)[0][0]
        at = next(index for index, cells in enumerate(records) if len(cells) == usual)
        at += next((step for step, cells in enumerate(records[at:]) if width(cells) > min(1, usual - 1)), 0)
    cells = [cell.strip() for cell in records[at] if cell.strip()]
    is_a_value = any(cell[0].isdigit() or "@" in cell for cell in cells)
    return at if not is_a_value and sum(map(is_plain, cells)) + named[at] > len(cells) / 2 else None


def count_named(cells: Sequence[str], declared: Declared) -> int:
    return sum(map(declared.has_column, set(cells)))


def width(cells: Sequence[str]) -> int:
    """The number of cells, less the empty ones at the end."""
    return next((count for count in range(len(cells), 0, -1) if cells[count - 1].strip()), 0)


def column_names(source: Source, header: Sequence[str]) -> list[str]:
    names = [name.strip() or f"column {index}" for index, name in enumerate(header, 1)]
    first: dict[str, int] = {}
    for index, name in enumerate(names, 1):
        if (earlier := first.setdefault(column_key(name), index)) != index:
            raise source.error(f"is ambiguous: columns {earlier} and {index} of the header have the same name")
    return names


def title(records: Sequence[Sequence[str]], container: tuple[str, ...] = ()) -> Row:
    return Row(OUTSIDE, [Cell(Place(_TITLE, container), cell) for cells in records for cell in cells])
