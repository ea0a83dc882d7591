"""One record as cells, each under its column's name, wherever the format has put that name.

An object is a list of `(key, value)` pairs, so that a repeated key hides nothing.
"""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from doublure.reading.result_sets import HEADER_KEYS, ROWS_KEYS, bare, header_of, members_of
from doublure_audit.leaks.keys import Declared
from doublure_audit.leaks.rows import Cell, Place

Path = tuple[str, ...]
Members = list[tuple[str, Any]]

# An object with one such key only says what type its value has: DynamoDB, MongoDB, Firestore, Avro, Athena, BigQuery.
_TYPES = frozenset(
    "S N B BOOL NULL M L SS NS BS $oid $date $numberInt $numberLong $numberDouble $numberDecimal $uuid stringValue "
    "integerValue doubleValue booleanValue timestampValue nullValue longValue mapValue arrayValue string long int "
    "double float boolean VarCharValue v".split()
)
_NAMING_KEYS = frozenset(
    "name key field fieldname attribute attributename attr column columnname property propertyname variable label "
    "metakey parameter question".split()
)
_VALUE_KEYS = frozenset("value values val fieldvalue attributevalue propertyvalue metavalue stringvalue answer".split())
_ENTRIES = ("entry",)
_READABLE = re.compile(rb"[ -~]{10,}")


def parsed(text: str) -> Any:
    """Numbers stay as written, since one may be a card's or a phone's."""
    return json.loads(text, object_pairs_hook=list, parse_int=str, parse_float=str)


def is_object(node: object) -> bool:
    return bool(members_of(node))


def values_of(row: Any) -> list[Any] | None:
    """The values of a row that has no keys. Athena and BigQuery wrap theirs."""
    if is_object(row):
        return values_of(row[0][1]) if len(row) == 1 and row[0][0] in ("Data", "f") else None
    return row if isinstance(row, list) else None


def lists_fields(header: Sequence[str]) -> bool:
    """Each row is then one field of a record, with its name."""
    keys = set(map(bare, header))
    return bool(keys & _NAMING_KEYS and keys & _VALUE_KEYS)


def named(header: Sequence[str], values: Sequence[Any]) -> Members:
    return [(header[at] if at < len(header) else f"column {at + 1}", value) for at, value in enumerate(values)]


class Records:
    def __init__(self, declared: Declared) -> None:
        self.declared = declared

    def cells(self, record: Any, container: Path = ()) -> list[Cell]:
        """A FHIR resource's paths start with its type, whether it stands alone or in an entry of a Bundle."""
        if not is_object(record):
            return list(self.flattened(record, container))
        if len(record) == 1 and record[0][0] == "Item":
            return self.cells(record[0][1], (*container, "Item"))
        resource_type = dict(record).get("resourceType")
        if isinstance(resource_type, str):
            container = (resource_type,)
        cells: list[Cell] = []
        own: Members = []
        for key, value in record:
            if key == "entry" and resource_type == "Bundle" and isinstance(value, list):
                cells += (cell for entry in value for cell in self.cells(entry, _ENTRIES))
            elif key == "resource" and container == _ENTRIES:
                cells += self.cells(value, (*_ENTRIES, key))
            else:
                own.append((key, value))
        return [*cells, *self._members(own, container, ())]

    def flattened(self, node: Any, container: Path, path: Path = ()) -> Iterator[Cell]:
        node = list(node.items()) if isinstance(node, dict) else node
        if not isinstance(node, list) or not node:
            yield from self._scalar(text_of(node), container, path or ("value",))
        elif not is_object(node):
            for item in node:
                yield from self.flattened(item, container, path)
        elif len(node) == 1 and node[0][0] in _TYPES and not self.declared.has_step(node[0][0]):
            yield from self.flattened(node[0][1], container, path)
        else:
            yield from self._members(node, container, path)

    def _members(self, members: Members, container: Path, path: Path) -> Iterator[Cell]:
        keys = [bare(key) for key, _ in members]
        label_at = None if _VALUE_KEYS.isdisjoint(keys) else self._label_at(members, keys)
        header = None if ROWS_KEYS.isdisjoint(keys) else header_of(members)
        for at, (key, value) in enumerate(members):
            here = (*path, text_of(key))
            if at == label_at:
                yield Cell(Place(here, container), "")
            elif header and keys[at] in HEADER_KEYS:
                # A column's name is scanned as a key. Whatever else stands under `headers` or `meta` is a value.
                names = set(header if _has_unnamed_rows(members) else filter(self.declared.is_a_name, header))
                for place, text in self.flattened(value, container, here):
                    yield Cell(place, "" if text in names else text)
            elif header and keys[at] in ROWS_KEYS and isinstance(value, list):
                for row in value:
                    values = values_of(row)
                    yield from self.flattened(row if values is None else named(header, values), (*container, *here))
            elif label_at is not None and keys[at] in _VALUE_KEYS:
                for place, text in self.flattened(value, (*container, *path), (members[label_at][1],)):
                    yield Cell(place._replace(alias=Place(here, container)), text)
            else:
                yield from self.flattened(value, container, here)

    def _label_at(self, members: Members, keys: list[str]) -> int | None:
        """In `{"name": "ssn", "value": ...}`. If the name is itself data, the two are ordinary columns."""
        for at, (_, label) in enumerate(members):
            if keys[at] in _NAMING_KEYS and isinstance(label, str) and label and self.declared.is_a_name(label):
                return at
        return None

    def _scalar(self, text: str, container: Path, path: Path) -> Iterator[Cell]:
        """A cell that holds a JSON object, as a `jsonb` column does, has columns of its own."""
        place = Place(path, container)
        if text.startswith(('{"', '[{"')):
            try:
                inner = list(self.flattened(parsed(text), container, path))
            except (ValueError, RecursionError):
                pass
            else:
                yield from (Cell(cell.place._replace(alias=place), cell.value) for cell in inner)
                return
        yield Cell(place, text)


class Table:
    """Gives the cells of rows that share a header. Most are flat, and need none of the work of `Records`."""

    def __init__(self, header: Sequence[str], declared: Declared, container: Path = ()) -> None:
        self._header, self._container, self._records = header, container, Records(declared)
        self._places = [Place((name,), container) for name in header]
        self._may_hold_pairs = not _VALUE_KEYS.isdisjoint(map(bare, header))

    def cells(self, values: Sequence[str]) -> list[Cell]:
        is_flat = len(values) <= len(self._places) and not any(value.startswith(("{", "[{")) for value in values)
        if is_flat and not self._may_hold_pairs:
            return list(map(Cell, self._places, values))
        return self._records.cells(named(self._header, values), self._container)


def _has_unnamed_rows(members: Members) -> bool:
    lists = (value for key, value in members if bare(key) in ROWS_KEYS and isinstance(value, list))
    return any(values_of(row) for rows in lists for row in rows)


def text_of(value: object) -> str:
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            # A digest has few such runs, and a pickle or a message is largely made of them.
            readable = _READABLE.findall(value)
            return b" ".join(readable).decode() if 2 * sum(map(len, readable)) > len(value) else value.hex()
    return "" if value is None or isinstance(value, list | dict) else str(value)
