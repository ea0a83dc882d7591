import base64
import csv
import hashlib
import io
import uuid
from datetime import date

import pytest

from tests.support.leak_audit import audit

BYTES = [hashlib.sha256(b"%d" % number).digest() for number in range(40)]
HEX = [digest.hex() for digest in BYTES]
OUTPUT = {
    "sha256": ("hash", HEX),
    "short hash": ("hash", [digest[:8] for digest in HEX]),
    "named hash": ("hash", [f"sha256:{digest}" for digest in HEX]),
    "64-bit hash": ("hash", [str(int.from_bytes(digest[:8], signed=True)) for digest in BYTES]),
    "base64 hash": ("hash", [base64.urlsafe_b64encode(digest).decode().rstrip("=") for digest in BYTES]),
    "ciphertext": ("encrypt", [f"vault:v1:{base64.b64encode(one * (1 + one[0] % 2)).decode()}" for one in BYTES]),
    "prefixed token": ("tokenise", [f"tok_{digest[:12]}" for digest in HEX]),
    "numbered token": ("tokenise", [f"SUBJECT-{number}" for number in range(1, 41)]),
    "uuid": ("tokenise", [str(uuid.UUID(bytes=digest[:16], version=4)) for digest in BYTES]),
    "marker": ("redact", ["[REDACTED]"] * 40),
    "mask": ("mask", [f"******{number:04}" for number in range(40)]),
}
CLEAR = [
    "W284719305",
    "will",
    "Grace King",
    "4471",
    "C-204817",
    "darnell.xxx",
    base64.b64encode(b"W284719305").decode(),
]


def column(tmp_path, name, operator, values, *options, **spec):
    table = io.StringIO()
    csv.writer(table).writerows([["id", name], *enumerate(values)])
    return audit(tmp_path, table.getvalue(), "--no-model", *options, columns={name: operator}, **spec)


@pytest.mark.parametrize("output", OUTPUT)
def test_each_value_that_is_not_like_the_operators_output_blocks(tmp_path, output):
    operator, values = OUTPUT[output]
    outcome = column(tmp_path, "ref", operator, [*values, "", "NULL", *CLEAR])
    assert [row for row, _, _ in outcome.found] == list(range(43, 43 + len(CLEAR)))
    assert "an operator that failed" in outcome.report["blocked_by"]


@pytest.mark.parametrize("value", [str(uuid.UUID(HEX[0][:32])), HEX[0][:32], "4" * 19])
def test_a_value_blocks_among_hashes_even_if_it_could_be_another_hash(tmp_path, value):
    assert column(tmp_path, "ref", "hash", [*HEX, value]).found == [(41, "ref", "UNMASKED_VALUE")]


def test_a_number_from_fiction_blocks_among_masks_of_another_form(tmp_path):
    masks = [f"***-***-**{number}" for number in range(10, 20)]
    assert [row for row, _, _ in column(tmp_path, "phone", "mask", [*masks, "(312)555-0148"]).found] == [11]


@pytest.mark.parametrize("operator", ["hash", "encrypt", "tokenise", "redact", "mask"])
@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("first", ["priya", "Will", "MARK"]),
        ("member_id", ["284719305", "284719306", "284719307"]),
        ("email", ["darnell.whitaker.xxx@gmail.com", "xxx_priya_xxx@hotmail.com", "amyxxx@gmail.com"]),
    ],
)
def test_a_column_that_the_operator_never_touched_blocks(tmp_path, operator, name, values):
    assert [row for row, _, _ in column(tmp_path, name, operator, values).found] == [1, 2, 3]


@pytest.mark.parametrize("name", ["dob", "period"])
def test_a_full_date_under_generalise_blocks_in_any_spelling_and_under_any_regime(tmp_path, name):
    full = [
        "03NOV1978",
        "278899200",
        "-278899200000",
        "19781103",
        "3.11.78",
        "3 novembre 1978",
        "1978年11月3日",
        "28797",
    ]
    coarse = ["1978", "1970s", "1978-Q4", "1978-01-01", "252460800", "Nov 1978", "1975-1979"] * 2
    outcome = column(tmp_path, name, "generalise", [*full, *coarse], "--regime", "gdpr")
    assert ([row for row, _, _ in outcome.found], outcome.verdict) == (list(range(1, len(full) + 1)), "block")


@pytest.mark.parametrize(
    ("name", "values", "rows"),
    [
        ("salary", ["50k-60k"] * 8 + ["53217", "0"], [9]),
        ("salary", ["50000", "60000", "45000"], []),
        ("seen", ["2024-03-01", "2024-04-01", "2024-01-01"], []),
        ("seen", ["2024"] * 8 + ["2024-03-01"], [9]),
        ("lat", ["29.8", "29.76", "29.7604"], [3]),
    ],
)
def test_an_exact_value_among_coarse_ones_blocks(tmp_path, name, values, rows):
    assert [row for row, _, _ in column(tmp_path, name, "generalise", values).found] == rows


def test_a_mask_that_leaves_the_name_is_none(tmp_path):
    values = ["d***@gmail.com", "darnell.whitaker@***.com", "Darnell Whitaker*"]
    assert [row for row, _, _ in column(tmp_path, "email", "mask", values).found] == [2, 3]


def test_redacted_prose_keeps_its_other_words(tmp_path):
    values = ["[NAME] asked for a refund", "upgraded", "no further action was needed"]
    assert column(tmp_path, "outcome", "redact", values).verdict == "pass"


def test_failures_past_those_listed_are_counted_and_a_waiver_still_finds_its_row(tmp_path):
    waiver = {"row": 250, "column": "ref", "type": "UNMASKED_VALUE", "reason": "a", "approved_by": "b"}
    report = column(tmp_path, "ref", "hash", ["4471"] * 300, waivers=[waiver | {"expires": date.max}]).report
    assert (len(report["findings"]) + report["findings_not_listed"], len(report["waivers_used"])) == (299, 1)
