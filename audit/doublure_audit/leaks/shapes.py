"""Whether a token has the shape of an identifier, whatever it identifies."""

import re

from doublure.text import lexicon
from doublure_audit.leaks import dates, harmless
from doublure_audit.leaks.hints import numbers_a_thing

_CODE = re.compile(r"[A-Z\d]+(?:[ ./-][A-Z\d]+)*|[a-z]{1,3}\d{6,}[a-z]?")
_FEWEST_CHARACTERS, _FEWEST_DIGITS = 7, 3
_SHORTEST_WORD = 4
_ISSUERS = "ISO|IEC|BS|EN|DIN|RFC|ASTM|IEEE|ANSI|NFPA|SAE|CMS|FY|UN|RTX|GTX"
_MEASURE = re.compile(
    r"""(?x) \d+\.\d+ | (?:19|20)\d\d[-/ ]?(?:(?:19|20)\d\d|[QHW]\d\d?)   # a decimal, years, a quarter
    | (?:[01]\d|2[0-4])[0-5]\d-(?:[01]\d|2[0-4])[0-5]\d                   # hours
    | \d+[-/ ]?[A-Z]{1,4} | \d+(?:\ ?X\ ?\d+)+[A-Z]{0,2}                  # a number with its unit, or a size
    | \d+[A-Z]{1,3}[/-]\d+[A-Z]{1,3} | \d{3}/\d\d\ ?Z?R\d\d                # two of those, or a tyre's
    | \d+[01]-\d+[09] | [A-Z]?\d+(?:\.\d+){2,}                               # a range, a version
    """
    rf"| (?:{_ISSUERS})[ -]?\d.*"
)
# With a letter or two, this is a licence's number more often than an amount.
_LONG_NUMBER = re.compile(r"\d{7,}[A-Z]{1,2}")


def is_like_an_identifier(token: str) -> bool:
    """Long enough to tell one person from millions, and no measure, date, hash or word with a number."""
    if sum(map(str.isalnum, token)) < _FEWEST_CHARACTERS or sum(map(str.isdigit, token)) < _FEWEST_DIGITS:
        return False
    if not _CODE.fullmatch(token) or (_MEASURE.fullmatch(token) and not _LONG_NUMBER.fullmatch(token)):
        return False
    if harmless.is_empty(token) or "XXX" in token or not harmless.without_opaque(token).strip():
        return False
    return not (_says_what_it_is(token) or (not token.isdigit() and dates.is_written_out(token)))


def is_a_standard(token: str) -> bool:
    """`UN3481`, on a parcel of batteries."""
    return re.fullmatch(rf"(?:{_ISSUERS})\d{{3,5}}", token) is not None


def form_of(token: str) -> str:
    """What the codes of one scheme share: `AB-1234` and `XY-77` both give `A-9`."""
    return re.sub(r"\d+", "9", re.sub("[A-Za-z]+", "A", token))


def _says_what_it_is(token: str) -> bool:
    """`INV-20417`, or `WELCOME2025`."""
    prefix = re.split("[^A-Za-z]", token)[0].lower()
    is_a_slogan = len(prefix) >= _SHORTEST_WORD and lexicon.is_common(prefix) and len(token) <= len(prefix) + 5
    return numbers_a_thing(prefix) or is_a_slogan
