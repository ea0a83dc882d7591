"""National ids: by a spelling that nothing else has, with its checksum, or by the word that names them."""

import re
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from typing import NamedTuple

from doublure.recognisers.keys import Strength, built_in
from doublure.recognisers.rules import ByForm, ByKey, Range, closed, compact, stands_alone
from doublure.text.scanning import data_rows
from doublure.text.view import View
from doublure.values.classes import Kind


class Scheme(NamedTuple):
    """A row of national-ids.tsv, which explains the columns."""

    module: str
    shape: str
    opening: str
    spelling: str

    def fits(self, code: str) -> bool:
        return re.fullmatch(self.shape, code) is not None

    def passes(self, code: str) -> bool:
        """Whether `code`, in its compact form, is valid."""
        if not self.fits(code) or self.module == "-":
            return self.fits(code)
        if self.module == "fi.hetu" and len(code) == 10:
            code = f"{code[:6]}-{code[6:]}"  # the sign is the century
        return bool(import_module(f"stdnum.{self.module}").is_valid(code))


SCHEMES = tuple(Scheme(*row) for row in data_rows(__package__, "national-ids.tsv"))
SOCIAL_SECURITY = r"\d{3}-\d\d-\d{4}"

_VALUE = r"(?:[A-Z]{1,2} (?=\d\d))?[A-Z]{0,6}-?\d[\dA-Z]*+(?:[ ./+-](?:\d[\dA-Z]*+|[A-Z]\b)){0,6}(?![a-z:])"
_VERSION = r"[~^]?\d\d?\.\d\d?(?:\.[\d*]\d?)?\Z"
_INITIALS_AND_NUMBER = re.compile(r"((?:[A-Z]\.)+?(?:[A-Z](?=[: ]))?):? ?(?:N[o~.]{1,2} ?)?([A-Z]?-?\d.*)")
_DATE_OR_AMOUNT = re.compile(r"\d{4}-\d\d-\d\d.*|\d+\.\d\d?|\d\d/\d\d/\d{4}")


def _confirm(scheme: Scheme, view: View, start: int, end: int) -> Iterator[Range]:
    text = view.folded
    in_a_run = re.match(r" \d{4}\b", text[end : end + 6]) or re.search(r"\d{4} $", text[max(0, start - 5) : start])
    written = text[start:end]
    if stands_alone(text, start, end) and not (in_a_run and " " in written) and scheme.passes(compact(written)):
        yield start, end


def _social_security(view: View, start: int, end: int) -> Iterator[Range]:
    area, group, serial = view.folded[start:end].split("-")
    if int(area) and int(group) and int(serial) and stands_alone(view.folded, start, end):
        yield start, end


def _after_initials(view: View, start: int, end: int) -> Iterator[Range]:
    """A letterhead spells the key out with full stops: `N.I.F. B12345674`."""
    if parts := _INITIALS_AND_NUMBER.fullmatch(view.folded, start, end):
        senses = built_in().senses(parts[1].replace(".", "").lower())
        if any(sense.kind == Kind.NATIONAL_ID for sense in senses) and _is_an_id(Strength.GOOD, parts[2]):
            yield parts.span(2)


def _alone(view: View, start: int, end: int) -> Iterator[Range]:
    if stands_alone(view.folded, start, end) and not re.match(r" \d", view.folded[end : end + 2]):
        yield start, end


def _is_an_id(strength: Strength, written: str) -> bool:
    """A short word such as `sin` or `rut` has other senses, so the number after it must fit some scheme."""
    code = compact(written)
    if not (6 <= len(code) <= 20 and sum(map(str.isdigit, code)) >= 5) or _DATE_OR_AMOUNT.fullmatch(written):
        return False
    return strength > Strength.WEAK or any(scheme.fits(code) for scheme in SCHEMES)


BY_FORM = (
    ByForm(Kind.NATIONAL_ID, rf"\b{SOCIAL_SECURITY}\b", _social_security),
    ByForm(Kind.NATIONAL_ID, r"\b0000-000[1-3]-\d{4}-\d{3}[\dX]\b"),  # a researcher's ORCID
    # A British driving licence.
    ByForm(Kind.NATIONAL_ID, r"\b[A-Z][A-Z9]{4}\d[0156]\d[0-3]\d\d[A-Z][A-Z9]\d[A-Z]{2}\b"),
    ByForm(Kind.NATIONAL_ID, r"(?m)(?:^|\r)PID\|\d*\|[^|\r\n]*\|([A-Z]{0,4}\d[A-Z\d-]{4,19})[|^]"),  # HL7's patient
    ByForm(Kind.NATIONAL_ID, r"\bVAT(?i: reg\w*\.?)?(?i: no\.?| number)?:? ([A-Z]{2} \d{3}(?: ?\d){6,9})\b"),
    ByForm(
        Kind.NATIONAL_ID,
        r"\b(?:[A-Z]\.){2,4}[A-Z]?:? ?(?:N[o~.]{1,2} ?)?[A-Z]?-?\d[\d./-]{4,18}[\dA-Z]\b",
        _after_initials,
    ),
    # An account of twelve digits is a cloud's.
    ByForm(Kind.NATIONAL_ID, r"\b(?:Acc(?:oun)?t?|A/[Cc])(?:\.| No\.?| #)?(?: ?:)? (\d{7,11}|\d{4} \d{4,6})\b", _alone),
    # The second line of a passport that a machine reads.
    ByForm(Kind.NATIONAL_ID, r"\b([A-Z][A-Z\d<]{8}\d[A-Z<]{3}\d{7}[MF<]\d{7}[A-Z\d<]{15}\d)\b"),
    *(
        ByForm(Kind.NATIONAL_ID, rf"\b(?:{scheme.spelling})\b", partial(_confirm, scheme))
        for scheme in SCHEMES
        if scheme.spelling != "-"
    ),
)
# In lower case, a word with a number on it is a type or a variable unless the word is short or the digits are many.
_IN_LOWER_CASE = r"(?:(?=(?:\D*\d){5})|(?=(?:\D*\d){2})(?!.*[a-z]{4}))[a-z\d~ -]{5,24}$"
BY_KEY = (
    ByKey(Kind.NATIONAL_ID, _VALUE, _is_an_id),
    closed(Kind.NATIONAL_ID, rf"(?!{_VERSION})[^a-z]*\d[^a-z]*\d"),
    closed(Kind.NATIONAL_ID, _IN_LOWER_CASE),
)
