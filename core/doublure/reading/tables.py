"""The cells under a header: in CSV, in the tables that SQL clients and CLIs print, and in INSERT and COPY."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from doublure.reading.values import Form, Value
from doublure.text.allowance import counted, spend

_LONGEST_HEADER = 2000
_LONGEST_NAME = 64
_TITLE = re.compile(r"""["`]?[^\W\d][\w.:/#()-]{0,60}(?: [\w.#()-]{1,24}){0,3}["`]?""")
_CELLS = {
    delimiter: re.compile(rf'{escaped} *+(?:(?:"((?:[^"]|"")*+)"|`([^`]*+)`) *+(?={escaped}|$)|([^{escaped}]*))')
    for delimiter, escaped in {"|": r"\|", "│": "│", "\t": r"\t", ",": ",", ";": ";"}.items()
}
_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")
_WORD = re.compile(r"\S+")
_NUMBERED_ROW = re.compile(r"\d+ [^\n]+")
_RULE = re.compile(r"[\s+|:=\u2500-\u257f-]+")
_IMPORTS = re.compile(r"(?:from \S+ )?import [^\s,]+, ")
_OPEN_CELL = re.compile(r'(?:^|[,;])"(?:[^"]|"")*+$')
_REST_OF_CELL = re.compile(r'(?:[^"]|""){0,2000}+"(?:[,;][^\n]*|\r?(?=\n|$))')
# psql's and MySQL's heading for one column. A document's heading is not indented, nor shorter than its rule.
_ONE_COLUMN = re.compile(r"(?: +\w+ *\r?\n-{3,}|\| \w+ +\|\r?\n\+-+\+)\r?\n")
# One word, or a few with capitals.
_LABEL_AND_VALUE = re.compile(
    r"(?m)[|│]?[^|│\n]{1,64}+[|│] *+[`*]{0,2}+([^\s|│`*]++(?: [A-Z\d][^\s|│`*]*+){0,4}+)[`*]{0,2} *+[|│]? *+\r?$"
)
_STATEMENT = re.compile(r"(?i)\((?P<names>[\w\s,`\"\[\]]{1,2000}+)\)\s*(?:values\s*(?=\()|(?P<copy>from stdin;))")
_SQL_VALUE = re.compile(r"\s*(?:[NE]?'((?:[^']|'')*+)'|\"([^\"]*+)\"|([^,()'\"]*+(?:\([^()]*+\))?))\s*([,)])")
_NEXT_ROW = re.compile(r"\s*,?\s*\(")
_SQL_TITLE = re.compile(r"[^\s,][^,]*+")
_IS_A_CODE = re.compile(r"[\dA-Z :._-]*+|[\da-f-]{32,36}")
_TABLE = r"""(?:[\w`"\[\]]+\.){0,2}[`"\[]?(\w+)[`"\]]?"""
_TABLE_BEFORE = re.compile(rf"(?i)(?:into|copy) {_TABLE}\s*\Z")
_CREATED = re.compile(rf"(?i)create table (?:if not exists )?{_TABLE}\s*\(")
_DECLARED = re.compile(r"""\s*+[`"\[]?(\w+)(?:[^,()]|\([^()]*+\))*+([,)])""")
_CONSTRAINTS = ("primary", "constraint", "key", "unique", "foreign", "index", "check", "fulltext")
_INSERT = re.compile(rf"(?i)insert into {_TABLE}\s+values\s*(?=\()")
FIRST_TEXT, OTHER_TEXT = "first text", "other text"
"""The titles of the columns of text in rows that are inserted with no names."""

Cell = tuple[int, int]


class Column(NamedTuple):
    title: str
    at: int
    cells: list[Value]


class Table(NamedTuple):
    name: str
    columns: list[Column]


def under(text: str, at: int) -> tuple[Table | None, int]:
    """The table whose header holds `text[at]`, and how far the text has been read."""
    window = max(0, at - _LONGEST_HEADER)
    # The key may be a column's or the table's own.
    for bracket in (text.rfind("(", window, at), text.find("(", at, at + _LONGEST_NAME)):
        if bracket >= 0 and (statement := _STATEMENT.match(text, bracket)) and statement.end() > at:
            return _of_a_statement(text, statement)
    start, end = text.rfind("\n", window, at) + 1, text.find("\n", at, at + _LONGEST_HEADER)
    if end < 0 or start < window:
        return None, at
    if text.count('"', start, end) % 2 and text.find('"', at, end) < 0:
        start = text.rfind('"', start, at) + 1  # the table opens a string, as in `{"stdout": "name,phone`
    if _follows_a_row(text, start):
        return None, end
    header = text[start:end].rstrip("\r")
    delimiter = max(_CELLS, key=header.count)
    if delimiter not in header:
        delimiter = ""
    is_a_frame = not delimiter and _is_a_frame(text, start, end)
    titles = [title.span() for title in _WORD.finditer(header)] if is_a_frame else _split(header, delimiter)
    table = Table("", [Column(header[left:right], start + left, []) for left, right in titles])
    if _ONE_COLUMN.match(text, start):
        return table, _read_rows(text, end, table, lambda line: _split(line, "|") if line[:1] in (" ", "|") else [])
    if not _is_header(header, titles, delimiter):
        return None, end
    if is_a_frame:
        return table, _read_rows(text, end, table, lambda row: _ending_with(titles, row))
    return table, _read_rows(text, end, table, lambda row: _split(row, delimiter) if delimiter else _under(titles, row))


def beside_a_label(text: str, label: int, value: int) -> Cell | None:
    """The second cell, in a table that lists one record as rows of label and value. A description is no value."""
    start = text.rfind("\n", max(0, label - _LONGEST_NAME), label) + 1
    row = _LABEL_AND_VALUE.match(text, start)
    return row.span(1) if row and value <= row.start(1) and _follows_a_row(text, start) else None


def _follows_a_row(text: str, start: int) -> bool:
    """Whether the line at `start` is in the body of a table with bars, where words that could be titles are values."""
    line = text[start : start + _LONGEST_HEADER].partition("\n")[0]
    if not start or not (bars := line.count("|") + line.count("│")):
        return False
    *_, before, above = ["", *text[max(0, start - 2 * _LONGEST_HEADER) : start - 1].rsplit("\n", 2)]
    if above.startswith("-[ RECORD"):
        return True
    # Two tables that are printed one after the other have two rules between them.
    row = before if _RULE.fullmatch(above) and above.strip() else above
    if row.count("|") + row.count("│") != bars or _RULE.fullmatch(row):
        return False
    # A command's pipe is a bar too, but does not line up with a table's.
    return line.startswith("|") or 0 <= row.find(" | ") == line.find(" | ")


def inserted_by_position(text: str) -> Iterator[Table]:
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
    columns: list[Column] = []
    while (column := _DECLARED.match(text, at, at + _LONGEST_HEADER)) and column[1].lower() not in _CONSTRAINTS:
        columns.append(Column(column[1], column.start(1), []))
        if column[2] == ")":
            break
        at = column.end()
    return columns


def _unnamed(text: str, insert: re.Match[str]) -> list[Column]:
    columns, at, title = [], insert.end() + 1, FIRST_TEXT
    while value := _SQL_VALUE.match(text, at):
        is_text = value[1] is not None and not _IS_A_CODE.fullmatch(value[1])
        columns.append(Column(title if is_text else OTHER_TEXT, value.start(), []))
        at, title = value.end(), OTHER_TEXT if is_text else title
        if value[4] == ")":
            break
    return columns


def _of_a_statement(text: str, statement: re.Match[str]) -> tuple[Table, int]:
    named = _TABLE_BEFORE.search(text, max(0, statement.start() - 200), statement.start())
    titles = _SQL_TITLE.finditer(text, *statement.span("names"))
    table = Table(named[1] if named else "", [Column(title[0], title.start(), []) for title in titles])
    if statement["copy"]:
        return table, _read_rows(text, statement.end(), table, lambda line: _split(line, "\t"))
    return table, _inserted(text, statement.end(), table.columns)


def _read_rows(text: str, end: int, table: Table, split: Callable[[str], list[Cell]]) -> int:
    """Fills the columns, and gives the end of the last row."""
    width, after_a_gap = len(table.columns), False
    for offset, line in _rows(text, end + 1):
        if not line:
            after_a_gap = True
            continue
        cells = split(line)
        spend(len(cells))
        # An empty row does not end a table, but another header does.
        if after_a_gap and (len(cells) != width or all(_TITLE.fullmatch(line[slice(*cell)]) for cell in cells)):
            break
        after_a_gap = False
        # A row may lack its last cell, once another has shown that this is a table.
        if len(cells) != width and not (table.columns[0].cells and width - 1 == len(cells) > 1):
            break
        for column, (left, right) in zip(table.columns, cells, strict=False):
            column.cells.append((offset + left, offset + right, Form.SETTING))
        end = offset + len(line)
    return end


def _is_a_frame(text: str, start: int, end: int) -> bool:
    """As pandas and R print one: each row opens with its number, and its cells are aligned to the right."""
    row = _NUMBERED_ROW.match(text, end + 1, end + 2 + _LONGEST_HEADER)
    return text[start] == " " and row is not None and len(row[0]) == end - start


def _is_header(header: str, titles: list[Cell], delimiter: str) -> bool:
    names = [header[left:right] for left, right in titles]
    if delimiter in ("|", "│") or " " not in header:
        names = [name for name in names if name]
    elif delimiter == "," and (header[0].isspace() or _IMPORTS.match(header)):
        return False  # a list of arguments, or of imported names
    return len(names) > 1 and all(_TITLE.fullmatch(name) for name in names)


def _rows(text: str, start: int) -> Iterator[tuple[int, str]]:
    while start < len(text):
        end = text.find("\n", start)
        end = len(text) if end < 0 else end
        if _OPEN_CELL.search(text[start:end]) and (rest := _REST_OF_CELL.match(text, end)):
            end = rest.end()
        line = text[start:end].rstrip("\r")
        if not _RULE.fullmatch(line):
            yield start, line
        start = end + 1


def _split(line: str, delimiter: str) -> list[Cell]:
    if not delimiter:
        return [cell.span() for cell in _ALIGNED_CELL.finditer(line)]
    cells = []
    # With a delimiter before the line, every cell has one before it, and offsets are one too high.
    for match in _CELLS[delimiter].finditer(delimiter + line):
        group = match.lastindex or 0
        start = match.start(group) - 1
        cells.append((start, start + len(match[group].rstrip())))
    return cells


def _under(titles: list[Cell], line: str) -> list[Cell]:
    """The cell that starts where each title does. A line with fewer than two such cells is no row."""
    cells = dict(_split(line, ""))
    if sum(start in cells for start, _ in titles) < 2:
        return []
    return [(start, cells.get(start, start)) for start, _ in titles]


def _ending_with(titles: list[Cell], line: str) -> list[Cell]:
    """The cell that ends where each title does."""
    if len(line) != titles[-1][1] or not _NUMBERED_ROW.match(line):
        return []
    edges = [line.index(" "), *(end for _, end in titles)]
    return [(right - len(line[left:right].lstrip()), right) for left, right in pairwise(edges)]


def _inserted(text: str, at: int, columns: list[Column]) -> int:
    while columns and (row := _NEXT_ROW.match(text, at)):
        at = row.end()
        spend(len(columns))
        for column in columns:
            if not (value := _SQL_VALUE.match(text, at)):
                return at
            group = next(group for group in (1, 2, 3) if value[group] is not None)
            column.cells.append((*value.span(group), Form.LOOSE if group == 3 else Form.QUOTED))
            at = value.end()
    return at
