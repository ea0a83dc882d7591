import re
from datetime import date, timedelta
from pathlib import Path

import pytest
import yaml
from presidio_analyzer import pattern_recognizer

from doublure_audit.leaks import scanner
from doublure_audit.leaks.analysis import Analysis
from doublure_audit.leaks.categories import categories
from doublure_audit.leaks.rows import Row
from doublure_audit.leaks.sampling import Sample
from tests.support.leak_audit import EMAIL, PHONE, audit, invoke

EXAMPLE = Path(__file__).parents[2] / "examples" / "audit"
CITIES = "id,city\n1,Lyon\n"
COLUMNS = {"id": "passthrough", "city": "passthrough"}
NOTES = f"id,notes\n1,fine\n2,call {PHONE}\n"
WAIVER = {
    "row": 2,
    "column": "notes",
    "type": "PHONE_NUMBER",
    "reason": "order number",
    "approved_by": "privacy-office",
    "expires": date.today() + timedelta(1),
}


@pytest.mark.parametrize(
    ("options", "spec", "verdict", "reason"),
    [
        ((), {}, "block", "HIPAA Safe Harbor 2"),
        (("--regime", "gdpr", "--regime", "hipaa"), {}, "block", "HIPAA Safe Harbor 2"),
        (("--regime", "gdpr", "--regime", "cpra"), {}, "pass-with-caveats", ""),
        (("--regime", "gdpr"), {"classification": "anonymised"}, "block", "anonymised"),
        (("--regime", "gdpr"), {"columns": {"id": "passthrough"}}, "block", "unclassified"),
    ],
)
def test_a_linkable_hit_passes_only_when_nothing_else_is_against_it(tmp_path, options, spec, verdict, reason):
    outcome = audit(tmp_path, CITIES, *options, **{"columns": COLUMNS} | spec)
    assert (outcome.verdict, outcome.exit_code) == (verdict, int(verdict == "block"))
    assert outcome.found == [(1, "city", "LOCATION")]
    assert reason in " ".join(outcome.report["blocked_by"])
    assert ("HIPAA" in outcome.text) == ("hipaa" in options or not options)


@pytest.mark.parametrize(
    ("value", "regime", "reason"),
    [
        ("is a devout Catholic", "gdpr", "GDPR Art. 9"),
        ("is a devout Catholic", "cpra", "CPRA sensitive information"),
        (EMAIL, "gdpr", "NIST SP 800-122 direct"),
    ],
)
def test_a_direct_or_sensitive_hit_blocks_under_any_regime_that_says_so(tmp_path, value, regime, reason):
    outcome = audit(tmp_path, f"id,notes\n1,{value}\n", "--regime", regime, free_text_columns=["notes"])
    assert outcome.report["blocked_by"] == [reason]


@pytest.mark.parametrize("manifest", [None, {}, {"source": ""}])
def test_a_spec_with_no_manifest_blocks_a_clean_file(tmp_path, manifest):
    outcome = audit(tmp_path, "id\n1\n", manifest=manifest)
    assert (outcome.verdict, outcome.found) == ("block", [])
    assert "manifest" in yaml.safe_load(outcome.report["spec_patch"])


def test_a_waiver_excuses_its_hit_and_is_listed(tmp_path):
    outcome = audit(tmp_path, NOTES, free_text_columns=["notes"], waivers=[WAIVER, WAIVER | {"row": 1}])
    assert (outcome.verdict, outcome.exit_code) == ("pass", 0)
    assert [waiver["row"] for waiver in outcome.report["waivers_used"]] == [2]


@pytest.mark.parametrize(
    "change", [{"row": 1}, {"column": "id"}, {"type": "EMAIL_ADDRESS"}, {"expires": date.today() - timedelta(1)}]
)
def test_a_waiver_for_anything_else_or_an_expired_one_counts_for_nothing(tmp_path, change):
    outcome = audit(tmp_path, NOTES, free_text_columns=["notes"], waivers=[WAIVER | change])
    assert (outcome.verdict, outcome.report["waivers_used"]) == ("block", [])
    assert bool(outcome.report["waivers_expired"]) == ("expires" in change)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ({"waivers": [WAIVER | {"row": "*"}]}, "row"),
        ({"waivers": [WAIVER | {"column": "*"}]}, "wildcard"),
        ({"waivers": [WAIVER | {"type": "*"}]}, "wildcard"),
        ({"waivers": [WAIVER | {"expires": None}]}, "expires"),
        ({"columns": {"id": "scramble"}}, "columns.id"),
        ({"columns": {"id": "hash", "ID": "drop"}}, "given twice"),
        ({"colums": {}}, "did you mean columns"),
        ({"classification": "secret"}, "classification"),
        ({"recognisers": [{"type": "X", "pattern": "("}]}, "not a regular expression"),
    ],
)
def test_a_faulty_spec_gives_no_verdict(tmp_path, spec, cause):
    outcome = audit(tmp_path, NOTES, **spec)
    assert outcome.exit_code == 2
    assert cause in outcome.text


def test_each_hit_has_its_root_cause_and_the_patch_mends_the_spec(tmp_path):
    columns = {"a": "hash", "b": "passthrough", "c": "generalise", "e": "drop"}
    report = audit(tmp_path, "a,b,c,d,e\n" + f"{EMAIL}," * 4 + "kept\n", columns=columns).report
    assert {cause["column"]: cause["cause"] for cause in report["root_causes"]} == {
        "a": "operator-failed",
        "b": "unsuitable-operator",
        "c": "unsuitable-operator",
        "d": "unclassified-column",
        "e": "operator-failed",
    }
    assert yaml.safe_load(report["spec_patch"]) == {"columns": dict.fromkeys("bcd", "hash")}


def test_the_spec_adds_recognisers(tmp_path):
    own = [
        {"type": "EMPLOYEE_ID", "pattern": r"\bEMP-\d{6}\b"},
        {"type": "BADGE", "pattern": r"^\d{4}$", "score": 0.1, "context": ["badge"]},
    ]
    outcome = audit(tmp_path, "notes,badge,year\nby EMP-004217,4471,2019\n", recognisers=own)
    assert outcome.found == [(1, "badge", "BADGE"), (1, "notes", "EMPLOYEE_ID")]


def test_the_threshold_is_a_setting(tmp_path):
    table = "notes\nsee 415 555 2671\n"
    assert audit(tmp_path, table).found == [(1, "notes", "PHONE_NUMBER")]
    own = [{"type": "TICKET", "pattern": "T-1", "score": 0.3}]
    assert audit(tmp_path, "notes\nT-1\n", recognisers=own).found == []
    assert audit(tmp_path, "notes\nT-1\n", "--threshold", "0.3", recognisers=own).found == [(1, "notes", "TICKET")]


def test_a_recogniser_that_times_out_means_no_verdict(tmp_path, monkeypatch):
    monkeypatch.setattr(pattern_recognizer, "REGEX_TIMEOUT_SECONDS", 0.5)
    outcome = audit(tmp_path, "notes\n" + "a" * 60 + "!\n", recognisers=[{"type": "SLOW", "pattern": "^(a|aa|a?a)+$"}])
    assert (outcome.exit_code, outcome.text) == (2, "no verdict: the recogniser SLOW timed out")


def test_a_recogniser_that_fails_means_no_verdict_and_quotes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(scanner, "unlisted", lambda reading: int(reading.view.text))
    outcome = audit(tmp_path, NOTES)
    assert (outcome.exit_code, outcome.text) == (2, "no verdict: a recogniser failed (ValueError)")


def test_a_repeated_value_is_scanned_once(tmp_path, monkeypatch):
    texts, built_in = [], Analysis.built_in
    monkeypatch.setattr(
        Analysis, "built_in", lambda self, text, *rest: texts.append(text) or built_in(self, text, *rest)
    )
    assert len(audit(tmp_path, "notes\n" + f"{EMAIL}\n" * 3000, "--full").found) == 3000
    assert texts == [EMAIL]


def test_findings_past_the_limit_are_counted(tmp_path, monkeypatch):
    monkeypatch.setattr("doublure_audit.leaks.judging._LISTED_IN_ALL", 2)
    outcome = audit(tmp_path, "notes\n" + f"{EMAIL}\n" * 5 + f"{PHONE}\n")
    assert [row for row, _, _ in outcome.found] == [1, 2, 6]
    assert outcome.report["findings_not_listed"] == 3


def test_a_sample_is_recorded_and_its_seed_repeats_it(tmp_path):
    table = "id\n" + "".join(f"{number}\n" for number in range(1, 3001))
    first = audit(tmp_path, table).report
    assert (first["sample"]["size"], first["sample"]["rows"]) == (1000, 3000)
    assert "leak rate of up to 0.30%" in first["limits"][0]
    assert audit(tmp_path, table, "--seed", first["sample"]["seed"]).report["sample"] == first["sample"]
    assert audit(tmp_path, table, "--sample", 10).report["sample"]["size"] == 10
    assert audit(tmp_path, f"{table}{EMAIL}\n", "--full").found == [(3001, "id", "EMAIL_ADDRESS")]


def test_every_row_is_as_likely_to_be_sampled():
    rows = [Row(number, []) for number in range(1, 21)]
    drawn = [row.number for seed in range(2000) for row in Sample(rows, 5, seed)]
    assert all(420 < drawn.count(row.number) < 580 for row in rows)


@pytest.mark.parametrize("form", ["markdown", "json"])
def test_the_report_keeps_its_order_and_holds_no_leaked_value(form):
    outcome = invoke(EXAMPLE / "users.csv", "--spec", EXAMPLE / "spec.yaml", "--format", form)
    assert outcome.exit_code == 1
    order = (
        "2026-12",
        "sample",
        "presidio",
        "0.4",
        "pseudonymised",
        "verdict",
        "findings",
        "root.causes",
        "redact",
        "next.actions",
        "k-anonymity",
    )
    assert re.search("(?is)" + ".*".join(order), outcome.text)
    assert "privacy-office" in outcome.text
    assert not re.search("lindqvist|norvik|44 71|Lyon|Nantes", outcome.text)


def test_markup_in_a_column_name_stays_text(tmp_path):
    table = f'id,"x|`<b>\n# y"\n1,{EMAIL}\n'
    text = audit(tmp_path, table, "--format", "markdown", columns={"id": "passthrough"}, version="<i>|1").text
    assert "| 1 | `x''<b> # y` | EMAIL_ADDRESS |" in text
    assert r"\<i\>\|1" in text


def test_every_safe_harbor_identifier_is_mapped():
    names = " ".join(provision.name for category in categories().values() for provision in category.provisions)
    fax = 5
    assert set(map(int, re.findall(r"Safe Harbor (\d+)", names))) == set(range(1, 19)) - {fax}
