"""Prints a text beside its masked form, line by line, with what differs in colour."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from doublure_cli.printing import printable

_WORD = re.compile(r"\w+")
_WIDTH_OFF_A_TERMINAL = 160
_LONGEST_UNCHANGED_RUN = 8
_CONTEXT = 2


def side_by_side(headings: tuple[str, str], pairs: Iterable[tuple[str, str]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, expand=True)
    for heading in headings:
        table.add_column(Text(heading), overflow="fold", ratio=1)
    for left, right in pairs:
        for first, second in _folded(zip_longest(left.splitlines(), right.splitlines(), fillvalue="")):
            table.add_row(_marked(first, second, "yellow"), _marked(second, first, "green"))
        table.add_row()
    console = Console()
    if not console.is_terminal:
        console.width = _WIDTH_OFF_A_TERMINAL
    console.print(table)


def _folded(rows: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for unchanged, group in groupby(rows, key=lambda row: row[0] == row[1]):
        run = list(group)
        if unchanged and len(run) > _LONGEST_UNCHANGED_RUN:
            note = f"... {len(run) - 2 * _CONTEXT} lines unchanged"
            run[_CONTEXT:-_CONTEXT] = [(note, note)]
        yield from run


def _marked(line: str, other: str, colour: str) -> Text:
    text, shared = Text(printable(line.expandtabs(4))), set(_WORD.findall(other))
    for word in _WORD.finditer(text.plain):
        if word[0] not in shared:
            text.stylize(colour, *word.span())
    return text
