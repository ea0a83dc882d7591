"""Payment cards and IBANs, by their structure and checksum, or by their key."""

import re
from collections.abc import Iterator
from functools import cache

from doublure.recognisers.rules import ByForm, ByKey, Range, closed, compact, stands_alone
from doublure.text.view import View
from doublure.values.classes import Kind

_BRANDS = re.compile(
    r"4(?:\d{12}|\d{15}|\d{18})|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12,14}|35\d{14,17}|(?:2131|1800)\d{11}"
    r"|6\d{15,18}|5[06-8]\d{14}|(?:5018|5020|5038|5893|6304|6390|6759|676[1-3])\d{8,11}|8[12]\d{14}"
)
_LAYOUTS = tuple(
    re.compile(layout)
    for layout in (
        r"\d{4}([ .-]{1,2})\d{4}\1\d{4}\1\d{1,4}(?!\d)",
        r"\d{4}([ .-]{1,2})\d{4}\1\d{4}\1\d{4}\1\d{1,3}(?!\d)",
        r"\d{4}([ .-])\d{6}\1\d{4,5}(?!\d)|\d{4}([ -])\d{4}\2\d{5}(?!\d)|\d{4}([ -])\d{3}\3\d{3}\3\d{3}(?!\d)",
        r"\d{12,19}(?!\d)",
    )
)
# One long number in ten passes Luhn's check.
_OTHER_NUMBER = re.compile(
    r"(?i)(?:(?:trace|span|parent|request|event|message).?id|offset|nonce|seed|hash|(?<![a-z])ports)\W{1,4}\Z|[_ =]-\Z"
)
_GROUP = re.compile(r"\d+")
_DOUBLED = (0, 2, 4, 6, 8, 1, 3, 5, 7, 9)
_IBAN_COUNTRIES = (
    "A[DELTZ]|B[AEGHIRY]|C[HRYZ]|D[EJKO]|E[EGS]|F[IKOR]|G[BEILRT]|H[NRU]|I[ELQST]|JO|K[WZ]|L[BCITUVY]|M[CDEKNRTU]"
    "|N[ILO]|OM|P[KLST]|QA|R[OSU]|S[ACDEIKMOTV]|T[LNR]|UA|V[AG]|XK|YE"
)


def passes_luhn(digits: str) -> bool:
    return (sum(map(int, digits[-1::-2])) + sum(_DOUBLED[int(digit)] for digit in digits[-2::-2])) % 10 == 0


def _cards(view: View, start: int, end: int) -> Iterator[Range]:
    """A run of digit groups may hold a card among other numbers, such as its expiry date."""
    text, taken = view.folded, start
    if _OTHER_NUMBER.search(text, max(0, start - 24), start):
        return
    for group in _GROUP.finditer(text, start, end):
        for layout in _LAYOUTS if group.start() >= taken else ():
            card = layout.match(text, group.start(), end + 1)
            digits = compact(card[0]) if card else ""
            if card and _BRANDS.fullmatch(digits) and passes_luhn(digits) and stands_alone(text, *card.span()):
                yield card.span()
                taken = card.end()
                break


@cache
def _iban_pattern(country: str) -> re.Pattern[str]:
    from stdnum import numdb

    structure = numdb.get("iban").info(country)[0][1].get("bban", "")
    classes = {"n": r"\d", "a": "[A-Z]", "c": r"[A-Z\d]"}
    parts = "".join(rf"(?:[ .-]?{classes[kind]}){{{count}}}" for count, kind in re.findall(r"(\d+)!(\w)", structure))
    return re.compile(rf"{country} ?\d\d{parts}(?![A-Z\d])" if parts else "(?!)", re.IGNORECASE)


def _ibans(view: View, start: int, end: int) -> Iterator[Range]:
    from stdnum.iso7064 import mod_97_10

    text = view.folded
    if iban := _iban_pattern(text[start : start + 2].upper()).match(text, start):
        code = compact(iban[0])
        # Printed in fours, or as a country and nothing but digits, it is an account number even with a mistake in it.
        is_printed = iban[0] == " ".join(code[at : at + 4] for at in range(0, len(code), 4))
        if is_printed or (iban[0] == code and code[2:].isdigit()) or mod_97_10.is_valid(code[4:] + code[:4]):
            yield iban.span()


BY_FORM = (
    ByForm(
        Kind.CARD, r"(?:\b|_)((?:[2-68]\d{11,18}|1800\d{11}|\d{4}(?:(?:[ .-]|  )\d{3,6}){2,}(?:[ .-]\d\d?\b)?))", _cards
    ),
    ByForm(
        Kind.IBAN, rf"(?:\b|_|IBAN)((?i:{_IBAN_COUNTRIES}) ?\d\d[ .-]?[A-Za-z\d]{{4}}[ .-]?[A-Za-z\d]{{3}})", _ibans
    ),
)
BY_KEY = (
    ByKey(
        Kind.CARD,
        r"(?:[2-6]\d{12,18}|[7-9]\d{15}|\d{4}(?:[ -]\d{4}){3}"
        r"|\d{4}[ -]\d{6}[ -]\d{4,5}|[56]\d{3}(?:[ -]?\d{4}){2})(?![\w-])",
    ),
    ByKey(Kind.IBAN, r"[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d[A-Z\d]{0,2})?\b"),
    closed(Kind.IBAN, r".*?(?:\d ?){6}"),
)
