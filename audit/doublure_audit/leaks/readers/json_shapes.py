"""Where a JSON document keeps its records, judged from a sketch of it that is small whatever its size."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from doublure.reading.result_sets import HEADER_KEYS, ROWS_KEYS, bare, header_of
from doublure_audit.leaks.keys import Declared, is_plain
from doublure_audit.leaks.readers.records import Members, Path, is_object, values_of

Events = Iterator[tuple[str, Any]]

_RECORDS_SKETCHED = 5
_COLUMNS_SKETCHED = 2000


class Shape(NamedTuple):
    """What the items of a list, or the members of an object, are.

    `records`: objects. `rows`: lists, in the order of `header`. `header`: the columns' names or descriptions.
    `column`: one column's values, a row after another.
    """

    kind: Literal["records", "rows", "header", "column"]
    header: tuple[str, ...] = ()


Layout = dict[Path, Shape]
"""Empty if the document is itself a record."""


def value_of(event: tuple[str, Any], events: Events) -> Any:
    kind, value = event
    if kind not in ("start_map", "start_array"):
        return value
    items = []
    while not (inner := next(events))[0].startswith("end_"):
        items.append((inner[1], value_of(next(events), events)) if kind == "start_map" else value_of(inner, events))
    return items


def sketch(event: tuple[str, Any], events: Events, key: str = "", is_a_row: bool = False) -> Any:
    """The value with only its first few records, in each list and in each object that is keyed by data."""
    kind, value = event
    if kind not in ("start_map", "start_array"):
        return value
    items: list[Any] = []
    records, most = 0, _COLUMNS_SKETCHED if is_a_row or bare(key) in HEADER_KEYS else _RECORDS_SKETCHED
    while not (inner := next(events))[0].startswith("end_"):
        name, inner = (inner[1], next(events)) if kind == "start_map" else (None, inner)
        is_full = len(items) >= _COLUMNS_SKETCHED or records >= (most if name is None else _COLUMNS_SKETCHED // 10)
        if is_full:
            _skip(inner, events)
            continue
        records += name is None or not is_plain(name)
        item = sketch(inner, events, name or "", is_a_row=name is None)
        items.append(item if name is None else (name, item))
    return items


def _skip(event: tuple[str, Any], events: Events) -> None:
    depth = int(event[0].startswith("start_"))
    while depth:
        kind = next(events)[0]
        depth += kind.startswith("start_") - kind.startswith("end_")


def layout_of(document: Any, declared: Declared) -> Layout:
    if not is_object(document):
        return {(): _shape_of_a_list(document, declared)} if isinstance(document, list) else {}
    if resource_type := dict(document).get("resourceType"):
        return {("entry",): Shape("records")} if resource_type == "Bundle" else {}
    if any(declared.has_column(key) and not isinstance(value, list) for key, value in document):
        return {}
    layout = dict(_shapes(document, (), declared))
    has_only_empty_lists = not layout and all(value == [] for _, value in document)
    return {(key,): Shape("records") for key, _ in document} if has_only_empty_lists else layout


def _shapes(members: Members, path: Path, declared: Declared) -> Iterator[tuple[Path, Shape]]:
    if _is_by_column(members, declared):
        yield from (((*path, key), Shape("column")) for key, _ in members)
        return
    if _is_keyed_by_data(members, declared):
        yield path, Shape("records")
        return
    header = header_of(members) if any(bare(key) in ROWS_KEYS for key, _ in members) else None
    for key, value in members:
        here = (*path, key)
        if header and bare(key) in HEADER_KEYS:
            yield here, Shape("header")
        elif header and key == "index":
            yield here, Shape("column")
        elif is_object(value):
            yield from _shapes(value, here, declared)
        elif header and bare(key) in ROWS_KEYS:
            yield here, Shape("rows", tuple(header))
        elif isinstance(value, list) and any(isinstance(item, list) for item in value):
            yield here, _shape_of_a_list(value, declared)


def _shape_of_a_list(items: list[Any], declared: Declared) -> Shape:
    """Rows with no header beside them may start with one, as a spreadsheet's do."""
    if not items or not all(row and not any(map(is_object, row)) for row in map(values_of, items)):
        return Shape("records")
    first = values_of(items[0]) or []
    is_a_header = all(isinstance(name, str) for name in first) and any(map(declared.has_column, first))
    return Shape("rows", tuple(first) if is_a_header else ())


def _is_by_column(members: Members, declared: Declared) -> bool:
    """As pandas writes by default: `{"email": {"0": ..., "1": ...}}`, or with a list for each column."""
    if not all(isinstance(value, list) and value for _, value in members):
        return False
    indexes = [[item[0] if is_object(value) else None for item in value[:3]] for _, value in members]
    first = indexes[0][0]
    if any(index != indexes[0] for index in indexes) or (first and declared.is_a_name(first)):
        return False
    if first is None or first != "0":
        holds_scalars = not any(isinstance(value[0][1] if first else value[0], list) for _, value in members)
        return holds_scalars and any(declared.has_column(key) for key, _ in members)
    return len(members) > 1 or not is_object(members[0][1][0][1])


def _is_keyed_by_data(members: Members, declared: Declared) -> bool:
    if not all(is_object(value) for _, value in members):
        return False
    unknown = sum(not declared.is_a_name(key) for key, _ in members)
    # Logins such as `rose` and `bill` are words, but the spec's columns stand under each.
    are_records = all(
        not declared.has_step(key) and any(declared.has_column(inner) for inner, _ in value) for key, value in members
    )
    return unknown >= len(members) / 2 or (are_records and len(members) > 1)
