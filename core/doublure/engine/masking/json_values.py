"""Every key, string and number of a JSON value, and the value built again from their replacements."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from doublure.base.errors import InputError
from doublure.reading import relatives
from doublure.reading.keys import normal_key
from doublure.reading.result_sets import BUCKET_KEYS, ROWS_KEYS, bare, bucket_title, header_of, is_columnar

Path = tuple[str, ...]
Replace = Callable[[str, Path], str]

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,400})(?:\.[0-9]+)?")
_DEEPEST = 200
_LONGEST_NAME = 120
_NAMING_KEYS = ("name", "Name", "key", "Key")


def texts(value: Any) -> list[tuple[str, Path]]:
    """Each text with the keys above it, in the order that `rebuilt` asks for them."""
    found: list[tuple[str, Path]] = []

    def note(text: str, path: Path) -> str:
        found.append((text, path))
        return text

    rebuilt(value, note)
    return found


def rebuilt(value: Any, replace: Replace, path: Path = (), depth: int = 0) -> Any:
    if depth > _DEEPEST:
        raise InputError(f"the JSON is nested more than {_DEEPEST} deep")
    if isinstance(value, str):
        return _string(value, replace, path)
    if isinstance(value, dict):
        result: dict[str, Any] = {}
        for key, inner, inner_path in _members(value, path):
            new_key = replace(key, ())
            # Two spellings of one value share a label, and neither member may be lost.
            while new_key in result:
                new_key += " "
            if bare(key) in ROWS_KEYS and isinstance(inner, list) and (header := header_of(value)):
                result[new_key] = _rebuilt_rows(inner, header, replace, path, depth + 2)
            elif key == "parameters" and isinstance(inner, list) and (event := _named(value, _NAMING_KEYS)):
                paths = (_parameter_path(item, event, inner_path) for item in inner)
                result[new_key] = [rebuilt(item, replace, next(paths), depth + 2) for item in inner]
            else:
                result[new_key] = rebuilt(inner, replace, inner_path, depth + 1)
        return result
    if isinstance(value, list | tuple):
        return [rebuilt(item, replace, path, depth + 1) for item in value]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return number_for(value, replace(repr(value), path))
    return value


def _string(value: str, replace: Replace, path: Path) -> str:
    """A bucket's key is known by its aggregation."""
    if len(path) < 3 or path[-2] != "buckets" or path[-1] not in BUCKET_KEYS:
        return replace(value, path)
    terms = value.split("|") if path[-1] != "key" else [value]
    return "|".join(replace(term, (*path[:-3], bucket_title(path[-3], term))) for term in terms)


def _rebuilt_rows(rows: list[Any], header: list[str], replace: Replace, path: Path, depth: int) -> list[Any]:
    paths = [_among(header, title, path) for title in header]
    if is_columnar(len(header), [len(row) if isinstance(row, list) else len(header) for row in rows]):
        return [rebuilt(column, replace, own, depth) for column, own in zip(rows, paths, strict=True)]
    return [_rebuilt_row(row, paths, replace, path, depth) for row in rows]


def _rebuilt_row(row: Any, paths: list[Path], replace: Replace, path: Path, depth: int) -> Any:
    if not isinstance(row, list):
        return rebuilt(row, replace, path, depth)
    return [rebuilt(cell, replace, paths[at] if at < len(paths) else path, depth + 1) for at, cell in enumerate(row)]


def _among(keys: Iterable[Any], key: str, path: Path) -> Path:
    is_a_part = relatives.part_of_a_place(normal_key(key)) and relatives.has_a_place(map(str, keys))
    return (relatives.BESIDE_A_PLACE, *path, key) if is_a_part else (*path, key)


def _parameter_path(parameter: Any, event: str, path: Path) -> Path:
    """In Google Workspace, only the event's name says what an `OLD_VALUE` is."""
    name = _named(parameter, _NAMING_KEYS) if isinstance(parameter, dict) else None
    return (*path, name, event[:_LONGEST_NAME]) if name and relatives.is_a_version(name) else path


def _members(value: dict[Any, Any], path: Path) -> Iterator[tuple[str, Any, Path]]:
    """A `value` is known by the `name` beside it, a `newValue` by what changed, and a Secret's `data` by `kind`."""
    name = _named(value, _NAMING_KEYS)
    for key, inner in value.items():
        if name and key in ("value", "Value"):
            # `_parameter_path` has put a version's name in the path already.
            is_named_above = path[-2:-1] == (name,) and relatives.is_a_version(name)
            yield key, inner, path if is_named_above else (*path, name[:_LONGEST_NAME])
        elif (
            relatives.is_a_version(str(key)) and inner != "[]" and (changed := _named(value, relatives.NAMES_A_CHANGE))
        ):
            yield key, inner, (*path, key, changed[:_LONGEST_NAME])
        elif key == "data" and value.get("kind") == "Secret":
            yield key, inner, (*path, "stringData")
        else:
            yield str(key), inner, _among(value, str(key), path)


def _named(value: dict[Any, Any], keys: Iterable[str]) -> str | None:
    return next((value[key] for key in keys if isinstance(value.get(key), str)), None)


def number_for(value: float, new: str) -> float | str:
    """What replaces a number stays one if JSON would write it with the same digits."""
    if new == repr(value):
        return value
    number = json.loads(new) if _NUMBER.fullmatch(new) else new
    return number if repr(number) == new else new
