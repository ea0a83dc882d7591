"""The cells of a table that has only spaces between its columns."""

import re
from collections.abc import Callable
from itertools import pairwise

from doublure.reading.cells import Cell
from doublure.reading.columns import Table
from doublure.reading.keys import normal_key
from doublure.text.lexicon import is_technical, split_words

CELL = re.compile(r"\S+(?: \S+)*")
WORD = re.compile(r"\S+")

_LONGEST_HEADER = 2000
_TWO_WORDS = re.compile(r"\S \S")
_A_SETTINGS_KEY = re.compile(r"#?[A-Za-z][A-Za-z_. -]*+")
_NO_TITLE = re.compile(r'"|\d\d|^(?:yes|no|true|false|on|off)$')
_NUMBERED_ROW = re.compile(r"\d+ [^\n]+")
# PowerShell, sqlcmd, SQL*Plus and SQLite underline each title.
_UNDERLINES = re.compile(r"\n( *+-{2,}+(?: ++-{2,}+)++) *+\r?\n")


def underlined(text: str, end: int) -> list[Cell]:
    """The line under each title, for a header that ends at `end`."""
    rule = _UNDERLINES.match(text, end, end + _LONGEST_HEADER)
    return spans(WORD, rule[1]) if rule else []


def over(underlines: list[Cell], line: str) -> list[Cell]:
    """A number is aligned to the right, and may reach back into the gap before its column."""
    starts = [0, *(line.rfind(" ", 0, start + 1) + 1 for start, _ in underlines[1:]), len(line)]
    is_a_row = len(line) > underlines[1][0] and starts[:-1] == sorted(set(starts[:-1]))
    cells = (CELL.search(line, start, end) or start for start, end in pairwise(starts))
    return [(cell, cell) if isinstance(cell, int) else cell.span() for cell in cells] if is_a_row else []


def lists_settings(text: str, table: Table, wants: Callable[[str], object]) -> bool:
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


def reader_by_words(text: str, start: int, end: int) -> Callable[[list[Cell], str], list[Cell]] | None:
    """Where columns are aligned to the right, a single space may part their titles."""
    if _is_a_frame(text, start, end):
        return _ending_with
    header, row = text[start:end], text[end + 1 : end + _LONGEST_HEADER].partition("\n")[0]
    is_crowded = header.isupper() and _TWO_WORDS.search(header) and "  " in header
    return _word_for_word if is_crowded and _word_for_word(spans(WORD, header), row) else None


def _is_a_frame(text: str, start: int, end: int) -> bool:
    """As pandas and R print one: each row opens with its number, and its cells are aligned to the right."""
    row = _NUMBERED_ROW.match(text, end + 1, end + 2 + _LONGEST_HEADER)
    return text[start] == " " and row is not None and len(row[0]) == end - start


def spans(cell: re.Pattern[str], line: str) -> list[Cell]:
    return [match.span() for match in cell.finditer(line)]


def under(titles: list[Cell], line: str) -> list[Cell]:
    """The cell that starts where each title does. A line with fewer than two such cells is no row."""
    cells = dict(spans(CELL, line))
    if sum(start in cells for start, _ in titles) < 2:
        return []
    return [(start, cells.get(start, start)) for start, _ in titles]


def in_order(titles: list[Cell], line: str) -> list[Cell]:
    """Where a long value has pushed the others along, or a paste has lost the widths, their number is enough."""
    cells = spans(CELL, line)
    return cells if len(cells) == len(titles) and cells[0][0] == titles[0][0] else []


def _word_for_word(titles: list[Cell], line: str) -> list[Cell]:
    """A word for each title, if each starts or ends with its own. The last column may go on."""
    cells = spans(WORD, line)[: len(titles)]
    fitting = sum(cell[0] == title[0] or cell[1] == title[1] for cell, title in zip(cells, titles, strict=False))
    return cells if fitting == len(titles) else []


def _ending_with(titles: list[Cell], line: str) -> list[Cell]:
    """The cell that ends where each title does."""
    if len(line) != titles[-1][1] or not _NUMBERED_ROW.match(line):
        return []
    edges = [line.index(" "), *(end for _, end in titles)]
    return [(right - len(line[left:right].lstrip()), right) for left, right in pairwise(edges)]
