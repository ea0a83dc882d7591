"""Surrogates for values that are not made of names: numbers, codes and street addresses."""

from collections.abc import Callable

from doublure.surrogates.codes import banking, national_ids, phones, simple, streets
from doublure.surrogates.codes.forms import laid_over
from doublure.surrogates.draws import Draw
from doublure.values.classes import Kind

# A shape takes the value as it is written, and gives the surrogate's letters and digits.
_SHAPES: dict[str, Callable[[str, Draw, int], str]] = {
    Kind.PHONE: phones.invent,
    Kind.MAC: simple.mac,
    Kind.IBAN: banking.iban,
    Kind.CARD: banking.card,
    Kind.NATIONAL_ID: national_ids.invent,
    Kind.CLOUD_ID: simple.cloud_id,
    Kind.POSTAL_CODE: simple.postal_code,
    Kind.COORDINATE: simple.coordinate,
}


def invent(kind: str, written: str, draw: Draw, *, attempt: int = 0) -> str:
    """A surrogate that passes the checksum of `written`, from a range for tests or fiction where there is one.

    But for a street address, it has letters, digits, case and separators where `written` has them, and so shows that
    layout. The range widens as `attempt` grows. The result may equal the value, or another surrogate: the caller
    checks, and tries again.
    """
    if kind == Kind.STREET_ADDRESS:
        return streets.invent(written, draw, attempt)
    return laid_over(written, _SHAPES.get(kind, simple.own)(written, draw, attempt))


def respellings(kind: str, real: str, surrogate: str) -> list[tuple[str, str]]:
    """The same pair in forms with other digits: a phone number with and without its country code."""
    return phones.respellings(real, surrogate) if kind == Kind.PHONE else []
