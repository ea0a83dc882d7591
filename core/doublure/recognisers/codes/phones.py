"""Phone numbers: international ones, national layouts that nothing else has, and any number under a phone's key."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from doublure.recognisers.keys import Strength
from doublure.recognisers.rules import ByForm, ByKey, Range, compact, stands_alone
from doublure.text.view import View
from doublure.values.classes import Kind

_NEXT_DIGIT = r"(?:(?:[ ./-]|\)[ .-]?| ?\()?\d)"
_AFTER_AREA = r"(?:\d{2,3} \d{2,3} \d\d\b|\d{3,5}[ .-]\d{3,4}|\d{5,8})"
_NATIONAL_LAYOUTS = (
    # North America.
    r"(?:\b1[ .-]?)?\([2-9]\d\d\)[ .-]?\d{3}[ .-]?\d{4}",
    r"\b(?:1-)?[2-9]\d\d-\d{3}-\d{4}|\b(?:1\.)?[2-9]\d\d\.\d{3}\.\d{4}|\b(?:1 )?[2-9]\d\d \d{3}[ -]\d{4}",
    # France, Spain and Brazil.
    *(rf"\b0[1-9](?:{gap}\d\d){{4}}" for gap in (" ", r"\.", "-")),
    r"\b[679]\d\d \d\d \d\d \d\d",
    r"\([1-9]\d\) ?\d{4,5}-?\d{4}",
    r"\b[1-9]\d 9\d{4}-\d{4}",
    # Russia, where the trunk prefix is 8.
    r"\b8(?: ?\([3489]\d\d\) ?|[ -][3489]\d\d[ -])\d{3}-\d\d-\d\d",
    # India with its trunk prefix, and Australia's free numbers.
    r"\b0[6-9]\d{4}[ -]\d{5}|\b1[38]00 \d{3} \d{3}",
    # Wherever a zero comes before the area code.
    rf"(?:\(0[1-9]\d{{0,3}}\)[ .-]?|\b0[1-9]\d{{0,3}}(?:[ /-]| / )){_AFTER_AREA}",
    r"\b0[1-9]\d{0,2}\.\d{3,4}\.\d{3,4}|\b0[1-9]\d{8,9}",
)
# These also read as amounts or as two numbers, so they need a cue.
_DOUBTFUL_LAYOUTS = (
    r"[2-9]\d\d[ -]\d{6,7}",  # Italy and North America
    r"[2-9]\d{4} \d{5}",  # India
    r"[1-9]\d [2-5]\d{3}-\d{4}",  # Brazil
    r"[1-9]\d \d{3} \d\d \d\d|[2-9]\d\d \d{3} \d{3}|[2-9]\d\d-\d{3}-\d{3}",  # Poland, Spain and Portugal
    r"[49]\d\d \d\d \d{3}|[2-9]\d(?: \d\d){3}",  # Norway and Denmark
)
_CALLING = r"call(?:ed|ing)?|r[ia]ng|phoned?|dial(?:led)?|reach(?:ed)?|texted|contact(?:ed)?|mobile|whatsapp"
_CUE_BEFORE = re.compile(rf"(?i:\b(?:{_CALLING}))\b[^\n.;=]*\Z|(?:[a-z] [A-Z][a-z]+(?:,| on| at| \()|number is) ?\Z")
# An e-mail address beside it, as in a signature or a list of contacts.
_BESIDE_AN_ADDRESS = re.compile(r"\w@[\w.-]+>?[\s,;|/~-]{1,4}\0|\0[\s,;|/~-]{1,4}<?[\w.+-]+@\w")
_ASKS_FOR_A_CALL = (
    r"(?:call|ring|phone|reach|text|dial|contact) (?:me|us|him|her|them|the \w+)"
    r"|(?:tele)?phone|telefon[eo]?|tel|mobile|fax"
    r"|(?:my|our|his|her|their|direct|home|office) (?:line|number)|anrufen|rufen sie|appelez|llam\w+|ligue"
)
_SAYS_WHICH_PHONE = r" ?\((?:office|home|work|mobile|cell|fax|direct|desk|landline|reception)\)| ext\.? ?\d"
_LOCAL = re.compile(r"\b\d{2,4}(?:[ -]\d{2,5}){1,4}\b")
_FEWEST_DIGITS = 8
_CUE_REACH, _LONGEST_LOCAL = 60, 24
_GROUP = re.compile(r"\d+")
_DATE_OR_ADDRESS = re.compile(
    r"\d\d([./ -])[0-3]\d\1(?:19|20)\d\d\b|(?:19|20)\d\d[./-][01]\d[./-][0-3]\d|\d{1,3}(?:\.\d{1,3}){3}$"
)
_ARITHMETIC = re.compile(r"\+\d{4,}\.\d+|\+ \d+")
# As a line of a diff, or as a signed decimal, these must be numbers that are in use.
_DOUBTFUL = re.compile(r"(?<=\n)\+\d+$|\+\d+\.\d+$|00\d+$")
_GROUPED = re.compile(r"\+\d{1,3}[ (]\(?\d+\)?(?:[ -]\d+)+")
_JOINED_BEFORE = re.compile(r"(?<![Tt]el)[._/-]\Z")
_MORE_NUMBERS_BEFORE = re.compile(r"(?<![\w:.,/-])(?:\d\d|\d[a-fA-F]|[a-fA-F]\d) \Z|\d{3} \Z|[$#]\Z")
_MORE_NUMBERS_AFTER = re.compile(r" [0-9a-fA-F]{2,4}(?: [0-9a-fA-F]{2,4}\b|\s*$)| ?(?:[kKMG]i?B|bytes|EUR|USD|ms)\b")
_OTHER_KEY = re.compile(
    r"(?:(?i:(?<![a-z])(?:id|ref|order|invoice|isbn|serial|version|account|sku|ticket|code))|[a-z]I[dD])"
    r"""(?: no\.?| number)?(?: is)?[ :="'#]{1,4}\Z"""
)
_SHORT_LAYOUT = re.compile(r"0\d-\d\d \d\d \d\d|\(0\d+\) ?\d+")
_CHINESE_CUE = re.compile(r"(?:[电電致][话話电電]|手[机機]|联系|聯[繫絡]|[拨撥]打)[^.;=\d\n]{0,10}\Z")
_PICTURE_OF_A_PHONE = re.compile(r"(?:[☎☏✆📞📱📲]|\bfa-(?:phone|mobile|whatsapp)[^>]*>(?:</\w+>)?)\W{0,4}\Z")
_ALL_DIGITS = re.compile(r"0123456789|0987654321")


class Fit(IntEnum):
    NONE = 0
    POSSIBLE = 1  # of a length that the country has
    IN_USE = 2


@lru_cache(maxsize=8192)
def _fit(digits: str) -> Fit:
    import phonenumbers

    if not _FEWEST_DIGITS <= len(digits) <= 15:
        return Fit.NONE
    try:
        number = phonenumbers.parse("+" + digits)
    except phonenumbers.NumberParseException:
        return Fit.NONE
    if phonenumbers.is_valid_number(number):
        return Fit.IN_USE
    return Fit(phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE)


def _international(view: View, start: int, end: int) -> Iterator[Range]:
    text = view.folded
    is_joined = text[max(0, start - 1) : start].isalnum() and not text.startswith("(+", start)
    if is_joined or _ARITHMETIC.fullmatch(text, start, end):
        return
    fit, stop = _best_fit(text, start, end)
    if fit >= (Fit.IN_USE if _DOUBTFUL.match(text, start, end) else Fit.POSSIBLE):
        if text[start] != "0" or _apart(text, start, stop):
            yield start + (text[start] == "(" and ")" not in text[start:stop]), stop
    elif _GROUPED.fullmatch(text, start, end) and 9 <= len(compact(text[start:end])) <= 14:
        yield start, end


def _best_fit(text: str, start: int, end: int) -> tuple[Fit, int]:
    """A run may go on into another number, so it ends with the group that fits best, and of those the last."""
    stops = (group.end() for group in _GROUP.finditer(text, start, end) if group.end() - start >= _FEWEST_DIGITS)
    return max(
        (
            (_fit(compact(text[start:stop].replace("(0)", "")).removeprefix("00")), stop)
            for stop in stops
            if not re.match(r"[A-Za-wyz\d]", text[stop : stop + 1])
        ),
        default=(Fit.NONE, end),
    )


def _apart(text: str, start: int, end: int) -> bool:
    """Whether a number is not one of a row of them, as in a table or a dump."""
    in_a_row = _MORE_NUMBERS_BEFORE.search(text, max(0, start - 5), start)
    return stands_alone(text, start, end) and not (in_a_row or _MORE_NUMBERS_AFTER.match(text, end, end + 16))


def _national(view: View, start: int, end: int) -> Iterator[Range]:
    text = view.folded
    written, before = text[start:end], text[max(0, start - 20) : start]
    shortest = 8 if _SHORT_LAYOUT.fullmatch(written) else 9
    if len(compact(written)) < shortest or _DATE_OR_ADDRESS.match(written) or _ALL_DIGITS.match(written):
        return
    if _OTHER_KEY.search(before) or _JOINED_BEFORE.search(before):
        return
    is_distinct = "(" in written or written.count("-") == 2
    if (stands_alone if is_distinct else _apart)(text, start, end):
        yield start, end


def _cued(view: View, start: int, end: int) -> Iterator[Range]:
    text = view.folded
    before, after = text[max(0, start - _CUE_REACH) : start], text[end : end + _CUE_REACH]
    if not _apart(text, start, end) or _OTHER_KEY.search(before):
        return
    is_pictured = _PICTURE_OF_A_PHONE.search(view.text, max(0, start - _CUE_REACH), start)
    if is_pictured or _CUE_BEFORE.search(before) or _BESIDE_AN_ADDRESS.search(f"{before}\0{after}"):
        yield start, end


def _cued_in_chinese(view: View, start: int, end: int) -> Iterator[Range]:
    if _CHINESE_CUE.search(view.text, max(0, start - _CUE_REACH), start) and stands_alone(view.folded, start, end):
        yield start, end


def _is_a_number(strength: Strength, written: str) -> bool:
    # `cell = 1234567` is no phone number, and `ring me on 612 4471` is one.
    is_grouped = not written.isdigit() and not re.fullmatch(r"\d+\.\d+", written)
    least = 7 if strength is Strength.SURE or (strength is Strength.GOOD and is_grouped) else 9
    least = min(least, _FEWEST_DIGITS) if strength is Strength.GOOD and not written.endswith("000") else least
    is_decimal = strength < Strength.SURE and re.fullmatch(r"\d+\.\d+", written)
    return least <= len(compact(written)) <= 15 and _is_no_time(strength, written) and not is_decimal


def _is_no_time(strength: Strength, written: str) -> bool:
    is_an_epoch = strength < Strength.SURE and written.isdigit() and len(written) in (10, 13) and written[0] == "1"
    return not (_DATE_OR_ADDRESS.match(written) or is_an_epoch)


def _local_numbers(view: View, start: int, end: int) -> Iterator[Range]:
    """Those in a range that a word for a phone stands beside. A local number has no layout of its own."""
    text = view.folded
    for number in _LOCAL.finditer(text, start, end + _LONGEST_LOCAL):
        is_a_number = 7 <= len(compact(number[0])) <= 11 and not _DATE_OR_ADDRESS.match(number[0])
        is_anothers = _OTHER_KEY.search(text, max(0, number.start() - _CUE_REACH), number.start())
        if number.start() < end and is_a_number and not is_anothers and _apart(text, *number.span()):
            yield number.span()


BY_FORM = (
    ByForm(Kind.PHONE, rf"(?:\(?\+ ?|\b00[ -]?)[1-9]{_NEXT_DIGIT}{{7,18}}", _international),
    ByForm(Kind.PHONE, rf"({'|'.join(_NATIONAL_LAYOUTS)})(?:\b|x\d)", _national),
    ByForm(Kind.PHONE, rf"\b(?:{'|'.join(_DOUBTFUL_LAYOUTS)})\b", _cued),
    ByForm(Kind.PHONE, r"\b1[3-9]\d[ -]?\d{4}[ -]?\d{4}\b", _cued_in_chinese),
    ByForm(Kind.PHONE, rf"(?i)\b(?:{_ASKS_FOR_A_CALL})\b(?:[.:]?\s{{1,4}}\d|[^\n.;=]{{0,50}}\d)", _local_numbers),
    ByForm(Kind.PHONE, rf"(?i)({_LOCAL.pattern})(?:{_SAYS_WHICH_PHONE})", _local_numbers),
    ByForm(Kind.PHONE, r"\bwa\.me/([1-9]\d{7,14})\b"),
    # Unbroken digits, where a sentence says whose number it is.
    ByForm(
        Kind.PHONE,
        rf"(?:\b(?i:{_CALLING}) (?:[A-Z][a-z]+ ){{1,2}}(?:on|at)|\b(?i:my|his|her|their|your) (?:new )?number(?: is|:))"
        r" ([2-9]\d{7,10})\b",
    ),
)
BY_KEY = (
    ByKey(Kind.PHONE, rf"(?:\(?\+)?\(?\d{_NEXT_DIGIT}{{6,14}}(?![A-Za-wyz\d:]|\.\d)", _is_a_number),
    ByKey(Kind.PHONE, r"(?=(?:\D*\d){4})(?!\d+[a-f][\da-f]*$)[+(\d].*", _is_no_time, Strength.SURE, whole=True),
)
