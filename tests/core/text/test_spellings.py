"""A value is found however a program has quoted or encoded it, and comes back as it was written."""

import json
import re
from urllib.parse import quote, quote_plus

import pytest

SPELLINGS = {
    "Python's bytes": lambda text: repr(text.encode()),
    "git's file names": lambda text: "".join(chr(byte) if byte < 128 else f"\\{byte:o}" for byte in text.encode()),
    "a URL in a URL": lambda text: quote(quote(text)),
    "a form": quote_plus,
    "JSON in JSON": lambda text: json.dumps(json.dumps(text)),
    "Latin-1": lambda text: text.encode().decode("latin-1"),
    "a shell's word": lambda text: text.replace(" ", "\\ "),
    "UTF-16": "\0".join,
    "UTF-16 in JSON": lambda text: json.dumps("\0".join(text)),
    "UTF-16 through cat -v": "^@".join,
}


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize(("key", "known"), [("full_name", "Zoëqx Kerbrat-Öberq"), ("phone", "+49 30 81726354")])
def test_a_known_value_goes_and_is_restored(masker, spell, key, known):
    masker.mask(f"{key}: {known}")
    masked = masker.mask(text := f"x = {spell(known)}")
    bare = masked.replace("\0", "").replace("^@", "").replace("\\u0000", "")
    assert not re.search("qx|Kerbrat|berq(?!u)|726354", bare)
    assert masker.restore(masked) == text


def test_utf_16_that_a_command_printed_is_read_as_its_text(masker):
    text = "host=kestrel.dravel.io\r\npassword=vorqAx7bzjwy\r\n52.47.110.9\r\n".encode("utf-16-le").decode()
    masked = masker.mask(text).replace("\0", "")
    assert "host=" in masked and not [part for part in ("dravel", "vorqAx", "47.110") if part in masked]


def test_one_nul_between_two_values_keeps_them_apart(masker):
    assert "\0LANG=C\0" in (masked := masker.mask("A=1\0HOST=kestrel.dravel.io\0LANG=C\0")) and "dravel" not in masked


@pytest.mark.parametrize(
    "later", [r"Tq8\$zb\&w2\ kX\!", r"Tq8\$zb&w2 kX!", "Tq8$$zb&w2 kX!", quote_plus("Tq8$zb&w2 kX!")]
)
def test_a_known_secret_is_withheld_however_it_is_quoted(masker, later):
    masker.mask("db_password: 'Tq8$zb&w2 kX!'")
    assert "w2" not in masker.mask(f"saw {later} there")


@pytest.mark.parametrize("field", ["street=12+Rue+Zorbel", "address=152+Zorbel+Drive%2C+Leeds"])
def test_a_street_in_a_form_goes(masker, field):
    assert "Zorbel" not in masker.mask(f"a=1&{field}&b=2")
