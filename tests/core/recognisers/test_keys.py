import pytest

from doublure.reading.keys import normal_key
from doublure.recognisers.fields import read
from doublure.recognisers.keys import Strength, built_in
from doublure.text.scanning import data_rows

PHRASES = [
    (kind, phrase.lstrip("*"))
    for kind, _, phrases in data_rows("doublure.recognisers", "keys.tsv")
    for phrase in phrases.split(", ")
    if kind not in ("after", "about", "leads", "nothing", "thing", "ip", "email")
]


def test_every_phrase_of_the_table_is_found_in_a_text_with_its_class():
    def kinds(phrase):
        fields = read(f'{{"{phrase.replace(" ", "_")}": "x"}}').fields
        return {sense.kind for field in fields for sense in built_in().senses(field.key)}

    assert [phrase for kind, phrase in PHRASES if kind not in kinds(phrase)] == []


@pytest.mark.parametrize(
    ("key", "kind"),
    [
        ("dbPassword", "secret"),
        ("PASSWORD_BILLING", "secret"),
        ("password_file", None),
        ("ssh_public_key", None),
        ("Prénom", "person"),
        ("管理者パスワード", "secret"),
        ("country_iso_code", "country"),
        ("user_code", None),
        ("phone_number_2", "phone"),
        ("file_name", None),
    ],
)
def test_a_key_is_known_by_how_it_ends(key, kind):
    assert built_in().kind_of(key) == kind


def test_the_name_of_a_thing_says_more_than_the_thing():
    plain, named = (built_in().senses(normal_key(key))[0] for key in ("cluster", "clusterName"))
    assert (plain.strength, named.strength) == (Strength.GOOD, Strength.SURE)
