"""Tables as a database's client prints them: psql's two layouts, MySQL's boxes, and Markdown."""

import re
from collections.abc import Iterator
from itertools import chain, count, pairwise

from doublure.reading.cells import RECORD, RULE, bars_of, split_under
from doublure_audit.leaks.keys import Declared
from doublure_audit.leaks.readers import headers
from doublure_audit.leaks.readers.records import Records, Table
from doublure_audit.leaks.readers.source import Source
from doublure_audit.leaks.rows import OUTSIDE, TEXT, Cell, Row

_RULE_OF_ONE_COLUMN = re.compile(r"-{3,}\s*")
_FIELD = re.compile(r"([^|:]*?) *[|:](?: (.*))?")
_FOOTER = re.compile(r"\(\d+ \w+\)|\d+ rows? in set.*|Time: [\d.,]+ ?m?s[\d:.() ]*")
_LINES_ABOVE = 6
_BOX_DRAWING = str.maketrans("│┃─━═┼┬┴├┤┌┐└┘╪╞╡", "||--=++++++++++++")


def opens_a_table(opening: str, declared: Declared) -> bool:
    lines = [line for line in opening[:20_000].translate(_BOX_DRAWING).splitlines() if line.strip()][:_LINES_ABOVE]
    return any(map(RECORD.fullmatch, lines)) or any(_is_a_header(*pair, declared) for pair in pairwise(lines))


def read(source: Source, declared: Declared) -> Iterator[Row]:
    lines = (line.translate(_BOX_DRAWING).rstrip("\n") for line in source.lines())
    first_lines = source.opening().translate(_BOX_DRAWING).splitlines()[: 2 * _LINES_ABOVE]
    is_expanded = any(map(RECORD.fullmatch, first_lines))
    return _expanded(lines, declared) if is_expanded else _aligned(source, lines, declared)


def _is_a_header(line: str, below: str, declared: Declared) -> bool:
    if _RULE_OF_ONE_COLUMN.fullmatch(below):
        return declared.has_column(line.strip())
    return "|" in line and _is_a_rule(below)


def _is_a_rule(line: str) -> bool:
    """With no stroke it is a row of empty cells, which counts."""
    return ("--" in line or "==" in line) and RULE.fullmatch(line) is not None and bool(bars_of(line))


def _aligned(source: Source, lines: Iterator[str], declared: Declared) -> Iterator[Row]:
    table: _Ruled | None = None
    numbers, has_started = count(1), False
    for line_number, (line, below) in enumerate(pairwise(chain(lines, [""])), 1):
        if _is_a_rule(line) or _RULE_OF_ONE_COLUMN.fullmatch(line):
            continue
        # In a box, the last row has a rule below it too.
        if table is None and _is_a_header(line, below, declared):
            table, has_started = _Ruled(source, line, below, declared), True
        elif table and table.goes_on_at(line):
            if line.strip() and (cells := table.cells(line, line_number)):
                yield Row(next(numbers), cells)
        else:
            if table and (cells := table.cut_row()):
                yield Row(next(numbers), cells)
            table = None
            if line.strip() and not _FOOTER.fullmatch(line.strip()):
                yield Row(next(numbers) if has_started else OUTSIDE, [Cell(TEXT, line)])
    if table and (cells := table.cut_row()):
        yield Row(next(numbers), cells)


class _Ruled:
    def __init__(self, source: Source, header: str, rule: str, declared: Declared) -> None:
        self._source = source
        self._is_boxed = header.lstrip().startswith("|")
        self._bars = bars_of(rule)
        self._length = len(rule.rstrip())
        names = self._split(header)
        self.width = len(names)
        self._table = Table(headers.column_names(source, names), declared)
        self._unfinished: list[str] = []

    def goes_on_at(self, line: str) -> bool:
        """A table of one column has no bars, and an empty line in it is an empty value."""
        return ("|" in line or self.width == 1) and not _FOOTER.fullmatch(line.strip())

    def cut_row(self) -> list[Cell] | None:
        """What there is of a row that the table ended in, as when `head` has cut it."""
        return self._table.cells(self._unfinished) if self._unfinished else None

    def cells(self, line: str, line_number: int) -> list[Cell] | None:
        """None while the row goes on: psql puts a plus in the margin of a cell that has another line."""
        values = self._split(line)
        if len(values) != self.width:
            raise self._source.error(f"is broken at line {line_number}: {len(values)} cells for {self.width} columns")
        goes_on = not self._is_boxed and ("+|" in line or (line.endswith("+") and len(line) == self._length))
        values = [value.removesuffix("+").strip() if goes_on else value.strip() for value in values]
        if self._unfinished:
            values = [f"{start}\n{rest}".strip() for start, rest in zip(self._unfinished, values, strict=True)]
        self._unfinished = values if goes_on else []
        return None if goes_on else self._table.cells(values)

    def _split(self, line: str) -> list[str]:
        values = [line[start:end] for start, end in split_under(self._bars, line)]
        if self._is_boxed:
            # Markdown may leave out the outer bars of a row.
            return values[0 if values[0] else 1 : None if values[-1] else -1]
        return values


def _expanded(lines: Iterator[str], declared: Declared) -> Iterator[Row]:
    reader, number = Records(declared), OUTSIDE
    record: list[tuple[str, str]] = []
    for line in lines:
        field = _FIELD.fullmatch(line) if number else None
        if RECORD.fullmatch(line):
            yield Row(number, reader.cells(record) if record else [])
            record, number = [], number + 1
        elif field and not field[1].strip() and record:
            record[-1] = (record[-1][0], f"{record[-1][1].removesuffix('+').rstrip()}\n{field[2] or ''}")
        elif field:
            record.append((field[1].strip(), field[2] or ""))
        elif line.strip() and not _FOOTER.fullmatch(line.strip()):
            record.append((TEXT.path[0], line))
    yield Row(number, reader.cells(record) if record else [])
