"""Street addresses, whole: number, street, unit, postal code and town. Patterns read the folded text."""

import re
from collections.abc import Iterable, Iterator

from doublure.recognisers.places import street_words as words
from doublure.recognisers.reading.rules import ByForm, ByKey, Range
from doublure.spans import Kind
from doublure.view import View


def _any_case(options: Iterable[str]) -> str:
    return f"(?i:{'|'.join(sorted(options, key=len, reverse=True))})"


def _capitalised(options: Iterable[str]) -> str:
    return f"(?:{'|'.join(f'{option.title()}|{option.upper()}' for option in sorted(options, key=len, reverse=True))})"


_WORD = r"[A-Z][A-Za-z]*(?:['~-][A-Za-z]+)*"
_PARTICLE = rf"(?:(?:{'|'.join(words.PARTICLES)})[ '~])"
_NAME = rf"{_PARTICLE}{{0,2}}(?:\d\d? )?{_WORD}(?: {_PARTICLE}{{0,2}}{_WORD}){{0,3}}"
_NUMBER = r"\d{1,5}[A-Za-z]?(?:[-/]\d{1,4}[A-Za-z]?)?"
_SHORT_NUMBER = r"\d{1,4}(?: ?[A-Z]\b|[a-z])?(?:[-/]\d{1,3})?"
_ENGLISH_NAME = rf"(?: (?:[NSEW]\.|St\.|Jr\.|\d{{1,3}}(?:st|nd|rd|th)|{_WORD})){{1,4}}"
_QUARTER = r"(?: (?:NW|NE|SW|SE|North|South|East|West|[NSEW])\b)?"
_STEM = r"(?:[A-Z][a-z]+[ -]){0,2}[A-Z][A-Za-z-]{2,}"

# Between the parts: a comma, a space, or a new line.
_NEXT = r"(?:,? ?\r?\n[ \t]{0,16}|, ?| - | )"
_UNIT = (
    rf"(?:{_any_case(words.UNITS)}\.? ?#?(?:\d{{1,5}}[A-Za-z]?|[A-Z]\d{{0,3}})\b|# ?\d{{1,5}}[A-Z]?"
    r"|\d{1,2}(?:st|nd|rd|th|e|er|eme|\.) (?i:floor|etage|og)|[A-Z][a-z]+(?:st|nd|rd|th) Floor|\d{1,2}\.?[~ox] ?[A-Z]?\b)"
)
_TOWN = (
    rf"(?:St\. )?{_WORD}(?:(?: (?:am|an der|upon|on|de|del|sur|en))? (?!(?:I|Tel|Phone|Fax|Email|The)\b){_WORD}){{0,2}}"
)
BRITISH_CODE = r"[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}"
CANADIAN_CODE = r"[A-Z]\d[A-Z] ?\d[A-Z]\d"
_STATE_AND_CODE = rf"(?:{'|'.join(words.STATES)}),? {{1,2}}(?:\d{{5}}(?:-\d{{4}})?|\d{{4}}|{CANADIAN_CODE})"
_CODE_FIRST = r"(?:[A-Z]{1,2}-)?(?:\d{4} ?[A-Z]{2}|\d{4}-\d{3}|\d\d-\d{3}|\d{4,5}|\d{3} \d\d)"
_LOCALITY = (
    rf"(?:(?:{_TOWN}{_NEXT}){{1,2}}(?:{_STATE_AND_CODE}|{BRITISH_CODE}|[A-Z]\d\d [A-Z\d]{{4}}|\d{{5,6}}(?! [A-Z]))"
    rf"|{_CODE_FIRST},? {_TOWN}(?: (?i:cedex))?(?:(?<=(?i:cedex)) \d\d?)?(?: \([A-Z]{{2}}\))?|{BRITISH_CODE})(?![\w-])"
)
_TAIL = re.compile(rf"(?:(?:\.?{_NEXT}{_UNIT}){{1,2}})?(?P<locality>\.?{_NEXT}{_LOCALITY})?")
_TOWN_ALONE = re.compile(rf"\.?, ({_TOWN})(?:, (?:{'|'.join(words.STATES)})\b)?(?![\w:=@(-])")
_UNIT_BEFORE = re.compile(rf"\b{_UNIT},? \Z")
_CUE = re.compile(r"(?i)(?:\b(?:at|to|on|in|au|is|from)|addr\w*|adres\w*|street\w*|office|ship\w*|live[sd]?)\W{1,4}\Z")
_TOWN_FOLLOWS = re.compile(rf"\.?, {_WORD}")


def _whole(view: View, start: int, end: int, doubtful: bool = False) -> Iterator[Range]:
    text = view.folded
    if re.match(r"[\w(=]|[.:]\d", text[end : end + 2]) or re.search(r"\d[.:]$", text[max(0, start - 2) : start]):
        return
    tail = _TAIL.match(text, end, end + 200)
    if not tail:
        return
    has_more = tail.end() > end or _TOWN_FOLLOWS.match(text, end)
    if doubtful and not (has_more or _CUE.search(text, max(0, start - 24), start)):
        return
    town = None if tail["locality"] else _TOWN_ALONE.match(text, tail.end(), tail.end() + 80)
    unit = _UNIT_BEFORE.search(text, max(0, start - 24), start)
    yield unit.start() if unit else start, (town or tail).end()


def _doubtful(view: View, start: int, end: int) -> Iterator[Range]:
    return _whole(view, start, end, doubtful=True)


def _with_locality(view: View, start: int, end: int) -> Iterator[Range]:
    tail = _TAIL.match(view.folded, end, end + 200)
    if tail and tail["locality"]:
        yield start, tail.end()


def _is_a_street(key: str, written: str) -> bool:
    has_number = re.search(r"^\d{1,5}[A-Za-z]?,? | \d{1,4}[A-Za-z]?(?:,|$)", written) is not None
    return " " in written and (has_number or "street" in key) and bool(re.search(r"\b[A-Z][a-z]{2}|[A-Z]{4} ", written))


_FRENCH_NUMBER = r"\b\d{1,4}(?: ?(?:bis|ter|[A-D]))?,?"
BY_FORM = (
    ByForm(Kind.STREET_ADDRESS, rf"\b{_NUMBER},?{_ENGLISH_NAME} {_capitalised(words.ENGLISH)}\b{_QUARTER}", _whole),
    ByForm(
        Kind.STREET_ADDRESS,
        rf"\b{_NUMBER}(?:{_ENGLISH_NAME} {_capitalised(words.ENGLISH_DOUBTFUL)}| Broadway)\b{_QUARTER}",
        _doubtful,
    ),
    ByForm(Kind.STREET_ADDRESS, rf"\b{_NUMBER}(?: [a-z]+){{1,2}} (?:street|road|avenue|boulevard)\b", _doubtful),
    ByForm(Kind.STREET_ADDRESS, rf"{_FRENCH_NUMBER} {_any_case(words.FRENCH[:5])}\.? {_NAME}", _whole),
    ByForm(Kind.STREET_ADDRESS, rf"{_FRENCH_NUMBER} (?i:chemin|allee|impasse|quai|cours|faubourg) {_NAME}", _whole),
    ByForm(Kind.STREET_ADDRESS, rf"{_FRENCH_NUMBER} (?i:place|route|passage|square) {_NAME}", _doubtful),
    ByForm(
        Kind.STREET_ADDRESS,
        rf"{_FRENCH_NUMBER} (?:rue|avenue|boulevard|impasse) {_PARTICLE}{{0,2}}[a-z][a-z-]+",
        _whole,
    ),
    ByForm(
        Kind.STREET_ADDRESS,
        rf"\b(?:{_capitalised(words.ROMANCE)}\.?|C/|ul\.|calle|piazza|viale|rua) {_NAME},? (?:n[.~ox]{{1,2}} ?)?{_SHORT_NUMBER}",
        _whole,
    ),
    ByForm(Kind.STREET_ADDRESS, rf"\b(?:via|corso) {_NAME},? {_SHORT_NUMBER}", _with_locality),
    ByForm(
        Kind.STREET_ADDRESS,
        rf"\b(?:(?:[A-Z][a-z]+-){{0,3}}[A-Z][A-Za-z]+[ -]?{_any_case(words.COMPOUND)})\.? {_SHORT_NUMBER}",
        _whole,
    ),
    ByForm(
        Kind.STREET_ADDRESS,
        rf"\b(?:{_STEM} ?{_any_case(words.COMPOUND_DOUBTFUL)}|(?:Am|An der|Im|Auf dem|Unter den) {_WORD}) {_SHORT_NUMBER}",
        _with_locality,
    ),
    ByForm(Kind.STREET_ADDRESS, r"\b(?:P\.? ?O\.? (?:Box|BOX)|Postfach|Postbus) \d{1,6}", _whole),
    ByForm(Kind.STREET_ADDRESS, rf"\b{_NUMBER}{_ENGLISH_NAME}(?:, {_WORD}(?: {_WORD}){{0,2}}), {_STATE_AND_CODE}\b"),
)
BY_KEY = (
    ByKey(
        Kind.STREET_ADDRESS,
        r"street|addr|adres|strasse|direccion|indirizzo",
        r"street(?:_(?:address|line|name))?|(?:home|billing|shipping|postal|mailing|delivery)_?address|address_?line"
        r"|addresse?|adres(?:se)?|strasse|direccion|indirizzo",
        r"(?:\d{1,5}[A-Za-z]?,? [A-Za-z]|[A-Z][A-Za-z.]+ )[\w ,.'~/#-]{3,120}$",
        _is_a_street,
        sure_only=True,
    ),
)
