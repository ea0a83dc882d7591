"""Names that their neighbours explain: the first column of a kubectl listing, and the keys of a list of addresses."""

import re
from collections.abc import Iterator

from doublure.recognisers.keys import Strength
from doublure.recognisers.names.judging import named
from doublure.text.allowance import counted
from doublure.text.lexicon import words
from doublure.text.scanning import Scanner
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
_KEY = r"[a-z][a-z0-9-]*"
_HOLDS_AN_ADDRESS = r"""["']? *(?:=>?|:) *["']?\d{1,3}(?:\.\d{1,3}){3}["']?[,;]?\r?(?:\n|$)"""
_ENTRY = re.compile(f"({_KEY}){_HOLDS_AN_ADDRESS}")
_ENTRIES = Scanner(rf"""(?m)^(?:[ \t]*["']?{_KEY}{_HOLDS_AN_ADDRESS}){{3,}}""")
_SETS_AN_ADDRESS = re.compile(r"ip|addr|mask|gate|gw|dns|net|cast|serv|start|end|id$")


def find(view: View) -> Iterator[Finding]:
    yield from _in_listings(view)
    yield from _given_addresses(view)


def _given_addresses(view: View) -> Iterator[Finding]:
    """Several keys in a row that each hold an address are hosts, unless they are the settings of an interface."""
    for start, end in _ENTRIES.ranges(view.data):
        entries = list(counted(_ENTRY.finditer(view.folded, start, end)))
        if 2 * sum(bool(_SETS_AN_ADDRESS.search(entry[1])) for entry in entries) < len(entries):
            for entry in entries:
                strength = Strength.SURE if entry[1] in words("unhosted-products") else Strength.GOOD
                yield from named(view, *entry.span(1), Kind.HOST, strength, Evidence.POSITION)


def _in_listings(view: View) -> Iterator[Finding]:
    for header in _HEADER.finditer(view.folded):
        for titles, kind, strength in _KINDS:
            at = header.end()
            while titles.match(header[1]) and (row := _ROW.match(view.folded, at)):
                yield from named(view, *row.span(1), kind, strength, Evidence.POSITION)
                at = row.end()
