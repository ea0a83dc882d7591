"""What excuses a brand, each time beside the leaks that look like it."""

import pytest

from tests.support.leak_audit import audit


def is_flagged(tmp_path, note):
    return bool(audit(tmp_path, note, name="notes.txt", free_text_columns=["text"]).found)


@pytest.mark.parametrize("note", ["Minibar disputed, 1 Peroni taken off", "Bosch E18 again"])
def test_a_brand_that_few_people_are_called_is_no_hit(tmp_path, note):
    assert not is_flagged(tmp_path, note)


@pytest.mark.parametrize(
    "note",
    [
        "Spoke to Peroni about the rota",
        "Marriott off sick",
        "Kia's mum collected",
        "Macy to collect",
        "Bosch Kowalczyk due at 3",
    ],
)
def test_someone_who_is_called_so_is_a_hit(tmp_path, note):
    assert is_flagged(tmp_path, note)


@pytest.mark.parametrize("note", ["Mira shower dripping", "Weber grills dented", "Haas spindle is noisy"])
def test_a_common_name_before_what_its_maker_makes_is_no_hit(tmp_path, note):
    assert not is_flagged(tmp_path, note)


@pytest.mark.parametrize(
    "note",
    [
        "Mira grill dented",
        "Mira needs shower",
        "Mira Okafor shower booked",
        "Customer Weber grill replaced",
        "Key is with Allen next door",
    ],
)
def test_that_name_is_a_hit_anywhere_else(tmp_path, note):
    assert is_flagged(tmp_path, note)


def test_what_is_measured_out_is_no_one(tmp_path):
    assert not is_flagged(tmp_path, "Two bottles of Okafor broken")


def test_a_models_code_is_no_part_of_a_name(tmp_path):
    assert not is_flagged(tmp_path, "Nobivac L4")
    assert is_flagged(tmp_path, "Okafor L4")


@pytest.mark.parametrize(
    "note", ["Okafor discontinued treatment", "Wielgosz in stock room", "Ran out of Doreen's tablets"]
)
def test_a_person_in_the_same_words_is_a_hit(tmp_path, note):
    assert is_flagged(tmp_path, note)


def test_what_the_model_calls_a_company_is_no_hit_if_a_list_has_it_as_one(tmp_path):
    assert not is_flagged(tmp_path, "Invoice from Vodafone overdue")


@pytest.mark.parametrize(
    "note",
    [
        "Wrenfield kitchen refit signed off",
        "Invoice from Whitlock overdue",
        "Invoice from Woltkamp overdue",
        "Dropped off at Boursiquot yesterday",
        "Cheque for Corvitek posted",
        "Gettelfinger order ready for collection",
        "Fallsdown boiler serviced",
    ],
)
def test_any_other_word_may_be_a_surname_and_is_a_hit(tmp_path, note):
    assert is_flagged(tmp_path, note)


def test_shorthand_that_opens_a_note_is_no_name(tmp_path):
    assert not is_flagged(tmp_path, "Estd delivery is late")


@pytest.mark.parametrize(
    "note", ["Shepherd to review", "Shepherd's jacket handed in", "Ernst delivery is late", "Elvis to collect at 3"]
)
def test_a_name_that_opens_a_note_is_a_hit(tmp_path, note):
    assert is_flagged(tmp_path, note)


@pytest.mark.parametrize(
    "note",
    [
        "Left keys with Max",
        "Grace had a quiet morning and ate all her lunch",
        "Mark on site from 9",
        "Aakash running late",
        "Aakash's mum rang",
    ],
)
def test_a_name_that_is_also_a_word_is_a_hit_where_its_sentence_suggests_a_person(tmp_path, note):
    assert is_flagged(tmp_path, note)


@pytest.mark.parametrize("note", ["Filed under General", "Due by Mar", "Grant covers her fees", "Van on site"])
def test_another_word_in_such_a_sentence_is_no_hit(tmp_path, note):
    assert not is_flagged(tmp_path, note)
