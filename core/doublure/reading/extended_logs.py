"""The W3C's log format, which IIS and CloudFront write: a line names the fields, and spaces or tabs part them."""

import re
from collections.abc import Iterator
from functools import partial

from doublure.reading import aligned
from doublure.reading.columns import Column, Table
from doublure.reading.rows import read_rows
from doublure.text.allowance import counted
from doublure.text.view import View

_HEADER = re.compile(r"#Fields: ([^\r\n]{1,2000}+)\r?(?=\n)")


def tables_in(view: View) -> Iterator[Table]:
    text, read = view.text, 0
    for header in counted(_HEADER.finditer(text)):
        if header.start() >= read:
            titles = aligned.WORD.finditer(text, *header.span(1))
            table = Table("", [Column(title[0], title.start(), []) for title in titles])
            read = read_rows(text, header.end(), table, partial(aligned.spans, aligned.WORD))
            yield table
