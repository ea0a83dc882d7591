"""A column of a few terms excuses its own codes and makers, and no town or person among them."""

import pytest

from tests.support.leak_audit import audit


def flagged(tmp_path, values, name="source"):
    table = "\n".join([f"n,{name}", *(f'1,"{value}"' for value in values)])
    found = audit(tmp_path, table, "--full", columns={"n": "passthrough"}).found
    return [values[row - 1] for row, _, _ in found]


def test_a_code_that_spells_a_town_is_a_term_of_its_column(tmp_path):
    assert flagged(tmp_path, ["Direct", "OTA", "GDS", "Walk-in"] * 15) == []


@pytest.mark.parametrize(
    ("terms", "town"),
    [(["Remote", "Hybrid"], "NYC"), (["Remote", "Hybrid"], "LEEDS"), (["Remote", "Hybrid"], "Ota"), (["LAGOS"], "OTA")],
)
def test_a_town_among_terms_is_a_hit_in_every_row(tmp_path, terms, town):
    assert flagged(tmp_path, [*terms, town] * 15).count(town) == 15


def test_a_maker_among_makers_is_a_term_of_its_column(tmp_path):
    assert flagged(tmp_path, ["DPD", "Evri", "Yodel", "Hermes"] * 3) == []


@pytest.mark.parametrize(("terms", "name"), [(["DPD", "Evri", "Yodel"], "Tunde"), (["Open", "Closed"], "Parker")])
def test_a_person_among_makers_or_a_makers_name_among_other_terms_is_a_hit(tmp_path, terms, name):
    assert flagged(tmp_path, [*terms, name] * 3) == [name] * 3


def test_a_term_counts_however_far_apart_its_rows_are(tmp_path):
    assert flagged(tmp_path, ["OTA", *["Direct", "Walk-in"] * 1500, "OTA"]) == []
