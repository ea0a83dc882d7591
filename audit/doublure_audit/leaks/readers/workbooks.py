"""Excel workbooks: every sheet, hidden or not, and the comments, links and caches that no cell shows."""

import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from itertools import chain, count, islice
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse
from openpyxl import load_workbook

from doublure.base.delimited import SAMPLE_LINES
from doublure.base.errors import InputError
from doublure_audit.leaks.keys import Declared
from doublure_audit.leaks.readers import headers
from doublure_audit.leaks.readers.records import Table
from doublure_audit.leaks.readers.source import Source
from doublure_audit.leaks.rows import OUTSIDE, Cell, Place, Row

_FORMULAS = "(formulas and page headers)"
_STRING = re.compile(r'"((?:[^"]|"")+)"')
# A pivot table and an external link each keep a copy of their source, which may be the data before it was masked.
_OTHER_PARTS = {
    "(comments)": re.compile(r"xl/(?:threadedC|c)omments[\w/]*\.xml"),
    "(text boxes)": re.compile(r"xl/drawings/drawing\d*\.xml"),
    "(links)": re.compile(r"xl/worksheets/_rels/.*\.rels"),
    _FORMULAS: re.compile(r"xl/worksheets/\w+\.xml"),
    "(cached copies)": re.compile(r"xl/(?:pivotCache|externalLinks)/\w+\.xml"),
}


def read(source: Source, declared: Declared) -> Iterator[Row]:
    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(source.file, read_only=True, data_only=True)
        for position, sheet in enumerate(book.worksheets, 1):
            # Some programs write a size that leaves rows out.
            sheet.reset_dimensions()
            records = (list(map(_text, values)) for values in sheet.iter_rows(values_only=True))
            yield from _sheet(source, filter(headers.width, records), declared, position, sheet.title)
        yield from _other_parts(source)
    except InputError:
        raise
    # openpyxl lets through whatever its parsers raise, and that may quote a cell.
    except Exception as error:
        raise source.error(f"is a workbook that is cut short or damaged ({type(error).__name__})") from None


def _sheet(source: Source, records: Iterator[list[str]], declared: Declared, position: int, name: str) -> Iterator[Row]:
    first = list(islice(records, SAMPLE_LINES))
    at = headers.header_at(first, declared)
    if at is None:
        header, rest = [], first
        if len(first) > 1 and any(headers.width(cells) > 2 for cells in first):
            yield Row(OUTSIDE, [], doubt=f"sheet {position} has no header row")
    else:
        header, rest = headers.column_names(source, first[at][: headers.width(first[at])]), first[at + 1 :]
        yield headers.title(first[:at] if rest else first, (name,))
    table = Table(header, declared, (name,))
    for number, values in enumerate(chain(rest, records), 1):
        yield Row(number, table.cells(values[: headers.width(values)] + [""] * (len(header) - headers.width(values))))


def _other_parts(source: Source) -> Iterator[Row]:
    with ZipFile(source.file) as archive:
        for column, pattern in _OTHER_PARTS.items():
            numbers = count(1)
            for part in filter(pattern.fullmatch, archive.namelist()):
                with archive.open(part) as file:
                    texts = (_unshown if column == _FORMULAS else _texts)(iterparse(file))
                    yield from (Row(next(numbers), [Cell(Place((column,)), text)]) for text in texts)
        if any(part.startswith("xl/embeddings/") for part in archive.namelist()):
            yield Row(OUTSIDE, [], doubt="it has another document embedded in it, which the audit does not read")


def _texts(events: Iterable[tuple[str, Element]]) -> Iterator[str]:
    for _, element in events:
        tag = element.tag.rpartition("}")[2]
        link = element.get("Target") if element.get("TargetMode") == "External" else None
        if text := (element.text if tag in ("t", "text", "v") else element.get("v") if tag == "s" else link):
            yield text
        element.clear()


def _unshown(events: Iterable[tuple[str, Element]]) -> Iterator[str]:
    """What a sheet holds beside its cells' values. `=HYPERLINK("mailto:…", "write")` shows only its last word."""
    for _, element in events:
        tag = element.tag.rpartition("}")[2]
        if tag == "f":
            yield from _STRING.findall(element.text or "")
        elif tag.endswith(("Header", "Footer")) and element.text:
            yield re.sub(r'&(?:"[^"]*"|\d+|[A-Z])', " ", element.text)
        element.clear()


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat()
    return "" if value is None else str(value)
