"""Whether what a recogniser reports is what it says, given the value, its neighbours and its column.

No policy is consulted: what a person has opened in the proxy is a hit here like any other.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from doublure import lexicon
from doublure.domains import anatomy
from doublure.recognisers.places import country_code, look_up
from doublure.spans import Kind
from doublure.view import fold
from doublure_audit.leaks import harmless
from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.spec import Operator

_NAMED = ("PERSON", "LOCATION", "ORGANIZATION")
_CALLS = re.compile(r"(?i)\b(?:phone|tel|telephone|mobile|cell|fax|call|called|dial|ring|whatsapp|sms)\b")
_NOT_A_PHONE = re.compile(
    r"[\d ]+[.,]\d+|\d{1,3}([., ])\d{3}(?:\1\d{3})+(?:[.,]\d\d)?|\d{1,3}(?:\.\d{1,3}){3}"  # amounts, addresses
    r"|(?:\d{4}([./-])\d\d?\2\d\d?|\d\d?([./-])\d\d?\3\d{4})(?: \d\d?)?|(?:19|20)\d\d ?[/-] ?(?:19|20)\d\d"  # dates
    r"|1\d{9}(?:\d{3})?|(?:19|20)\d\d[01]\d[0-3]\d(?:\d{4}|\d{6})?|\d{5}-\d{4}|\d+ ?- ?\d+000"  # times, ranges
)
_FULL_DATE = re.compile(r"(?!\d\.\d+\.\d\d$|\d+\.\d\.\d\d$)\w+\W+\w+\W+\w+.*|\d+")
_PREPOSITION = re.compile(r"(?i)\b(?:in|at|from|to|near|of) $")
_BIRTH = re.compile(r"(?i)\bborn\b|birth|\bdob\b")
_START_OF_A_YEAR = re.compile(r"(?:\d{4}\D?01\D?01|0?1\D0?1\D\d{4})(?:T00:00\S*)?")
_WIDE_AREA = re.compile(
    r"(?i)(?:(?:north|south|east|west|central|middle|latin|mid|pacific)(?:ern)?[ -]?)*"
    r"(?:europe|asia|africa|americas?|oceania|antarctica|scandinavia|eu|emea|apac|latam|coast|new england)?"
)
_PLACE_WORD = re.compile(
    r"(?i)^(?:north|south|east|west|new|lake|port|fort|mount|saint|sainte|st|san|santa|los|las|le|la|el|bad)\b"
    r"|(?:ville|town|borough|burgh?|mouth|haven|port|side|view|shire|stad|city)$"
)
# Vocabularies that FHIR and XML name by URL.
_VOCABULARY = re.compile(
    r"(?:^|\.)(?:hl7\.org|loinc\.org|snomed\.info|unitsofmeasure\.org|w3\.org|nlm\.nih\.gov|ama-assn\.org|who\.int"
    r"|whocc\.no|nucc\.org|nema\.org|fhir\.org|schema\.org|json-schema\.org)$"
)
_VOCABULARY_KEYS = ("system", "profile", "valueSet", "$schema", "@context")


class Sighting(NamedTuple):
    """`text[start:end]`, in a cell of `column`, is said to be of `category`."""

    category: str
    start: int
    end: int
    text: str
    column: Column

    @property
    def value(self) -> str:
        return self.text[self.start : self.end]

    @property
    def before(self) -> str:
        return self.text[max(0, self.start - 30) : self.start]

    @property
    def after(self) -> str:
        return self.text[self.end : self.end + 30]

    @property
    def is_whole_cell(self) -> bool:
        return self.end - self.start == len(self.text)

    @property
    def is_expected(self) -> bool:
        return self.column.hint is not None and self.column.hint.category == self.category


def weighed(sighting: Sighting) -> Sighting | None:
    """The sighting, with the model's category put right where the column or a gazetteer knows better, or None."""
    if sighting.category in _NAMED:
        sighting = sighting._replace(category=_named_category(sighting))
    if harmless.is_reserved(sighting.category, sighting.value) or _is_part_of_a_number(sighting):
        return None
    if sighting.column.is_traffic and _is_public(sighting):
        return None
    return sighting if _RULES.get(sighting.category, bool)(sighting) else None


def by_column_name(text: str, column: Column) -> Sighting | None:
    """A whole value that has the form which its column's name promises."""
    hint = column.hint
    if not hint or not hint.value.fullmatch(text) or harmless.looks_transformed(text):
        return None
    if hint.category in _NAMED:
        is_known_place = hint.category == "LOCATION" and look_up(text)
        is_one_case = text.isascii() and (text.islower() or text.isupper())
        if not is_known_place and (
            (is_one_case and column.is_transformed) or not all(map(_is_name_like, _words(text)))
        ):
            return None
    if hint.category == "USER" and re.match(r"(?i)user|anon", text):
        return None
    return Sighting(hint.category, 0, len(text), text, column)


def _named_category(sighting: Sighting) -> str:
    hinted = sighting.column.hint.category if sighting.column.hint else None
    is_full_name = sighting.category == "PERSON" and " " in sighting.value and not _PLACE_WORD.search(sighting.value)
    if hinted == "PERSON" and sighting.is_whole_cell and all(map(_is_name_like, _words(sighting.value))):
        return hinted
    entry = look_up(sighting.value)
    if entry and (hinted == "LOCATION" or sighting.column.holds_regions or entry.standing in ("sure", "town")):
        return "LOCATION"
    is_full_name = is_full_name and not (sighting.column.holds_regions and sighting.value.count(" ") > 1)
    if not is_full_name and (hinted == "LOCATION" or sighting.column.holds_regions):
        return "LOCATION"
    return sighting.category


def _is_public(sighting: Sighting) -> bool:
    """An agent's own instructions name products and their sites in every request."""
    if sighting.category in _NAMED:
        first, *rest = _words(sighting.value) or [""]
        if sighting.category == "LOCATION" and not look_up(sighting.value):
            return not _PREPOSITION.search(sighting.before)
        is_product = first in lexicon.words("products") and not look_up(sighting.value)
        return is_product and all(word in lexicon.words("products") or lexicon.is_technical(word) for word in rest)
    is_a_site = sighting.category == "URL" or sighting.value.startswith("noreply@")
    return is_a_site and not anatomy(harmless.host_of(sighting.value)).private


def _is_part_of_a_number(sighting: Sighting) -> bool:
    """The decimals of a float pass a checksum as often as any other digits."""
    is_digits = sighting.value.isdigit()
    return is_digits and bool(re.search(r"\d\.$", sighting.before) or re.match(r"\.\d", sighting.after))


def _words(text: str) -> list[str]:
    return lexicon.split_words(fold(text))


def _is_name_like(word: str) -> bool:
    return len(word) < 4 or word not in lexicon.words("english") or word in lexicon.words("name-words")


def _is_a_name(sighting: Sighting) -> bool:
    """The model takes many a capitalised status, code or masked initial for a name."""
    words = _words(sighting.value)
    in_code = re.search(r"[\d*•]_?$", sighting.before) or re.match(r"[_#-]?\d|_[a-z\d]*\d|[*•]", sighting.after)
    is_emphasised = sighting.before.endswith("*") and sighting.after.startswith("*")
    is_code = (len(words) < 2 and not is_emphasised and in_code) or re.match(r"[\w.+-]*@\w", sighting.after)
    if is_code or harmless.is_empty(sighting.value) or harmless.looks_transformed(sighting.text.strip("*")):
        return False
    if not words or (sighting.category == "LOCATION" and sighting.is_expected):
        return True
    if len(words) == 1 and not sighting.is_expected:
        return _is_a_name_by_itself(sighting, words[0])
    return any(len(word) > 1 and (not lexicon.is_common(word) or _is_also_a_name(word)) for word in words)


def _is_a_name_by_itself(sighting: Sighting, word: str) -> bool:
    """`Amber` is a status in a cell of its own, and `Mark` a verb at the start of a note."""
    if len(word) < 3 or (sighting.value.isupper() and len(word) < 5) or word in lexicon.words("technical"):
        return False
    if not lexicon.is_common(word):
        return True
    is_a_verb = not sighting.before.strip() and word in lexicon.words("code-words")
    return _is_also_a_name(word) and sighting.value.istitle() and not sighting.is_whole_cell and not is_a_verb


def _is_also_a_name(word: str) -> bool:
    """Among the common words are products named for people, such as Jenkins and Travis."""
    return word in lexicon.words("name-words") or (word in lexicon.words("products") and _is_name_like(word))


def _is_a_small_place(sighting: Sighting) -> bool:
    """A country or a state is wide enough for Safe Harbor, and is what a place is generalised to."""
    value, entry = sighting.value, look_up(sighting.value)
    is_city = entry is not None and entry.kind == Kind.CITY
    if sighting.column.holds_regions or _WIDE_AREA.fullmatch(value):
        return False
    if sighting.column.operator is Operator.GENERALISE:
        return is_city and sighting.is_whole_cell
    if sighting.is_expected and (is_city or value in ("New York", "Washington")):
        return True
    is_wide = (entry is not None and not is_city and value != "New York") or country_code(value)
    return not is_wide and (_is_a_name(sighting) or (is_city and not lexicon.is_common(value.lower())))


def _is_a_phone_number(sighting: Sighting) -> bool:
    value = sighting.value
    digits = sum(map(str.isdigit, value))
    if sighting.is_expected or value.startswith("+"):
        return digits >= 7 and len(set(filter(str.isdigit, value))) > 1
    if _CALLS.search(sighting.before) and not re.match(r"\d+[.,]\d+$|\d{4}-\d\d-\d\d", value):
        return digits >= 7
    is_a_piece = re.search(r"[\w$€£][-/.]?$", sighting.before) or re.match(r"[A-Za-z%]|[-/.:]\d", sighting.after)
    is_a_serial = sighting.text.isdigit() and (sighting.column.holds_quantities or sighting.column.holds_serial_numbers)
    return digits >= 9 and not (is_a_piece or is_a_serial or _NOT_A_PHONE.fullmatch(value))


def _is_a_full_date(sighting: Sighting) -> bool:
    if sighting.column.is_traffic:
        return _BIRTH.search(sighting.before) is not None
    is_truncated = sighting.column.operator is Operator.GENERALISE and _START_OF_A_YEAR.fullmatch(sighting.value)
    in_a_version = re.search(r"\d\.$|v$", sighting.before) or re.match(r"\.\d", sighting.after)
    return bool(_FULL_DATE.fullmatch(sighting.value)) and not is_truncated and not in_a_version


def _is_a_locator(sighting: Sighting) -> bool:
    """The domain that a mask leaves of an e-mail address is no URL, and nor is the name of a vocabulary."""
    is_vocabulary = _VOCABULARY.search(harmless.host_of(sighting.value)) or sighting.column.path[-1] in _VOCABULARY_KEYS
    return not is_vocabulary and not sighting.before.endswith("@")


def _is_a_whole_address(sighting: Sighting) -> bool:
    """`ma***ra@norvik.fr` is masked, and `**mara@norvik.fr**` is in bold."""
    return not re.search(r"\w[*•]+\.?$", sighting.before)


def _is_one_machine(sighting: Sighting) -> bool:
    """An address that a mask or a generalisation has cut back to its network is not one."""
    is_cut = sighting.column.is_transformed and re.search(r"(?:\.0|::)(?:/\d+)?$", sighting.value)
    is_cut = is_cut or re.search(r"\.[xX*]", sighting.value + sighting.after[:2])
    return not is_cut and not re.search(r"[A-Za-z]/$", sighting.before) and len(sighting.value) > 5


def _is_a_whole_postal_code(sighting: Sighting) -> bool:
    return not (sighting.column.is_transformed and re.fullmatch(r"\w{1,3}0*|[A-Z]{2}\d\w", sighting.value))


_RULES: dict[str, Callable[[Sighting], bool]] = {
    "PERSON": _is_a_name,
    "LOCATION": _is_a_small_place,
    # A company is no person. Presidio leaves them out too.
    "ORGANIZATION": lambda sighting: sighting.is_expected,
    "PHONE_NUMBER": _is_a_phone_number,
    "DATE_TIME": _is_a_full_date,
    "URL": _is_a_locator,
    "EMAIL_ADDRESS": _is_a_whole_address,
    "IP_ADDRESS": _is_one_machine,
    "POSTAL_CODE": _is_a_whole_postal_code,
}
