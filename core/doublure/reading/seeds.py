"""Rows as Entity Framework's migrations insert them: `columns: new[] {…}, values: new object[,] {…}`."""

import re
from collections.abc import Iterator

from doublure.reading import lists
from doublure.reading.columns import Column, Table
from doublure.text.allowance import counted
from doublure.text.view import View

_HEAD = re.compile(
    r'columns: new(?: string)? ?\[\] ?\{((?:\s{0,40}+"\w{1,64}+",?){1,200}+)\s{0,40}+\},'
    r"\s{0,40}+values: new object\[(,?)\]"
)
_TITLE = re.compile(r"\w+")
_OPENS = re.compile(r"\s{0,200}+,?\s{0,200}+\{")


def tables_in(view: View) -> Iterator[Table]:
    text, at = view.text, 0
    for head in counted(_HEAD.finditer(text)) if "values: new object[" in text else ():
        if head.start() < at:
            continue
        columns = [Column(title[0], title.start(), []) for title in _TITLE.finditer(text, *head.span(1))]
        at = outer.end() if head[2] and (outer := _OPENS.match(text, head.end())) else head.end()
        while opening := _OPENS.match(text, at):
            row = lists.row_at(view, opening.end(), len(text))
            at = row.end
            for position, cell in row.cells:
                if position < len(columns):
                    columns[position].cells.append(cell)
        yield Table("", columns)
