"""Phone numbers: international ones, national layouts that nothing else has, and any number under a phone's key."""

import re
from collections.abc import Iterator
from functools import lru_cache

from doublure.recognisers.reading.rules import ByForm, ByKey, Range, compact, stands_alone
from doublure.spans import Kind
from doublure.view import View

_GROUP = re.compile(r"\d+")
_DATE = re.compile(
    r"\d\d([./ -])[0-3]\d\1(?:19|20)\d\d\b|(?:19|20)\d\d[./-][01]\d[./-][0-3]\d|\d{1,3}(?:\.\d{1,3}){3}$"
)
_DECIMAL = re.compile(r"\+\d+\.\d+")
_MORE_NUMBERS_BEFORE = re.compile(r"(?<![\w:.,/-])[0-9a-fA-F]{2,4} \Z|\d{3} \Z|[$#~]\Z")
_MORE_NUMBERS_AFTER = re.compile(r" [0-9a-fA-F]{2,4}(?: [0-9a-fA-F]{2,4}\b|\s*$)| ?(?:[kKMG]i?B|bytes|EUR|USD|ms)\b")
_OTHER_KEY = re.compile(r"(?i)(?:id|ref|order|invoice|isbn|serial|version|account|sku|ticket|code)(?: no\.?)?\W{1,4}\Z")
_NORTH_AMERICAN = (
    r"(?:\b1[ .-]?)?\([2-9]\d\d\)[ .-]?\d{3}[ .-]?\d{4}|\b(?:1-)?[2-9]\d\d-\d{3}-\d{4}"
    r"|\b(?:1\.)?[2-9]\d\d\.\d{3}\.\d{4}|\b(?:1 )?[2-9][0-8]\d [2-9]\d\d[ -]\d{4}"
)
_IN_PAIRS = "|".join(rf"\b0[1-9](?:{gap}\d\d){{4}}" for gap in (" ", r"\.", "-"))
_WITH_TRUNK_PREFIX = (
    r"(?:\(0[1-9]\d{0,3}\) ?|\b0[1-9]\d{0,3}(?:[ /-]| / ))(?:\d{3,4}[ -]\d{3,4}|\d{3} \d\d \d\d|\d{6,8})"
    r"|\([1-9]\d\) ?\d{4,5}-\d{4}|\b0(?:[67]\d{8}|7\d{9})"
)


@lru_cache(maxsize=8192)
def _fit(digits: str) -> int:
    """2 for a number that is in use, 1 for one of a possible length, and 0 for neither."""
    import phonenumbers

    if not 8 <= len(digits) <= 15:
        return 0
    try:
        number = phonenumbers.parse("+" + digits)
    except phonenumbers.NumberParseException:
        return 0
    if phonenumbers.is_valid_number(number):
        return 2
    return int(phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE)


def _international(view: View, start: int, end: int) -> Iterator[Range]:
    text = view.folded
    written = text[start:end]
    in_a_diff = written[1:].isdigit() and text[start - 1 : start] == "\n"
    if (text[start - 1 : start].isalnum() and start) or (_DECIMAL.fullmatch(written) and written.index(".") > 4):
        return
    if written[1] == " " and written[2:].isdigit():
        return  # a sum
    # The run may go on into another number, so the best fit is taken, and of those the longest.
    best = (0, 0)
    for group in _GROUP.finditer(text, start, end):
        digits = compact(text[start : group.end()].replace("(0)", ""))
        if not text[group.end() : group.end() + 1].isalnum() or text[group.end()] == "x":
            best = max(best, (_fit(digits.removeprefix("00")), group.end()))
    is_spaced = written.count(" ") + written.count("-") > 1 and not _DATE.search(written)
    if best[0] > (in_a_diff or _DECIMAL.fullmatch(written) is not None) and (
        written[0] != "0" or is_spaced or best[0] > 1
    ):
        if written[0] != "0" or _apart(text, start, best[1]):
            yield start + (written[0] == "(" and ")" not in text[start : best[1]]), best[1]
    elif written[0] == "+" and is_spaced and 9 <= len(compact(written)) <= 13 and re.match(r"\+\d{1,3}[ (]", written):
        yield start, end


def _apart(text: str, start: int, end: int) -> bool:
    return stands_alone(text, start, end) and not (
        _MORE_NUMBERS_BEFORE.search(text, max(0, start - 5), start) or _MORE_NUMBERS_AFTER.match(text, end, end + 16)
    )


def _national(view: View, start: int, end: int) -> Iterator[Range]:
    text = view.folded
    written = text[start:end]
    if len(compact(written)) < 10 or _DATE.match(written) or _OTHER_KEY.search(text, max(0, start - 16), start):
        return
    if text[start - 1 : start] in ("-", "_", "/", ".") and start and text[max(0, start - 4) : start].lower() != "tel.":
        return
    if stands_alone(text, start, end) if "(" in written or written.count("-") == 2 else _apart(text, start, end):
        yield start, end


def _is_a_number(key: str, written: str) -> bool:
    least = 7 if re.search("phone|tel|mobile|fax|msisdn", key) else 9
    is_time = written.isdigit() and len(written) in (10, 13) and written[0] == "1"
    is_decimal = written.count(".") == 1 and written.replace(".", "").isdigit()
    return least <= len(compact(written)) <= 15 and not (_DATE.match(written) or is_time or is_decimal)


BY_FORM = (
    ByForm(Kind.PHONE, r"(?:\(?\+ ?|\b00 ?)[1-9](?:(?:[ ./-]|\) ?| ?\(|\)-)?\d){7,18}", _international),
    ByForm(Kind.PHONE, rf"(?:{_NORTH_AMERICAN}|{_IN_PAIRS}|{_WITH_TRUNK_PREFIX})\b", _national),
)
BY_KEY = (
    ByKey(
        Kind.PHONE,
        r"phone|tel|mob|cell|fax|msisdn|whatsapp|sms|dial|hotline|portable|handy|gsm|contact|reach|pager"
        r"|\b(?:call(?:ed|back)?|ring|text)\b|caller.?[in]",
        r"[a-z]*phone(?:number|_(?:home|work|mobile|office|e_164))?|tel|telefon[a-z]*|telefoon|mobile?|mob|movil|cell|fax"
        r"|msisdn|whatsapp|sms|call(?:ed|er|back)?|caller_id|dial|hotline|portable|handy|gsm|contact|reach(?:ed|able)?"
        r"|pager|ring|text_me",
        r"(?:\(?\+)?\(?\d(?:(?:[ ./-]|\) ?| ?\()?\d){6,14}(?![\w:]|\.\d)",
        _is_a_number,
    ),
)
