import codecs
import gzip
import io
import json
from contextlib import suppress

import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from doublure.base.errors import InputError
from doublure_audit.leaks import readers
from doublure_audit.leaks.keys import Declared
from doublure_audit.leaks.readers.source import Source
from tests.support.leak_audit import EMAIL, PHONE, audit

TABLE = f"id,email,notes\n1,***,déjà réglé\n2,{EMAIL},fine\n3,***,call {PHONE}\n"
RECORDS = [dict(zip(("id", "email", "notes"), line.split(","), strict=True)) for line in TABLE.splitlines()[1:]]
SPEC = {"columns": {"id": "passthrough", "email": "redact"}, "free_text_columns": ["notes"]}
LEAKS = [(2, "email", "EMAIL_ADDRESS"), (3, "notes", "PHONE_NUMBER")]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def as_parquet(table):
    data = io.BytesIO()
    parquet.write_table(table, data)
    return data.getvalue()


PARQUET = as_parquet(pyarrow.Table.from_pylist(RECORDS))
SAVED = {
    "plain.csv": TABLE,
    "semicolons.csv": TABLE.replace(",", ";"),
    "tabs.tsv": TABLE.replace(",", "\t"),
    "mark.csv": codecs.BOM_UTF8 + TABLE.encode(),
    "excel.txt": TABLE.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "unmarked.csv": TABLE.encode("utf-16-be"),
    "windows.csv": TABLE.encode("cp1252"),
    "mac.csv": TABLE.replace("\n", "\r"),
    "title.csv": f"Users, as exported on 2026-12-01\n\n{TABLE}",
    "details.csv": f"# Exported: 2019-01-14\n# Source: Virobi\n{TABLE}",
    "units.csv": TABLE.replace("notes\n", "notes\n(kg),,\n"),
    "padded-title.csv": f"sep=;\nUser Export;;\n;;\n{TABLE.replace(',', ';')}",
    "empty-rows.csv": TABLE.replace("\n", "\n\n,,\n  \n"),
    "header.CSV": TABLE.replace("id,email,notes", "ID , Email,NOTES"),
    "trailing.csv": TABLE.replace("\n", ",\n"),
    "fenced.csv": f"```csv\n{TABLE}```\n",
    "list.json": json.dumps(RECORDS, indent=1),
    "wide.json": json.dumps(RECORDS, ensure_ascii=False).encode("utf-16"),
    "lines.jsonl": LINES.replace("\n", "\r\n\r\n"),
    "lines.json": LINES,
    "list.jsonl": json.dumps(RECORDS),
    "table.parquet": PARQUET,
}


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize("name", SAVED)
def test_a_file_gives_the_same_findings_however_it_was_saved(tmp_path, name, piped):
    outcome = audit(tmp_path, SAVED[name], name=None if piped else name, **SPEC)
    assert [(row, column.lower(), kind) for row, column, kind in outcome.found] == LEAKS
    assert "unclassified" not in outcome.text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "is empty"),
        ("a.txt", codecs.BOM_UTF8 + b" \n\n", "is empty"),
        ("a.csv", "id,email\n,\n", "no rows of data"),
        ("a.json", "[]", "no rows of data"),
        ("a.json", '{"users": []}', "no rows of data"),
        ("a.json", '{"resourceType": "Bundle", "type": "collection"}', "no rows of data"),
        ("a.csv", f"1,{EMAIL}\n2,{EMAIL}\n", "no header row"),
        ("a.csv", "1,gold,ok\n2,gold,ok\n", "no header row"),
        ("a.csv", "id,email,Email\n1,a,b\n", "columns 2 and 3"),
        ("a.csv", "id,b;id\n1,2;3\n4,5;6\n", "with commas or with semicolons"),
        ("a.csv", f"id,email\n1,a\n2,b,{EMAIL}\n", "broken at line 3"),
        ("a.csv", "id,email\n1,a\n2", "broken at line 3"),
        ("a.csv", f'id,email\n1,a\n2,"{EMAIL}\n3,c\n', "a quote is not closed"),
        ("a.csv", TABLE.encode("utf-16")[:-1], "cut short"),
        ("a.csv", gzip.compress(TABLE.encode()), "gzip"),
        ("a.csv", b"PK\x03\x04rest", "spreadsheet"),
        ("a.txt", bytes(range(128)) * 4, "binary"),
        ("a.json", f'[{{"email": "{EMAIL}"}},\n{{"id"', "line 2"),
        ("a.json", "[" * 100_000, "too deeply"),
        ("a.jsonl", f'{{"id": 1}}\n{{"email": "{EMAIL}\n', "line 2"),
        ("a.parquet", PARQUET[:-20], "cut short or damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_an_empty_ambiguous_or_broken_file_gets_no_verdict(tmp_path, name, content, cause):
    outcome = audit(tmp_path, content, name=name, **SPEC)
    assert outcome.exit_code == 2
    assert cause in outcome.text
    assert "norvik" not in outcome.text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_may_come_late(encoding):
    source = Source(io.BytesIO(("id,name\n" + "1,a\n" * 20_000 + "2,Maëlle Kérbrat\n").encode(encoding)), "a.csv")
    assert list(source.lines())[-1] == "2,Maëlle Kérbrat\n"


def test_a_leak_above_the_header_is_in_row_0(tmp_path):
    outcome = audit(tmp_path, f"Exported by {EMAIL}\nid,email\n1,***\n", **SPEC)
    assert outcome.found == [(0, "(above the header)", "EMAIL_ADDRESS")]


def test_in_text_a_row_is_a_line(tmp_path):
    outcome = audit(tmp_path, f"[INFO] started, at last\n\n[WARN] mail to {EMAIL}\n", name=None, **SPEC)
    assert outcome.found == [(3, "text", "EMAIL_ADDRESS")]


def test_a_nested_column_is_a_path_and_a_claim_covers_what_is_under_it(tmp_path):
    users = [{"id": 1, "contact": {"ways": [{"to": "***"}]}}, {"id": 2, "contact": {"ways": [{"to": EMAIL}]}}]
    document = json.dumps({"exported": "2026-12-01", "data": {"users": users}})
    outcome = audit(tmp_path, document, name="a.json", columns={"contact": "redact"})
    assert outcome.found == [(2, "data.users.contact.ways.to", "EMAIL_ADDRESS")]
    assert outcome.report["findings"][0]["cause"] == "operator-failed"


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_a_leak_in_a_key_or_under_a_repeated_key_is_found_and_not_repeated(tmp_path, name):
    record = f'{{"by": {{"{EMAIL}": {{}}}}, "to": "{PHONE}", "to": "", "card": 4539148803436467}}'
    outcome = audit(tmp_path, record, name=name)
    assert outcome.found == [(1, "by.*", "EMAIL_ADDRESS"), (1, "card", "CREDIT_CARD"), (1, "to", "PHONE_NUMBER")]
    assert "norvik" not in outcome.text


def test_parquet_gives_structs_lists_maps_and_times(tmp_path):
    table = pyarrow.table(
        {
            "user": [{"mails": ["***", EMAIL]}],
            "tags": pyarrow.array([[("tel", PHONE.encode())]], pyarrow.map_(pyarrow.string(), pyarrow.binary())),
            "at": pyarrow.array([1_700_000_000_123_456_789], pyarrow.timestamp("ns")),
        }
    )
    assert audit(tmp_path, as_parquet(table), name="a.parquet").found == [
        (1, "at", "DATE_TIME"),
        (1, "tags.tel", "PHONE_NUMBER"),
        (1, "user.mails", "EMAIL_ADDRESS"),
    ]


RESOURCES = [
    {
        "resourceType": "Observation",
        "status": "final",
        "code": {"coding": [{"system": "http://loinc.org", "code": "29463-7", "display": "Body Weight"}]},
        "subject": {"reference": "urn:uuid:41555526-7141-4555-8267-141555526714"},
        "valueQuantity": {"value": 72.5, "system": "http://unitsofmeasure.org"},
    },
    {"name": [{"use": "official", "family": "Okonkwo"}], "birthDate": "1985", "resourceType": "Patient"},
    {"resourceType": "Organization", "name": "Telehealth"},
]
BUNDLE = {
    "entry": [{"resource": one} for one in RESOURCES],
    "timestamp": "2026-12-01T10:00:00Z",
    "resourceType": "Bundle",
}


@pytest.mark.parametrize("column", ["Patient.name.family", "name[].family", "entry[*].resource.name[0].family"])
@pytest.mark.parametrize(
    ("name", "content"),
    [("a.json", json.dumps(BUNDLE)), ("a.ndjson", "\n".join(map(json.dumps, RESOURCES)))],
    ids=["bundle", "ndjson"],
)
def test_a_fhir_resource_is_a_row_in_either_form(tmp_path, name, content, column):
    outcome = audit(tmp_path, content, name=name, columns={column: "redact"})
    assert outcome.found == [(2, "Patient.name.family", "PERSON")]
    assert outcome.report["findings"][0]["cause"] == "operator-failed"


PIECES = [
    b"id",
    b"a",
    b",",
    b";",
    b"\t",
    b"\n",
    b"\r",
    b'"',
    b"{",
    b"}",
    b"[",
    b"]",
    b":",
    b"1",
    b"\0",
    b"\xe9",
    b"\xff\xfe",
    b"PAR1",
]


@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map(b"".join), st.sampled_from(["a", "a.csv", "a.json", "a.jsonl"])
)
def test_any_bytes_are_read_or_refused_with_a_cause(data, name):
    source = Source(io.BytesIO(data), name)
    with suppress(InputError):
        assert list(readers.rows(source, readers.format_of(source, Declared({"id"})), Declared({"id"})))
