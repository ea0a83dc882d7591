"""Whether what a recogniser reports is what it says, given the value, its neighbours and its column.

No policy is consulted: what a person has opened in the proxy is a hit here like any other.
"""

import math
import re
from array import array
from collections.abc import Callable

from doublure.recognisers.everything import recognise
from doublure.recognisers.fields import read
from doublure.text.lexicon import is_common, split_words
from doublure.text.view import fold
from doublure.values.classes import Kind
from doublure.values.public import is_known_domain, is_public_host
from doublure_audit.leaks import dates, harmless
from doublure_audit.leaks.hints import NUMBERS, hint_for, is_a_things_number, is_of_the_kind, numbers_a_thing
from doublure_audit.leaks.looks import is_a_mask, is_a_serial_token
from doublure_audit.leaks.naming import names
from doublure_audit.leaks.naming.lists import is_a_known_name
from doublure_audit.leaks.naming.standing import is_a_brand
from doublure_audit.leaks.shapes import is_a_standard
from doublure_audit.leaks.sightings import Sighting
from doublure_audit.leaks.spec import Operator

_NOT_A_PHONE = re.compile(
    r"[\d ]+[.,]\d+|\d{1,3}([., ])\d{3}(?:\1\d{3})+(?:[.,]\d\d)?"  # amounts
    r"|\d{1,3}(?:\.\d{1,3}){3}(?:/\d\d?)?"  # addresses
    r"|(?:\d+\.)+\d(?:\.\d+){2}|\d+\.\d\.\d+"  # versions
    r"|(?:\d{4}([./-])\d\d?\2\d\d?|\d\d?([./-])\d\d?\3\d{4})(?: \d\d?)?|(?:19|20)\d\d ?[/-] ?(?:19|20)\d\d"  # dates
    r"|1\d{9}(?:\d{3})?|(?:19|20)\d\d[01]\d[0-3]\d(?:\d{4}|\d{6})?|\d{5}-\d{4}"  # times, postal codes
    r"|\d+ ?- ?\d+000|\d+000 ?- ?\d+999"  # ranges
)
_SSN = re.compile(r"\d{3}-\d\d-\d{4}")
_FULL_DATE = re.compile(r"\w+\W+\w+\W+\w+.*|\d+")
_A_MONTH = re.compile(r"[01]?\d[./-](?:19|20)\d\d")
_LIKE_A_VERSION = re.compile(r"\d\.\d+\.\d\d|\d+\.\d\.\d\d")
_BIRTH = re.compile(r"(?i)\bborn\b|birth|\bdob\b")
# Vocabularies that FHIR and XML name by URL.
_VOCABULARY = re.compile(
    r"(?:^|\.)(?:hl7\.org|loinc\.org|snomed\.info|unitsofmeasure\.org|w3\.org|nlm\.nih\.gov|ama-assn\.org|who\.int"
    r"|whocc\.no|nucc\.org|nema\.org|fhir\.org|schema\.org|kubernetes\.io|json-schema\.org)$"
)
_PROFILE = re.compile(
    r"(?i)(?:\w+://)?(?:\w+\.)?(?:linkedin\.com/in/|(?:facebook|instagram|twitter|x)\.com/|[\w.-]+/[@~])[\w.-]+/?$"
)
_DISTANCE = re.compile(
    r"\d+ (?:miles?|km|met(?:er|re)s?|yards?) (?:road|highway|street) (?:test|trip|race|run|drive)s?\b"
)
_SITE_CODE = re.compile(r"[A-Z]{2,4}-?\d{1,3}")
_PERIOD = re.compile(r"(?:^|_)(?:valid|effective|period|month|quarter|fiscal)(?:_|$)")
_VOCABULARY_KEY = re.compile(r"\w\.system$|(?:^|\.)(?:meta\.profile|valueSet|extension\.url|\$schema|@context)$")


def weighed(sighting: Sighting) -> Sighting | None:
    """The sighting, with the model's category put right where the column or a gazetteer knows better, or None."""
    if sighting.category in names.NAMED:
        if not sighting.column.holds_notes and is_a_mask(sighting.text, sighting.column):
            return None
        sighting = sighting._replace(category=names.category_of(sighting))
    elif sighting.category == "NATIONAL_ID" and _SSN.fullmatch(sighting.value):
        sighting = sighting._replace(category="US_SSN")
    elif sighting.category == "NATIONAL_ID":
        sighting = sighting._replace(category=_kind_of_number(sighting))
    if _is_reserved(sighting) or _is_part_of_a_number(sighting):
        return None
    if sighting.category == "URL" and not sighting.column.is_traffic and _PROFILE.match(sighting.value):
        return sighting._replace(category="PERSONAL_URL")
    if sighting.column.is_traffic and _is_public(sighting):
        return None
    if not _RULES.get(sighting.category, bool)(sighting):
        return None
    return sighting._replace(is_doubtful=names.is_doubtful(sighting))


def _kind_of_number(sighting: Sighting) -> str:
    """To masking they are all one class. Its column or its label says which it is."""
    if sighting.is_whole_cell:
        hint = sighting.column.hint or hint_for(sighting.column.words, "number")
    else:
        hint = hint_for("_".join(split_words(fold(sighting.before))[-2:]))
        hint = "PERSONAL_NUMBER" if hint == "RECORD_KEY" else hint
    return hint if hint and hint in NUMBERS else sighting.category


def _is_reserved(sighting: Sighting) -> bool:
    """Where nothing claims to write stand-ins, a fictional number or a named mailbox shows what gets through."""
    mailbox = sighting.value.rpartition("@")[0] if sighting.category == "EMAIL_ADDRESS" else ""
    has_a_name = "*" not in mailbox and any(len(word) > 3 and is_a_known_name(word) for word in split_words(mailbox))
    is_unexplained = (sighting.category == "PHONE_NUMBER" or has_a_name) and not sighting.column.may_hold_fiction
    return not is_unexplained and harmless.is_reserved(sighting.category, sighting.value)


def _is_public(sighting: Sighting) -> bool:
    """An agent's own instructions name products and their sites in every request."""
    if sighting.category in names.NAMED:
        return names.is_a_product(sighting)
    is_a_site = sighting.category == "URL" or sighting.value.startswith("noreply@")
    return is_a_site and is_public_host(harmless.host_of(sighting.value))


def _is_part_of_a_number(sighting: Sighting) -> bool:
    """The decimals of a float pass a checksum as often as any other digits."""
    is_digits = sighting.value.isdigit()
    return is_digits and bool(re.search(r"\d\.$", sighting.before) or re.match(r"\.\d", sighting.after))


def _is_a_phone_number(sighting: Sighting) -> bool:
    value = sighting.value
    digits = sum(map(str.isdigit, value))
    if sighting.is_expected or value.startswith("+"):
        return digits >= 7 and len(set(filter(str.isdigit, value))) > 1
    if _follows_a_word_for_a_call(sighting) and not re.match(r"\d+[.,]\d+$|\d{4}-\d\d-\d\d", value):
        return digits >= 7
    is_a_piece = re.search(r"[\w$€£][-/.]?$", sighting.before) or re.match(r"[A-Za-z%]|[-/.:]\d", sighting.after)
    is_a_serial = sighting.text.isdigit() and (sighting.column.holds_quantities or sighting.column.holds_serial_numbers)
    # Presidio finds some country whose plan fits most groups of digits. The core asks for a phone's own layout.
    if sighting.is_whole_cell and is_a_things_number(sighting.column.words) and not _is_laid_out_as_a_phone(value):
        return False
    return digits >= 9 and not (is_a_piece or is_a_serial or _NOT_A_PHONE.fullmatch(value))


def _follows_a_word_for_a_call(sighting: Sighting) -> bool:
    return any(is_of_the_kind(word, Kind.PHONE) for word in split_words(fold(sighting.before)))


def _is_laid_out_as_a_phone(value: str) -> bool:
    return any(found.kind == Kind.PHONE for found in recognise(read(value)))


def _is_a_card(sighting: Sighting) -> bool:
    """One long number in ten passes the checksum, so in a column of them only a card's usual lengths count."""
    column = sighting.column
    if "card" in column.words or not (column.holds_serial_numbers or column.holds_quantities):
        return True
    is_a_piece = re.search(r"\d-$", sighting.before) or re.match(r"-\d", sighting.after)
    return not is_a_piece and 14 <= sum(map(str.isdigit, sighting.value)) <= 16


def _is_a_full_date(sighting: Sighting) -> bool:
    if sighting.column.is_traffic:
        return _BIRTH.search(sighting.before) is not None
    is_truncated = sighting.column.operator is Operator.GENERALISE and (
        dates.starts_a_year(sighting.value) or (sighting.column.is_checked and dates.starts_a_month(sighting.text))
    )
    if sighting.column.operator is Operator.GENERALISE and _A_MONTH.fullmatch(sighting.text):
        return False
    if _PERIOD.search(sighting.column.words) and dates.starts_a_month(sighting.text):
        return False
    in_a_version = re.search(r"\d\.$|v$", sighting.before) or re.match(r"\.\d", sighting.after)
    if _LIKE_A_VERSION.fullmatch(sighting.value) and not sighting.is_expected:
        return False
    is_full = bool(_FULL_DATE.fullmatch(sighting.value) or dates.is_written_out(sighting.value) or sighting.is_expected)
    return is_full and not is_truncated and not in_a_version


def _is_a_locator(sighting: Sighting) -> bool:
    """The domain that a mask leaves of an e-mail address is no URL, and nor is the name of a vocabulary."""
    key = ".".join(sighting.column.path)
    is_vocabulary = _VOCABULARY.search(harmless.host_of(sighting.value)) or _VOCABULARY_KEY.search(key)
    # `DC-04` is as likely a depot as a domain controller.
    is_a_code = _SITE_CODE.fullmatch(sighting.text) and not is_of_the_kind(sighting.column.words, Kind.HOST)
    is_a_masks_rest = "." not in sighting.value and is_a_mask(sighting.text, sighting.column)
    prefix = sighting.value.partition("-")[0]
    is_a_things = prefix.isupper() and "." not in sighting.value and numbers_a_thing(prefix.lower())
    # With no path, a well-known site is a company's name.
    is_well_known = is_known_domain(sighting.value.lower()) or ("." in sighting.value and is_a_brand(sighting.value))
    is_a_company = is_well_known and sighting.value[0].isupper() and "/" not in sighting.value
    if is_a_company or (is_a_things and not is_of_the_kind(sighting.column.words, Kind.HOST)):
        return False
    return not is_vocabulary and not is_a_code and not is_a_masks_rest and not sighting.before.endswith("@")


def _is_a_whole_address(sighting: Sighting) -> bool:
    """`ma***ra@norvik.fr` is masked, and `**mara@norvik.fr**` is in bold."""
    return not re.search(r"\w[*•]+\.?$", sighting.before)


def _is_one_machine(sighting: Sighting) -> bool:
    """An address that a mask or a generalisation has cut back to its network is not one."""
    is_cut = sighting.column.is_transformed and re.search(r"(?:\.0|::)(?:/\d+)?$", sighting.value)
    is_cut = is_cut or re.search(r"\.[xX*]", sighting.value + sighting.after[:2])
    is_a_version = re.search(r"[A-Za-z]/$", sighting.before) or sighting.column.words.endswith("version")
    return not is_cut and not is_a_version and len(sighting.value) > 5


def _is_a_whole_postal_code(sighting: Sighting) -> bool:
    is_cut = sighting.column.is_transformed and re.fullmatch(r"\w{1,3}(?:0*|[Xx]+)|[A-Z]{2}\d\w", sighting.value)
    return len(sighting.value) > 3 and not is_cut


def _is_a_street(sighting: Sighting) -> bool:
    """A `20 mile road test` has the form of an address, but gives a distance."""
    return not _DISTANCE.match(sighting.text, sighting.start)


def _is_a_systems_name(sighting: Sighting) -> bool:
    """Outside an agent's traffic, `service/repair` is two words and no object in a cluster."""
    is_a_word = sighting.before.endswith("/") and is_common(sighting.value.lower())
    return sighting.column.is_traffic or not (is_a_word or is_a_serial_token(sighting.text, sighting.column))


def _is_someones_number(sighting: Sighting) -> bool:
    """`ORD-5586954` has the form of some country's numbers."""
    prefix, dash, _ = sighting.value.partition("-")
    return sighting.is_expected or not (dash and numbers_a_thing(prefix.lower()))


def _is_a_login(sighting: Sighting) -> bool:
    """`User Education` is a term."""
    is_a_term = sighting.text.istitle() and sighting.before.endswith("User ") and names.is_a_plain_word(sighting.value)
    return sighting.is_expected or not is_a_term


def _is_precise(sighting: Sighting) -> bool:
    """Two decimals of a degree are about a kilometre."""
    if sighting.column.operator is not Operator.GENERALISE:
        return True
    value = re.sub(r"(?<!\d)\d{1,3}\.\d{9,20}", lambda number: _as_it_was_rounded(number[0]), sighting.value)
    return re.search(r"[.,]\d\d0*[1-9]|°.*['′]", value) is not None


def _as_it_was_rounded(written: str) -> str:
    """A float of 32 bits prints 29.8 as 29.799999237060547, and a sum of 64 bits as 29.800000000000004."""
    rounded = round(float(written), 2)
    is_rounded = any(math.isclose(float(written), one, abs_tol=1e-9) for one in (rounded, array("f", [rounded])[0]))
    return str(rounded) if is_rounded else written


_RULES: dict[str, Callable[[Sighting], bool]] = {
    "PERSON": names.is_a_name,
    "LOCATION": names.is_a_small_place,
    # A company is no person. Presidio leaves them out too.
    "ORGANIZATION": lambda sighting: sighting.is_expected,
    "INFRASTRUCTURE": _is_a_systems_name,
    "USER": _is_a_login,
    "NATIONAL_ID": _is_someones_number,
    "US_DRIVER_LICENSE": lambda sighting: sighting.is_expected or not is_a_standard(sighting.value),
    "PHONE_NUMBER": _is_a_phone_number,
    "CREDIT_CARD": _is_a_card,
    "DATE_TIME": _is_a_full_date,
    "URL": _is_a_locator,
    "EMAIL_ADDRESS": _is_a_whole_address,
    "IP_ADDRESS": _is_one_machine,
    "COORDINATE": _is_precise,
    "STREET_ADDRESS": _is_a_street,
    "POSTAL_CODE": _is_a_whole_postal_code,
}
