"""A table that a query writes out, and whose columns it names after the rows or in the first of them."""

import re
from collections.abc import Iterator

from doublure.reading.columns import Column, Table
from doublure.reading.sql import rows
from doublure.reading.sql.inserts import NAMES, columns_named
from doublure.reading.sql.tokens import inside
from doublure.text.allowance import counted
from doublure.text.view import View

_VALUES = re.compile(rf"\(\s*+values(?={rows.A_ROW})")
_ALIAS = re.compile(rf"(?i){rows.BLANK}\)\s*+(?:as\s++)?(\w+)\s*+{NAMES}")
_SELECTS_A_LITERAL = re.compile(r"select\s++(?=n?'|\d)")


def tables_in(view: View) -> Iterator[Table]:
    if "values" in view.lower:
        yield from _with_an_alias(view)
    if "union" in view.lower:
        yield from _unions(view)


def _with_an_alias(view: View) -> Iterator[Table]:
    """`(VALUES (…), (…)) AS people (first_name, last_name)`."""
    read = 0
    for values in counted(_VALUES.finditer(view.lower)):
        if values.start() >= read and (written := list(rows.after_values(view.text, values.end()))):
            read = written[-1].end
            if alias := _ALIAS.match(view.text, read):
                table = Table(alias[1], columns_named(view.text, *alias.span("names")))
                rows.fill(table.columns, written, read)
                yield table


def _unions(view: View) -> Iterator[Table]:
    """`SELECT '…' AS last_name UNION ALL SELECT '…'`."""
    read = 0
    for select in counted(_SELECTS_A_LITERAL.finditer(view.lower)):
        if select.start() >= read:
            written = list(rows.after_select(view.text, select.end()))
            # An item with no alias has no title.
            titles = (inside(item[-1]) if len(item) > 1 else (select.start(),) * 2 for item in written[0].items)
            columns = [Column(view.text[start:end], start, []) for start, end in titles]
            read = rows.fill(columns, written, select.end())
            yield from [Table("", columns)] if len(written) > 1 else ()
