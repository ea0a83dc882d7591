"""Numbers and codes in text: `Member ID: W284719305`, `Badge 55012`, or `8ABC234` with no label at all.

A label is looked up as a column's name would be. No list has every label, so in a note a token that is shaped like an
identifier counts unless the words beside it say that it is a thing's.
"""

import re
from collections.abc import Iterator

from doublure_audit.leaks import dates, harmless
from doublure_audit.leaks.columns import Column, holds_quantities
from doublure_audit.leaks.hints import NUMBERS, hint_for, is_someones_number, numbers_a_thing
from doublure_audit.leaks.naming import grammar
from doublure_audit.leaks.naming.lists import is_no_ones_name
from doublure_audit.leaks.naming.standing import is_a_brand
from doublure_audit.leaks.shapes import is_like_an_identifier
from doublure_audit.leaks.special.words import is_someone

_CODE = re.compile(
    r"(?<![\w$€£*.-])(?:[A-Z]{2}\d\d [A-Z]{3}|(?!ID |NO )[A-Z]{1,3} \d{3,4}[A-Z]{0,2}(?![-\d])|[a-z]{1,3}\d{5,12}"
    r"|[A-Z]{1,3}\d{1,2} \d{5,12}|[A-Z]{1,4}/\d{4,12}(?:/[A-Z\d]{1,6}){0,3}|\d{2,4}/[A-Z\d]{5,12}"
    r"|(?:[A-Z]{2,4}\.){1,3}\d{5,12}[A-Z]{0,2}"
    r"|[A-Z\d-]{0,12}\d[A-Z\d-]{0,24}(?: \d{3,4}\b){0,3})"
    r"(?![\w*%]|[.,/]\d)"
)
_LABEL = re.compile(
    r"""(?i)((?:[a-z][a-z_'/]*[ -]?|\b(?:med|rec|lic|acct|ins|emp|pat)\. ){1,5}?)([\s:#=.("'-]{1,6}(?:is |was )?)\Z"""
)
_SHORTEST_CODE, _SHORTEST_WITH_ITS_LABEL = 5, 4
_YEAR = re.compile(r"(?:19|20)\d\d")
# A round number, or a number with its unit.
_AN_AMOUNT = re.compile(
    r"(?i)[\d-]+000\b"
    r"|[\d -]+(?:[kmg]?b|bytes|[mnµ]?s|sec|k?m|miles|k?g|kwh|eur|usd|gbp|kr|rows|records|units|views|points|copies)\b"
)
# An agent's traffic is full of serial numbers, licences and accounts that are no person's.
_IN_TRAFFIC = ("MEDICAL_RECORD_NUMBER", "HEALTH_PLAN_NUMBER")
_WORDS_THAT_EXPLAIN = 4
# Things have numbers under these words, but so do the people whom a payment goes to or a form is about.
_EXPLAIN_ONLY_THE_NEXT = frozenset(
    "payment return request report form document doc change issue status code ref reference line page table".split()
)
_SAYS_NUMBER = frozenset("no num nr number id is was".split())
_POSSESSIVES = frozenset("his her their my".split())
_SENTENCE_ENDS = re.compile(r"[.;!?] (?=[A-Z][a-z])")
# A serial number is longer than a model's, or has a counter in it.
_LONGEST_MODEL, _LONG_RUN = 10, re.compile(r"\d{6}")
_GOODS_AFTER = re.compile(r" ([a-z]+)\b")


def sightings(text: str, column: Column) -> Iterator[tuple[str, tuple[int, int]]]:
    is_a_note = column.holds_notes or (not column.is_classified and not column.holds_things and text.count(" ") > 1)
    for code in _CODE.finditer(text):
        if len(code[0]) < _SHORTEST_WITH_ITS_LABEL or harmless.is_empty(code[0]) or "XXX" in code[0]:
            continue
        label = _LABEL.search(text, max(0, code.start() - 50), code.start())
        category = _by_its_label(code, label, column) if label else None
        if not category and is_a_note and not column.is_traffic and _is_unexplained(code, column):
            category = "OTHER"
        if category and harmless.without_opaque(code[0]).strip():
            yield category, code.span()


def _by_its_label(code: re.Match[str], label: re.Match[str], column: Column) -> str | None:
    words = re.sub(r" (?:is|was|of|reads)(?: \w{2,5})? ?$|'", "", label[1].lower()).replace("s/n", "serial").split()
    has_a_number_sign, digits = "#" in label[2], sum(map(str.isdigit, code[0]))
    if not (code[0].isdigit() or has_a_number_sign) and dates.is_written_out(code[0]):
        return None
    is_short = len(code[0]) < _SHORTEST_CODE
    if is_short and (column.is_traffic or digits < _SHORTEST_WITH_ITS_LABEL or _YEAR.fullmatch(code[0])):
        return None
    # `Badge 55012` is a badge's number, but `payroll 45000` an amount.
    is_an_amount = _AN_AMOUNT.match(code.string, code.start()) and digits == _SHORTEST_CODE
    is_implied = has_a_number_sign or (digits >= _SHORTEST_CODE and not is_an_amount and not column.is_traffic)
    named = hint_for(*words)
    guesses = (named, hint_for(*words, "number") if is_implied and named != "RECORD_KEY" else None)
    category = next((one for one in guesses if one in (_IN_TRAFFIC if column.is_traffic else NUMBERS)), None)
    if category or column.is_traffic or is_short:
        return category
    if hint_for(*words, "number") == "VEHICLE_ID" and code[0].isupper():
        return "VEHICLE_ID"
    # A record's key may be kept in its own column, but not in a note.
    is_a_key = "RECORD_KEY" in (named, hint_for(*words, "id") if is_implied and column.holds_notes else None)
    return "OTHER" if digits >= _SHORTEST_CODE and (is_a_key or is_someones_number(*words)) else None


def _is_unexplained(code: re.Match[str], column: Column) -> bool:
    text, value = code.string, code[0].strip("-")
    if not is_like_an_identifier(value) or _AN_AMOUNT.match(text, code.start()) or _is_a_models_name(code):
        return False
    if (column.may_hold_fiction and harmless.is_reserved("PHONE_NUMBER", value)) or _is_a_numbered_token(value, column):
        return False
    sentence = _SENTENCE_ENDS.split(text[max(0, code.start() - 80) : code.start() + 2])[-1][:-2]
    words = [word for word in re.findall("[a-z]+", sentence.lower()) if word not in _SAYS_NUMBER]
    return not _say_it_is_a_things(words[-_WORDS_THAT_EXPLAIN:])


def _say_it_is_a_things(words: list[str]) -> bool:
    """The nearest word that says whose the number is decides."""
    if holds_quantities("_".join(words[-2:])):
        return True
    if not _POSSESSIVES.isdisjoint(words[-2:]) and words[-1] in _EXPLAIN_ONLY_THE_NEXT:
        return False
    if words[-1:] in (["ref"], ["reference"], ["code"]) and words[:-1] and is_someone(words[-2]):
        return False
    for distance, word in enumerate(reversed(words)):
        if word in _POSSESSIVES or is_someone(word):
            return False
        if numbers_a_thing(word) and (word not in _EXPLAIN_ONLY_THE_NEXT or distance == 0):
            return True
    return False


def _is_a_models_name(code: re.Match[str]) -> bool:
    """`Samsung UE55AU7100`, or `WAN28281GB hinge`. A maker before a plate is a car's, which the patterns find."""
    if code[0][0].isdigit() or _LONG_RUN.search(code[0]) or len(code[0]) > _LONGEST_MODEL:
        return False
    maker = code.string[max(0, code.start() - 30) : code.start()].rstrip().rpartition(" ")[2]
    noun = _GOODS_AFTER.match(code.string, code.end())
    is_before_goods = noun and grammar.is_a_kind_of(noun[1], "goods") and grammar.is_a_noun(noun[1], "")
    return bool(is_before_goods) or (maker.istitle() and (is_a_brand(maker) or is_no_ones_name(maker)))


def _is_a_numbered_token(value: str, column: Column) -> bool:
    """What a masker leaves in a note, such as `TKN-7C41D295`."""
    return column.is_transformed and not value.isalnum() and harmless.looks_transformed(value)
