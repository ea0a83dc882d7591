"""An illness that a note says someone has."""

import pytest

from tests.support.leak_audit import audit


def noted(tmp_path, note, key="pupil_ref", **spec):
    table = f'{key},comment\n[REDACTED],"{note}"\n'
    return audit(tmp_path, table, "--no-model", columns={key: "redact"}, free_text_columns=["comment"], **spec)


@pytest.mark.parametrize(
    "note",
    [
        "Mum says he is on tablets for ADHD",
        "She has epilepsy, so no strobe lighting",
        "Was diagnosed with bowel cancer in the spring",
        "Off sick with depression",
        "Off for six weeks for chemotherapy",
        "[REDACTED] has multiple sclerosis",
        "Type 2 diabetic, needs a fridge",
        "She is 12 weeks pregnant",
        "Husband has Parkinson's",
        "PH has epilepsy and had a seizure at the wheel",
        "Signed off with stress and anxiety",
        "Is receiving chemo on Tuesdays",
        "Pt is HIV positive",
        "History of epilepsy",
        "Treated for Crohn disease",
    ],
)
def test_a_diagnosis_blocks_an_export_that_is_not_about_care(tmp_path, note):
    outcome = noted(tmp_path, note)
    assert (outcome.verdict, outcome.found) == ("block", [(1, "comment", "HEALTH_DATA")])


@pytest.mark.parametrize("note", ["She has epilepsy", "Pt is HIV positive"])
def test_in_an_export_about_care_it_is_a_caveat_unless_that_is_called_anonymised(tmp_path, note):
    key = "patient_ref"
    assert noted(tmp_path, note, key).report["kept_columns"] == [{"column": "comment", "type": "HEALTH_DATA"}]
    assert noted(tmp_path, note, key).verdict == "pass-with-caveats"
    assert noted(tmp_path, note, key, classification="anonymised").verdict == "block"


@pytest.mark.parametrize(
    "note",
    [
        "Asthma leaflets restocked",
        "Diabetic socks sold out",
        "He has trouble logging in",
        "She has sympathy",
        "Laptop has a virus",
    ],
)
def test_an_illness_that_is_no_ones_is_no_hit(tmp_path, note):
    assert noted(tmp_path, note, classification="anonymised").verdict == "pass"
