"""A whole value that is what its column's name says: it is, unless it is plainly masked or plainly something else."""

import re
from collections.abc import Callable

from doublure_audit.leaks import dates, harmless, names
from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.hints import NUMBERS, SPECIAL, hint_for
from doublure_audit.leaks.looks import Family, look_as
from doublure_audit.leaks.sightings import Sighting
from doublure_audit.leaks.spec import Operator

_WORDS = re.compile(r"[^\W\d_]{2,}(?:[ .,'’^-]+[^\W\d_]+){0,5}\.?|[^\W\d_][.'’] ?[^\W\d_]{2,}(?:[ -][^\W\d_]+){0,3}")
_LOGIN = re.compile(r"(?i)(?!user|anon)[^\W\d_]+(?:[._ -][^\W\d_]+){0,2}\d{0,4}")
_FORMS = {
    "STREET_ADDRESS": r"\d{1,5}[A-Za-z]?,? [^\W\d_]{2,}.{2,120}|[^\W\d_][^@:/]{4,60} \d{1,4}[A-Za-z]?(?:, .*)?",
    "POSTAL_CODE": r"\d{5}(?:-?\d{4})?|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|\d{4} ?[A-WYZ]{2}",
    "PHONE_NUMBER": r"\+?(?:[ ().-]*\d){7,15}(?: ?(?:x|ext\.?) ?\d{1,6})?",
    "CENSUS_AREA": r"\d{11,15}|\d{4}\.\d\d|[0-9b-hjkmnp-z]{6,12}",
    "US_SSN": r"\d{3}[ .-]?\d\d[ .-]?\d{4}",
}
_ANSWERS = frozenset({"true", "false", "n", "0"})
_LONGEST_COUNTER = 3


def by_column_name(text: str, column: Column) -> Sighting | None:
    category = column.hint
    # Under `patient`, a number is that patient's.
    if category == "PERSON" and " " not in text and sum(map(str.isdigit, text)) > _LONGEST_COUNTER:
        category = hint_for(*column.path, "id")
    if not category:
        return None
    if category in (*NUMBERS, "RECORD_KEY"):
        category = _as_a_number(text, column, category)
    elif category in (*SPECIAL, "BIOMETRIC", "PHOTOGRAPH"):
        category = category if _is_left_as_it_was(text, column) else None
    elif harmless.looks_transformed(text) or not _has_the_form(text, column, category):
        category = None
    return Sighting(category, 0, len(text), text, column) if category else None


def is_an_answer(text: str, column: Column) -> bool:
    """Elsewhere these stand for nothing. Under `hiv_positive` they say it all."""
    return column.hint in SPECIAL and not column.is_transformed and text.lower() in _ANSWERS


def _as_a_number(text: str, column: Column, category: str) -> str | None:
    """Where an operator is claimed, the value is held against that operator's output instead."""
    if (column.is_checked and column.operator is not Operator.GENERALISE) or len(text) > 60 or text.count(" ") > 3:
        return None
    if category == "RECORD_KEY" and column.operator is Operator.SUBSTITUTE:
        return None
    digest, mask, token = (
        look_as(operator, text, column) for operator in (Operator.HASH, Operator.MASK, Operator.TOKENISE)
    )
    # A device is known by a UUID, and an ICCID is as long as a 64-bit hash.
    is_a_digest = digest.is_sure and (category != "DEVICE_ID" or digest.family not in (Family.UUID, Family.DIGITS))
    is_a_token = token.family is Family.TOKEN and (token.variant == "label" or harmless.looks_transformed(text))
    if is_a_digest or is_a_token or mask.family in (Family.MASK, Family.MARKER):
        return None
    if text.isdigit() and len(text) <= _LONGEST_COUNTER:
        return "RECORD_KEY" if category in ("RECORD_KEY", "MEDICAL_RECORD_NUMBER", "PERSONAL_NUMBER") else None
    if len(text) <= _LONGEST_COUNTER:
        return None
    is_a_vanity_plate = category == "VEHICLE_ID" and "plate" in column.words
    is_a_date = not text.isdigit() and dates.is_written_out(text)
    return category if (any(map(str.isdigit, text)) or is_a_vanity_plate) and not is_a_date else None


def _is_left_as_it_was(text: str, column: Column) -> bool:
    if column.is_checked and column.operator is not Operator.GENERALISE and not column.holds_notes:
        return False
    # The fingerprint of a key is a digest, and a flag says only that there is a photograph.
    is_something_else = column.hint not in SPECIAL and (len(text) < 4 or not harmless.without_opaque(text).strip())
    return not is_something_else and look_as(Operator.MASK, text, column).family is not Family.MASK


def _has_the_form(text: str, column: Column, category: str) -> bool:
    if category in names.NAMED:
        return _WORDS.fullmatch(text) is not None and names.reads_as_a_name(text, column)
    if category in _FORMS:
        return re.fullmatch(_FORMS[category], text) is not None
    return category in _JUDGES and _JUDGES[category](text, column)


def _is_over_89(text: str, column: Column) -> bool:
    """Ages are generalised by writing 90 for all that are higher."""
    age = re.fullmatch(r"(9\d|1[01]\d)(?:\.\d+)? ?(?:y\w{0,4})?", text)
    return age is not None and (text != "90" or not column.is_transformed)


_JUDGES: dict[str, Callable[[str, Column], bool]] = {
    "USER": lambda text, _: _LOGIN.fullmatch(text) is not None and not names.is_a_plain_word(text),
    "DATE_TIME": lambda text, _: dates.is_written_out(text) or dates.is_a_day_as_a_number(text),
    "AGE": _is_over_89,
}
