import re
from importlib import import_module

import phonenumbers
import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum import iban, luhn

from doublure.recognisers import codes, places
from doublure.recognisers.codes.national_ids import SCHEMES
from doublure.surrogates.codes import invent, respellings
from doublure.surrogates.codes.phones import is_fictional
from doublure.surrogates.draws import Draw
from doublure.text.view import View
from doublure.values.classes import Kind
from tests.support.marked import cases, marked_by
from tests.support.written_values import CODES, PLACES

SAME_LAYOUT = [*CODES, Kind.POSTAL_CODE, Kind.COORDINATE, "customer"]


def surrogate(kind, written, seed=0, attempt=0):
    return invent(kind, written, Draw(b"seed", str(seed), str(attempt)), attempt=attempt)


def layout(text):
    return re.sub("[A-Z]", "A", re.sub("[a-z]", "a", re.sub(r"\d", "0", text)))


def digits(text):
    return re.sub(r"\D", "", text)


@given(st.sampled_from(SAME_LAYOUT), st.text("0123456789abcxyzABCFRXYZ +-.():", min_size=1), st.integers(0, 40))
def test_the_layout_is_kept(kind, written, attempt):
    assert layout(surrogate(kind, written, attempt=attempt)) == layout(written)


@given(st.sampled_from([*SAME_LAYOUT, Kind.STREET_ADDRESS]), st.text(min_size=1))
def test_any_text_gets_a_repeatable_surrogate(kind, written):
    invented = surrogate(kind, written)
    assert invented == surrogate(kind, written)
    assert kind == Kind.STREET_ADDRESS or len(invented) == len(written)


@pytest.mark.parametrize(
    ("written", "fiction"),
    [
        ("+33 6 44 71 20 93", r"\+33 6 39 98 \d\d \d\d"),
        ("06 71 22 90 14", r"06 39 98 \d\d \d\d"),
        ("(415) 555-2671", r"\(\d{3}\) 555-01\d\d"),
        ("+1 212 867 5309", r"\+1 \d{3} 555 01\d\d"),
        ("07911 123456", r"07700 900\d{3}"),
        ("+44 (0)7911 123456", r"\+44 \(0\)7700 900\d{3}"),
        ("0049 171 2345678", r"0049 (171 39200\d\d|176 040690\d)"),
    ],
)
def test_a_phone_comes_from_a_range_for_fiction(written, fiction):
    assert all(re.fullmatch(fiction, surrogate(Kind.PHONE, written, seed)) for seed in range(20))


@pytest.mark.parametrize("written", ["+34 612 345 678", "+91 98765 43210", "+81 90-1234-5678", "+31 6 12345678"])
def test_a_phone_with_no_range_for_fiction_is_not_assigned(written):
    for seed in range(20):
        number = phonenumbers.parse(surrogate(Kind.PHONE, written, seed))
        assert phonenumbers.is_possible_number(number) and not phonenumbers.is_valid_number(number)


def test_a_phone_is_respelled_with_and_without_its_country_code():
    assert ("0644712093", "0639981234") in respellings(Kind.PHONE, "+33 6 44 71 20 93", "+33 6 39 98 12 34")
    assert ("+33644712093", "+33639981234") in respellings(Kind.PHONE, "06 44 71 20 93", "06 39 98 12 34")
    assert ("+14155552671", "+12025550143") in respellings(Kind.PHONE, "(415) 555-2671", "(202) 555-0143")
    assert respellings(Kind.CARD, "4539578763621486", "4111111111111111") == []


@pytest.mark.parametrize(
    ("kind", "form", "count"),
    [
        (Kind.PHONE, "(415) 555-{:04}", 1000),
        (Kind.PHONE, "+44 7911 12{:04}", 2000),
        (Kind.CARD, "453957876362{:04}", 10_000),
    ],
)
def test_nothing_runs_out(kind, form, count):
    issued = set()
    for index in range(count):
        tries = (surrogate(kind, form.format(index), index, attempt) for attempt in range(32))
        issued.add(next(invented for invented in tries if invented not in issued))
    assert len(issued) == count


@pytest.mark.parametrize(
    ("written", "opening"),
    [("4539 5787 6362 1486", "411111"), ("374245455400126", "378282"), ("5425233430109903", "555555")],
)
def test_a_card_passes_luhn_in_its_brands_test_range(written, opening):
    invented = digits(surrogate(Kind.CARD, written))
    assert luhn.is_valid(invented) and invented.startswith(opening)


@pytest.mark.parametrize(
    "written",
    [
        "FR14 2004 1010 0505 0001 3M02 606",
        "GB29NWBK60161331926819",
        "BE68 5390 0754 7034",
        "NO9386011117947",
        "es9121000418450200051332",
    ],
)
def test_an_iban_passes_its_countrys_checks(written):
    for seed in range(5):
        invented = surrogate(Kind.IBAN, written, seed)
        assert iban.is_valid(invented) and invented[:2] == written[:2] and invented != written


@pytest.mark.parametrize(
    "scheme", [row for row in SCHEMES if row.module not in ("-", "us.ssn", "us.ein")], ids=lambda row: row.module
)
def test_a_national_id_passes_its_checksum(scheme):
    module = import_module(f"stdnum.{scheme.module}")
    printed = re.findall(r"(?:validate|is_valid|compact|format)\('([^']+)'", module.__doc__)
    valid = [number for number in printed if module.is_valid(number)]
    examples = [number for number in valid if scheme.fits(re.sub(r"[\W_]", "", number).upper())] or EXAMPLES[
        scheme.module
    ]
    for seed, written in enumerate(examples * 2):
        invented = surrogate(Kind.NATIONAL_ID, written, seed)
        assert module.is_valid(invented) and invented != written


EXAMPLES = {
    "se.personnummer": ["19880320-0016"],
    "gb.vat": ["GB980780684"],
    "pt.nif": ["501964843"],
    "il.idnr": ["039337423"],
    "hr.oib": ["33392005961"],
    "it.iva": ["00743110157"],
    "pl.nip": ["8567346215"],
    "dk.cvr": ["13585628"],
}


def test_a_social_security_number_is_one_that_is_never_issued():
    assert all(
        re.fullmatch(r"9\d\d-0[1-9]-\d{4}", surrogate(Kind.NATIONAL_ID, "536-22-1987", seed)) for seed in range(20)
    )


def test_a_mac_is_locally_administered():
    for written in ("3c:22:fb:9a:10:e4", "00-1A-2B-3C-4D-5E", "3c22.fb9a.10e4"):
        assert int(surrogate(Kind.MAC, written)[:2], 16) & 3 == 2


def test_a_teams_own_code_keeps_its_prefix():
    assert re.fullmatch(r"CUST-\d{5}", surrogate("customer", "CUST-00123"))
    assert not surrogate("codename", "blue-heron").startswith("blue")


FOUND = [(codes.find, kind, case) for kind, block in CODES.items() for case in cases(block)] + [
    (places.find, kind, case) for kind in (Kind.STREET_ADDRESS, Kind.COORDINATE) for case in PLACES[kind]
]


@pytest.mark.parametrize(("find", "kind", "case"), FOUND)
def test_a_surrogate_is_recognised_where_the_value_stood(find, kind, case):
    for seed in range(3):
        masked = re.sub(
            "«(.*?)»", lambda value, seed=seed: f"«{surrogate(kind, View(value[1]).text, seed)}»", case, flags=re.S
        )
        assert marked_by(find, masked.replace("«", "").replace("»", ""), kind) == masked


@pytest.mark.parametrize("case", PLACES[Kind.STREET_ADDRESS])
def test_no_name_of_a_street_address_is_left(case):
    written = re.search("«(.*)»", case, re.S)[1]
    names = (
        "Baker|London|Pennsylvania|Evergreen|Paix|Paris|Leclerc|Haupt|Marx|Keizers|Alcalá|Roma|Drottning|Oslo|Austin"
    )
    assert not re.search(names, surrogate(Kind.STREET_ADDRESS, written))


def test_a_number_that_is_kept_for_fiction_is_told_from_a_real_one():
    fictional = ["+1 415 555 0134", "555-0134", "07700 900123", "+44 (0)20 7946 0958", "0491 570 156", "030 23125 123"]
    real = ["+1 415 555 2671", "07700 412986", "07017 406123", "+33 7 70 09 00 12", "06 80 51 23 45", ""]
    assert list(filter(is_fictional, fictional + real)) == fictional
