"""Excel workbooks: every sheet, hidden or not."""

import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from itertools import chain, islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from doublure.base.delimited import SAMPLE_LINES
from doublure.base.errors import InputError
from doublure_audit.leaks.keys import Declared
from doublure_audit.leaks.readers import headers, workbook_parts
from doublure_audit.leaks.readers.records import Table
from doublure_audit.leaks.readers.source import Source
from doublure_audit.leaks.rows import OUTSIDE, Cell, Place, Row

# Excel's own formats for a Social Security number and a phone number, which the cell's value does not show.
_GROUPED_FORMATS = ("000-00-0000", "###-####", "000-000-0000", ") 000-0000")
_SHEETS = Place(("(sheets)",))
_GROUPS = re.compile(r"(\d{3})(\d{2,3})(\d{4})")


def read(source: Source, declared: Declared) -> Iterator[Row]:
    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(source.file, read_only=True, data_only=True)
        for position, sheet in enumerate(book.worksheets, 1):
            # Some programs write a size that leaves rows out.
            sheet.reset_dimensions()
            records = (list(map(_shown, cells)) for cells in sheet.iter_rows())
            yield from _sheet(source, filter(headers.width, records), declared, position, sheet.title)
        # A sheet with no rows has a name too. One word says as little there as in any heading.
        yield Row(OUTSIDE, [Cell(_SHEETS, name) for name in book.sheetnames if not name.isalpha()])
        with ZipFile(source.file) as archive:
            yield from workbook_parts.rows(archive)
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


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int) and any(form in cell.number_format.replace("\\", "") for form in _GROUPED_FORMATS):
        groups = _GROUPS.fullmatch(f"{value:09}")
        return "-".join(groups.groups()) if groups else str(value)
    return _text(value)


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat()
    return "" if value is None else str(value)
