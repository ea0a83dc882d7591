"""The cells under a header: in CSV, in the tables that SQL clients and CLIs print, and in INSERT and COPY."""

import re
from collections.abc import Callable, Iterator

from doublure.reading.keys import normal_key
from doublure.reading.values import Field, Form
from doublure.text.allowance import spend

_LONGEST_HEADER = 2000
_TITLE = re.compile(r"""["`]?[^\W\d][\w.:/#()-]{0,60}(?: [\w.#()-]{1,24}){0,3}["`]?""")
_CELLS = {
    delimiter: re.compile(rf'{escaped} *+(?:(?:"((?:[^"]|"")*+)"|`([^`]*+)`) *+(?={escaped}|$)|([^{escaped}]*))')
    for delimiter, escaped in {"|": r"\|", "│": "│", "\t": r"\t", ",": ",", ";": ";"}.items()
}
_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")
_RULE = re.compile(r"[\s+|:=\u2500-\u257f-]+")
_OPEN_CELL = re.compile(r'(?:^|[,;])"(?:[^"]|"")*+$')
_REST_OF_CELL = re.compile(r'(?:[^"]|""){0,2000}+"(?:[,;][^\n]*|\r?(?=\n|$))')
# psql's and MySQL's heading for one column. A document's heading is not indented, nor shorter than its rule.
_ONE_COLUMN = re.compile(r"(?: +\w+ *\r?\n-{3,}|\| \w+ +\|\r?\n\+-+\+)\r?\n")
_STATEMENT = re.compile(r"(?i)\((?P<names>[\w\s,`\"\[\]]{1,2000}+)\)\s*(?:values\s*(?=\()|(?P<copy>from stdin;))")
_SQL_VALUE = re.compile(r"\s*(?:[NE]?'((?:[^']|'')*+)'|\"([^\"]*+)\"|([^,()'\"]*+(?:\([^()]*+\))?))\s*([,)])")
_NEXT_ROW = re.compile(r"\s*,?\s*\(")

Cell = tuple[int, int]


def columns(text: str, at: int) -> tuple[list[Field], int]:
    """Every cell of the table whose header holds `text[at]`, and how far the text has been read."""
    window = max(0, at - _LONGEST_HEADER)
    statement = _STATEMENT.match(text, max(window, text.rfind("(", window, at)))
    if statement and statement.end() > at:
        keys = [normal_key(name) for name in statement["names"].split(",")]
        if statement["copy"]:
            return _read_rows(text, statement.end(), keys, lambda line: _split(line, "\t"))
        return _inserted(text, statement.end(), keys)
    start, end = text.rfind("\n", window, at) + 1, text.find("\n", at, at + _LONGEST_HEADER)
    if end < 0 or start < window:
        return [], at
    if text.count('"', start, end) % 2 and text.find('"', at, end) < 0:
        start = text.rfind('"', start, at) + 1  # the table opens a string, as in `{"stdout": "name,phone`
    header = text[start:end].rstrip("\r")
    delimiter = max(_CELLS, key=header.count)
    if delimiter not in header:
        delimiter = ""
    titles = _split(header, delimiter)
    keys = [normal_key(header[left:right]) for left, right in titles]
    if _ONE_COLUMN.match(text, start):
        return _read_rows(text, end, keys, lambda line: _split(line, "|") if line[:1] in (" ", "|") else [])
    if not _is_header(header, titles, delimiter):
        return [], end
    return _read_rows(text, end, keys, lambda line: _split(line, delimiter) if delimiter else _under(titles, line))


def _read_rows(text: str, end: int, keys: list[str], split: Callable[[str], list[Cell]]) -> tuple[list[Field], int]:
    fields: list[Field] = []
    after_a_gap = False
    for offset, line in _rows(text, end + 1):
        if not line:
            after_a_gap = True
            continue
        cells = split(line)
        spend(len(cells))
        # An empty row does not end a table, but another header does.
        if after_a_gap and (len(cells) != len(keys) or all(_TITLE.fullmatch(line[slice(*cell)]) for cell in cells)):
            break
        after_a_gap = False
        # A row may lack its last cell, once another has shown that this is a table.
        if len(cells) != len(keys) and not (fields and len(keys) - 1 == len(cells) > 1):
            break
        pairs = zip(keys, cells, strict=False)
        fields += (Field(key, offset + left, offset + right, Form.SETTING) for key, (left, right) in pairs)
        end = offset + len(line)
    return fields, end


def _is_header(header: str, titles: list[Cell], delimiter: str) -> bool:
    names = [header[left:right] for left, right in titles]
    if delimiter in ("|", "│") or " " not in header:
        names = [name for name in names if name]
    elif delimiter == "," and header[0].isspace():
        return False  # a list of arguments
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


def _inserted(text: str, at: int, keys: list[str]) -> tuple[list[Field], int]:
    fields: list[Field] = []
    while row := _NEXT_ROW.match(text, at):
        at = row.end()
        spend(len(keys))
        for key in keys:
            value = _SQL_VALUE.match(text, at)
            if not value:
                return fields, at
            group = next(group for group in (1, 2, 3) if value[group] is not None)
            fields.append(Field(key, *value.span(group), Form.LOOSE if group == 3 else Form.QUOTED))
            at = value.end()
    return fields, at
