"""A list of plain values, as each language writes one: `["a", "b"]`, `List.of("a")`, `[]string{"a"}`, `(a b)`."""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from doublure.reading.values import MARGIN, Form, Value, quoted
from doublure.text.allowance import spend
from doublure.text.view import View

_CALLS = r"array|c|list|set|tuple|frozenset|(?:mutable)?[lL]istOf|setOf|arrayOf|(?:List|Set)\.of|Arrays\.asList|new Set"
_OPENS = re.compile(
    rf"(?:{_CALLS})\(\[?|@?\(|(?:&|vec!)?\[(?!\]\w)|\[\]string\{{|new(?: ?\w*\[\]| \w+<\w+>(?:\(\))?) ?\{{|\{{"
)
_BETWEEN = re.compile(rf"(?:[ \t,]++|(?:#|//)[^\n]{{0,200}}+|\r?\n{MARGIN}[+-]?+){{0,24}}+")
_WORDS = re.compile(r"""(?:(?<==)\(|%[wi][\[(]|qw[(/])((?:[\w.@ \t-]|\r?\n){1,2000}+)[\])/]""")
_BARE_ITEMS = re.compile(r"""\[ ?(?![^\]\n]{0,2000}+(?<=["'])\])([\w.@ ,-]{1,2000}+)\]""")
_ITEM = re.compile(r"[^\s,][^,]*(?<! )")
_WORD = re.compile(r"\S+")
_OPENS_A_ROW = re.compile(r"\s{0,200}+,?\s{0,200}+(?:#[^\n]{0,200}+\s{1,200}+)?[\[(]")
_IN_A_ROW = re.compile(r"""["'\[\](){},]|-?\d[\d.]*+|\w++""")
_MOST_TOKENS = 2000


class Row(NamedTuple):
    """A list whose items have their sense from their places, and may be any expression."""

    cells: list[tuple[int, Value]]
    """The strings and numbers that are written out, each with its position."""
    width: int
    end: int


def opens_at(view: View, start: int) -> bool:
    """Whether a list starts here that a bracket alone would not show. One string in brackets is only that string."""
    text = view.text
    if text.startswith(("[", "{"), start) and not text.startswith("[]string", start):
        return False
    items = items_at(view, start)
    return bool(next(items, None) and (text[start] != "(" or next(items, None)))


def items_at(view: View, start: int) -> Iterator[Value]:
    """Nothing, unless the list holds only such values."""
    text = view.text
    if bare := _BARE_ITEMS.match(text, start):
        yield from ((*item.span(), Form.LOOSE) for item in _ITEM.finditer(text, *bare.span(1)))
    elif words := _WORDS.match(text, start):
        yield from ((*item.span(), Form.QUOTED) for item in _WORD.finditer(text, *words.span(1)))
    elif opens := _OPENS.match(text, start):
        yield from _strings(view, opens.end())


def _strings(view: View, at: int) -> list[Value]:
    strings: list[Value] = []
    while between := _BETWEEN.match(view.text, at):
        spend()
        at = between.end()
        if not (inside := quoted(view, at, len(view.text))):
            break
        strings.append((*inside, Form.QUOTED))
        at = inside[1] + 1
    return strings if view.text[at : at + 1] in ("", "]", ")", "}") else []


def rows_at(view: View, at: int, limit: int = sys.maxsize) -> Iterator[Row]:
    """The lists that follow one another from `at`."""
    while opening := _OPENS_A_ROW.match(view.text, at, limit):
        yield (row := row_at(view, opening.end(), limit))
        at = row.end


def rows_or_row(view: View, at: int, limit: int) -> Iterator[Row]:
    """What stands after a list's bracket: the lists in it, or else its own items."""
    return rows_at(view, at, limit) if _OPENS_A_ROW.match(view.text, at) else iter([row_at(view, at, limit)])


def row_at(view: View, at: int, limit: int) -> Row:
    cells, position, width, depth = list[tuple[int, Value]](), 0, 0, 1
    for _ in range(_MOST_TOKENS):
        if not (depth and (token := _IN_A_ROW.search(view.text, at, limit))):
            break
        spend()
        mark, at = token[0], token.end()
        if inside := mark in "\"'" and quoted(view, token.start(), len(view.text)):
            at = inside[1] + 1
            cells += [(position, (*inside, Form.QUOTED))] * (depth == 1)
        elif mark.lstrip("-")[:1].isdigit() and depth == 1:
            cells.append((position, (*token.span(), Form.LOOSE)))
        depth += (mark in "[({") - (mark in "])}")
        position += mark == "," and depth == 1
        width = position + 1 if depth and mark != "," else width
    return Row(cells, width, at)
