"""A string that looks like a password, in a call that speaks of one: `bcrypt.hash("Seedling5", 10)`.

No list has every library's order of arguments, so the line gives the topic and the string's own look decides.
"""

import re
from collections.abc import Iterator

from doublure.reading.keys import words
from doublure.recognisers.secrets.grades import Grade, grade
from doublure.text.lexicon import is_technical
from doublure.text.scanning import Scanner
from doublure.text.view import View

# It ends in a digit or a sign, or has one inside.
_PASSWORD = r"[A-Za-z][\w!@#$%^&*+?-]{4,39}[0-9!#$*?]|[A-Za-z][A-Za-z0-9]{2,30}[0-9!#$*][A-Za-z0-9]{1,20}"
_STRING = Scanner(rf"""(?:[(,]|with:) ?b?["']({_PASSWORD})(?:\{{enter\}})?["']""")
_TOPIC = re.compile(
    r"(?i)passw(?:or)?[dt]|senha|contrasena|wachtwoord|passphrase|crypt(?:or)?\b|credential|(?:basic|plain|login)_?auth|superuser|usermanager|keystore|user_?pass"
    r"|\.(?:pfx|p12|jks)\b|\bsequelize\(|\b(?:log_?in|sign_?in|authenticate)\w*\("
)
# A field's name, or a method's.
_SPEAKS = re.compile(r"(?i)passw|pwd|secret|token|crypt|auth|hash|user|login|sha\d|md\d|pbkdf|argon|aes|rsa|pkcs|x509")
# No field is called `Password123` or `Secret1!`.
_COUNTS_OR_SHOUTS = re.compile(r"[A-Za-z](?:123\d*!?|\d+!)\Z")
_AN_IDENTIFIER = re.compile(r"[a-z\d]+(?:_[a-z\d]+)+|[A-Z\d]+(?:[_-][A-Z\d]+)+|[a-z]+-\d+|[a-z]{2}-[a-z]+-\d")
_HEX = re.compile(r"[0-9a-f]+|[0-9A-F]+")
_SIGN = re.compile(r"[!@#$%^&*+?]")
_REACH = 100


def find(view: View) -> Iterator[tuple[int, int]]:
    text = view.folded
    for start, end in _STRING.ranges(view.data):
        before = text[max(0, start - _REACH) : start].rpartition("\n")[2]
        if _is_an_argument(before) and _TOPIC.search(before) and _looks_chosen(text, start, end):
            yield start, end


def _is_an_argument(before: str) -> bool:
    """The value of a key is that key's to judge."""
    opening = before.rstrip("\"'").removesuffix("b").rstrip()
    return opening.endswith(("(", "with:")) or (opening.endswith(",") and before.count("(") > before.count(")"))


def _looks_chosen(text: str, start: int, end: int) -> bool:
    """As people make them: a word, and then a number or a sign."""
    value = text[start:end]
    if grade(text, start, end, quoted=True) < Grade.MIXED or _HEX.fullmatch(value):
        return False
    if _SPEAKS.search(value):
        return _COUNTS_OR_SHOUTS.search(value) is not None
    if _AN_IDENTIFIER.fullmatch(value):
        return False
    letters = [word.lower() for word in words(value) if word.isalpha()]
    return bool(_SIGN.search(value)) or not all(map(is_technical, letters))
