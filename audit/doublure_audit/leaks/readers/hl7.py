"""HL7 version 2. A row is a message, and a column is a component of a field: `PID-5.1`."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import yaml

from doublure_audit.leaks.categories import DATA
from doublure_audit.leaks.hints import NUMBERS, hint_for
from doublure_audit.leaks.readers.source import Source
from doublure_audit.leaks.rows import OUTSIDE, Cell, Place, Row

OPENING = re.compile(r"[\s\x0b]*(?:MSH|FHS|BHS)[^\w\s]\^")
_FRAMING = " \r\n\x0b\x1c"
_SEGMENT = re.compile(r"[A-Z][A-Z\d]{2}(?:\W|$)")
_HEADERS = ("MSH", "FHS", "BHS")
_BATCH = ("FHS", "BHS", "BTS", "FTS")
_OBSERVED = (*NUMBERS, "US_SSN", "AGE")
_IN_HEX = re.compile(r"\\X((?:[0-9A-Fa-f]{2})+)\\")
_ESCAPE = re.compile(r"\\(?:[FSTRE]|\.br)\\")


def read(source: Source) -> Iterator[Row]:
    number, marks = OUTSIDE, ""
    cells: list[Cell] = []
    for line_number, line in enumerate(source.lines(), 1):
        if not (segment := line.strip(_FRAMING)):
            continue
        name = segment[:3]
        marks = segment[3:8] if name in _HEADERS else marks
        if len(marks) < 3 or not _SEGMENT.match(segment):
            raise source.error(f"is not HL7 version 2 at line {line_number}: no segment of a message starts there")
        if name == "MSH":
            yield Row(number, cells)
            number, cells = number + 1, []
        fields = segment.split(marks[0])
        # A header counts its separator as field 1, and its other marks as field 2.
        found = _cells(name, ["", "", "", *fields[2:]] if name in _HEADERS else fields, marks)
        if name == "OBX" and fields[2:3] == ["ED"]:
            yield Row(OUTSIDE, [], doubt=f"message {number} holds an attached document, which the audit does not read")
        found = _by_their_label(found, fields, marks) if name == "OBX" else found
        if name in _BATCH:
            yield Row(OUTSIDE, [Cell(place._replace(meaning=""), value) for place, value in found])
        else:
            cells += found
    yield Row(number, cells)


def _by_their_label(cells: Iterator[Cell], fields: list[str], marks: str) -> Iterator[Cell]:
    """An observation may be of an identifier, as its third field then says."""
    label = next((words for words in "".join(fields[3:4]).split(marks[1])[:2] if hint_for(words) in _OBSERVED), None)
    return (
        Cell(place._replace(meaning=label) if label and place.path[0] == "OBX-5" else place, text)
        for place, text in cells
    )


def _cells(segment: str, fields: list[str], marks: str) -> Iterator[Cell]:
    for position, field in enumerate(fields[1:], 1):
        for repeat in field.split(marks[2]) if field else ():
            for component, value in enumerate(repeat.split(marks[1]), 1):
                text = _ESCAPE.sub(" ", value.replace(marks[4:5] or "&", " ")).strip()
                text = _IN_HEX.sub(lambda escape: bytes.fromhex(escape[1]).decode(errors="replace"), text)
                yield Cell(_place(segment, position, component), "" if text == '""' else text)


@lru_cache(maxsize=4096)
def _place(segment: str, position: int, component: int) -> Place:
    table = _table()
    kind = table["fields"].get(segment, {}).get(position, "")
    meaning = table["types"].get(kind, {1: kind}).get(component, "")
    alias = Place((segment, str(position), str(component)))
    return Place((f"{segment}-{position}", str(component)), meaning=meaning or "component", alias=alias)


@cache
def _table() -> Any:
    return yaml.safe_load((DATA / "hl7.yaml").read_text("utf-8"))
