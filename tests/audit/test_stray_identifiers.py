"""What is shaped like an identifier counts, unless its sentence or its column shows that it is a thing's."""

import hashlib

import pytest

from tests.support.leak_audit import audit

HEX = [hashlib.sha256(b"%d" % number).hexdigest() for number in range(120)]


def rows_found(tmp_path, name, operator, values, *options):
    table = "\n".join([f"id,{name}", *(f'1,"{value}"' for value in values)])
    columns = {"id": "passthrough"} | ({name: operator} if operator else {})
    return [row for row, _, _ in audit(tmp_path, table, *options, columns=columns).found]


@pytest.mark.parametrize(
    "note",
    [
        "Badge 55012 handed in",
        "Guest 70418 checked out",
        "Staff number 7041 clocked twice",
        "Towed 5RDW618 from the yard",
        "Showed 3KT8-WA2-PC41 at the desk",
        "Cover under HM/7041862/C has lapsed",
        "Report mentions K70418B26",
        "Ticket holder showed X70418B2",
        "Hatchback LD64 WKE left overnight",
        "Add ld64wke to the car park list",
        "Grey Subaru, HKT 4827, in the fire lane",
        "Snapchat: tilly.v04",
        "Last four of SSN is 7041",
    ],
)
def test_a_code_in_a_note_that_is_not_said_to_be_a_things_blocks(tmp_path, note):
    assert rows_found(tmp_path, "notes", "passthrough", [note], "--no-model") == [1]


def test_a_code_that_is_a_things_or_a_measure_passes(tmp_path):
    notes = [
        "Part 8K0698151J is on back order",
        "See INC0070418",
        "Voucher AUTUMN2026 applied",
        "Philips HD9252X91 will not heat",
        "Tyres are 205/55R16",
        "Certified to ISO14001",
        "Covers 0700-1500",
        "Payroll 38000 gross",
        "FY27 KPI pack sent",
    ]
    assert rows_found(tmp_path, "notes", "passthrough", notes, "--no-model") == []


@pytest.mark.parametrize(
    ("operator", "usual"),
    [
        (None, ""),
        (None, "gate 2"),
        (None, "HW-4471-02"),
        ("passthrough", "open"),
        ("generalise", "North"),
        ("substitute", "Customer 12"),
    ],
)
def test_an_identifier_that_is_unlike_the_rest_of_its_column_blocks(tmp_path, operator, usual):
    assert rows_found(tmp_path, "extra", operator, [*[usual] * 6, "5RDW618"], "--no-model") == [7]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("extra", [f"HW-{4400 + number}-02" for number in range(9)]),
        ("extra", [*["A-12-034"] * 8, "A-12-1034"]),
        ("extra", [*["K7XQPLM2", "WD4NBRTA"] * 4, "K7X42P9M"]),
        ("extra", [*["982014"] * 8, "1004418"]),
        ("part_no", [*["n/a", "none fitted"] * 4, "8K0698151J"]),
    ],
)
def test_a_code_of_its_columns_own_scheme_passes(tmp_path, name, values):
    assert rows_found(tmp_path, name, None, values, "--no-model") == []


@pytest.mark.parametrize(
    ("operator", "usual", "value"),
    [
        ("mask", "***-***-****", "646-555-0142"),
        ("mask", "******0142", "*****704186247"),
        ("mask", "t***@gmail.com", "tilly.vasquez*@gmail.com"),
        ("redact", "[REDACTED]", "K3W81TTB7Q2"),
        ("redact", "[REDACTED]", HEX[0][:16]),
    ],
)
def test_a_value_that_a_mask_left_whole_blocks(tmp_path, operator, usual, value):
    assert rows_found(tmp_path, "contact", operator, [*[usual] * 5, value], "--no-model") == [6]


def test_a_number_that_looks_random_is_what_its_column_is_named_for(tmp_path):
    assert rows_found(tmp_path, "policy_number", "passthrough", ["3KT8WA2PC41"], "--no-model") == [1]


@pytest.mark.parametrize(("name", "prefix", "length"), [("staff_token", "stf_", 8), ("account_no", "A-", 6)])
def test_a_token_is_no_hit_whatever_it_looks_like_by_chance(tmp_path, name, prefix, length):
    assert rows_found(tmp_path, name, "tokenise", [prefix + digest[:length] for digest in HEX]) == []


def test_a_real_number_behind_the_tokens_prefix_still_blocks(tmp_path):
    tokens = [f"tel_{digest[:10]}" for digest in HEX[:5]]
    assert rows_found(tmp_path, "phone", "tokenise", [*tokens, "tel_4155552671"], "--no-model") == [6]


def test_a_column_whose_name_is_two_words_in_one_is_named_in_the_report(tmp_path):
    found = audit(tmp_path, "id,dockside\n1,536-90-4399\n", "--no-model", columns={"id": "passthrough"}).found
    assert found == [(1, "dockside", "US_SSN")]


@pytest.mark.parametrize("name", ["pymt_ref", "demog", "eq_mon", "unit_price"])
def test_a_column_whose_name_is_cut_short_is_named_in_the_report(tmp_path, name):
    found = audit(tmp_path, f"id,{name}\n1,536-90-4399\n", "--no-model", columns={"id": "passthrough"}).found
    assert found == [(1, name, "US_SSN")]


@pytest.mark.parametrize("name", ["corr", "wang", "raj", "mickey", "novack", "baker", "chen_hours"])
def test_a_column_that_has_someones_name_is_hidden_unless_the_spec_names_it(tmp_path, name):
    table = f"id,{name}\n1,536-90-4399\n"
    outcome = audit(tmp_path, table, "--no-model", columns={"id": "passthrough"})
    assert outcome.found == [(1, "*", "US_SSN")]
    assert name not in outcome.text
    declared = audit(tmp_path, table, "--no-model", columns={"id": "passthrough", name: "passthrough"})
    assert declared.found == [(1, name, "US_SSN")]


@pytest.mark.parametrize("record", ['"patel": "536-90-4399"', '"Corr": "536-90-4399"', '"by": {"corr": "536-90-4399"}'])
def test_a_key_that_may_be_a_name_is_still_hidden(tmp_path, record):
    outcome = audit(tmp_path, f'[{{"id": 1, {record}}}]', "--no-model", name="a.json", columns={"id": "passthrough"})
    assert [column[-1] for _, column, kind in outcome.found if kind == "US_SSN"] == ["*"]


@pytest.mark.parametrize(
    ("name", "usual", "value"),
    [
        ("ssid", "default", "The Gallagher Family WiFi"),
        ("ssid", "default", "OkaforFamily_5G"),
        ("label", "gift", "The Brown Family"),
        ("device_label", "Laptop", "Sarah's iPad"),
        ("extra", "none", "oh seven seven double oh nine oh oh four one eight"),
        ("extra", "none", "ring oh seven seven double oh, nine hundred, four one eight"),
        ("extra", "none", "four fifteen, five fifty-five, twenty-six seventy-one"),
        ("extra", "none", "four one five dash five five five dash two six seven one"),
        ("extra", "none", "07700 nine hundred 418"),
        ("extra", "web", "JSMITH"),
        ("extra", "web", "JWOLTKAMP"),
        ("extra", "web", "okafor_t"),
        ("extra", "71", "97"),
        ("col_7", "71", "97"),
        ("cohort", "70-79", "97"),
        ("flag", "none", "94"),
        ("extra", "85+", "97"),
        ("extra", "none", "97 yrs"),
        ("yrs", "71", "97"),
        ("age_now", "71", "97"),
    ],
)
def test_an_identifier_is_found_in_a_column_that_does_not_announce_it(tmp_path, name, usual, value):
    assert rows_found(tmp_path, name, None, [*[usual] * 3, value]) == [4]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("segment", ["Young Family", "Single"]),
        ("extra", ["five, four, five, three", "testing one two three four five six seven"]),
        ("extra", ["ten twenty thirty forty fifty sixty", "sizes 8, 10, 12, 14, one 16", "o o o o o o o"]),
        ("extra", ["putaway", "next_day", "PREPAID"]),
        ("extra", ["71", "97", "412"]),
        ("humidity", ["71", "97"]),
        ("lease", ["99 years", "125 years"]),
        ("score", ["85+", "97"]),
    ],
)
def test_what_only_resembles_one_passes(tmp_path, name, values):
    assert rows_found(tmp_path, name, None, values) == []


@pytest.mark.parametrize(("name", "text"), [("notes", "Refunded to {} today"), ("extra", "{}")])
def test_a_random_token_in_an_export_is_no_services_id(tmp_path, name, text):
    assert rows_found(tmp_path, name, "passthrough", [text.format("q7Zk2PxV9mLt4RbW8nHc")], "--no-model") == []


@pytest.mark.parametrize("code", ["HE79HFD46PBF20381", "130633195508020938", "KA 13 PX 7922"])
def test_a_code_among_plain_words_blocks_under_a_name_that_says_little(tmp_path, code):
    table = "\n".join(["id,ref", *(f"{row},{word}" for row, word in enumerate(["web", "store"] * 8 + [code]))])
    outcome = audit(tmp_path, table, "--no-model", columns={"ref": "passthrough"})
    assert [row for row, _, _ in outcome.found] == [17]


def test_a_plate_among_the_models_of_vehicles_blocks(tmp_path):
    table = "\n".join(
        ["id,vehicle", *(f"{row},{one}" for row, one in enumerate(["van", "car"] * 8 + ["KA 13 PX 7922"]))]
    )
    outcome = audit(tmp_path, table, "--no-model", columns={"vehicle": "passthrough"})
    assert [row for row, _, _ in outcome.found] == [17]
