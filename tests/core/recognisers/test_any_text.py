"""What holds for the recognisers of secrets, codes and places on any text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doublure.recognisers import codes, places, secrets
from doublure.text.scanning import Scanner, Sieve
from doublure.text.view import View
from tests.support.marked import ALPHANUMERIC, found_by, marked_by, noise, unmarked

FRAGMENTS = [
    *("password", "api_key", "token", "name", "value", "phone", "city", "country", "zip", "lat", "ssn", "iban"),
    *("kind: Secret", "data", "stringData", "-----BEGIN PRIVATE" + " KEY-----", "-----END PRIVATE" + " KEY-----"),
    *("://", "mysql -p", "Cookie: ", " values ", "Paris", "Baker Street", "rue ", "DE89", "ghp_", "eyJ", "i-"),
    *("4539578763621486", "+33", "06 71", "12", "0", "48.85", "3c:22:", "hunter22", noise(40), "é", "\ud83d"),
    *"=:,;|\"'`\\(){}[]<>/@&#.- \t\n", ": ", "\n  ", "\\n", '\\"', "%20", "%3D", "\r\n", "\x1b[0m", "\u200b",
]  # fmt: skip
TEXTS = st.lists(st.sampled_from(FRAGMENTS), max_size=24).map("".join) | st.text()
SYNTAXES = [
    "DB_PASSWORD=«{}»\nPORT=1",
    "  password: «{}»\n  port: 1",
    '{{"password": "«{}»"}}',
    "- name: API_TOKEN\n  value: «{}»\n",
    "postgres://app:«{}»@db/app",
    "Server=db;Password=«{}»;Encrypt=true",
    "the password is «{}» for now",
]


@pytest.mark.parametrize("recogniser", [secrets, codes, places])
@settings(max_examples=600)
@given(text=TEXTS)
def test_spans_are_in_order_inside_the_text_and_apart(recogniser, text):
    view = View(text)
    end = 0
    for span in found_by(recogniser.find, text):
        assert end <= span.start < span.end <= len(view.text)
        end = span.end


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_nearly_every_generated_password_is_found_whole(syntax):
    passwords = [noise(10 + seed % 12, ALPHANUMERIC + "!#$^*-_", seed) for seed in range(200)]
    cases = [syntax.format(password) for password in passwords]
    assert sum(marked_by(secrets.find, unmarked(case)) == case for case in cases) >= 0.97 * len(cases)


@pytest.mark.parametrize("unit", ["a1.", "1 ", 'pwd="', "a,password\n", "0a:", "://a:", "Paris ", "data:\n"])
def test_a_secret_after_a_long_repeat_is_still_found(unit):
    text = unit * (60_000 // len(unit)) + "\nDB_PASSWORD=hunter22"
    assert found_by(secrets.find, text)[-1][:2] == (len(text) - 8, len(text))
    assert not found_by(codes.find, text)


def test_a_sieve_that_fails_lets_every_scanner_run():
    class Failing:
        def Match(self, data):
            return None

    sieve = Sieve([Scanner("a"), Scanner("b")])
    assert sieve.matching(b"b") == [1]
    sieve._sets = [(range(2), Failing())]
    assert sieve.matching(b"b") == [0, 1]


@pytest.mark.parametrize("escape", ["\\n", "%20", "\\/"])
def test_a_long_value_is_read_to_its_end_wherever_an_escape_stands_in_it(escape):
    for length in range(110, 130):
        text = f"token: {'a' * length}{escape}(b)\nDB_PASSWORD=hunter22"
        assert found_by(secrets.find, text)[-1][1] == len(View(text).text)
