"""The ways in which a real value outlives the step that masks it, beside output that only looks like one."""

import json

import pytest

from tests.support.leak_audit import audit

HASH = "5feceb66ffc86f38d952786c6d696c79c2dbc239dd4e91b46729d73a27fb57e9"


def column(tmp_path, name, operator, *values):
    rows = "".join(f'{number};"{value}"\n' for number, value in enumerate(values, 1))
    return audit(
        tmp_path, f"id;{name}\n{rows}", columns={"id": "passthrough", **({name: operator} if operator else {})}
    )


@pytest.mark.parametrize(
    ("name", "operator", "values"),
    [
        ("mrn_raw", None, ["00482913"]),
        ("member_id_x", None, ["W284719305"]),
        ("last_name_orig", None, ["Baker"]),
        ("MRN (original)", None, ["00482913"]),
        ("Unnamed: 0", None, ["00482913"]),
        ("mbr_id", "passthrough", ["48291307"]),
        ("mac_address", "passthrough", ["3c846a91d20f"]),
        ("device_id", "generalise", ["3f9c1b7e-52ad-4c08-9e61-d47a0b8c25fe"]),
        ("full_name", "mask", ["J*** S***", "P**** Raman"]),
        ("dob", "generalise", ["1950", "****-11-03"]),
        ("dob", "generalise", ["1950", "110378"]),
        ("lat", "generalise", ["52,520008"]),
        ("lat", "generalise", ["52.52000812345678", "40.71000123456789"]),
        ("county_fips", "generalise", ["06037"]),
        ("AgeAtAdmit", "passthrough", ["94"]),
        *(("notes", "redact", [note]) for note in ("SPOKE TO MR SMITH", "called mrs green today", "Pt: BROWN, JOHN")),
        *(("notes", "redact", [f"reach her by {way}"]) for way in ("priya.raman@gmail", "tel6148820347")),
    ],
)
def test_a_value_that_was_left_blocks(tmp_path, name, operator, values):
    assert (len(values), name) in {found[:2] for found in column(tmp_path, name, operator, *values).found}


@pytest.mark.parametrize(
    ("name", "operator", "values"),
    [
        ("order_id", "passthrough", ["ORD-5586954", "ORD-5586971"]),
        ("account_token", "tokenise", ["acct_9f8e21ab07", "acct_c41d77e0b2", "acct_7234760463"]),
        ("visit_date", "generalise", ["03/2025", "11/2025"]),
        ("lat", "generalise", ["29.799999237060547", "30.100000381469727"]),
        ("lat", "generalise", ["29.800000000000004"]),
        ("county_fips", "generalise", ["06000"]),
        ("is_jewish_holiday", "passthrough", ["true"]),
        ("notes", "redact", ["mrs will call back", "GREEN, AMBER, RED status"]),
        ("race_distance", "passthrough", ["5k"]),
        ("Unnamed: 0", None, ["1048575", "1048576"]),
        ("notes", "redact", ["MR IMAGING DONE, see the dr note"]),
    ],
)
def test_its_look_alike_passes(tmp_path, name, operator, values):
    assert column(tmp_path, name, operator, *values).found == []


@pytest.mark.parametrize(
    "document",
    [
        {"00482913": {"mrn": HASH}, "00482977": {"mrn": HASH}},
        {"columns": ["mrn"], "index": ["00482913"], "data": [[HASH]]},
        {"rows": [{"mrn": HASH}, {"mrn": HASH}], "mrn_map": {"00482913": HASH}},
    ],
)
def test_a_number_that_survives_as_a_key_blocks(tmp_path, document):
    outcome = audit(tmp_path, json.dumps(document), name="data.json", columns={"mrn": "hash"})
    assert outcome.verdict == "block" and "482913" not in outcome.text


@pytest.mark.parametrize("observation", ["ST|MRN^Medical record number||00482913", "NM|30525-0^Age^LN||94|a"])
def test_an_observation_is_what_its_label_says(tmp_path, observation):
    message = f"MSH|^~\\&|A|B|C|D|2025||ADT^A01|1|P|2.5\nPID|1||||***\nOBX|1|{observation}\n"
    assert [found[1] for found in audit(tmp_path, message, name="a.hl7", columns={"PID-5": "redact"}).found] == [
        "OBX-5.1"
    ]


@pytest.mark.parametrize("name", ["Mark Young", "rose.hill"])
def test_a_name_of_ordinary_words_is_not_printed_as_a_column(tmp_path, name):
    outcome = audit(
        tmp_path, json.dumps({name: {"email": "zora@post.no"}}), name="data.json", columns={"email": "hash"}
    )
    assert outcome.verdict == "block" and name not in outcome.text


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("data.txt", "mrn|n\n{}|1\n(1 row)\n"),
        ("data.csv", "record,field_name,value\n1,mrn,{}\n"),
        ("data.json", '{{"columnMetadata": [{{"name": "mrn"}}], "records": [[{{"stringValue": "{}"}}]]}}'),
    ],
)
def test_a_column_is_found_in_each_shape(tmp_path, name, form):
    verdicts = [
        audit(tmp_path, form.format(one), name=name, columns={"mrn": "hash"}).verdict for one in (HASH, "00482913")
    ]
    assert verdicts == ["pass", "block"]


def test_a_column_that_yaml_reads_as_false_is_to_be_quoted(tmp_path):
    assert "put it in quotes" in audit(tmp_path, "no\n1\n", columns={False: "passthrough"}).text
