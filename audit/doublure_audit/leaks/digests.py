"""A short hash or token now and then looks like a number, a name or a host. Only the rest of its column tells it."""

import re
from collections.abc import Iterable

from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.hits import Hit
from doublure_audit.leaks.spec import Operator, Recogniser

# At 9 to 11 digits, a real number that the hash left alone is too likely.
_DIGEST = re.compile(r"(?!.{9,11}$)(?:[0-9a-f]{8,31}|[0-9A-F]{8,31})")
_TOKEN = re.compile(r"([A-Za-z]{1,12}[_-])(?![A-Fa-f]?\d{9,11}$)([0-9a-f]{6,31}|[0-9A-F]{6,31})")
_MIXED = re.compile(r"(?i)\d[a-f]+\d")
_GIVES_DIGESTS = (Operator.HASH, Operator.TOKENISE, Operator.ENCRYPT)
_MOST_FORMS = 10_000
_SELDOM_BY_CHANCE = ("CREDIT_CARD", "IBAN_CODE", "DATE_TIME")


class Digests:
    """Remembers the prefix and the length of each column's hashes."""

    def __init__(self, custom: Iterable[Recogniser]) -> None:
        self._forms: set[tuple[str, str, int]] = set()
        self._sure = {*_SELDOM_BY_CHANCE, *(one.type for one in custom)}

    def note(self, column: Column, harmless_value: str) -> None:
        if column.operator in _GIVES_DIGESTS and len(self._forms) < _MOST_FORMS and (parts := _parts(harmless_value)):
            prefix, serial = parts
            # A real number may have a prefix and a letter too, but not letters among its digits.
            if _MIXED.search(serial) if prefix else not serial.isdigit():
                self._forms.add((column.name, prefix, len(serial)))

    def explain(self, column: Column, value: str, hit: Hit) -> bool:
        parts = _parts(value)
        is_like_the_rest = parts is not None and (column.name, parts[0], len(parts[1])) in self._forms
        return is_like_the_rest and self.may_be_chance(hit)

    def may_be_chance(self, hit: Hit) -> bool:
        return not hit.is_known and hit.category not in self._sure


def _parts(value: str) -> tuple[str, str] | None:
    """The prefix, which may be empty, and the serial."""
    if token := _TOKEN.fullmatch(value):
        return token[1], token[2]
    return ("", value) if _DIGEST.fullmatch(value) else None
