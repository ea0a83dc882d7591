"""Readers of what a person draws up: a table, or a plain list."""

import io
import re
from collections.abc import Iterator

from doublure.base.delimited import read_rows
from doublure.base.errors import InputError
from doublure.project.learning.handover import KINDS
from doublure.project.learning.keys import SHAPED, kind_of, plain_key
from doublure.project.learning.sifting import LISTED, Found
from doublure.values.classes import Kind

_SECRET_HEADING = re.compile(r"pass|pwd|secret|token|key|credential|hash|salt|pin$|mdp")
_SECRETS_FOLLOW = re.compile(r"(?i)(?:password|passphrase|secret|token|(?<![a-z])key|credential)s? ?:$")
_CLASS_HEADINGS = ("class", "kind", "type")
_NAME_HEADINGS = ("name", "displayname")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,4}[.)])\s+(?:\[[ xX]\]\s+)?")
_BETWEEN_VALUES = re.compile(r"\s*(?:[,;](?! *(?i:inc|ltd|llc|llp|jr|sr|s\.a|co)\b)|[<>])\s*")
_SURNAME_FIRST = re.compile(r"[^\W\d_a-z][^\s,;<]*, [^\W\d_a-z][^\s,;<]*")
_A_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"')
_SETTING = re.compile(r"(?!sep=)[^/=]*=")
_TITLE_ROWS = 5
_LONGEST_HEADING = 60
_LIKE_A_NAME = re.compile(r"[a-z]{2}-[a-z]|[@.]\w")


def table(text: str) -> Iterator[Found]:
    """A table found in a folder. Alone, `name` could as well head a list of colours."""
    return _table(_rows(text), names=SHAPED)


def named_table(text: str) -> Iterator[Found]:
    """A table that a person has pointed at. If most of it is a single column, it is a list."""
    rows = _rows(text)
    wide = sum(sum(map(bool, row)) > 1 for row in rows)
    return _table(rows, names=LISTED) if wide > max(1, len(rows) / 2) else plain_list(text)


def is_private_heading(heading: str) -> bool:
    """Whether a column holds names or secrets, by its heading."""
    return _is_heading(heading) or _SECRET_HEADING.search(plain_key(heading)) is not None


def _rows(text: str) -> list[list[str]]:
    return list(read_rows(io.StringIO(text, newline="")))


def _table(rows: list[list[str]], names: str) -> Iterator[Found]:
    """A column is read by its heading. In any other, only addresses, domains and e-mails are taken."""
    start = next((index for index, row in enumerate(rows[:_TITLE_ROWS]) if any(map(_is_heading, row))), None)
    if start is None:
        yield from (Found(SHAPED if index else names, cell) for row in rows for index, cell in enumerate(row))
        return
    header = [plain_key(heading) for heading in rows[start]]
    name_kind = _name_kind(header) or names
    kinds = [name_kind if key in _NAME_HEADINGS else _column_kind(key) for key in header]
    for row in (row for row in rows[start + 1 :] if row != rows[start]):
        cells = dict(zip(header, row, strict=False))
        if "value" in cells and (named := next((cells[key] for key in _CLASS_HEADINGS if key in cells), None)):
            if kind := (named.lower() if named.lower() in KINDS else kind_of(named)):
                yield Found(kind, cells["value"])
        else:
            yield from (Found(kind, cell) for kind, cell in zip(kinds, row, strict=False) if kind)


def plain_list(text: str) -> Iterator[Found]:
    """One value a line. `#` starts a comment, and a heading says the class of what follows."""
    kind: str | None = LISTED
    for number, line in enumerate(text.splitlines(), 1):
        value = _BULLET.sub("", re.split(r"(?:^|\s)#", line)[0].strip(" \t,;\"'"))
        if _SETTING.match(value):
            raise InputError(f"is not a plain list: line {number} is a setting, and may hold a secret")
        if _SECRETS_FOLLOW.search(value):
            kind = None
        elif _is_heading(value) and (number == 1 or value.endswith(":")):
            kind = None if _SECRET_HEADING.search(plain_key(value)) else kind_of(value) or LISTED
        elif kind and value:
            values = [value] if _SURNAME_FIRST.fullmatch(value) else _BETWEEN_VALUES.split(value)
            yield from (Found(kind, one.strip("\"'")) for one in values if one)


def json_list(text: str) -> Iterator[Found]:
    """An array of strings."""
    return (Found(LISTED, value) for value in _A_STRING.findall(text))


def _is_heading(cell: str) -> bool:
    key = plain_key(cell)
    # Any name may end in a key's word, as `build-server` does.
    return (
        len(cell) < _LONGEST_HEADING
        and not _LIKE_A_NAME.search(cell)
        and (
            kind_of(cell) not in (None, SHAPED)
            or key in (*_NAME_HEADINGS, "value")
            or key.removesuffix("s") in ("password", "secret", "token")
        )
    )


def _name_kind(header: list[str]) -> str | None:
    """What the other columns say that `name` holds."""
    others = set(map(kind_of, header))
    return Kind.PERSON if others & {Kind.EMAIL, Kind.USER, Kind.PHONE} else Kind.HOST if Kind.IP in others else None


def _column_kind(heading: str) -> str | None:
    return kind_of(heading) or (None if _SECRET_HEADING.search(heading) else SHAPED)
