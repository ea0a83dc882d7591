"""What a table's columns hold, with none of its rows."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from doublure.base.delimited import read_rows
from doublure.base.errors import InputError
from doublure.project.learning.tables import is_private_heading
from doublure_hooks.broker.groups import folded, is_plain
from doublure_hooks.broker.reach import Arguments, Reach

_MAX_COLUMNS = 100
_MAX_DISTINCT = 1000
# With more values than this, a column is data rather than a set of categories.
_MAX_CATEGORIES = 20
_CATEGORY = re.compile(r"[A-Za-z _-]{1,40}|[0-9]{1,3}")
_EMPTY = frozenset(("", "null", "NULL", "NA", "N/A", "\\N"))
_TYPE = re.compile(
    r"(?P<number>-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?)|(?P<boolean>(?i:true|false|yes|no))"
    r"|(?P<date>[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9:.+Z-]+)?)|(?P<email>[^@\s]+@[^@\s]+)"
)


class TableProfile(Arguments):
    """Describe the columns of a CSV or TSV file: types, gaps, categories. Use this in place of reading the rows."""

    path: str
    """A file in the workspace, plain or gzipped, with a header."""
    columns: tuple[str, ...] = ()
    """Unset, all of them."""


@dataclass
class _Column:
    name: str
    types: Counter[str] = field(default_factory=Counter)
    categories: Counter[str] = field(default_factory=Counter)
    hashes: set[int] = field(default_factory=set)
    total: float = 0

    def add(self, cell: str) -> None:
        match = _TYPE.fullmatch(cell)
        kind = "empty" if cell in _EMPTY else (match and match.lastgroup) or "text"
        self.types[kind] += 1
        if kind == "number":
            self.total += float(cell)
        if kind != "empty" and len(self.hashes) <= _MAX_DISTINCT:
            self.hashes.add(hash(cell))
            if len(self.hashes) <= _MAX_CATEGORIES:
                self.categories[cell[:64]] += 1

    def facts(self, min_size: int) -> Iterator[tuple[str, Any]]:
        """No least or greatest value is given, since that is one row's."""
        distinct = len(self.hashes)
        yield "name", self.name
        yield "types", dict(self.types.most_common())
        yield "distinct", distinct if distinct <= _MAX_DISTINCT else f"more than {_MAX_DISTINCT}"
        if is_private_heading(self.name):
            return
        if 0 < distinct <= _MAX_CATEGORIES and all(map(_is_category, self.categories)):
            yield from folded(self.categories, min_size).items()
        if self.types["number"] >= min_size:
            yield "mean", float(f"{self.total / self.types['number']:.4g}")


def table_profile(asked: TableProfile, reach: Reach) -> dict[str, Any]:
    rows = read_rows(reach.lines(asked.path, whole=True))
    header = next(rows, [])
    if not header or not set(asked.columns) <= set(header):
        raise InputError("has no header, or not every column that you named")
    wanted = set(asked.columns or header)
    columns = {index: _Column(name) for index, name in enumerate(header) if name in wanted}
    if len(columns) > _MAX_COLUMNS:
        raise InputError(f"has more than {_MAX_COLUMNS} columns: name some in `columns`")
    count = 0
    for row in rows:
        count += 1
        for index, column in columns.items():
            column.add(row[index] if index < len(row) else "")
    return {"rows": count, "columns": [dict(column.facts(reach.min_group_size)) for column in columns.values()]}


def _is_category(value: str) -> bool:
    return _CATEGORY.fullmatch(value) is not None and (len(value) <= 2 or is_plain(value))
