"""Keys that say nothing alone, and take their meaning from a key beside them.

`newValue` holds whatever was changed, and `state` is a part of a country only beside a place.
"""

import re
from collections.abc import Iterable, Iterator

from doublure.reading.columns import Column, Table
from doublure.reading.keys import normal_key
from doublure.reading.values import Form, Value, quoted
from doublure.text.allowance import counted
from doublure.text.view import View

BESIDE_A_PLACE = "(beside a place)"
"""Opens the path of a key that may be a part of that place. Rules match a path's end, so it hides none of them."""
NAMES_A_CHANGE = ("displayName", "name", "Name", "field", "attribute", "property")

_PART_OF_A_PLACE = re.compile(r"(?:(?:\w+_)?(?:geo|source|src|address|home)_)?(state|region|subdivision|district|cc)")
_A_PLACE = re.compile(r"(?:(?:^|_|src|dst)city|locality|country)(?:_name|_code)?$")
_VERSION = r"(?:(?:old|new|previous)_?value|(?:from|to)string)"
_IS_A_VERSION = re.compile(rf"(?i){_VERSION}")
# Google Workspace writes even these keys as the name of a parameter.
_IN_A_CHANGE = re.compile(
    rf'(?i)"{_VERSION}"(?:,\s*+"value")? ?: ?(?:"?\[\s*+)?(?=")'
    rf'|"(?:{"|".join(NAMES_A_CHANGE)})" ?: ?"(?!{_VERSION}")(?P<name>[^"\n]{{1,120}}+)"(?!,\s*+"value")'
)
_HAS_A_CHANGE = ('newvalue"', 'new_value"', 'oldvalue"', 'old_value"', 'tostring"')
_FARTHEST_NAME = 2000


def is_a_version(key: str) -> bool:
    """Whether the key holds a field's value before or after a change."""
    return _IS_A_VERSION.fullmatch(key) is not None


def part_of_a_place(key: str) -> str | None:
    """What a key in its normal spelling would hold, if a place stood beside it."""
    return part[1] if (part := _PART_OF_A_PLACE.fullmatch(key)) else None


def has_a_place(keys: Iterable[str]) -> bool:
    return any(_A_PLACE.search(normal_key(key)) for key in keys)


def tables_in(view: View) -> Iterator[Table]:
    """The old and new values in JSON, each under the name of what was changed."""
    if not any(sign in view.lower for sign in _HAS_A_CHANGE):
        return
    columns: list[Column] = []
    for token in counted(_IN_A_CHANGE.finditer(view.text)):
        if token["name"]:
            columns.append(Column(token["name"], token.start("name"), []))
        elif columns and token.start() - columns[-1].at < _FARTHEST_NAME:
            columns[-1].cells.extend(_string_at(view, token.end()))
    yield Table("", [column for column in columns if column.cells])


def _string_at(view: View, at: int) -> Iterator[Value]:
    if (inside := quoted(view, at, len(view.text))) and view.text[inside[0] : inside[1]] != "[]":
        yield *inside, Form.QUOTED
