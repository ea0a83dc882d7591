"""Parquet, a batch at a time."""

from collections.abc import Iterator
from typing import Any

import pyarrow
from pyarrow.parquet import ParquetFile

from doublure_audit.leaks.keys import Declared
from doublure_audit.leaks.readers.records import Records, text_of
from doublure_audit.leaks.readers.source import Source
from doublure_audit.leaks.rows import OUTSIDE, Cell, Place, Row

_METADATA = Place(("(metadata)",))
_OF_THE_WRITER = (
    b"ARROW:", b"pandas", b"org.apache.", b"com.databricks.", b"parquet.", b"iceberg.schema", b"avro.schema"
)  # fmt: skip
_BATCH_ROWS = 2048
_BUFFER_BYTES = 1 << 16


def read(source: Source, declared: Declared) -> Iterator[Row]:
    number, reader = 0, Records(declared)
    try:
        file = ParquetFile(source.file, buffer_size=_BUFFER_BYTES, pre_buffer=False, page_checksum_verification=True)
        notes = (file.metadata.metadata or {}).items()
        yield Row(
            OUTSIDE, [Cell(_METADATA, text_of(value)) for key, value in notes if not key.startswith(_OF_THE_WRITER)]
        )
        for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
            names = batch.schema.names
            for values in zip(*map(_values, batch.columns), strict=True):
                number += 1
                yield Row(number, reader.cells(list(zip(names, values, strict=True))))
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError):
        raise source.error(f"is not Parquet that can be read: it is cut short or damaged after row {number}") from None


def _values(column: Any) -> list[object]:
    # Python's own types cannot hold nanoseconds.
    is_time = pyarrow.types.is_timestamp(column.type) or pyarrow.types.is_time(column.type)
    return list((column.cast(pyarrow.string()) if is_time else column).to_pylist())
