"""A term of a special category counts in a note unless its sentence is about a thing."""

import pytest

from tests.support.leak_audit import audit

TOLD = {
    "HEALTH_DATA": [
        "Slipped disc, so no lifting",
        "Pancreatitis again, lease signing postponed",
        "Booked in for a thyroidectomy",
        "Had a stroke over the winter",
        "Takes citalopram with breakfast",
        "Asked for a cool box, needs it for insulin",
        "Fractured her collarbone skiing",
        "Missed her immunotherapy session",
        "Epilepsy meds are in the office",
        "Being treated for tuberculosis",
    ],
    "NRP": [
        "Wears hijab",
        "Fasting during Ramadan, swap to nights",
        "Goes to synagogue on Saturdays",
        "Mennonite, will not swear an oath",
        "Tenant is of Eritrean descent",
        "Applicant is Tamil",
        "Family are Irish Travellers",
        "Canvassed for the Greens in May",
        "Staunch Republican",
        "Belongs to Unifor",
        "Was on the picket line",
        "Pansexual, asked about the staff network",
        "Collected by her wife",
    ],
    "GENETIC_DATA": [
        "Heterozygous for the clotting variant",
        "DNA test confirmed paternity",
        "Cystic fibrosis carrier",
    ],
    "BIOMETRIC": ["Palm print captured at the gate", "Voiceprint is on file"],
    "PHOTOGRAPH": ["New headshot is in intake/0093.jpg", "Photo of the pupil saved as trip_07.png"],
}


def noted(tmp_path, note, **columns):
    columns = columns or {"ref": "redact"}
    table = f'{",".join(columns)},comment\n{"[REDACTED]," * len(columns)}"{note}"\n'
    return audit(tmp_path, table, "--no-model", columns=columns, free_text_columns=["comment"])


@pytest.mark.parametrize(("note", "kind"), [(note, kind) for kind, notes in TOLD.items() for note in notes])
def test_what_a_note_tells_of_its_person_blocks(tmp_path, note, kind):
    outcome = noted(tmp_path, note)
    assert outcome.verdict == "block"
    assert (1, "comment", kind) in outcome.found


@pytest.mark.parametrize(
    "note",
    [
        "Dementia awareness training booked",
        "Eczema cream is out of stock",
        "Insulin delivered to the cold room",
        "Lesson on Sikhism moved to the hall",
        "Raising money for leukaemia",
        "The cat has diabetes",
        "Stroke length reset on the press",
        "Broken arm on the office chair",
        "Halal range added to the menu",
        "Methodist school trip invoiced",
        "Thai supplier is closed",
        "Labour charged at two hours",
        "Left the union joint finger tight",
        "Black cartridge replaced",
        "Photo of the dent saved as door_02.jpg",
        "Fingerprint reader wiped down",
    ],
)
def test_the_same_words_pass_where_they_tell_of_a_thing(tmp_path, note):
    assert noted(tmp_path, note).verdict == "pass"


@pytest.mark.parametrize("column", ["visit_ref", "port_of_discharge", "sick_days"])
def test_one_word_that_other_trades_use_too_does_not_make_an_export_one_about_care(tmp_path, column):
    assert noted(tmp_path, "She has epilepsy", **{column: "redact"}).verdict == "block"


def test_two_such_words_do(tmp_path):
    assert noted(tmp_path, "She has epilepsy", ward="redact", admission="redact").verdict == "pass-with-caveats"


@pytest.mark.parametrize(("value", "kind"), [("severe asthmatic", "HEALTH_DATA"), ("Zoroastrian", "NRP")])
def test_a_term_blocks_in_a_column_that_the_spec_leaves_out(tmp_path, value, kind):
    outcome = audit(tmp_path, f"id,extra\n1,{value}\n", "--no-model", columns={"id": "passthrough"})
    assert (outcome.verdict, outcome.found) == ("block", [(1, "extra", kind)])
