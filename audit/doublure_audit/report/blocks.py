"""The parts of a document, which Markdown and HTML each lay out in their own way."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Prose(str):
    """The report's own wording, in which backticks mark code. Any other string may be a user's, and is only text."""


Cell = str | int


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str
    notice: bool = False


class Verdict(NamedTuple):
    """A conclusion, and the points behind it, each with its level."""

    text: str
    points: Sequence[tuple[str, str]]


class Bullets(NamedTuple):
    items: Sequence[str]


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


class Chart(NamedTuple):
    label: str
    unit: str
    counts: Mapping[str, int]
    upright: bool = False
    repeats: bool = False
    """A table beside it has the same figures, so plain text does without it."""


Block = Heading | Paragraph | Verdict | Bullets | Table | Chart


def on_one_line(cell: Cell) -> str:
    """Control characters could start a new block, or turn the text around."""
    if isinstance(cell, int):
        return f"{cell:,}"
    return "".join(character if character.isprintable() else " " for character in cell)
