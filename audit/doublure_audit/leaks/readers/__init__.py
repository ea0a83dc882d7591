"""Reads any supported file as a stream of rows. One that cannot be read with certainty is refused."""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from doublure.base.errors import InputError
from doublure_audit.leaks.keys import Declared
from doublure_audit.leaks.readers import documents, foreign, hl7, markup, printed, sql, tables, text
from doublure_audit.leaks.readers.source import Source
from doublure_audit.leaks.rows import OUTSIDE, Row

_BY_SUFFIX = {
    ".csv": "csv",
    ".tsv": "csv",
    ".tab": "csv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".xml": "xml",
    ".sql": "sql",
    ".hl7": "hl7",
    ".log": "text",
    ".md": "text",
}
_OPENS_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]])')
_ONE_OBJECT_A_LINE = re.compile(r"\s*(?:```\w*\s*)?\{[^\n]*\}[ \t]*\n\s*\{")
_OPENS_XML = re.compile(r"\s*<(?:\?xml|!--|[A-Za-z_][\w:.-]*(?:\s[^<>]*)?>\s*<)")
_BINARY = ("parquet", "xlsx")

WRITTEN_AS_TEXT = ("sql", "table", "xml", "hl7")
"""For these, a spec's column `text` stands for the whole file."""


@contextmanager
def opened(path: Path) -> Iterator[Source]:
    """`-` is standard input. A pipe is first copied to a private file with no name, since readers look twice."""
    is_stdin = str(path) == "-"
    try:
        file = sys.stdin.buffer if is_stdin else path.open("rb")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if not is_stdin and file.seekable():
        with file:
            yield Source(file, str(path))
        return
    with file, tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        yield Source(copy, "standard input" if is_stdin else str(path))


def format_of(source: Source, declared: Declared) -> str:
    """By the file's content where that is sure, else by its name, else by whether the spec names its header."""
    named = _BY_SUFFIX.get(PurePath(source.name).suffix.lower())
    if source.head.startswith(b"PAR1") or named == "parquet":
        return "parquet"
    if foreign.is_a_workbook(source):
        return "xlsx"
    foreign.refuse_binary(source)
    opening = source.opening()
    foreign.refuse_other_text(source, opening)
    signs = {
        "jsonl": named != "text" and _ONE_OBJECT_A_LINE.match(opening),
        "json": named != "text" and _OPENS_JSON.match(opening),
        "hl7": hl7.OPENING.match(opening),
        "xml": named != "text" and _OPENS_XML.match(opening),
        "sql": named != "text" and sql.OPENING.match(opening),
        "table": printed.opens_a_table(opening, declared),
    }
    if form := next((form for form, is_shown in signs.items() if is_shown), named):
        return form
    return "csv" if tables.has_a_declared_header(opening, declared) else "text"


def rows(source: Source, form: str, declared: Declared) -> Iterator[Row]:
    """Raises `InputError` at the fault, and at the end if there was nothing to judge."""
    if form not in _BINARY:
        foreign.refuse_binary(source)
    if not source.size or (form not in _BINARY and not source.opening().strip() and source.size == len(source.head)):
        raise source.error("is empty")
    has_values = False
    for row in _reader(source, form, declared):
        has_values = has_values or bool(
            row.doubt or (row.number != OUTSIDE and any(c.value.strip() for c in row.cells))
        )
        yield row
    if not has_values:
        raise source.error("is empty: it has no rows of data")


def _reader(source: Source, form: str, declared: Declared) -> Iterator[Row]:
    # The libraries for these two are slow to load.
    if form == "parquet":
        from doublure_audit.leaks.readers import parquet

        return parquet.read(source, declared)
    if form == "xlsx":
        from doublure_audit.leaks.readers import workbooks

        return workbooks.read(source, declared)
    if form in ("hl7", "text"):
        return hl7.read(source) if form == "hl7" else text.read(source)
    by_form = {
        "csv": tables.read,
        "json": documents.read,
        "jsonl": documents.read_lines,
        "sql": sql.read,
        "table": printed.read,
        "xml": markup.read,
    }
    return by_form[form](source, declared)
