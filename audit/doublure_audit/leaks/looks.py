"""What each operator's output looks like, a value at a time."""

import re
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from doublure.recognisers import encoded
from doublure.recognisers.codes.banking import passes_luhn
from doublure.recognisers.everything import recognise
from doublure.recognisers.fields import read
from doublure.text import lexicon
from doublure.values.classes import Kind
from doublure_audit.leaks import dates, harmless
from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.naming.lists import is_a_known_name
from doublure_audit.leaks.spec import Operator


class Family(StrEnum):
    CLEAR = "clear"
    """Nothing that the operator could have written."""
    DIGITS = "digits"
    HEX = "hex"
    UUID = "uuid"
    RANDOM = "random"
    TOKEN = "token"
    MARKER = "marker"
    MASK = "mask"
    PROSE = "prose"
    COARSE = "coarse"
    MONTH_START = "first of a month"


class Look(NamedTuple):
    """`variant` is what all of one operator's output shares: a length, a prefix or a mask's character."""

    family: Family
    variant: str | int = ""
    is_sure: bool = True
    """It would pass alone. One that is not sure passes only among values of its form that are."""


SIXTY_FOUR_BITS = (Family.DIGITS, "64 bits")
RESERVED = (Family.MASK, "reserved")

_CLEAR = Look(Family.CLEAR, is_sure=False)
_UUID = re.compile(r"(?i)\{?(?:urn:uuid:)?[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}\}?")
_HEX = re.compile(r"[a-f\d]{6,}|[A-F\d]{6,}")
_SHORT_HEX = re.compile(r"(?:[A-Za-z]{2,5}[_-])?([a-f\d]{8,11})")
_NUMBER_WITH_A_LETTER = re.compile(r"(?i)[a-f]{0,2}\d+[a-f]?|[a-f]+")
_SERIAL_TOKEN = re.compile(r"(?i)(?:[a-z]{1,12}[_-])?[a-f\d]{4,}")
_CAPITAL_INSIDE = re.compile("[a-z][A-Z]")
_INT64 = re.compile(r"(?:-?|1)\d{17,19}|-\d{13,16}")
_BASE64 = re.compile(r"[\w+/-]{8,}={0,6}", re.ASCII)
_ARMOURED = re.compile(
    r"\$\w[\w-]*\$[\w$./+=,-]{20,}|(?:[\w+/=-]*[.:|$]){1,5}[\w+/=-]{16,}|-----BEGIN .{40,}", re.DOTALL
)
_PREFIXED = re.compile(
    r"(0x|\\x|[A-Z_]{1,30}\(\d{1,4}\):|(?:(?:[a-z][a-z\d]{0,11}|[A-Z][A-Z\d]{0,11})[_:(\[{-]+){1,3})([A-Za-z\d+/=]{4,})[)\]}]*"
)
_NUMBERED = re.compile(r"([^\W\d_]{1,16}(?:[_-][^\W\d_]{1,16})?)(?:[ _:#-]+\d{1,8}|\d{1,6}|0\d{1,8})")
_WORD_OR_NUMBER = re.compile(r"[A-Z]?[a-z]{4,11}\d{0,4}|[A-Z]{1,2}\d{6,}")
_MARKER = re.compile(
    r"(?i)[\W_]*(?:\w+[ _-])?(?:redacted|removed|masked|anonymi[sz]ed|private|p[hi]i)(?:[ _-]\w+)?[\W_]*"
)
_ON_A_DOCUMENT = re.compile(r"(?=.*[G-Z])(?:(?=.*\d{4})[A-Z\d]{6,20}|(?=.*\d)[A-Z\d]{6,15})")
# A JSON Web Token of five parts is encrypted. One of three is a credential.
_ENCRYPTED_TOKEN = re.compile(r"eyJ[\w-]+\.[\w-]*(?:\.[\w-]+){3}")
_LAST_DIGITS = re.compile(r"(?i)end(?:s|ing)(?: in| with)?:? \d{2,4}")
_STARS = re.compile(r"[*•█●#?…]|\.{3}")
_EXES = re.compile(r"[xX]{2,}|(?<=\d[.:])[xX]\b")
# As many digits in a row as a phone number or an SSN has.
_WHOLE_NUMBER = re.compile(r"(?:\d[ ()-]{0,2}){9}")
_INITIALS = re.compile(r"(?:[^\W\d_]\.? ?-?){1,3}")
_CUT_ADDRESS = re.compile(r"[\d.]+\.0(?:/\d+)?|[\da-fA-F:]+::(?:/\d+)?")
_A_WHOLE_WORD = re.compile(r"(?<!\S)(?!(?:Mrs|Miss|Herr|Frau|Prof|Van|Von|Del)\b)([A-Z][a-z]{2,}),?(?!\S)")
_WITH_NO_YEAR = re.compile(r"(?:[*Xx?]{2,4}|-)[-/]\d\d[-/]\d\d")
_NUMBER = re.compile(r"[$€£]?-?\d[\d,]*(?:\.\d+)?")
_MOST_LETTERS_SHOWN, _MOST_LETTERS_BESIDE_EXES, _MOST_DIGITS_SHOWN = 6, 2, 12


def look_of(value: str, column: Column) -> Look | None:
    """None where the operator sets no form, or the value stands for nothing."""
    judge = _JUDGES.get(column.operator) if column.operator else None
    if not judge or not value:
        return None
    # By far the commonest case.
    if column.operator is Operator.HASH and len(value) >= 32 and _HEX.fullmatch(value) and not value.isdigit():
        return Look(Family.HEX, len(value))
    if harmless.is_reference(value) or _MARKER.fullmatch(value):
        is_a_marker = column.operator in (Operator.REDACT, Operator.MASK) and not harmless.is_null(value)
        return Look(Family.MARKER) if is_a_marker else None
    return judge(value, column)


def look_as(operator: Operator, value: str, column: Column) -> Look:
    """Whatever the column's own operator is."""
    return _JUDGES[operator](value, column) or _CLEAR


def may_be_output(value: str, column: Column) -> bool:
    """Then the column's name is no evidence against it, and it is held against the rest of the column."""
    look = look_of(value, column) if column.is_checked else None
    return look is not None and look.family in (Family.HEX, Family.RANDOM, Family.TOKEN, Family.MASK)


def is_a_mask(value: str, column: Column) -> bool:
    look = look_of(value, column) if column.is_checked else None
    return look is not None and look.family is Family.MASK


def is_a_digest(value: str, column: Column) -> bool:
    """It is left to the rest of its column. What a recogniser sees in it is chance, unless that is a credential."""
    if column.operator is Operator.ENCRYPT and _ENCRYPTED_TOKEN.fullmatch(value):
        return True
    if column.is_checked and (short := _SHORT_HEX.fullmatch(value)) and _bare_digest(short[1]).is_sure:
        return True
    look = look_of(value, column) if column.is_checked and len(value) >= 16 and "@" not in value else None
    if look is None or look.family is not Family.RANDOM or value.islower() or value.isupper():
        return look is not None and look[:2] == SIXTY_FOUR_BITS
    return not holds_a_credential(value)


def holds_a_credential(value: str) -> bool:
    return any(span.kind == Kind.SECRET for span in recognise(read(value)))


def is_a_serial_token(value: str, column: Column) -> bool:
    """Such as `emp_4f09c2d1` under `tokenise`. Its column may be called `token` without holding credentials."""
    is_claimed = column.is_checked and column.operator in (Operator.TOKENISE, Operator.HASH)
    return is_claimed and _SERIAL_TOKEN.fullmatch(value) is not None


def is_a_documents_number(value: str) -> bool:
    """A licence's number can look random. Where no digest is claimed, it is not taken for one."""
    return _ON_A_DOCUMENT.fullmatch(value) is not None


def _digest(value: str, column: Column | None = None) -> Look:
    """An e-mail address may keep its domain, and a digest may say how it was made."""
    body = value.rpartition("@")[0] or value
    if _UUID.search(body) and len(body) < 50:
        return Look(Family.UUID)
    if _ARMOURED.fullmatch(body) and any(_bare_digest(part).is_sure for part in re.split(r"[.:|$\s]", body)):
        return Look(Family.RANDOM, "armoured")
    if (prefixed := _PREFIXED.fullmatch(body)) and (inner := _bare_digest(prefixed[2])).family is not Family.CLEAR:
        return Look(Family.TOKEN, prefixed[1].lower(), inner.is_sure)
    return _bare_digest(body)


def _bare_digest(text: str) -> Look:
    if _INT64.fullmatch(text):
        return Look(*SIXTY_FOUR_BITS, is_sure=text.startswith("-") or not passes_luhn(text))
    if text.isdigit():
        return Look(Family.DIGITS, len(text), is_sure=False)
    if _HEX.fullmatch(text):
        is_sure = len(text) >= 16 or (len(text) >= 8 and not _NUMBER_WITH_A_LETTER.fullmatch(text))
        return Look(Family.HEX, len(text), is_sure)
    # Base64 of readable text hides nothing.
    if _BASE64.fullmatch(text) and not _WORD_OR_NUMBER.fullmatch(text) and not encoded.decode(text):
        return Look(Family.RANDOM, len(text), harmless.is_random(text))
    return _CLEAR


def _token(value: str, column: Column) -> Look:
    if _is_reserved(value):
        return Look(Family.TOKEN, "reserved")
    body = value.rpartition("@")[0] or value
    if body.isdigit() and len(body) < 17:
        # Under a name such as `mrn`, a long number cannot be told from the real one.
        return Look(Family.DIGITS, len(body), len(body) < 5 or not column.holds_identifiers)
    prefixed = _PREFIXED.fullmatch(body)
    serial = prefixed[2] if prefixed else body
    # By chance, a random serial may be letters and then digits, as a numbered token is.
    is_hex = len(serial) >= (6 if prefixed else 8) and _HEX.fullmatch(serial) and not serial.isdigit()
    is_base62 = prefixed and len(serial) >= 10 and _CAPITAL_INSIDE.search(serial)
    if (numbered := _NUMBERED.fullmatch(body)) and not (is_hex or is_base62):
        return Look(Family.TOKEN, _prefix(numbered[1]))
    if prefixed and (_HEX.fullmatch(prefixed[2]) or not _WORD_OR_NUMBER.fullmatch(prefixed[2])):
        return Look(Family.TOKEN, _prefix(prefixed[1]), not prefixed[2].isalpha() and not prefixed[2].isdigit())
    return _digest(value)


def _prefix(text: str) -> str:
    """`PERSON_1` and `EMAIL_2` come from one operator."""
    word = text.lower().strip("_:([{-")
    return "label" if len(word) > 4 and lexicon.is_common(word) else word


def _mask(value: str, column: Column) -> Look:
    local, at, _ = value.rpartition("@")
    body = local if at and " " not in value else value
    if _is_reserved(value) and not (_STARS.search(body) or _EXES.search(body)):
        return Look(*RESERVED)
    if _INITIALS.fullmatch(value) and ("." in value or len(value) < 3):
        return Look(Family.MARKER)
    if _LAST_DIGITS.fullmatch(value):
        return Look(Family.MASK, "*")
    if _CUT_ADDRESS.fullmatch(value):
        return Look(Family.MASK, "network")
    if column.hint == "PERSON" and _STARS.search(body) and any(map(is_a_known_name, _A_WHOLE_WORD.findall(body))):
        return _CLEAR
    for variant, marks, most in (("*", _STARS, _MOST_LETTERS_SHOWN), ("x", _EXES, _MOST_LETTERS_BESIDE_EXES)):
        shown = marks.sub("", body)
        letters, digits, hidden = sum(map(str.isalpha, shown)), sum(map(str.isdigit, shown)), len(body) - len(shown)
        allowed = _MOST_LETTERS_SHOWN + 4 if ":" in body or (digits and not at) else most
        if (
            hidden
            and not _WHOLE_NUMBER.search(body)
            and letters <= allowed
            and digits <= min(_MOST_DIGITS_SHOWN, 9 * hidden if "." in body else 3 * hidden)
        ):
            return Look(Family.MASK, variant)
    if (digest := _digest(value)).is_sure and digest.family is not Family.UUID and not is_a_documents_number(value):
        return digest
    return Look(Family.PROSE) if _is_prose(value) else _CLEAR


def _coarse(value: str, column: Column) -> Look | None:
    is_a_date_column = column.hint == "DATE_TIME"
    is_an_epoch = dates.is_a_day_as_a_number(value) and (is_a_date_column or (len(value) > 8 and not _is_round(value)))
    if is_a_date_column and (_WITH_NO_YEAR.fullmatch(value) or (len(value) == 6 and dates.is_a_day(value))):
        return _CLEAR
    if dates.is_written_out(value) or is_an_epoch:
        if dates.starts_a_year(value):
            return Look(Family.COARSE)
        return Look(Family.MONTH_START) if dates.starts_a_month(value) else _CLEAR
    if _NUMBER.fullmatch(value) and not re.fullmatch(r"(?:19|20)\d\d", value):
        return None if _is_round(value) and len(value) < 3 else Look(Family.DIGITS)
    return Look(Family.COARSE)


def _is_round(number: str) -> bool:
    return number.endswith("0" * min(6, max(1, len(number) // 2)))


def _is_reserved(value: str) -> bool:
    category = (
        "EMAIL_ADDRESS" if "@" in value else "IP_ADDRESS" if value.count(".") == 3 or ":" in value else "PHONE_NUMBER"
    )
    return " " not in value.rpartition("@")[0] and harmless.is_reserved(category, value)


def _is_prose(value: str) -> bool:
    """A sentence, in which the operator takes out identifiers alone."""
    words = re.findall(r"[^\W\d_]+", value)
    has_a_marker = harmless.without_opaque(value, hashes=False) != value or "**" in value
    return (has_a_marker and " " in value) or (
        len(value.split()) >= 3 and any(word.islower() and len(word) > 1 for word in words[1:])
    )


_JUDGES: dict[Operator, Callable[[str, Column], Look | None]] = {
    Operator.HASH: _digest,
    Operator.ENCRYPT: _digest,
    Operator.TOKENISE: _token,
    Operator.MASK: _mask,
    Operator.REDACT: _mask,
    Operator.GENERALISE: _coarse,
}
