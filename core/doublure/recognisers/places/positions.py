"""Postal codes and coordinates, which are plain numbers but for their key or a spelling of their own."""

import re
from collections.abc import Iterator

from doublure.recognisers.keys import Strength
from doublure.recognisers.places.street_words import STATES
from doublure.recognisers.places.streets import BRITISH_CODE, CANADIAN_CODE
from doublure.recognisers.rules import ByForm, ByKey, Range
from doublure.text.view import View
from doublure.values.classes import Kind

_DEGREES = r"-?\d{1,3}\.\d{2,16}"
# Folding turns the signs for degrees, minutes and seconds into `~`.
_SEXAGESIMAL = r"""\d{1,3}(?:\.\d+)?~ ?(?:\d\d?(?:\.\d+)?['~] ?(?:\d\d?(?:\.\d+)?["~] ?)?)?"""
_PRECISE = r"-?\d{1,3}\.\d{4,16}"
# A line may open with its number.
_BLANK = r"(?:[ \t]*\r?\n(?: *\d+\t)?)?[ \t]*"
_OF_A_MAP = re.compile(r"\b(?:map|marker|setview|bounds|geo)|cent(?:er|re)\b|lat_?l|lng|coord|leaflet|openstreetmap")
_REACH_OF_A_MAP = 600
_ADDRESS_IN_HL7 = r"(?m)(?:^|[\r\t])(?:PID(?:\|[^|\r\n]*){10}|NK1(?:\|[^|\r\n]*){3})\|"
_MORE_NUMBERS = re.compile(r"\w|, ?-?\d")


def _is_somewhere(strength: Strength, written: str) -> bool:
    numbers = [abs(float(number)) for number in written.replace(",", " ").split()]
    return 0 < max(numbers) <= 180


def _on_the_globe(view: View, start: int, end: int) -> Iterator[Range]:
    """A latitude and a longitude, rather than two fractions or the start of a longer list."""
    latitude, longitude = (abs(float(number)) for number in view.folded[start:end].split(","))
    if latitude <= 90 and 1 < max(latitude, longitude) <= 180 and not _MORE_NUMBERS.match(view.folded, end):
        yield start, end


def _on_a_map(view: View, start: int, end: int) -> Iterator[Range]:
    """Weights and measurements come in pairs too, so the text must speak of a map."""
    numbers = [number.span() for number in re.compile(_PRECISE).finditer(view.folded, start, end)]
    least, most = sorted(abs(float(view.folded[slice(*number)])) for number in numbers)
    if least <= 90 and 1 < most <= 180 and _OF_A_MAP.search(view.lower, max(0, start - _REACH_OF_A_MAP), start):
        yield from numbers


def _after_the_postal_mark(view: View, start: int, end: int) -> Iterator[Range]:
    if "〒" in view.text[max(0, start - 2) : start]:
        yield start, end


BY_FORM = (
    ByForm(
        Kind.POSTAL_CODE, r"(?:^|[\s,\"'(>])([A-PR-UWYZ][A-HK-Y]?\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2})(?:$|[\s,.\"')<])"
    ),
    ByForm(Kind.POSTAL_CODE, r"\b[ABCEGHJ-NPRSTVXY]\d[A-Z] \d[A-Z]\d\b"),
    ByForm(Kind.POSTAL_CODE, rf"[a-z], (?:{'|'.join(STATES[:51])}) (\d{{5}}(?:-\d{{4}})?)\b"),
    ByForm(Kind.POSTAL_CODE, r"(?m)^(?:item\d\.)?ADR[^:\n]{0,40}:(?:[^;\n]*;){5}([A-Z\d][A-Z\d -]{2,9});"),  # a vCard
    ByForm(Kind.STREET_ADDRESS, rf"{_ADDRESS_IN_HL7}([^|^\r\n]{{3,80}})\^"),
    ByForm(Kind.CITY, rf"{_ADDRESS_IN_HL7}(?:[^|^\r\n]*\^){{2}}([^|^\r\n]{{2,60}})"),
    ByForm(Kind.POSTAL_CODE, rf"{_ADDRESS_IN_HL7}(?:[^|^\r\n]*\^){{4}}([A-Z\d][A-Z\d -]{{2,9}})"),
    ByForm(Kind.POSTAL_CODE, r"~ ?(\d{3}-\d{4})\b", _after_the_postal_mark),
    ByForm(Kind.COORDINATE, rf"\b{_SEXAGESIMAL}[NS],? {_SEXAGESIMAL}[EW]\b"),
    ByForm(Kind.COORDINATE, r"""\b\d{1,3} deg \d\d?' \d\d?(?:\.\d+)?" [NSEW]\b"""),  # as ExifTool prints one
    ByForm(Kind.COORDINATE, r"\$G[A-Z]{4},[^\n]{0,16}?\b(\d{4}\.\d{2,7},[NS],\d{5}\.\d{2,7},[EW])\b"),  # NMEA
    # A pair by itself in brackets, as a map's library takes it.
    ByForm(Kind.COORDINATE, rf"(?:\[|Lng\(){_BLANK}({_PRECISE},{_BLANK}{_PRECISE}){_BLANK}[\])]", _on_a_map),
    ByForm(Kind.COORDINATE, rf"(?:maps/\S{{0,80}}@|maps\S{{0,20}}[?&]q=|\bgeo:)({_DEGREES},{_DEGREES})"),
    ByForm(Kind.COORDINATE, rf"![1-4]d({_DEGREES})"),  # the pin in a link to Google's maps
    ByForm(Kind.COORDINATE, r"\bLOC[ \t]+(\d\d?(?: [\d.]+){0,2} [NS] \d{1,3}(?: [\d.]+){0,2} [EW])\b"),
    # Between two strings of a dump's row.
    ByForm(Kind.COORDINATE, r"',(-?\d\d?\.\d{4,8},-?\d{1,3}\.\d{4,8}),'", _on_the_globe),
    ByForm(Kind.COORDINATE, r"\bPOINT ?\((-?\d{1,3}\.\d{3,16} -?\d{1,2}\.\d{3,16})\)"),
    ByForm(
        Kind.COORDINATE,
        r"""(?i)(?:coord\w*|lat\w{0,5}[/,_ ]{0,2}l[ong]+\w*|gps|geo\w*|\bloc|locat(?:ion|ed)|position)"""
        r"""(?: is| are| at| was| of| fix)?["']?[\s:=(\["']{1,24}(-?\d{1,3}\.\d{3,16},\s{0,24}-?\d{1,3}\.\d{3,16})""",
    ),
    ByForm(
        Kind.COORDINATE,
        r"\b(?:at|to|from|near|around) \(?(-?\d\d?\.\d{4,8}, ?-?\d{1,3}\.\d{4,8})",
        _on_the_globe,
    ),
)
BY_KEY = (
    ByKey(
        Kind.POSTAL_CODE,
        rf"(?:(?i:{BRITISH_CODE.replace(' ', ' ?')}|{CANADIAN_CODE})|\d{{4}} ?[A-Z]{{2}}|\d{{2,5}}-\d{{3,4}}"
        r"|\d{3} \d\d|(?:[A-Z]{1,2}-)?\d{3,8}|[A-Z]\d\d ?[A-Z\d]{4}|(?!S3\b|EC2\b)[A-Z]{1,2}\d[A-Z\d]?)(?![\w-]|\.\d)",
    ),
    ByKey(
        Kind.POSTAL_CODE,
        r"(?=.*\d)[^a-z]{2,12}|(?=(?:\D*\d){4})(?!.*[a-z]{3})[\w -]{5,10}",
        needs=Strength.SURE,
        whole=True,
    ),
    ByKey(Kind.COORDINATE, r"-?1?\d?\d,\d{4,20}", needs=Strength.GOOD, whole=True),
    ByKey(Kind.COORDINATE, r"-?\d{1,3}\.\d{1,20}(?!\w|\.\d)", _is_somewhere),
)
