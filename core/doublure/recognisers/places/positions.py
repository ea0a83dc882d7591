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
_MORE_NUMBERS = re.compile(r"\w|, ?-?\d")


def _is_somewhere(strength: Strength, written: str) -> bool:
    numbers = [abs(float(number)) for number in written.replace(",", " ").split()]
    return 0 < max(numbers) <= 180


def _on_the_globe(view: View, start: int, end: int) -> Iterator[Range]:
    """A latitude and a longitude, rather than two fractions or the start of a longer list."""
    latitude, longitude = (abs(float(number)) for number in view.folded[start:end].split(","))
    if latitude <= 90 and 1 < max(latitude, longitude) <= 180 and not _MORE_NUMBERS.match(view.folded, end):
        yield start, end


def _after_the_postal_mark(view: View, start: int, end: int) -> Iterator[Range]:
    if "〒" in view.text[max(0, start - 2) : start]:
        yield start, end


BY_FORM = (
    ByForm(
        Kind.POSTAL_CODE, r"(?:^|[\s,\"'(>])([A-PR-UWYZ][A-HK-Y]?\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2})(?:$|[\s,.\"')<])"
    ),
    ByForm(Kind.POSTAL_CODE, r"\b[ABCEGHJ-NPRSTVXY]\d[A-Z] \d[A-Z]\d\b"),
    ByForm(Kind.POSTAL_CODE, rf"[a-z], (?:{'|'.join(STATES[:51])}) (\d{{5}}(?:-\d{{4}})?)\b"),
    ByForm(Kind.POSTAL_CODE, r"~ ?(\d{3}-\d{4})\b", _after_the_postal_mark),
    ByForm(Kind.COORDINATE, rf"\b{_SEXAGESIMAL}[NS],? {_SEXAGESIMAL}[EW]\b"),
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
    ByKey(Kind.COORDINATE, r"-?\d{1,3}\.\d{1,20}(?!\w|\.\d)", _is_somewhere),
)
