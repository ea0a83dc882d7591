"""A whole value that is what its column's name says: it is, unless it is plainly masked or plainly something else."""

import re
from collections.abc import Callable

from doublure.recognisers.everything import kind_under
from doublure.recognisers.names import logins
from doublure.text import lexicon
from doublure_audit.leaks import dates, harmless
from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.hints import NUMBERS, SPECIAL, hint_for, is_someones_number
from doublure_audit.leaks.looks import Family, is_a_documents_number, look_as
from doublure_audit.leaks.naming import names
from doublure_audit.leaks.naming.lists import is_a_common_name, is_no_ones_name, is_someones_name
from doublure_audit.leaks.shapes import is_like_an_identifier
from doublure_audit.leaks.sightings import Sighting
from doublure_audit.leaks.spec import Operator

_WORDS = re.compile(r"[^\W\d_]{2,}(?:[ .,'’^-]+[^\W\d_]+){0,5}\.?|[^\W\d_][.'’] ?[^\W\d_]{2,}(?:[ -][^\W\d_]+){0,3}")
_LOGIN = re.compile(r"(?i)(?!user|anon)[^\W\d_]+(?:[._ -][^\W\d_]+){0,2}\d{0,4}")
_BARE_LOGIN = re.compile(r"([a-z]{1,24}(?:[._-][a-z]{1,24})?)\d{0,4}")
_SHORTEST_RARE_NAME = 5
# What masking would take under such a key.
_AS_THE_CORE_READS = {"STREET_ADDRESS": "street", "POSTAL_CODE": "postal_code", "PHONE_NUMBER": "phone"}
_FORMS = {
    "CENSUS_AREA": r"\d{11,15}|\d{4}\.\d\d|\d\d(?!000)\d{3}|[0-9b-hjkmnp-z]{6,12}",
    "US_SSN": r"(?:\d{3}[ .-]?\d\d[ .-]?)?\d{4}",
}
# Elsewhere, `B20` is a bin or a room.
_ICD_10_WITH_NO_DOT = re.compile(r"[A-Z]\d{2,4}")
_OF_FINDINGS = re.compile(
    r"(?:^|(?:primary|secondary|reason|cause|absence|test)_)(?:code|reason|cause|condition|problem|treatment|result)s?(?:_\d+)?$"
)
# A key, a frame's index or one side of a crosswalk, where the number that was masked survives.
_SAYS_NOTHING = re.compile(r"|record_owner|index|column_1|unnamed_0|orig(?:inal)?|clear|plain(?:text)?")
_A_COUNT_OR_A_TIME = re.compile(r"[1-9]\d{0,6}|1\d{9}(?:\d{3})?")
_SAYS_WHO = re.compile(r"(?<!sort)(?<!group)(?<!order)(?<!power)(?<!caus)ed_by$")
_GREAT_AGE = re.compile(r"(?:9\d|10\d) ?(?:y|yrs?|years)")
_SPANS_OF_TIME = re.compile(r"lease|term|tenure|life|duration|period|remaining|retention|warranty|guarantee|build")
_LONGEST_FINDING = 40
_CODE = re.compile(r"(?=.*[A-Z])(?=(?:\D*\d){4})[A-Z\d-]+|(?:\d[ -]?){9,}")
_MAKER_OF_A_MAC = re.compile(r"[0-9A-Fa-f]{2}(?::[0-9A-Fa-f]{2}){2}(?::(?:00|[xX*]{2})){0,3}")
_ANSWERS = frozenset({"true", "false", "n", "0"})
_LONGEST_COUNTER = 3
_SHORTEST_UNKNOWN_NUMBER = 6
_SHORTEST_HASH = 32


def by_column_name(text: str, column: Column) -> Sighting | None:
    category = column.hint
    # Under `patient`, a number is that patient's.
    if category == "PERSON" and " " not in text and sum(map(str.isdigit, text)) > _LONGEST_COUNTER:
        category = hint_for(*column.path, "id")
    if not column.is_classified and _SAYS_NOTHING.fullmatch(column.words) and _is_a_records_number(text, column):
        category = "PERSONAL_NUMBER"
    category = category or _with_no_known_name(text, column)
    if not category:
        return None
    if category in (*NUMBERS, "RECORD_KEY"):
        category = _as_a_number(text, column, category)
    elif category in (*SPECIAL, "BIOMETRIC", "PHOTOGRAPH"):
        category = category if _is_left_as_it_was(text, column, category) else None
    elif harmless.looks_transformed(text) or not _has_the_form(text, column, category):
        category = None
    return Sighting(category, 0, len(text), text, column) if category else None


def _with_no_known_name(text: str, column: Column) -> str | None:
    if column.is_transformed or column.is_traffic:
        return None
    if _OF_FINDINGS.search(column.words) and (category := _as_a_finding(text, column)):
        return category
    if _SAYS_WHO.search(column.words) and text.isalpha() and text.islower() and _is_no_word(text):
        return "USER"
    if not column.is_classified and _is_made_from_a_name(text):
        return "USER"
    if not column.is_classified and _GREAT_AGE.fullmatch(text) and not _SPANS_OF_TIME.search(column.words):
        return "AGE"
    if len(text) < _SHORTEST_UNKNOWN_NUMBER:
        return None
    if is_someones_number(column.path[-1]):
        return "PERSONAL_NUMBER"
    # `badge` holds a badge's number if it holds a code, and `payroll` an amount if it holds a short number.
    if _CODE.fullmatch(text) and (category := hint_for(*column.path, "number")) in NUMBERS:
        return category
    # Fewer than 2 in 1,000 other numbers of eight digits read as a day.
    is_a_day = len(text) == 8 and text.isdigit() and dates.is_written_out(text)
    return "DATE_TIME" if is_a_day and not (column.holds_quantities or column.holds_serial_numbers) else None


def _is_a_records_number(text: str, column: Column) -> bool:
    is_something_else = column.is_traffic or _A_COUNT_OR_A_TIME.fullmatch(text) or dates.is_written_out(text)
    return not is_something_else and is_like_an_identifier(text)


def _is_made_from_a_name(text: str) -> bool:
    """`JSMITH`, `okafor_t` or `awoltkamp2`. Masking leaves many such, since in code they are variables."""
    login = _BARE_LOGIN.fullmatch(text.lower())
    if not login or text.istitle() or not _is_no_word(login[1]):
        return False
    parts = re.split("[._-]", login[1])
    if len(parts) == 1:
        # With no mark, an initial stands before the name or after it.
        has_an_initial = not is_someones_name(login[1]) and any(map(_is_only_a_name, (login[1][1:], login[1][:-1])))
        return has_an_initial or bool(logins.among(parts))
    return any(map(_is_only_a_name, parts)) and not any(len(part) > 2 and lexicon.is_common(part) for part in parts)


def _is_only_a_name(word: str) -> bool:
    is_long_enough = len(word) >= _SHORTEST_RARE_NAME or (len(word) > 3 and is_a_common_name(word))
    return is_long_enough and is_someones_name(word) and not lexicon.is_common(word)


def _is_no_word(text: str) -> bool:
    return lexicon.is_rare(text) and not (lexicon.is_software(text) or is_no_ones_name(text))


def _as_a_finding(text: str, column: Column) -> str | None:
    """A `condition` may be `refurbished` or `asthma`, so the value is looked up as a column's name would be."""
    if column.is_clinical and _ICD_10_WITH_NO_DOT.fullmatch(text):
        return "HEALTH"
    category = hint_for(text) if len(text) < _LONGEST_FINDING and not column.is_free_text else None
    return category if category in ("HEALTH", "GENETIC") else None


def is_an_answer(text: str, column: Column) -> bool:
    """Elsewhere these stand for nothing. Under `hiv_positive` they say it all."""
    return column.hint in SPECIAL and not column.is_transformed and text.lower() in _ANSWERS


def _as_a_number(text: str, column: Column, category: str) -> str | None:
    """Where an operator is claimed, the value is held against that operator's output instead."""
    if (column.is_checked and column.operator is not Operator.GENERALISE) or len(text) > 60 or text.count(" ") > 3:
        return None
    if (category == "RECORD_KEY" and column.operator is Operator.SUBSTITUTE) or _MAKER_OF_A_MAC.fullmatch(text):
        return None
    digest, mask, token = (
        look_as(operator, text, column) for operator in (Operator.HASH, Operator.MASK, Operator.TOKENISE)
    )
    # A device is known by a UUID, or by hex or digits that look like a short hash.
    is_a_devices_own = category == "DEVICE_ID" and (digest.family is Family.UUID or len(text) < _SHORTEST_HASH)
    is_a_digest = digest.is_sure and not is_a_devices_own and not is_a_documents_number(text)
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


def _is_left_as_it_was(text: str, column: Column, category: str) -> bool:
    if column.is_checked and column.operator is not Operator.GENERALISE and not column.holds_notes:
        return False
    # The fingerprint of a key is a digest, and a flag says only that there is a photograph.
    is_a_keys = column.words.endswith("fingerprint") and not harmless.without_opaque(text).strip()
    is_something_else = category not in SPECIAL and (len(text) < 4 or is_a_keys)
    # `*1/*4` is a genotype.
    is_masked = look_as(Operator.MASK, text, column).family is Family.MASK and not re.match(r"\*\d\w*/", text)
    return not is_something_else and not is_masked


def _has_the_form(text: str, column: Column, category: str) -> bool:
    if category in names.NAMED:
        return _WORDS.fullmatch(text) is not None and names.reads_as_a_name(text, column)
    if category in _AS_THE_CORE_READS:
        return kind_under((_AS_THE_CORE_READS[category],), text) is not None
    if category == "US_SSN" and column.is_transformed and len(text) < 9:
        return False
    if category in _FORMS:
        return re.fullmatch(_FORMS[category], text) is not None
    return category in _JUDGES and _JUDGES[category](text, column)


def _is_over_89(text: str, column: Column) -> bool:
    """Ages are generalised by writing 90 for all that are higher."""
    age = re.fullmatch(r"(9\d|1[01]\d)(?:\.\d+)? ?(?:y\w{0,4})?", text)
    return age is not None and (text != "90" or not column.is_transformed)


_JUDGES: dict[str, Callable[[str, Column], bool]] = {
    "USER": lambda text, _: _LOGIN.fullmatch(text) is not None and not names.is_a_plain_word(text),
    "DATE_TIME": lambda text, _: dates.is_a_day(text),
    "AGE": _is_over_89,
}
