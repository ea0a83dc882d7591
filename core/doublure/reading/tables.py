"""The cells under a header: in CSV, in the tables that SQL clients and CLIs print, and in INSERT and COPY."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from doublure.reading import sql
from doublure.reading.cells import DELIMITERS, RECORD, RULE, Cell, bars_of, split, split_under
from doublure.reading.keys import normal_key
from doublure.reading.values import Form, Value
from doublure.text.allowance import counted, spend
from doublure.text.lexicon import is_technical, split_words

_LONGEST_HEADER = 2000
_LONGEST_NAME = 64
_TITLE = re.compile(r"""["`]?[^\W\d][\w.:/#()-]{0,60}(?: [\w.#()-]{1,24}){0,3}["`]?""")
# People head a column with anything: `Driver's licence`, `Price (€)`, `2nd phone*`, or a form's whole question.
_ODD_TITLE = re.compile(r"""(?=.*[^\W\d_]|[#%]\Z)"?(?:(?!\w\()[^={}\[\]<>;@"`]){1,120}"?""")
_MOST_ODD_TITLES = 0.5
_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")
_WORD = re.compile(r"\S+")
_TWO_WORDS = re.compile(r"\S \S")
_A_SETTINGS_KEY = re.compile(r"#?[A-Za-z][A-Za-z_. -]*+")
_NO_TITLE = re.compile(r'"|\d\d|^(?:yes|no|true|false|on|off)$')
_NUMBERED_ROW = re.compile(r"\d+ [^\n]+")
_RULE_BELOW = re.compile(r"\n([ +|:=\u2500-\u257f-]++)\r?\n")
_OPENS_A_STRING = re.compile(r"(?<!\w)b?'\Z")
_IMPORTS = re.compile(r"(?:from \S+ )?import [^\s,]+, ")
_OPEN_CELL = re.compile(r'(?:^|[,;])"(?:[^"]|"")*+$')
_REST_OF_CELL = re.compile(r'(?:[^"]|""){0,2000}+"(?:[,;][^\n]*|\r?(?=\n|$))')
# psql's and MySQL's heading for one column. A document's heading is not indented, nor shorter than its rule.
_ONE_COLUMN = re.compile(r"(?: +\w+ *\r?\n-{3,}|\| \w+ +\|\r?\n\+-+\+)\r?\n")
# One word, or a few with capitals.
_LABEL_AND_VALUE = re.compile(
    r"(?m)[|│]?[^|│\n]{1,64}+[|│] *+[`*]{0,2}+([^\s|│`*]++"
    r"(?:(?: (?:&|am|an|de|del|der|di|do|da|la|le|van|von)(?= )){0,2}+ [^\W_a-zß-ÿа-я][^\s|│`*]*+){0,4}+)[`*]{0,2} *+[|│]? *+\r?$"
)
_STATEMENT = re.compile(r"(?i)\((?P<names>[\w\u0900-\u0963\u0e31-\u0e4e\s,`\"\[\]]{1,2000}+)\)\s*(?:values\s*(?=\()|(?P<copy>from stdin;))")
_SQL = sql.lexer(sql.Escapes.DECODED, longest_comment=_LONGEST_HEADER)
# A bracket that is never closed is read no further than this.
_MOST_TOKENS, _TOKENS_OF_A_VALUE = 2000, 50
_NEXT_ROW = re.compile(r"\s*,?\s*\(")
_SQL_TITLE = re.compile(r"[^\s,][^,]*+")
_IS_A_CODE = re.compile(r"[\dA-Z :._-]*+|[\da-f-]{32,36}")
_TABLE = r"""(?:[\w`"\[\]]+\.){0,2}[`"\[]?(\w+)[`"\]]?"""
_TABLE_BEFORE = re.compile(rf"(?i)(?:into|copy) {_TABLE}\s*\Z")
_CREATED = re.compile(rf"(?i)create table (?:if not exists )?{_TABLE}\s*\(")
_INSERT = re.compile(rf"(?i)insert into {_TABLE}\s+values\s*(?=\()")
FIRST_TEXT, OTHER_TEXT = "first text", "other text"
"""The titles of the columns of text in rows that are inserted with no names."""


class Column(NamedTuple):
    title: str
    at: int
    cells: list[Value]


class Table(NamedTuple):
    name: str
    columns: list[Column]


def under(text: str, at: int, wants: Callable[[str], object]) -> tuple[Table | None, int]:
    """The table whose header holds `text[at]`, and how far the text has been read."""
    window = max(0, at - _LONGEST_HEADER)
    # The key may be a column's or the table's own.
    for bracket in (text.rfind("(", window, at), text.find("(", at, at + _LONGEST_NAME)):
        if bracket >= 0 and (statement := _STATEMENT.match(text, bracket)) and statement.end() > at:
            return _of_a_statement(text, statement)
    start, end = text.rfind("\n", window, at) + 1, text.find("\n", at, at + _LONGEST_HEADER)
    if end < 0 or start < window:
        return None, at
    start = _inside_a_string(text, start, at, end)
    if _follows_a_row(text, start):
        return None, end
    header = text[start:end].rstrip("\r")
    delimiter = max(DELIMITERS, key=header.count)
    if delimiter not in header:
        delimiter = ""
    by_words = None if delimiter else _reader_by_words(text, start, end)
    titles = split(header, delimiter) if delimiter else _spans(_WORD if by_words else _ALIGNED_CELL, header)
    table = Table("", [Column(header[left:right], start + left, []) for left, right in titles])
    if _ONE_COLUMN.match(text, start):
        return table, _read_rows(text, end, table, lambda line: split(line, "|") if line[:1] in (" ", "|") else [])
    if not _is_header(header, titles, delimiter):
        return None, end
    if by_words:
        return table, _read_rows(text, end, table, lambda row: by_words(titles, row))
    if not delimiter:
        is_titled = len(titles) > 2 and all(column.title[0].isupper() for column in table.columns)
        read = _read_rows(text, end, table, lambda row: (is_titled and _in_order(titles, row)) or _under(titles, row))
        return None if _lists_settings(text, table, wants) else table, read
    if delimiter in ("|", "│") and (rule := _RULE_BELOW.match(text, end)):
        bars = bars_of(rule[1])
        return table, _read_rows(text, end, table, lambda row: split_under(bars, row, delimiter))
    return table, _read_rows(text, end, table, lambda row: split(row, delimiter))


def _inside_a_string(text: str, start: int, at: int, end: int) -> int:
    """Where a header starts, if its table opens a string: `{"stdout": "name,phone`, `b'name,phone`."""
    for quote in "\"'":
        if text.count(quote, start, end) % 2 and text.find(quote, at, end) < 0:
            inside = text.rfind(quote, start, at) + 1
            if quote == '"' or _OPENS_A_STRING.search(text, start, inside):
                return inside
    return start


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
    if RECORD.match(above):
        return True
    # Two tables that are printed one after the other have two rules between them.
    row = before if RULE.fullmatch(above) and above.strip() else above
    if row.count("|") + row.count("│") != bars or RULE.fullmatch(row):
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
        return table, _read_rows(text, statement.end(), table, lambda line: split(line, "\t"))
    return table, _inserted(text, statement.end(), table.columns)


def _read_rows(text: str, end: int, table: Table, cells_of: Callable[[str], list[Cell]]) -> int:
    """Fills the columns, and gives the end of the last row."""
    width, after_a_gap = len(table.columns), False
    for offset, line in _rows(text, end + 1):
        if not line:
            after_a_gap = True
            continue
        cells = cells_of(line)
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


def _lists_settings(text: str, table: Table, wants: Callable[[str], object]) -> bool:
    """Keys with their values lined up look like two columns, under the first of them."""
    # The second word may be a key too, and then it is a title after all.
    if len(table.columns) != 2 or wants(normal_key(table.columns[1].title)):
        return False
    key, value = (column.title for column in table.columns)
    below = [text[start:end] for start, end, _ in table.columns[0].cells]
    if f"{key}{value}".isupper() or not all(map(_A_SETTINGS_KEY.fullmatch, below)):
        return False
    # A setting's key ends in a word of the trade. With a plain word beside the first, all its words must be such.
    is_no_title = _NO_TITLE.search(value) or (key.isupper() and "_" in key)
    return all(is_technical(word) for cell in below for word in split_words(cell)[-1 if is_no_title else 0 :])


def _reader_by_words(text: str, start: int, end: int) -> Callable[[list[Cell], str], list[Cell]] | None:
    """Where columns are aligned to the right, a single space may part their titles."""
    if _is_a_frame(text, start, end):
        return _ending_with
    header, row = text[start:end], text[end + 1 : end + _LONGEST_HEADER].partition("\n")[0]
    is_crowded = header.isupper() and _TWO_WORDS.search(header) and "  " in header
    return _word_for_word if is_crowded and _word_for_word(_spans(_WORD, header), row) else None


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
    odd = [name for name in names if not _TITLE.fullmatch(name)]
    # Each comma of a sentence has a space after it.
    may_be_a_sentence = not delimiter or (delimiter in ",;" and header.count(delimiter) == header.count(f"{delimiter} "))
    most_odd = 0 if may_be_a_sentence else _MOST_ODD_TITLES * len(names)
    return len(names) > 1 and len(odd) <= most_odd and all(map(_ODD_TITLE.fullmatch, odd))


def _rows(text: str, start: int) -> Iterator[tuple[int, str]]:
    while start < len(text):
        end = text.find("\n", start)
        end = len(text) if end < 0 else end
        if _OPEN_CELL.search(text[start:end]) and (rest := _REST_OF_CELL.match(text, end)):
            end = rest.end()
        line = text[start:end].rstrip("\r")
        if not RULE.fullmatch(line):
            yield start, line
        start = end + 1


def _spans(cell: re.Pattern[str], line: str) -> list[Cell]:
    return [match.span() for match in cell.finditer(line)]


def _under(titles: list[Cell], line: str) -> list[Cell]:
    """The cell that starts where each title does. A line with fewer than two such cells is no row."""
    cells = dict(_spans(_ALIGNED_CELL, line))
    if sum(start in cells for start, _ in titles) < 2:
        return []
    return [(start, cells.get(start, start)) for start, _ in titles]


def _in_order(titles: list[Cell], line: str) -> list[Cell]:
    """Where a long value has pushed the others along, or a paste has lost the widths, their number is enough."""
    cells = _spans(_ALIGNED_CELL, line)
    return cells if len(cells) == len(titles) and cells[0][0] == titles[0][0] else []


def _word_for_word(titles: list[Cell], line: str) -> list[Cell]:
    """A word for each title, if each starts or ends with its own. The last column may go on."""
    cells = _spans(_WORD, line)[: len(titles)]
    fitting = sum(cell[0] == title[0] or cell[1] == title[1] for cell, title in zip(cells, titles, strict=False))
    return cells if fitting == len(titles) else []


def _ending_with(titles: list[Cell], line: str) -> list[Cell]:
    """The cell that ends where each title does."""
    if len(line) != titles[-1][1] or not _NUMBERED_ROW.match(line):
        return []
    edges = [line.index(" "), *(end for _, end in titles)]
    return [(right - len(line[left:right].lstrip()), right) for left, right in pairwise(edges)]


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
