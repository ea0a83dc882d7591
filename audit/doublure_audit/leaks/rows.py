"""What every reader gives: numbered rows of cells."""

from typing import NamedTuple

OUTSIDE = 0
"""The number of a row that holds what is not a record: a title above the header, or a document's envelope."""

ANY_KEY = "*"
"""Stands in a path for a key that is data, such as an id or an address."""


class Place(NamedTuple):
    """Where a cell stands."""

    path: tuple[str, ...]
    container: tuple[str, ...] = ()
    """A table, a sheet, a FHIR resource's type or the key of a list. A spec may leave it out."""
    meaning: str = ""
    """What the format says that it holds, where the path does not: HL7's `PID-7` is a `birth_date`."""
    alias: "Place | None" = None
    """Another place by which a spec may name it: the `value` of a field and value pair."""


class Cell(NamedTuple):
    place: Place
    value: str


class Row(NamedTuple):
    number: int
    cells: list[Cell]
    conversation: str | None = None
    doubt: str = ""
    """What the reader did not understand here. The file can still be blocked, but cannot pass."""


TEXT = Place(("text",))
"""A line of text."""
RECORD_KEY = Place(("(key)",), meaning="record_owner")
"""The key of a record, in data that is keyed by an id or a name."""
