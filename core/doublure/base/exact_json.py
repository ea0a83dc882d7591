"""JSON whose numbers are written again with the digits that they came with, which a float would round."""

import json
from collections.abc import Callable
from typing import Any


class _Written(float):
    __slots__ = ("_digits",)

    def __init__(self, digits: str) -> None:
        self._digits = digits

    def __repr__(self) -> str:
        return self._digits


def loads(text: str | bytes) -> Any:
    return json.loads(text, parse_float=_number)


def dumps(value: Any, default: Callable[[Any], Any] | None = None) -> str:
    """In ASCII, with no spaces. `default` is as for `json.dumps`."""
    if isinstance(value, dict):
        members = (f"{_key(key)}:{dumps(member, default)}" for key, member in value.items())
        return f"{{{','.join(members)}}}"
    if isinstance(value, list | tuple):
        return f"[{','.join(dumps(item, default) for item in value)}]"
    return repr(value) if isinstance(value, _Written) else json.dumps(value, default=default)


def _number(digits: str) -> float:
    number = float(digits)
    return number if repr(number) == digits else _Written(digits)


def _key(key: object) -> str:
    if isinstance(key, str):
        return json.dumps(key)
    # The library spells a number or a constant as a key only inside an object.
    return json.dumps({key: 0}).removeprefix("{").removesuffix(": 0}")
