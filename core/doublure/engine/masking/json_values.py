"""Every key, string and number of a JSON value, and the value built again from their replacements."""

from collections.abc import Callable, Iterator
from typing import Any

from doublure.base.errors import InputError
from doublure.reading.result_sets import ROWS_KEYS, bare, bucket_title, header_of

Path = tuple[str, ...]
Replace = Callable[[str, Path], str]

_DEEPEST = 200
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
        return replace(value, path)
    if isinstance(value, dict):
        result: dict[str, Any] = {}
        for key, inner, inner_path in _members(value, path):
            new_key = replace(key, ())
            # Two spellings of one value share a label, and neither member may be lost.
            while new_key in result:
                new_key += " "
            if bare(key) in ROWS_KEYS and isinstance(inner, list) and (header := header_of(value)):
                result[new_key] = [_rebuilt_row(row, header, replace, path, depth + 2) for row in inner]
            else:
                result[new_key] = rebuilt(inner, replace, inner_path, depth + 1)
        return result
    if isinstance(value, list | tuple):
        return [rebuilt(item, replace, path, depth + 1) for item in value]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(value, replace(repr(value), path))
    return value


def _rebuilt_row(row: Any, header: list[str], replace: Replace, path: Path, depth: int) -> Any:
    if not isinstance(row, list):
        return rebuilt(row, replace, path, depth)
    return [rebuilt(cell, replace, (*path, *header[at : at + 1]), depth + 1) for at, cell in enumerate(row)]


def _members(value: dict[Any, Any], path: Path) -> Iterator[tuple[str, Any, Path]]:
    """A `value` is known by the `name` beside it, a bucket by its aggregation, and a Secret's `data` by `kind`."""
    name = next((value[key] for key in _NAMING_KEYS if isinstance(value.get(key), str)), None)
    for key, inner in value.items():
        if name and key in ("value", "Value"):
            yield key, inner, (*path, name[:120])
        elif key == "key" and isinstance(inner, str) and len(path) > 1 and path[-1] == "buckets":
            yield key, inner, (*path[:-2], bucket_title(path[-2], inner))
        else:
            yield (
                str(key),
                inner,
                (*path, "stringData" if key == "data" and value.get("kind") == "Secret" else str(key)),
            )


def _number(value: float, new: str) -> Any:
    if new == repr(value):
        return value
    return int(new) if new.isascii() and new.isdigit() and not new.startswith("0") else new
