"""Rows that a program writes as lists, where the columns are named once: in the first row, or beside the rows."""

import re
from collections.abc import Iterator

from doublure.reading.columns import Column, Table
from doublure.reading.keys import Vocabulary, normal_key
from doublure.reading.values import Form, Value, quoted
from doublure.text.allowance import counted, spend
from doublure.text.scanning import Scanner, Sieve
from doublure.text.view import View

_TITLE = r"""["'][A-Za-z~][\w~ .-]*["']"""
_TITLES = rf"{_TITLE}(?:,\s*{_TITLE})+"
_NAMES = r"[\w`\s]+(?:,[\w`\s]+)+"
_HOLE = r"(?:\?|%s|\$\d+)"
# Each ends where the first row, or the list of rows, opens.
_FIRST_ROW = Scanner(rf"\[\s*[\[(]\s*{_TITLES},?\s*[\])],\s*[\[(]")
_BEFORE_THE_ROWS = Scanner(
    rf"""parametrize\(\s*(?:["']{_NAMES}["']|[\[(]{_TITLES}[\])]),\s*\["""
    rf"""|\bcolumns ?= ?\[\s*{_TITLES},?\s*\],\s*data ?= ?\["""
    rf"""|\({_NAMES}\)\s*(?i:values)\s*\({_HOLE}(?:,\s*{_HOLE})+\);?\s*["'`]+,\s*[\[(]"""
)
_AFTER_THE_ROWS = Scanner(rf"\],\s*columns ?= ?\[\s*{_TITLES}")
_FORMS = (_FIRST_ROW, _BEFORE_THE_ROWS, _AFTER_THE_ROWS)
_SIEVE = Sieve(_FORMS)

_A_TITLE = re.compile(r"""(?<=["'])[A-Za-z~][\w~ .-]*+(?=["'])""")
_LIST_OF_NAMES = re.compile(r"[(\[]([^\])]*+)")
_A_NAME = re.compile(r"\w+")
_OPENS_A_ROW = re.compile(r"\s{0,200}+,?\s{0,200}+(?:#[^\n]{0,200}+\s{1,200}+)?[\[(]")
_IN_A_ROW = re.compile(r"""["'\[\](){},]|-?\d[\d.]*+""")
_LONGEST_FRAME, _MOST_TOKENS = 20_000, 1000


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
                yield titles, end if _OPENS_A_ROW.match(text, end) else end - 1


def _are_titles(view: View, titles: list[tuple[int, int]], vocabulary: Vocabulary) -> bool:
    """As against the first of a list of pairs, such as a key with its value or with its caption."""
    written = [view.text[start:end] for start, end in titles]
    keys = list(map(normal_key, written))
    are_both_keys = all(map(vocabulary.is_a_phrase, keys)) and written[0].isupper() == written[1].isupper()
    return (len(keys) > 2 or keys[0] == "id" or are_both_keys) and len(set(keys)) == len(keys)


def _fill(view: View, at: int, columns: list[Column]) -> int:
    while opening := _OPENS_A_ROW.match(view.text, at):
        cells, at = _row(view, opening.end())
        for position, cell in cells:
            if position < len(columns):
                columns[position].cells.append(cell)
    return at


def _row(view: View, at: int) -> tuple[list[tuple[int, Value]], int]:
    """The strings and numbers that are written out, each with its position, and where the row ends."""
    cells, position, depth = list[tuple[int, Value]](), 0, 1
    for _ in range(_MOST_TOKENS):
        if not (depth and (token := _IN_A_ROW.search(view.text, at))):
            break
        spend()
        mark, at = token[0], token.end()
        if inside := mark in "\"'" and quoted(view, token.start(), len(view.text)):
            at = inside[1] + 1
            cells += [(position, (*inside, Form.QUOTED))] * (depth == 1)
        elif mark[-1].isdigit() and depth == 1:
            cells.append((position, (*token.span(), Form.LOOSE)))
        depth += (mark in "[({") - (mark in "])}")
        position += mark == "," and depth == 1
    return cells, at
