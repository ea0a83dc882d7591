"""Finds the statements that have holes for parameters, and the column that each hole is for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from doublure.reading.sql import rows
from doublure.reading.sql.inserts import NAMES, TABLE, VALUES, columns_named
from doublure.reading.values import quoted
from doublure.text.allowance import counted
from doublure.text.scanning import Scanner
from doublure.text.view import View

_LONGEST_STATEMENT, _LONGEST_CONDITION = 4000, 100
_HOLE = r"\?\d*|%[sd]\b|\$\d+|[@:]\w+"
_SIGN = r"\s*(?:=|<>|!=|\b(?:not )?(?:i?like|in\s*\())\s*(?:\w+\(\s*){0,2}"
_HAS_A_HOLE = Scanner(rf"""(?:\b(?:where|and|or|set)\s|,)[\s(]*[\w."`\[\]()]+{_SIGN}(?:{_HOLE})|\bvalues\s*\(""")
_VERBS = ("select ", "select\n", "insert ", "update ", "delete ", "replace into", "merge into")
_A_HOLE = re.compile(rf"(?<![\w:?@%])(?:{_HOLE})")
_COMPARED = re.compile(rf"""(?i)(\w+)["`\])]*+{_SIGN}\Z""")
_INSERTED = re.compile(rf"(?i){NAMES}{rows.BLANK}{VALUES}")
_ROW_ENDS_ITS_STRING = re.compile(rf"""{_INSERTED.pattern}\s*+\([^()"'`]*+\)(?=;?\s*+["'`]++,)""")
_ITS_TABLE = re.compile(rf"(?i)\b(?:into|update|from)\s++{TABLE}")
_OPENING_QUOTE = re.compile(r"""(?:\"\"\"|'''|["'`])(?=\s*+\Z)""")
_SEAM = re.compile(r"""["'`]\s*+[+.&]?\s*+(?=["'`])""")
# In a log, a statement goes on over the lines that are indented or that open with a clause.
_ENDS_IN_A_LOG = re.compile(
    r"(?i);|\n(?![ \t]|(?:from|where|values|set|and|or|limit|order|group|returning|output|(?:\w+ )?join)\b)"
    r"| \[(?![\w ]+\])|(?: --| with|,)? (?:param(?:eter)?s|bindings|args)\b|\Z"
)


class Statement(NamedTuple):
    start: int
    end: int
    table: str
    holes: int
    titles: dict[str, tuple[int, int]]
    """Where the column's name stands, for each hole by its name or its number from 1."""


def statements_in(view: View) -> Iterator[Statement]:
    if not any(word in view.lower for word in (*_VERBS, "values")):
        return
    read = 0
    for at, _ in counted(_HAS_A_HOLE.ranges(view.lower.encode())):
        if at < read:
            continue
        first = max(read, at - _LONGEST_STATEMENT)
        start = max(view.lower.rfind(verb, first, at) for verb in _VERBS)
        # However the string is put together, the values follow a row that ends it.
        names = view.text.rfind("(", first, at)
        if names >= 0 and (row := _ROW_ENDS_ITS_STRING.match(view.text, names, at + _LONGEST_STATEMENT)):
            read = row.end()
            table = _ITS_TABLE.search(view.text, start, names) if start >= 0 else None
            yield _statement(view.text, names, read)._replace(table=table[1] if table else "")
        elif start >= 0:
            read = max(at, _end_of(view, start))
            yield _statement(view.text, start, read)


def _end_of(view: View, start: int) -> int:
    text, limit = view.text, min(len(view.text), start + _LONGEST_STATEMENT)
    if not (opening := _OPENING_QUOTE.search(text, max(0, start - 40), start)):
        ending = _ENDS_IN_A_LOG.search(text, start, limit)
        return ending.start() if ending else limit
    at, end = opening.start(), start
    while at < limit and (inside := quoted(view, at, limit)):
        end = inside[1]
        # A template, and a string of PHP's, may have several lines.
        if text.startswith(("\r", "\n"), end):
            end = max(end, text.find(text[at], end, limit))
        if len(opening[0]) > 1 or not (seam := _SEAM.match(text, end)):
            break
        at = seam.end()
    return end


def _statement(text: str, start: int, end: int) -> Statement:
    inserted = _inserted(text, start, end)
    names, titles, title, previous = set[str](), dict[str, tuple[int, int]](), None, start
    for number, hole in enumerate(counted(_A_HOLE.finditer(text, start, end)), 1):
        names.add(name := hole[0][1:] if hole[0][0] != "%" and hole[0] != "?" else str(number))
        compared = _COMPARED.search(text, max(previous, hole.start() - _LONGEST_CONDITION), hole.start())
        goes_on_a_list = not inserted and text[previous : hole.start()].strip() == ","
        title = compared.span(1) if compared else title if goes_on_a_list else inserted.get(hole.start())
        titles |= {name: title} if title else {}
        previous = hole.end()
    table = _ITS_TABLE.search(text, start, end)
    return Statement(start, end, table[1] if table else "", len(names), titles)


def _inserted(text: str, start: int, end: int) -> dict[int, tuple[int, int]]:
    """Where the column's name stands, for the start of each token in the rows of an `INSERT`."""
    if not (insert := _INSERTED.search(text, start, end)):
        return {}
    columns = columns_named(text, *insert.span("names"))
    return {
        token.start(token.lastgroup or 0): (column.at, column.at + len(column.title))
        for row in rows.after_values(text[:end], insert.end(), len(columns))
        for column, item in zip(columns, row.items, strict=False)
        for token in item
    }
