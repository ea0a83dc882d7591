"""The rows of INSERT and COPY, and of whatever else lists its columns before its values."""

import re
from collections.abc import Iterator
from functools import partial

from doublure.reading.cells import split
from doublure.reading.columns import FIRST_TEXT, OTHER_TEXT, Column, Table
from doublure.reading.rows import read_rows
from doublure.reading.sql import rows
from doublure.reading.sql.rows import A_ROW, BLANK, COMMENT
from doublure.reading.sql.tokens import declared, inside
from doublure.reading.values import Form
from doublure.text.allowance import counted
from doublure.text.view import VOWEL_SIGNS, View

_LONGEST_HEADER, _LONGEST_NAME = 2000, 64
NAMES = rf"""\((?P<names>(?:[\w{VOWEL_SIGNS}\s,.+`"'\[\]]|{COMMENT}){{1,{_LONGEST_HEADER}}}+)\)"""
"""A list of columns, in its brackets."""
TABLE = r"""(?:[\w`"\[\]]+\.){0,2}[`"\[]?[@#]{0,2}((?<=[`"\[])[\w -]{1,64}(?=[`"\]])|\w+)[`"\]]?"""
"""Its group is the table's own name."""
VALUES = rf"(?:overriding \w+ value\s++|output [\w.*, \[\]]{{1,200}}?\s++)?values?(?={A_ROW})"

_ROWS = rf"{BLANK}(?:{VALUES}|(?P<select>\(?\s*+select\b)|(?P<copy>from stdin[^;\n]{{0,200}}+;))"
# A common table expression, a row that is set or looked for, and the key that PostgreSQL says is taken.
_OTHER_ROWS = r"\s*+(?:as\s*+\(\s*+values|=\s*+(?=\(\s*+N?')|in\s*+\((?=\s*+\(\s*+N?'))|=\((?P<key>[^\n()]{1,400}+)\)"
_STATEMENT = re.compile(rf"(?i){NAMES}(?:{_ROWS}|{_OTHER_ROWS})")
_TITLE = re.compile(rf"""(?:{BLANK})((?:[^,\s-][^,/-]*+)?)[^,]*+,?""")
_A_KEYS_VALUE = re.compile(r"[^\s,][^,]*+")
_IS_CSV = re.compile(r"(?i)\bcsv\b")
_IS_A_CODE = re.compile(r"[\dA-Z :._-]*+|[\da-f-]{32,36}")
_TABLE_BEFORE = re.compile(rf"(?i)(?:into|copy|insert|with)\s++{TABLE}\s*\Z")
_CREATED = re.compile(
    rf"(?i)create (?:\w+ ){{0,3}}?table\s++(?:if not exists\s++)?{TABLE}\s*\(|declare @(\w+) (?:as )?table\s*\("
)
_INSERT = re.compile(rf"(?i)(?:(?:insert(?: \w+){{0,2}}?|replace)\s++into(?: table)?|copy)\s++{TABLE}(?=\s){_ROWS}")
_OPENS_AN_INSERT = ("insert ", "replace into", "from stdin")


def around(text: str, at: int) -> tuple[Table, int] | None:
    """The statement that names a column or its table at `at`, and how far the text has been read."""
    for bracket in (text.rfind("(", max(0, at - _LONGEST_HEADER), at), text.find("(", at, at + _LONGEST_NAME)):
        if (
            bracket >= 0
            and (statement := _STATEMENT.match(text, bracket, bracket + 2 * _LONGEST_HEADER))
            and statement.end() > at
        ):
            named = _TABLE_BEFORE.search(text, max(0, bracket - 200), bracket)
            table = Table(named[1] if named else "", columns_named(text, *statement.span("names")))
            return table, _fill(table, statement)
    return None


def columns_named(text: str, start: int, end: int) -> list[Column]:
    titles = (title for title in _TITLE.finditer(text, start, end) if title[1])
    return [Column(title[1], title.start(1), []) for title in titles]


def by_position(view: View) -> Iterator[Table]:
    """Rows that are inserted with no list of columns. The `CREATE TABLE` names them, if the text has it."""
    if not any(opening in view.lower for opening in _OPENS_AN_INSERT):
        return
    text, read = view.text, 0
    created = (Table(one[1] or one[2], _declared(text, one.end())) for one in _CREATED.finditer(text))
    tables = {table.name.lower(): table for table in created}
    for insert in counted(_INSERT.finditer(text)):
        if (name := insert[1].lower()) not in tables and not (insert["copy"] or insert["select"]):
            tables[name] = Table(insert[1], _unnamed(text, insert.end()))
        if name in tables and insert.start() >= read:
            read = _fill(tables[name], insert)
    yield from tables.values()


def _declared(text: str, at: int) -> list[Column]:
    row, _ = rows.in_brackets(text, at)
    return [Column(text[start:end], start, []) for start, end in map(inside, declared(row.items))]


def _unnamed(text: str, at: int) -> list[Column]:
    columns, title = [], FIRST_TEXT
    for item in filter(None, next(rows.after_values(text, at)).items):
        is_text = item[0].lastgroup == "string" and not _IS_A_CODE.fullmatch(text, *inside(item[0]))
        columns.append(Column(title if is_text else OTHER_TEXT, item[0].start(), []))
        title = OTHER_TEXT if is_text else title
    return columns


def _fill(table: Table, statement: re.Match[str]) -> int:
    text, at, columns = statement.string, statement.end(), table.columns
    if not columns:
        return at
    if statement["copy"]:
        delimiter = "," if _IS_CSV.search(statement["copy"]) else "\t"
        return read_rows(text, at, table, partial(split, delimiter=delimiter), delimiter)
    if statement.lastgroup == "key":
        for column, value in zip(columns, _A_KEYS_VALUE.finditer(text, *statement.span("key")), strict=False):
            column.cells.append((*value.span(), Form.SETTING))
        return at
    written = rows.after_select(text, at) if statement["select"] else rows.after_values(text, at, len(columns))
    return rows.fill(columns, written, at)
