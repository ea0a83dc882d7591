"""Reads any supported file as a stream of rows. One that cannot be read with certainty is refused."""

import re
import shutil
import sys
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from doublure.base.errors import InputError
from doublure_audit.leaks.readers import documents, tables, text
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
    ".log": "text",
    ".md": "text",
}
_OPENS_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]])')
_ONE_OBJECT_A_LINE = re.compile(r"\s*(?:```\w*\s*)?\{[^\n]*\}[ \t]*\n\s*\{")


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


def format_of(source: Source, columns: Collection[str]) -> str:
    """By the file's name where that tells, else by its content. `columns` are the spec's, which mark a header."""
    named = _BY_SUFFIX.get(PurePath(source.name).suffix.lower())
    if source.head.startswith(b"PAR1") or named == "parquet":
        return "parquet"
    opening = source.opening()
    if named != "text" and _ONE_OBJECT_A_LINE.match(opening):
        return "jsonl"
    if named != "text" and _OPENS_JSON.match(opening):
        return "json"
    if named:
        return named
    best = next(iter(tables.layouts(opening, columns)), None)
    return "csv" if best and best.named and (best.is_regular or best.width > 1) else "text"


def rows(source: Source, form: str, columns: Collection[str]) -> Iterator[Row]:
    """Raises `InputError` at the fault, and at the end if there was nothing to judge."""
    if not source.size or (form != "parquet" and source.size == len(source.head) and not source.opening().strip()):
        raise source.error("is empty")
    has_values = False
    for row in _reader(source, form, columns):
        has_values = has_values or (row.number != OUTSIDE and any(cell.value.strip() for cell in row.cells))
        yield row
    if not has_values:
        raise source.error("is empty: it has no rows of data")


def _reader(source: Source, form: str, columns: Collection[str]) -> Iterator[Row]:
    if form == "parquet":
        from doublure_audit.leaks.readers import parquet

        return parquet.read(source)
    if form == "csv":
        return tables.read(source, columns)
    if form == "json":
        return documents.read(source, columns)
    return documents.read_lines(source) if form == "jsonl" else text.read(source)
