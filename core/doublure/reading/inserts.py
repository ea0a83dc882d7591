"""The rows of SQL's INSERT and COPY."""

import re
from collections.abc import Iterator
from itertools import islice

from doublure.reading import sql
from doublure.reading.cells import split
from doublure.reading.columns import FIRST_TEXT, OTHER_TEXT, Column, Table
from doublure.reading.rows import read_rows
from doublure.reading.values import Form, Value
from doublure.text.allowance import counted, spend
from doublure.text.view import VOWEL_SIGNS

_LONGEST_HEADER, _LONGEST_NAME = 2000, 64
_BLANK = r"\s*+(?:--[^\n]{0,200}+\s*+|/\*[^*]{0,200}+\*/\s*+){0,8}+"
_STATEMENT = re.compile(
    rf"""(?i)\((?P<names>[\w{VOWEL_SIGNS}\s,`"\[\]]{{1,2000}}+)\){_BLANK}"""
    rf"(?:values{_BLANK}(?=\()|(?P<copy>from stdin;))"
)
_NEXT_ROW = re.compile(rf"{_BLANK},?{_BLANK}\(")
_SQL = sql.lexer(sql.Escapes.DECODED, longest_comment=_LONGEST_HEADER)
# A bracket that is never closed is read no further than this.
_MOST_TOKENS, _TOKENS_OF_A_VALUE = 2000, 50
_SQL_TITLE = re.compile(r"[^\s,][^,]*+")
_IS_A_CODE = re.compile(r"[\dA-Z :._-]*+|[\da-f-]{32,36}")
_TABLE = r"""(?:[\w`"\[\]]+\.){0,2}[`"\[]?(\w+)[`"\]]?"""
_TABLE_BEFORE = re.compile(rf"(?i)(?:into|copy) {_TABLE}\s*\Z")
_CREATED = re.compile(rf"(?i)create table (?:if not exists )?{_TABLE}\s*\(")
_INSERT = re.compile(rf"(?i)insert into {_TABLE}\s+values{_BLANK}(?=\()")


def around(text: str, at: int) -> tuple[Table, int] | None:
    """The statement that names a column or its table at `at`, and how far the text has been read."""
    for bracket in (text.rfind("(", max(0, at - _LONGEST_HEADER), at), text.find("(", at, at + _LONGEST_NAME)):
        if bracket >= 0 and (statement := _STATEMENT.match(text, bracket)) and statement.end() > at:
            return _of_a_statement(text, statement)
    return None


def by_position(text: str) -> Iterator[Table]:
    """Rows that are inserted with no list of columns. The `CREATE TABLE` names them, if the text has it."""
    tables = {
        created[1].lower(): Table(created[1], _declared(text, created.end())) for created in _CREATED.finditer(text)
    }
    for insert in counted(_INSERT.finditer(text)):
        if (name := insert[1].lower()) not in tables:
            tables[name] = Table(insert[1], _unnamed(text, insert))
        _inserted(text, insert.end(), tables[name].columns)
    return iter(tables.values())


def _declared(text: str, at: int) -> list[Column]:
    items, _ = sql.bracketed(islice(_SQL.finditer(text, at), _MOST_TOKENS))
    spend(sum(map(len, items)))
    return [Column(text[start:end], start, []) for start, end in map(sql.inside, sql.declared(items))]


def _unnamed(text: str, insert: re.Match[str]) -> list[Column]:
    items, _ = sql.bracketed(islice(_SQL.finditer(text, insert.end() + 1), _MOST_TOKENS))
    spend(sum(map(len, items)))
    columns, title = [], FIRST_TEXT
    for item in filter(None, items):
        is_text = item[0].lastgroup == "string" and not _IS_A_CODE.fullmatch(text, *sql.inside(item[0]))
        columns.append(Column(title if is_text else OTHER_TEXT, item[0].start(), []))
        title = OTHER_TEXT if is_text else title
    return columns


def _of_a_statement(text: str, statement: re.Match[str]) -> tuple[Table, int]:
    named = _TABLE_BEFORE.search(text, max(0, statement.start() - 200), statement.start())
    titles = _SQL_TITLE.finditer(text, *statement.span("names"))
    table = Table(named[1] if named else "", [Column(title[0], title.start(), []) for title in titles])
    if statement["copy"]:
        return table, read_rows(text, statement.end(), table, lambda line: split(line, "\t"), "\t")
    return table, _inserted(text, statement.end(), table.columns)


def _inserted(text: str, at: int, columns: list[Column]) -> int:
    while columns and (row := _NEXT_ROW.match(text, at)):
        spend(len(columns))
        items, closing = sql.bracketed(islice(_SQL.finditer(text, row.end()), _TOKENS_OF_A_VALUE * len(columns)))
        # Of a row that is not closed, the last item may have run on into something else.
        for column, item in zip(columns, items if closing else items[:-1], strict=False):
            if item:
                column.cells.append(_value_of(item))
        if not closing:
            spend(sum(map(len, items)))
            return row.end()
        at = closing.end()
    return at


def _value_of(item: list[sql.Token]) -> Value:
    """The literal that opens it, as in `'Page'::text`, or else all of it."""
    first = item[0]
    kind = first.lastgroup or 0
    if kind == "string" or (kind == "name" and first[kind][0] == '"'):
        return *sql.inside(first), Form.QUOTED
    return first.start(kind), item[-1].end(), Form.LOOSE
