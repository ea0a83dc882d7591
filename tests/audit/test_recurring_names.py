"""A name before a noun is a hit, unless the two come back together in the rows of unrelated people."""

import hashlib

import pytest

from tests.support.leak_audit import audit

FILLER = "no further action"


def notes(tmp_path, rows, operator="redact", key="hash"):
    """`rows` has a person and a note for each."""
    lines = (f"{hashlib.sha256(person.encode()).hexdigest() if key else 'x'},{note}" for person, note in rows)
    columns = {"owner_ref": key or "passthrough", "work_done": operator}
    return audit(tmp_path, "\n".join(["owner_ref,work_done", *lines]), columns=columns)


def apart(*texts):
    """Each note in the row of a person of its own, with another's row between."""
    return [(f"{at}{note}", note) for at, text in enumerate(texts) for note in (text, FILLER)]


def rows_of(outcome):
    return [row for row, _, _ in outcome.found]


@pytest.mark.parametrize(
    ("note", "times"), [("Gilson pipettes due for service", 2), ("Karl Fischer titrator is drifting", 3)]
)
def test_a_name_that_comes_back_in_unrelated_rows_is_a_things_and_the_report_says_so(tmp_path, note, times):
    assert len(notes(tmp_path, apart(*[note] * (times - 1))).found) == times - 1
    outcome = notes(tmp_path, apart(*[note] * times))
    assert outcome.verdict == "pass"
    assert any(f"In work_done, {times} names were taken for brands" in limit for limit in outcome.report["limits"])


def test_one_persons_rows_show_nothing(tmp_path):
    rows = [("a", "Okafor jacket left behind"), ("b", FILLER)] * 12
    assert rows_of(notes(tmp_path, rows)) == list(range(1, 24, 2))


def test_a_note_that_a_join_repeats_down_the_rows_shows_nothing(tmp_path):
    assert rows_of(notes(tmp_path, [(line, "Okafor jacket left behind") for line in "abc"])) == [1, 2, 3]


def test_rows_with_no_key_show_less(tmp_path):
    assert len(notes(tmp_path, apart(*["Gilson pipettes due for service"] * 3), key=None).found) == 3
    assert notes(tmp_path, apart(*["Gilson pipettes due for service"] * 4), key=None).found == []


@pytest.mark.parametrize(
    "note",
    [
        "Okafor to review this",
        "OKAFOR - gave ETA",
        "Bill laptop returned",
        "Okafor shift was swapped",
        "Okafor clinic was cancelled",
        "Used Tunde as interpreter",
        "Told Okafor prices go up",
        "Emma Thompson jacket left behind",
    ],
)
def test_a_colleague_who_is_named_in_many_rows_is_still_a_hit(tmp_path, note):
    assert len(notes(tmp_path, apart(*[note] * 5)).found) == 5


def test_a_thing_excuses_no_other_use_of_its_name(tmp_path):
    rows = apart(*["Gilson pipettes due for service"] * 3, "Gilson jacket left behind", "Gilson is unwell today")
    assert rows_of(notes(tmp_path, rows)) == [7, 9]


def test_a_noun_that_follows_many_surnames_excuses_none(tmp_path):
    texts = [f"{name} boiler was serviced" for name in ("Okafor", "Kowalczyk", "Tomasz Wielgosz")] * 12
    report = notes(tmp_path, apart(*texts)).report
    assert len(report["findings"]) + report["findings_not_listed"] == 36


@pytest.mark.parametrize("operator", ["drop", "hash"])
def test_a_thing_is_still_not_what_an_operator_leaves(tmp_path, operator):
    assert len(notes(tmp_path, apart(*["Gilson pipettes due for service"] * 3), operator).found) == 6
