"""What every reader gives: numbered rows of cells."""

from collections.abc import Iterator
from typing import NamedTuple

OUTSIDE = 0
"""The number of a row that holds what is not a record: a title above the header, or a document's envelope."""


class Place(NamedTuple):
    """Where a cell stands. `container` is a FHIR resource's type or the key of a list: a spec may leave it out."""

    path: tuple[str, ...]
    container: tuple[str, ...] = ()


class Cell(NamedTuple):
    place: Place
    value: str


class Row(NamedTuple):
    number: int
    cells: list[Cell]
    conversation: str | None = None


def cells_of(node: object, container: tuple[str, ...] = (), path: tuple[str, ...] = ()) -> Iterator[Cell]:
    """Flatten nested data. An object may be a list of `(key, value)` pairs, so that a repeated key hides nothing."""
    if isinstance(node, tuple):
        yield from cells_of(node[1], container, (*path, _text(node[0])))
    elif isinstance(node, list | dict) and node:
        for item in node.items() if isinstance(node, dict) else node:
            yield from cells_of(item, container, path)
    else:
        yield Cell(Place(path or ("value",), container), _text(node))


def _text(value: object) -> str:
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return value.hex()
    return "" if value is None or isinstance(value, list | dict) else str(value)
