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


def test_a_brand_that_is_a_town_too_is_a_term_only_among_brands(tmp_path):
    assert flagged(tmp_path, ["NatWest", "Monzo", "Santander", "Halifax"] * 3) == []
    assert flagged(tmp_path, ["Adidas", "Reebok", "Kirkland"] * 3) == []
    assert flagged(tmp_path, ["Adidas", "Reebok", "Liverpool"] * 3) == ["Liverpool"] * 3
    assert flagged(tmp_path, ["NatWest", "Monzo", "Hexham"] * 3) == ["Hexham"] * 3
    assert flagged(tmp_path, ["Remote", "Hybrid", "Halifax"] * 3) == ["Halifax"] * 3


def test_what_the_dictionary_has_as_goods_is_a_term_only_in_a_column_of_goods(tmp_path):
    assert flagged(tmp_path, ["Trifle", "Pavlova", "Peach Melba"] * 3, "dessert") == []
    assert flagged(tmp_path, ["Trifle", "Petrova"] * 3, "dessert") == ["Petrova"] * 3
    assert flagged(tmp_path, ["Early", "Late", "Pavlova"] * 3, "rota") == ["Pavlova"] * 3


@pytest.mark.parametrize("village", ["Dawlish", "Trefnant", "Partridge Green", "Stöckse"])
def test_a_listed_village_among_plain_terms_is_a_hit_in_every_row(tmp_path, village):
    assert flagged(tmp_path, ["Web", "Phone Call", "Referral", village] * 3) == [village] * 3


def test_a_word_in_no_list_is_a_hit_among_plain_terms_if_the_model_is_sure_of_it(tmp_path):
    assert flagged(tmp_path, ["Web", "Phone Call", "Referral", "Strykersville"] * 3) == ["Strykersville"] * 3


def test_a_word_in_no_list_is_a_term_among_other_such_words_and_a_hit_among_names(tmp_path):
    assert flagged(tmp_path, ["Tiagra", "Dipodomys", "Sylvilagus", "Mastelo"] * 3) == []
    assert flagged(tmp_path, ["Okafor", "Nakamura", "Mastelo"] * 3).count("Mastelo") == 3


def test_a_term_counts_however_far_apart_its_rows_are(tmp_path):
    assert flagged(tmp_path, ["OTA", *["Direct", "Walk-in"] * 1500, "OTA"]) == []


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("appeal", ["Winter Warmth", "Spring Raffle", "Clean Rivers"]),
        ("last_class", ["Aqua Fit", "Zumba", "Yin Yoga"]),
        ("system", ["Paper", "Web Form", "Spreadsheet", "Veeva Vault"]),
        ("beer", ["Winter Warmer", "Golden Hind"]),
        ("case_type", ["Joiner", "Leaver", "Payroll Query"]),
    ],
)
def test_words_that_repeat_among_plain_terms_are_one_of_them(tmp_path, name, terms):
    assert flagged(tmp_path, terms * 3, name) == []


def test_the_report_counts_the_terms_that_it_let_pass(tmp_path):
    table = "appeal\n" + "Spring Raffle\nClean Rivers\n" * 250
    limits = audit(tmp_path, table, "--full", columns={"appeal": "passthrough"}).report["limits"]
    assert any("In appeal, 250 names were taken for" in limit for limit in limits)


def test_a_file_that_is_sorted_by_its_terms_gives_the_same_result(tmp_path):
    assert flagged(tmp_path, ["Clean Rivers"] * 3000 + ["Spring Raffle"] * 5) == []


@pytest.mark.parametrize("name", ["source", "van", "type"])
@pytest.mark.parametrize(
    "leak",
    ["Maria Lopez", "Mark Brown", "Dorothy Walling", "Rognlie", "Deborah", "Melissa Team", "Callback Priya", "Hexham"],
)
def test_a_person_or_a_town_that_repeats_among_plain_terms_is_a_hit_in_every_row(tmp_path, name, leak):
    assert flagged(tmp_path, ["Spare", "Walk In", "Phone Call", leak] * 9, name) == [leak] * 9


def test_words_that_stand_alone_or_among_other_names_or_under_a_places_name_are_a_hit(tmp_path):
    assert flagged(tmp_path, ["Spring Raffle"] * 5 + ["Clean Rivers"]) == ["Clean Rivers"]
    assert flagged(tmp_path, ["Hexham", "Corbridge", "Clean Rivers"] * 2).count("Clean Rivers") == 2
    assert flagged(tmp_path, ["Head Office", "Clean Rivers"] * 2, "site") == ["Clean Rivers"] * 2


def test_a_full_name_among_goods_is_a_hit(tmp_path):
    assert flagged(tmp_path, ["Chair", "Table", "Tomasz Wielgosz"] * 3, "item") == ["Tomasz Wielgosz"] * 3


def test_rows_past_those_that_are_held_are_counted(tmp_path):
    report = audit(tmp_path, "source\n" + "Web\nOkafor\n" * 250, "--full", columns={"source": "passthrough"}).report
    assert len(report["findings"]) + report["findings_not_listed"] == 250
