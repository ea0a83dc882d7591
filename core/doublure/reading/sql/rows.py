"""The rows that a statement writes out, after `VALUES` or `SELECT`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from doublure.reading.columns import Column
from doublure.reading.sql.tokens import Escapes, Token, bracketed, inside, keyword, lexer
from doublure.reading.values import Form, Value
from doublure.text.allowance import spend

COMMENT = r"--[^\n]{0,200}+|/\*[^*]{0,200}+\*/"
BLANK = rf"""\s*+(?:(?:{COMMENT}|\\(?=\r?\n)|"\s*+[+.&]?\s*+")\s*+){{0,8}}+"""
"""Between two words: space, comments, and the seam where a program joins two strings of one statement."""
A_ROW = rf"{BLANK}(?i:row ?)?\("

_SQL = lexer(Escapes.DECODED, longest_comment=2000)
_NEXT_ROW = re.compile(rf"{BLANK},?{A_ROW}")
_NEXT_SELECT = re.compile(rf"(?i)(?:\s++from\s++dual)?{BLANK}union(?:\s++all)?{BLANK}select\b")
_ENDS_A_SELECT = frozenset("; FROM WHERE UNION ON RETURNING GO INSERT SELECT".split())
# A bracket that is never closed is read no further than this.
_MOST_TOKENS, _TOKENS_OF_A_VALUE = 2000, 50
# What these are given is the column's value, or what it is made from.
_WRAPS_A_VALUE = re.compile(
    r"UPPER|LOWER|INITCAP|[LR]?TRIM|CAST|CONVERT|CONCAT|COALESCE|NULLIF|_(?:UTF8\w*|LATIN1|BINARY)"
    r"|MD5|SHA\d*|PASSWORD|CRYPT|DIGEST|ENCODE|HASHBYTES|\w*ENCRYPT\w*"
)
_NAMES_A_METHOD = re.compile(r"(?i)(?:sha|md)[\d_-]*|bf|x?des|hex|base64|escape|utf-?8|\W?")


class Row(NamedTuple):
    items: list[list[Token]]
    end: int


def in_brackets(text: str, at: int, most_tokens: int = _MOST_TOKENS) -> tuple[Row, bool]:
    """The items from `at` on, and whether their bracket closes."""
    items, closing = bracketed(islice(_SQL.finditer(text, at), most_tokens))
    spend(len(items) if closing else sum(map(len, items)))
    return Row(items, closing.end() if closing else at), closing is not None


def after_values(text: str, at: int, width: int | None = None) -> Iterator[Row]:
    while opening := _NEXT_ROW.match(text, at):
        row, is_closed = in_brackets(text, opening.end(), _TOKENS_OF_A_VALUE * width if width else _MOST_TOKENS)
        if not is_closed:
            # The last item may have run on into something else.
            yield Row(row.items[:-1], row.end)
            return
        yield row
        at = row.end


def selected(text: str, at: int) -> list[list[Token]]:
    """The items of the `SELECT` that ends at `at`."""
    tokens = takewhile(lambda token: keyword(token) not in _ENDS_A_SELECT, _SQL.finditer(text, at))
    items, _ = bracketed(islice(tokens, _MOST_TOKENS))
    spend(sum(map(len, items)))
    return items


def after_select(text: str, at: int) -> Iterator[Row]:
    """Each row of a union. An item is left empty unless it holds a string, since a bare word here is a column."""
    while True:
        items = selected(text, at)
        end = items[-1][-1].end() if items[-1] else at
        yield Row([item if item and _written_out(item) else [] for item in items], end)
        if not (union := _NEXT_SELECT.match(text, end)):
            return
        at = union.end()


def fill(columns: Sequence[Column], rows: Iterable[Row], at: int) -> int:
    """Returns where the rows end, or `at` if there is none."""
    for items, end in rows:
        at = end
        for column, item in zip(columns, items, strict=False):
            if item:
                column.cells.extend(_values_of(item))
    return at


def _values_of(item: list[Token]) -> list[Value]:
    first = item[0]
    if strings := _written_out(item):
        return [(*inside(string), Form.QUOTED) for string in strings]
    if first.lastgroup == "name" and first["name"][0] == '"':
        return [(*inside(first), Form.QUOTED)]
    return [(first.start(first.lastgroup or 0), item[-1].end(), Form.LOOSE)]


def _written_out(item: list[Token]) -> list[Token]:
    """The string that opens an item, as in `'Page'::text`, or those of a call such as `MD5('…')`."""
    if item[0].lastgroup == "string":
        return item[:1]
    if len(item) == 1 or not _WRAPS_A_VALUE.fullmatch(keyword(item[0])) or "SELECT" in map(keyword, item):
        return []
    strings = (token for token in item if token.lastgroup == "string")
    return [string for string in strings if not _NAMES_A_METHOD.fullmatch(string.string, *inside(string))]
