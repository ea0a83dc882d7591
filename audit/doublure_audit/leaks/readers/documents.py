"""JSON, JSON Lines, and FHIR in either form. A column is a path, and a list adds no step to it."""

import io
import json
from collections.abc import Collection, Iterator
from itertools import count
from typing import Any

import ijson

from doublure_audit.leaks.readers.source import Source
from doublure_audit.leaks.rows import OUTSIDE, Cell, Row, cells_of
from doublure_audit.leaks.spec import column_key

Events = Iterator[tuple[str, Any]]
Path = tuple[str, ...]

_ENTRIES = ("entry",)
_TOO_DEEP = "is nested too deeply to read"


def read_lines(source: Source) -> Iterator[Row]:
    numbers = count(1)
    for line_number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        try:
            # Numbers stay as written, since one may be a card's or a phone's.
            record = json.loads(line, object_pairs_hook=list, parse_int=str, parse_float=str)
            cells = _record_cells(record)
        except json.JSONDecodeError as error:
            raise source.error(f"is not JSON at line {line_number}, column {error.colno}: {error.msg}") from None
        except RecursionError:
            raise source.error(f"{_TOO_DEEP} at line {line_number}") from None
        yield Row(next(numbers), cells)


def read(source: Source, columns: Collection[str]) -> Iterator[Row]:
    """The rows are the items of a list, the entries of a Bundle, or else the document itself."""
    number = 0
    try:
        with source.text() as text:
            lists = _lists_of_records(_events(text), columns)
        with source.text() as text:
            events = _events(text)
            for event in events:
                for is_record, cells in _walk(event, events, (), lists):
                    number += is_record
                    yield Row(number if is_record else OUTSIDE, cells)
    except (ijson.JSONError, ArithmeticError):
        raise source.error(f"is not valid JSON{_whereabouts(source)}") from None
    except RecursionError:
        raise source.error(_TOO_DEEP) from None


def _events(text: io.TextIOWrapper) -> Events:
    class Utf8:
        def read(self, size: int) -> bytes:
            return text.read(size).encode()

    events: Events = ijson.basic_parse(Utf8(), multiple_values=True)
    return events


def _lists_of_records(events: Events, columns: Collection[str]) -> Collection[Path] | None:
    """Where an object keeps its records, as in `{"users": [...]}`. None if the object is itself a record."""
    lists: set[Path] = set()
    keys: list[str | None] = []
    resource_type, previous, has_column = None, "", False
    for kind, value in events:
        if kind == "start_array" and not keys:
            return {()}
        if kind == "start_map" and previous == "start_array" and keys.count(None) == 1:
            lists.add(tuple(map(str, keys[:-1])))
        if kind in ("start_map", "start_array"):
            keys.append(None)
        elif kind in ("end_map", "end_array"):
            keys.pop()
        elif kind == "map_key":
            keys[-1] = value
        elif len(keys) == 1:
            resource_type = value if keys == ["resourceType"] else resource_type
            has_column = has_column or column_key(str(keys[0])) in columns
        if not keys:
            break
        previous = kind
    if resource_type:
        return {_ENTRIES} if resource_type == "Bundle" else None
    return lists if lists and not has_column else None


def _walk(
    event: tuple[str, Any], events: Events, path: Path, lists: Collection[Path] | None
) -> Iterator[tuple[bool, list[Cell]]]:
    """Each record's cells, and those of the envelope around the records."""
    if lists is None:
        yield True, _record_cells(_value(event, events))
    elif event[0] == "start_array" and path in lists:
        while (item := next(events))[0] != "end_array":
            yield True, _record_cells(_value(item, events), path)
    elif event[0] == "start_map":
        while (key := next(events))[0] != "end_map":
            yield from _walk(next(events), events, (*path, key[1]), lists)
    else:
        yield False, list(cells_of(_value(event, events), path=path))


def _value(event: tuple[str, Any], events: Events) -> Any:
    kind, value = event
    if kind not in ("start_map", "start_array"):
        return value
    items = []
    while not (inner := next(events))[0].startswith("end_"):
        items.append((inner[1], _value(next(events), events)) if kind == "start_map" else _value(inner, events))
    return items


def _record_cells(record: Any, container: Path = ()) -> list[Cell]:
    """A FHIR resource's paths start with its type, whether it stands alone or in an entry of a Bundle."""
    if not isinstance(record, list) or not all(isinstance(item, tuple) for item in record):
        return list(cells_of(record, container))
    resource_type = dict(record).get("resourceType")
    if isinstance(resource_type, str):
        container = (resource_type,)
    cells: list[Cell] = []
    for key, value in record:
        if key == "entry" and resource_type == "Bundle" and isinstance(value, list):
            cells += (cell for entry in value for cell in _record_cells(entry, _ENTRIES))
        elif key == "resource" and container == _ENTRIES:
            cells += _record_cells(value, (*_ENTRIES, key))
        else:
            cells += cells_of(value, container, (key,))
    return cells


def _whereabouts(source: Source) -> str:
    """The streaming parser's message quotes the text and gives no line, so a small file is parsed again."""
    with source.text() as text:
        try:
            json.loads(text.read() if source.size < 1 << 24 else "0")
        except json.JSONDecodeError as error:
            return f" at line {error.lineno}, column {error.colno}: {error.msg}"
        except (ValueError, RecursionError):
            pass
    return ": it may be cut short, or hold NaN"
