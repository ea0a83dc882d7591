"""Text, a line to a row."""

import re
from collections.abc import Iterator

from doublure.recognisers.everything import kind_under
from doublure.values.classes import Kind
from doublure_audit.leaks.readers.source import Source
from doublure_audit.leaks.rows import TEXT, Cell, Row

# Two lines: `password:` and then its value, or `name: DB_PASSWORD` and then `value:`.
_KEY_THEN_VALUE = re.compile(
    r"""[\s"'{-]*+(?:name"?: *["']?(?P<name>[\w.-]++)["',]*\s+"?value"?: *(?P<value>\S.*+)"""
    r"""|(?P<key>[\w.-]++)"? ?:(?: [|>]-?)?\s+(?P<bare>\S++)(?<![:{\[]))\s*"""
)


def read(source: Source) -> Iterator[Row]:
    above = ""
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            yield Row(number, [Cell(TEXT, _with_its_key(line, above))])
        above = line


def _with_its_key(line: str, above: str) -> str:
    """A password is known only by its key, which may stand on the line above."""
    if pair := _KEY_THEN_VALUE.fullmatch(above + line):
        key, value = pair["name"] or pair["key"], pair["value"] or pair["bare"]
        if kind_under((key,), value.strip("\"',")) == Kind.SECRET:
            return f"{key}: {value}"
    return line
