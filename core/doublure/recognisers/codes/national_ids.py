"""National ids: by a spelling that nothing else has, with its checksum, or by the word that names them."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import NamedTuple

from doublure.reading.rules import ByForm, ByKey, Range, compact, stands_alone
from doublure.text.scanning import data_rows
from doublure.text.view import View
from doublure.values.classes import Kind


class Scheme(NamedTuple):
    """A row of national-ids.tsv, which explains the columns."""

    module: str
    shape: str
    opening: str
    names: str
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

_ANY_ID = (
    r"ssn|social_?(?:security|insurance)|securite_sociale|national_?(?:id|insurance|identity|identification|registry)"
    r"|(?:personal|citizen|resident|government|tax|taxpayer|vat|ust)_?(?:id|identity|identification)(?:_?nr|_code)?"
    r"|passport(?:_?id)?|passeport|reisepass|driv(?:er_?s?|ing)_?licen[cs]e|id(?:entity)?_card|personalausweis"
    r"|tax_(?:file|number)|steuernummer|fiscal_code|medicare|(?:sozial|kranken|renten)versicherungsnummer|nhs|nino|tin"
    r"|npi|mbi|nin|dea|bank_account|licen[cs]e_plate|vat|id_number"
)
_ANY_WORD = (
    r"ssn|social|securit|national|personal|citizen|resident|government|tax|vat|\bust|passe?port|reisepass|driv|identity"
    r"|id.?(?:card|number)|steuer|fiscal|medicare|versicherung|\b(?:tin|npi|mbi|nin|dea)\b|bank|licen[cs]e"
)
_VALUE = r"(?:[A-Z]{1,2} (?=\d\d))?[A-Z]{0,6}-?\d[\dA-Z]*+(?:[ ./+-](?:\d[\dA-Z]*+|[A-Z]\b)){0,6}(?![a-z:])"
_DATE_OR_AMOUNT = re.compile(r"\d{4}-\d\d-\d\d.*|\d+\.\d\d?|\d\d/\d\d/\d{4}")
# A short word such as `sin` or `rut` has other senses, so the number after it must fit its scheme.
_SHORT_NAME = 4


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


def _is_an_id(key: str, written: str) -> bool:
    code = compact(written)
    return 6 <= len(code) <= 20 and sum(map(str.isdigit, code)) >= 5 and not _DATE_OR_AMOUNT.fullmatch(written)


def _is_in(scheme: Scheme) -> Callable[[str, str], bool]:
    def accepts(key: str, written: str) -> bool:
        name = re.search(f"(?:^|_)({scheme.names})(?:_|$)", key)
        return _is_an_id(key, written) and (bool(name and len(name[1]) > _SHORT_NAME) or scheme.fits(compact(written)))

    return accepts


def _as_written(names: str) -> str:
    """A key's pattern as a pattern to search by. A short name is sought only as a word of its own."""
    written = (re.sub(r"_\??", ".?", name) for name in names.split("|"))
    return "|".join(
        name if len(name) > _SHORT_NAME else rf"(?:\b|_){name}(?:\b|_|n[uor])|(?-i:[a-z]{name.title()})"
        for name in written
    )


BY_FORM = (
    ByForm(Kind.NATIONAL_ID, rf"\b{SOCIAL_SECURITY}\b", _social_security),
    *(
        ByForm(Kind.NATIONAL_ID, rf"\b(?:{scheme.spelling})\b", partial(_confirm, scheme))
        for scheme in SCHEMES
        if scheme.spelling != "-"
    ),
)
BY_KEY = (
    ByKey(Kind.NATIONAL_ID, _ANY_WORD, f"(?:{_ANY_ID})", _VALUE, _is_an_id),
    *(
        ByKey(Kind.NATIONAL_ID, _as_written(scheme.names), f"(?:{scheme.names})(?:_id)?", _VALUE, _is_in(scheme))
        for scheme in SCHEMES
    ),
)
