"""JSON, JSON Lines, and FHIR in either form, as a stream. A column is a path, and a list adds no step to it."""

import io
import json
import marshal
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import count, groupby
from typing import Any

import ijson

from doublure_audit.leaks.keys import Declared
from doublure_audit.leaks.readers import records
from doublure_audit.leaks.readers.json_shapes import Events, Layout, Shape, layout_of, sketch, value_of
from doublure_audit.leaks.readers.records import Path, Records
from doublure_audit.leaks.readers.source import Source
from doublure_audit.leaks.rows import ANY_KEY, OUTSIDE, RECORD_KEY, Cell, Place, Row

_TOO_DEEP = "is nested too deeply to read"
_NO_NAMES = "it has rows that are lists, and no list of their columns' names"


def read_lines(source: Source, declared: Declared) -> Iterator[Row]:
    numbers, reader = count(1), Records(declared)
    has_doubted = False
    for line_number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        try:
            record = records.parsed(line)
            cells = reader.cells(record)
        except json.JSONDecodeError as error:
            raise source.error(f"is not JSON at line {line_number}, column {error.colno}: {error.msg}") from None
        except RecursionError:
            raise source.error(f"{_TOO_DEEP} at line {line_number}") from None
        if not has_doubted and isinstance(record, list) and record and not records.is_object(record):
            has_doubted = True
            yield Row(OUTSIDE, [], doubt=_NO_NAMES)
        yield Row(next(numbers), cells)


def read(source: Source, declared: Declared) -> Iterator[Row]:
    """A first pass finds where the records are, and a second reads them."""
    try:
        with source.text() as text:
            events = _events(text)
            layout = layout_of(sketch(next(events), events), declared)
        with source.text() as text:
            rows = _Walk(_events(text), layout, Records(declared)).rows()
            is_by_column = any(shape.kind == "column" for shape in layout.values())
            yield from _joined(rows) if is_by_column else rows
    except (ijson.JSONError, ArithmeticError):
        raise source.error(f"is not valid JSON{_whereabouts(source)}") from None
    except RecursionError:
        raise source.error(_TOO_DEEP) from None
    except _UnevenError:
        raise source.error(
            "has more values in a row than it has columns. From ES|QL, export without `columnar`"
        ) from None


class _UnevenError(Exception):
    """No value of such a row can be given its column's name."""


class _Walk:
    """Gives each record, and as row 0 the envelope around the records."""

    def __init__(self, events: Events, layout: Layout, reader: Records) -> None:
        self._events, self._layout, self._reader = events, layout, reader
        self._numbers = count(1)

    def rows(self) -> Iterator[Row]:
        for event in self._events:
            if self._layout:
                yield from self._under(event, ())
            else:
                yield Row(next(self._numbers), self._reader.cells(value_of(event, self._events)))

    def _under(self, event: tuple[str, Any], path: Path) -> Iterator[Row]:
        shape = self._layout.get(path)
        if shape and event[0] in ("start_map", "start_array"):
            yield from self._records(shape, self._items(event), path)
        elif event[0] == "start_map":
            while (key := next(self._events))[0] != "end_map":
                yield from self._under(next(self._events), (*path, key[1]))
        elif event[0] == "start_array":
            for _, item in self._items(event):
                yield Row(next(self._numbers), list(self._reader.flattened(item, (), path)))
        else:
            yield Row(OUTSIDE, list(self._reader.flattened(event[1], (), path)))

    def _items(self, opening: tuple[str, Any]) -> Iterator[tuple[str | None, Any]]:
        while not (event := next(self._events))[0].startswith("end_"):
            key, event = (event[1], next(self._events)) if opening[0] == "start_map" else (None, event)
            yield key, value_of(event, self._events)

    def _records(self, shape: Shape, items: Iterator[tuple[str | None, Any]], path: Path) -> Iterator[Row]:
        if shape.kind == "rows" and not shape.header:
            yield Row(OUTSIDE, [], doubt=_NO_NAMES)
        for position, (key, item) in enumerate(items, 1):
            cells = [] if key is None or key == str(position - 1) else [Cell(RECORD_KEY, key)]
            if shape.kind == "header":
                yield Row(OUTSIDE, list(self._reader.flattened(item, (), path)))
            elif shape.kind == "column":
                yield Row(position, [*cells, *self._reader.flattened(item, path[:-1], path[-1:])])
            elif shape.kind == "rows" and (values := records.values_of(item)) is not None:
                if shape.header and len(values) > len(shape.header):
                    raise _UnevenError
                record = self._reader.cells(records.named(shape.header, values), path)
                if position > 1 or [cell.value for cell in record] != list(shape.header):
                    yield Row(next(self._numbers), record)
            else:
                container = path if key is None else (*path, ANY_KEY)
                yield Row(next(self._numbers), [*cells, *self._reader.cells(item, container)])


def _joined(parts: Iterable[Row]) -> Iterator[Row]:
    """Rows that came a column at a time. They are put together in a temporary file, so that memory stays flat."""
    places: dict[Place, int] = {}
    with closing(sqlite3.connect("")) as spool:
        spool.execute("CREATE TABLE part (number INTEGER, cells BLOB)")
        for part in parts:
            if part.number == OUTSIDE:
                yield part
            else:
                cells = [(places.setdefault(place, len(places)), value) for place, value in part.cells]
                spool.execute("INSERT INTO part VALUES (?, ?)", (part.number, marshal.dumps(cells)))
        by_index = list(places)
        ordered = spool.execute("SELECT number, cells FROM part ORDER BY number, rowid")
        for number, group in groupby(ordered, key=lambda part: part[0]):
            cells = [cell for _, packed in group for cell in marshal.loads(packed)]
            yield Row(number, [Cell(by_index[index], value) for index, value in dict.fromkeys(cells)])


def _events(text: io.TextIOWrapper) -> Events:
    class Utf8:
        def read(self, size: int) -> bytes:
            return text.read(size).encode()

    events: Events = ijson.basic_parse(Utf8(), multiple_values=True)
    return events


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
