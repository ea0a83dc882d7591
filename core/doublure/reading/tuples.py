"""Rows that a program writes as lists, where the columns are named once: in the first row, or beside the rows."""

import re
from collections.abc import Iterator

from doublure.reading import lists
from doublure.reading.columns import Column, Table
from doublure.reading.keys import Vocabulary, normal_key
from doublure.text.allowance import counted
from doublure.text.scanning import Scanner, Sieve
from doublure.text.view import View

_TITLE = r"""["'][A-Za-z~][\w~ .-]*["']"""
_TITLES = rf"{_TITLE}(?:,\s*{_TITLE})+"
_NAMES = r"[\w`\s]+(?:,[\w`\s]+)+"
# Each ends where the first row, or the list of rows, opens.
_FIRST_ROW = Scanner(rf"(?m)\[\s*[\[(]\s*{_TITLES},?\s*[\])],\s*[\[(]|^[\[(]{_TITLES}[\])]\r?\n\[?[\[(]")
_BEFORE_THE_ROWS = Scanner(
    rf"""parametrize\(\s*(?:["']{_NAMES}["']|[\[(]{_TITLES}[\])]),\s*\["""
    rf"""|\bcolumns ?= ?\[\s*{_TITLES},?\s*\],\s*data ?= ?\["""
)
_AFTER_THE_ROWS = Scanner(rf"\],\s*columns ?= ?\[\s*{_TITLES}")
_FORMS = (_FIRST_ROW, _BEFORE_THE_ROWS, _AFTER_THE_ROWS)
_SIEVE = Sieve(_FORMS)

_A_TITLE = re.compile(r"""(?<=["'])[A-Za-z~][\w~ .-]*+(?=["'])""")
_LIST_OF_NAMES = re.compile(r"[(\[]([^\])]*+)")
_A_NAME = re.compile(r"\w+")
_LONGEST_FRAME = 20_000


def tables_in(view: View, vocabulary: Vocabulary) -> Iterator[Table]:
    if '"' not in view.text and "'" not in view.text:
        return
    read = 0
    for titles, first_row in sorted(_headers(view, vocabulary)):
        columns = [Column(view.text[start:end], start, []) for start, end in titles]
        if first_row >= read and any(vocabulary.wants(normal_key(column.title)) for column in columns):
            read = _fill(view, first_row, columns)
            yield Table("", columns)


def _headers(view: View, vocabulary: Vocabulary) -> Iterator[tuple[list[tuple[int, int]], int]]:
    """The titles of each table, and where its rows start."""
    text = view.folded
    for form in (_FORMS[index] for index in _SIEVE.matching(view.data)):
        for start, end in counted(form.ranges(view.data)):
            titles = [title.span() for title in _A_TITLE.finditer(text, start, end)]
            if form is _FIRST_ROW:
                yield from [(titles, end - 1)] if _are_titles(view, titles, vocabulary) else ()
            elif form is _AFTER_THE_ROWS:
                call = text.rfind("DataFrame(", max(0, start - _LONGEST_FRAME), start)
                yield from [(titles, text.find("[", call) + 1)] if call >= 0 else ()
            elif names := _LIST_OF_NAMES.search(text, start, end):
                titles = [name.span() for name in _A_NAME.finditer(text, *names.span(1))]
                yield titles, end


def _are_titles(view: View, titles: list[tuple[int, int]], vocabulary: Vocabulary) -> bool:
    """As against the first of a list of pairs, such as a key with its value or with its caption."""
    written = [view.text[start:end] for start, end in titles]
    keys = list(map(normal_key, written))
    are_both_keys = all(map(vocabulary.is_a_phrase, keys)) and written[0].isupper() == written[1].isupper()
    return (len(keys) > 2 or keys[0] == "id" or are_both_keys) and len(set(keys)) == len(keys)


def _fill(view: View, at: int, columns: list[Column]) -> int:
    for row in lists.rows_at(view, at):
        at = row.end
        for position, cell in row.cells:
            if position < len(columns):
                columns[position].cells.append(cell)
    return at
