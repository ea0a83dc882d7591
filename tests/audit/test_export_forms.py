import io
import json
import zipfile

import openpyxl
import pytest
from openpyxl.comments import Comment

from tests.support.leak_audit import EMAIL, audit

NAMES = ["last_name", "mrn", "plan"]
ROWS = [["***", "tok_9f8e7d6c", "it's | gold"], ["Baker", "00482913", "basic"], ["***", "tok_1a2b3c4d", "basic"]]
RECORDS = [dict(zip(NAMES, row, strict=True)) for row in ROWS]
SPEC = {"columns": {"last_name": "redact", "mrn": "tokenise", "plan": "passthrough"}}


def each(template, rows=ROWS, quote="'", between=""):
    return between.join(template.format(*(value.replace("'", quote) for value in row)) for row in rows)


def workbook(*sheets, comment=None):
    book = openpyxl.Workbook()
    book.active.append(["A quarterly export"])
    if comment:
        book.active["A1"].comment = Comment(comment, "")
    for rows in sheets:
        sheet = book.create_sheet("raw")
        sheet.sheet_state = "veryHidden"
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def zipped(part):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(part, "")
    return data.getvalue()


TYPED = [{key: {"S": value} for key, value in record.items()} for record in RECORDS]
AS_JSON = {
    "split": {"columns": NAMES, "index": [0, 1, 2], "data": ROWS},
    "rows first": {"values": ROWS, "columns": [{"name": name, "type": "keyword"} for name in NAMES]},
    "by column": {name: {str(at): row[name] for at, row in enumerate(RECORDS)} for name in NAMES},
    "lists": {name: [row[name] for row in RECORDS] for name in NAMES},
    "by index": dict(enumerate(RECORDS)),
    "with a schema": {"schema": {"fields": [{"name": name} for name in NAMES]}, "data": RECORDS},
    "sheets": {"range": "A1:C4", "values": [NAMES, *ROWS]},
    "bigquery": {
        "schema": {"fields": [{"name": name} for name in NAMES]},
        "rows": [{"f": [{"v": value} for value in row]} for row in ROWS],
    },
    "dynamodb": {"Items": TYPED, "Count": 3},
    "pairs": [{"attributes": [{"key": key, "value": value} for key, value in row.items()]} for row in RECORDS],
}
FORMS = {
    **{f"{name}.json": json.dumps(document) for name, document in AS_JSON.items()},
    "dynamodb.jsonl": "\n".join(json.dumps({"Item": item}) for item in TYPED),
    "insert.sql": each(
        "INSERT INTO public.people (last_name, mrn, plan) VALUES ('{}', '{}'::text, '{}');\n", quote="''"
    ),
    "mysql.sql": "CREATE TABLE `people` (`last_name` char(9), `mrn` text,\n`plan` text, KEY (`mrn`));\n"
    + f"INSERT INTO `people` VALUES {each('''('{}','{}','{}')''', quote=chr(92) + chr(39), between=',')};",
    "server.sql": "USE [crm]\nGO\n"
    + each("INSERT [dbo].[people] ([last_name], [mrn], [plan]) VALUES (N'{}', N'{}', N'{}\n')\n", quote="''"),
    "copy.sql": "-- A dump\nCOPY public.people (last_name, mrn, plan) FROM stdin;\n" + each("{}\t{}\t{}\n") + "\\.\n",
    "psql.txt": f" last_name |     mrn      | plan\n{'-' * 11}+{'-' * 14}+{'-' * 13}\n"
    + each(" {:9} | {:12} | {}\n")
    + "(3 rows)\n",
    "box.txt": (rule := f"+{'-' * 11}+{'-' * 14}+{'-' * 13}+\n").join(
        ["", each("| {:9} | {:12} | {:11} |\n", [NAMES]), each("| {:9} | {:12} | {:11} |\n"), ""]
    ),
    "expanded.txt": each("-[ RECORD 1 ]---\nlast_name | {}\nmrn       | {}\nplan      | {}\n"),
    "elements.xml": f"<all>{each('<one><last_name>{}</last_name><mrn>{}</mrn><plan>{}</plan></one>')}</all>",
    "attributes.xml": "<?xml version='1.0'?><a><b>" + each('<row last_name="{}" mrn="{}" plan="{}"/>') + "</b></a>",
    "fields.xml": "<dump><table>"
    + each('<row><field name="last_name">{}</field><field name="mrn">{}</field><field name="plan">{}</field></row>')
    + "</table></dump>",
    "hidden.xlsx": workbook([["People"], [], NAMES, *ROWS]),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_each_value_its_row_and_column(tmp_path, name):
    outcome = audit(tmp_path, FORMS[name], "--no-model", name=None, **SPEC)
    found = [(row, column.rpartition(".")[2], kind) for row, column, kind in outcome.found]
    assert found == [(2, "last_name", "PERSON"), (2, "mrn", "MEDICAL_RECORD_NUMBER")]
    assert outcome.report["not_understood"] == []
    assert {finding["cause"] for finding in outcome.report["findings"]} == {"operator-failed"}


@pytest.mark.parametrize("columns", [{"value": "passthrough"}, {"mrn": "passthrough", "city": "drop"}])
def test_a_value_is_known_by_the_field_beside_it(tmp_path, columns):
    table = "id,field,value\n1,plan,gold\n1,mrn,00482913\n"
    outcome = audit(tmp_path, table, "--no-model", columns={"id": "passthrough"} | columns)
    assert outcome.found == [(2, "mrn", "MEDICAL_RECORD_NUMBER")]
    assert outcome.report["findings"][0]["cause"] == "unsuitable-operator"


def test_an_empty_field_of_xml_is_still_a_column(tmp_path):
    document = '<all><row><field name="id">1</field><field name="mrn"/></row></all>'
    assert audit(tmp_path, document, "--no-model", name="a.xml", columns={"mrn": "nullify"}).verdict == "pass"


def test_a_cell_that_holds_json_has_columns_of_its_own(tmp_path):
    outcome = audit(tmp_path, 'id,extra\n1,"{""mrn"": ""00482913""}"\n', "--no-model", free_text_columns=["extra"])
    assert outcome.found == [(1, "extra.mrn", "MEDICAL_RECORD_NUMBER")]


def test_an_hl7_field_is_known_by_its_position(tmp_path):
    message = "MSH|^~\\&|EPIC|HOSP|LAB|HOSP|2025||ADT^A01|1|P|2.5\rPID|1||{}^^^HOSP^MR||{}||{}|M\r"
    clean, leaky = message.format("tok_9f8e7d6c", "***^***", 1978), message.format("00482913", "SMITH^JOHN", 19781103)
    assert audit(tmp_path, clean, name="a.txt", columns={"text": "redact"}).verdict == "pass"
    assert audit(tmp_path, clean + leaky, name=None, columns={"PID-3": "tokenise", "PID.5": "redact"}).found == [
        (2, "PID-3.1", "MEDICAL_RECORD_NUMBER"),
        (2, "PID-5.1", "PERSON"),
        (2, "PID-5.2", "PERSON"),
        (2, "PID-7.1", "DATE_TIME"),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xlsx", workbook([["id"], [1]], comment=f"was {EMAIL}")),
        ("a.xml", f"<a><!-- was {EMAIL} --><b><id>1</id></b></a>"),
        ("a.sql", f"-- was {EMAIL}\nINSERT INTO t (id) VALUES (1);"),
    ],
    ids=["xlsx", "xml", "sql"],
)
def test_a_comment_is_scanned_too(tmp_path, name, content):
    assert [kind for *_, kind in audit(tmp_path, content, "--no-model", name=name).found] == ["EMAIL_ADDRESS"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,plan\n1,gold\n", "no row has these columns of the spec: mrn"),
        ("a.csv", "Priya,Raman,Houston\nDarnell,Whitaker,Akron\n", "no header row"),
        ("a.csv", "gold,open,web\nbasic,closed,web\n", "no header row"),
        ("a.json", '[["Raman", 7], ["Whitaker", 8]]', "no list of their columns' names"),
        ("a.sql", "INSERT INTO t VALUES (1, 'x');", "whose columns neither it nor a table names"),
        ("a.sql", "INSERT INTO t (id, mrn) VALUES (1, NULL);\nUPDATE t SET id = 2;", "line 2 starts UPDATE"),
        ("a.sql", "INSERT INTO t (id, mrn) VALUES (1, 'Raman", "a quote or a comment is not closed"),
        (
            "a.sql",
            "BEGIN;\nWITH x AS (SELECT 1) INSERT INTO t (id) VALUES (2);\nINSERT INTO t (id) VALUES (1);",
            "inside",
        ),
        ("a.json", '{"columns": ["id", "mrn"], "values": [[1, 2, 3], ["***", "***", "***"]]}', "`columnar`"),
        ("a.sql", "COPY t (id, mrn) FROM stdin;\n1\t\\N\n", "cut short"),
        ("a.xml", "<a><id>Raman</a>", "not valid XML at line 1"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY x "Raman">]><a>&x;</a>', "declares entities"),
        ("a.xlsx", workbook([["id", "mrn"], [1, "***"]], [[1, 2, 3], [4, 5, 6]]), "sheet 3 has no header row"),
        ("a.xlsx", zipped("xl/workbook.xml"), "damaged"),
        ("a.docx", zipped("word/document.xml"), "a Word document"),
        ("a.csv", b"Obj\x01\x04", "Avro"),
        ("a.csv", "<html><table><tr><td>Raman, P</td></tr>", "HTML"),
        ("a.txt", "ISA*00*          *00*~NM1*IL*1*RAMAN", "X12"),
        ("a.yaml", "- {id: 1, mrn: 7}\n", "YAML"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_what_was_not_understood_gets_no_verdict_and_is_named(tmp_path, name, content, cause):
    columns = {"id": "passthrough", "mrn": "redact", "ssn": "drop"}
    outcome = audit(tmp_path, content, "--no-model", name=name, columns=columns)
    assert outcome.exit_code == 2 and cause in outcome.text
    assert "raman" not in outcome.text.lower()


def test_a_leak_still_blocks_when_a_column_is_missing(tmp_path):
    report = audit(tmp_path, f"id,to\n1,{EMAIL}\n", "--no-model", columns={"id": "passthrough", "mrn": "hash"}).report
    assert (report["verdict"], report["not_understood"]) == ("block", ["no row has these columns of the spec: mrn"])


def test_a_sample_covers_a_column_that_few_rows_have(tmp_path):
    lines = '{"id": 1}\n' * 200 + '{"id": 2, "mrn": "00482913"}\n'
    outcome = audit(tmp_path, lines, "--no-model", "--sample", 2, "--seed", 1, name="a.jsonl", columns={"mrn": "hash"})
    assert outcome.found == [(201, "mrn", "MEDICAL_RECORD_NUMBER")]


PEOPLE = ["Priya Raman", "Baker", "mkowalczyk", "darnell.whitaker", "W2847-19305"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("records.json", json.dumps({person: {"id": 1, "email": EMAIL} for person in PEOPLE})),
        ("values.json", json.dumps([{"id": 1, "emails": dict.fromkeys(PEOPLE, EMAIL)}])),
        ("pivot.csv", f"id,{','.join(PEOPLE)}\n1{f',{EMAIL}' * len(PEOPLE)}\n"),
        ("pairs.csv", "id,name,value\n" + "".join(f"1,{person},{EMAIL}\n" for person in PEOPLE)),
    ],
    ids=lambda value: value[:12],
)
def test_a_key_that_is_data_is_never_printed(tmp_path, name, content):
    outcome = audit(tmp_path, content, "--no-model", name=name, columns={"id": "passthrough"})
    assert outcome.verdict == "block"
    assert [person for person in PEOPLE if person[1:6] in outcome.text] == []


def test_records_that_are_keyed_by_a_login_block(tmp_path):
    def found(*keys):
        return audit(tmp_path, json.dumps({key: {"plan": "gold"} for key in keys}), "--no-model", name="a.json").found

    assert found("mkowalczyk", "10023") == [(1, "(key)", "USER_NAME")]
    assert found("9f8e7d6c5b4a3f2e", "10023") == []


def test_records_that_are_keyed_by_plain_words_still_have_the_specs_columns(tmp_path):
    content = json.dumps({"rose": {"mrn": "***"}, "bill": {"mrn": "00482913"}})
    outcome = audit(tmp_path, content, "--no-model", name="a.json", columns={"mrn": "redact"})
    assert (2, "*.mrn", "MEDICAL_RECORD_NUMBER") in outcome.found


def test_an_address_that_only_a_formula_holds_is_found(tmp_path):
    content = workbook([["id", "link"], [1, f'=HYPERLINK("mailto:{EMAIL}", "write")']])
    found = audit(tmp_path, content, "--no-model", name="a.xlsx", columns={"id": "passthrough"}).found
    assert found == [(1, "(formulas and page headers)", "EMAIL_ADDRESS")]


def types_found(folder, content, name):
    return [kind for *_, kind in audit(folder, content, "--no-model", name=name).found]


@pytest.mark.parametrize(
    "record",
    [
        {"headers": [f"From: {EMAIL}"], "data": "ok"},
        {"headers": [f"From: {EMAIL}"], "data": []},
        {"columns": ["plan"], "rows": [["gold"]], "meta": {"note": f"run by {EMAIL}"}},
        {"meta": {"columns": [{"name": "plan"}], "note": f"run by {EMAIL}"}, "rows": [["gold"]]},
    ],
)
def test_what_stands_where_a_record_could_name_its_columns_is_scanned_too(tmp_path, record):
    assert types_found(tmp_path, json.dumps([record]), "a.json") == ["EMAIL_ADDRESS"]


@pytest.mark.parametrize("rows", [[], [["gold", "web"]]])
def test_the_names_of_a_records_columns_are_not_taken_for_values(tmp_path, rows):
    record = {"id": 1, "columns": [{"name": "plan", "type": "text"}, {"name": "Channel", "type": "text"}], "rows": rows}
    assert types_found(tmp_path, json.dumps([record]), "a.json") == []


@pytest.mark.parametrize(
    "statement",
    [f"CREATE USER '{EMAIL}';", f"CREATE TABLE alerts (target text DEFAULT '{EMAIL}');"],
    ids=["user", "default"],
)
def test_the_strings_of_a_create_statement_are_scanned(tmp_path, statement):
    assert types_found(tmp_path, f"INSERT INTO t (id) VALUES (1);\n{statement}\n", "a.sql") == ["EMAIL_ADDRESS"]


@pytest.mark.parametrize(
    "ending",
    [f" {EMAIL:<25}+| 2\n", f" {EMAIL:<25}+| 2\n(2 rows)\n", f" Time: soon{' ' * 16}| {EMAIL}\n"],
    ids=["cut short", "cut before the footer", "like a footer"],
)
def test_no_row_of_a_printed_table_is_passed_over(tmp_path, ending):
    table = f" note{' ' * 22}| id\n{'-' * 27}+----\n fine{' ' * 22}| 1\n{ending}"
    assert types_found(tmp_path, table, "a.txt") == ["EMAIL_ADDRESS"]


def test_expanded_records_are_read_when_drawn_with_box_characters(tmp_path):
    records = f"─[ RECORD 1 ]───\nid   │ 1\nnote │ {EMAIL}\n"
    assert audit(tmp_path, records, "--no-model", name="a.txt").found == [(1, "note", "EMAIL_ADDRESS")]


@pytest.mark.parametrize("opening", ["", "\n", "```json\n", '{"id": 1}\n'])
def test_json_lines_that_are_lists_cannot_pass_wherever_they_start(tmp_path, opening):
    lines = f'{opening}["gold", 7]\n["basic", 8]\n'
    outcome = audit(tmp_path, lines, "--no-model", "--input-format", "jsonl", name="a.jsonl")
    assert outcome.exit_code == 2
    assert "no list of their columns' names" in outcome.text


def test_a_row_of_markdown_with_no_outer_bars_loses_no_cell(tmp_path):
    table = f"| contact | id |\n|---|---|\n| none | 1 |\n{EMAIL} | 2\n"
    outcome = audit(tmp_path, table, "--no-model", name="a.txt", columns={"id": "passthrough"})
    assert outcome.found == [(2, "contact", "EMAIL_ADDRESS")]
