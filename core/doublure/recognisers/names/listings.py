"""The first column of a kubectl listing, whose meaning the other headers give."""

import re
from collections.abc import Iterator

from doublure.recognisers.keys import Strength
from doublure.recognisers.names.judging import named
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View
from doublure.values.classes import Kind

_HEADER = re.compile(r"NAME {2,}([A-Z][A-Z()/ -]*)\r?\n")
_ROW = re.compile(r"(?:[a-z.]+/)?([a-z0-9][a-z0-9.-]*) {2,}\S[^\n]*\n?")
_KINDS = (
    (re.compile(r"STATUS +ROLES|CPU\(?.*%"), Kind.HOST, Strength.SURE),
    (re.compile(r"STATUS +AGE *(?:LABELS)?$"), Kind.NAMESPACE, Strength.GOOD),
    (re.compile(r"SECRETS +AGE"), Kind.SERVICE_ACCOUNT, Strength.GOOD),
)


def find(view: View) -> Iterator[Finding]:
    for header in _HEADER.finditer(view.folded):
        for titles, kind, strength in _KINDS:
            at = header.end()
            while titles.match(header[1]) and (row := _ROW.match(view.folded, at)):
                yield from named(view, *row.span(1), kind, strength, Evidence.POSITION)
                at = row.end()
