"""Fuzzes the audit's readers: `python -m tests.fuzz.audit_readers -max_total_time=60`."""

import io
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris
import pyarrow
from pyarrow import parquet

with atheris.instrument_imports(include=["doublure_audit.leaks", "doublure.base.textfiles"]):
    from doublure.base.errors import InputError
    from doublure_audit.leaks import readers
    from doublure_audit.leaks.keys import Declared
    from doublure_audit.leaks.readers.source import Source

_NAMES = ("piped", "a.csv", "a.json", "a.jsonl", "a.parquet")
_COLUMNS = Declared({"id", "email"})
_SEEDS = (
    'Title\n\nid;email\n1;"a ""b"""\n;;\n2;é\n',
    "id\temail\r\n(kg)\t\r\n1\ta\r\n",
    '{"id": 1, "a": [{"b": null}], "a": 1e3}\n{"id": "\\ud83d"}\n',
    '{"data": {"users": [{"id": 1}, [2]]}, "at": true}',
    '{"resourceType": "Bundle", "entry": [{"resource": {"resourceType": "Patient", "name": [{"given": ["A"]}]}}]}',
    '{"columns": ["id"], "index": [0], "data": [[1]]}',
    "CREATE TABLE t (id int);\nINSERT INTO t VALUES ('a''b');\nCOPY t (id) FROM stdin;\n1\n\\.\n",
    " id | email\n----+------\n  1 | a\n(1 row)\n",
    '<a><b id="1"><email>a</email></b><b id="2"/></a>',
    "MSH|^~\\&|A\rPID|1||7^^^B~8\r",
)


def seeds():
    table = io.BytesIO()
    parquet.write_table(pyarrow.table({"id": [1], "a": [{"b": [b"c"]}]}), table, store_schema=False)
    yield table.getvalue()
    yield from (seed.encode(encoding) for seed in _SEEDS for encoding in ("utf-8", "utf-16", "cp1252"))


def check(data):
    """Whatever the bytes, the rows hold text, or the file is refused with a cause."""
    for name in _NAMES:
        source = Source(io.BytesIO(data), name)
        with suppress(InputError):
            rows = list(readers.rows(source, readers.format_of(source, _COLUMNS), _COLUMNS))
            assert any(row.number or row.doubt for row in rows)
            assert all(
                isinstance(text, str) for row in rows for cell in row.cells for text in (cell.value, *cell.place.path)
            )


def main():
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds()):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, corpus], check)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
