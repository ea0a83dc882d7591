"""The values that are bound to a statement's holes, in the code that runs it and in the logs of drivers."""

import re
from collections.abc import Iterator

from doublure.reading import lists
from doublure.reading.columns import Column, Table
from doublure.reading.sql.holes import Statement, statements_in
from doublure.reading.values import Form, Value, quoted
from doublure.text.allowance import counted
from doublure.text.view import View

# A list of values opens within this many characters of its statement. Values that come one by one may go on for longer.
_NEAR, _FAR = 400, 4000
_A_LIST = r"(?:array|List\.of|Arrays\.asList|arrayOf|listOf)?[\[(]|new\s\w*\[\]\s?\{"
_NAMES_THE_VALUES = r"(?i:\b(?:param(?:eter)?s?|bind(?:ing)?s|arg(?:ument)?s|replacements|values|val)\b)"
_RUNS_IT = r"""(?:(?i:\b(?:exec|query)\w*+)|(?:\A["'`]\)\s*+|(?i:stmt))\.(?:run|get|all|bind))"""
_OPENS_THE_VALUES = re.compile(
    rf"""(?x) \A[\s;]*+["'`]*+\s*+,\s*+(?!"\w+":)(?:{_A_LIST})?+  # the call's next argument
    | {_NAMES_THE_VALUES}["']?\s?[:=]?\s*+(?:{_A_LIST})
    | {_RUNS_IT}\((?:\$?\w+,\ ?){{0,2}}?(?:{_A_LIST}|(?=["']))
    | \A\ ?\[ | \[(?:generated|cached)[^\]\n]{{1,40}}\]\ [\[(]  # the logs of Ecto and SQLAlchemy"""
)
# Each has the number or name of a hole, and then its value.
_ONE_BY_ONE = re.compile(
    r"""(?xm) (?P<hole>\$\d+|@\w+)\ ?=\ ?(?=N?')
    | (?:set(?:N?String|Object|Parameter)|bind(?:Value|Param)?|AddWithValue)\(["']?(?P<called>[@:]?\w+)["']?,\ ?(?=["'])
    | (?:binding\ parameter\ [\[(]|column\ index\ )(?P<logged>\d+)[^\n]{1,40}?(?:-|value)
      \ \[(?P<value>[^\n]{0,400}?)\](?:,|\r?$)"""
)
# MyBatis gives each with its type, and no quotes.
_WITH_TYPES = re.compile(r"Parameters: ([^\n]++)")
_WITH_ITS_TYPE = re.compile(r"(?:null|(.{0,400}?)\(\w+\))(?:, |\r?$)", re.MULTILINE)


def tables_in(view: View) -> Iterator[Table]:
    statements = list(statements_in(view))
    for statement, following in zip(statements, [*statements[1:], None], strict=False):
        limit = following.start if following else len(view.text)
        columns = {hole: Column(view.text[start:end], start, []) for hole, (start, end) in statement.titles.items()}
        for hole, value in (*_in_order(view, statement, limit), *_by_their_holes(view, statement, limit)):
            if hole in columns:
                columns[hole].cells.append(value)
        yield Table(statement.table, list(columns.values()))


def _in_order(view: View, statement: Statement, limit: int) -> Iterator[tuple[str, Value]]:
    near = view.text[statement.end : min(limit, statement.end + _NEAR)]
    titles = {view.text[start:end] for start, end in statement.titles.values()}
    for opening in counted(_OPENS_THE_VALUES.finditer(near)):
        for row in lists.rows_or_row(view, statement.end + opening.end(), limit):
            # Rails lists each value with its column's name, and is read as such.
            fits = row.width == statement.holes or (opening.start() == 0 and opening[0].endswith(("[", "(")))
            if not fits or any(view.text[start:end] in titles for _, (start, end, _) in row.cells[:1]):
                break
            yield from ((str(position + 1), value) for position, value in row.cells)
    if typed := _WITH_TYPES.search(view.text, statement.end, min(limit, statement.end + _FAR)):
        for number, value in enumerate(counted(_WITH_ITS_TYPE.finditer(view.text, *typed.span(1))), 1):
            yield from [(str(number), (*value.span(1), Form.QUOTED))] if value[1] else ()


def _by_their_holes(view: View, statement: Statement, limit: int) -> Iterator[tuple[str, Value]]:
    text = view.text
    # Entity Framework logs them on the line before.
    before = text.rfind("[Parameters=[", max(0, statement.start - _FAR), statement.start)
    start, limit = (before, statement.start) if before >= 0 else (statement.end, min(limit, statement.end + _FAR))
    for bound in counted(_ONE_BY_ONE.finditer(text, start, limit)):
        if inside := bound.span("value") if bound["logged"] else quoted(view, bound.end(), len(text)):
            yield (bound["hole"] or bound["called"] or bound["logged"]).lstrip("$@:"), (*inside, Form.QUOTED)
