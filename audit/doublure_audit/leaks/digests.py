"""A short hash is now and then all digits. Only the rest of its column tells it from a phone number or an id."""

import re
from collections.abc import Iterable

from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.hits import Hit
from doublure_audit.leaks.spec import Operator, Recogniser

# At 9 to 11 digits, a real number that the hash left alone is too likely.
_DIGEST = re.compile(r"(?!.{9,11}$)(?:[0-9a-f]{8,31}|[0-9A-F]{8,31})")
_GIVES_DIGESTS = (Operator.HASH, Operator.TOKENISE, Operator.ENCRYPT)
_SELDOM_BY_CHANCE = ("CREDIT_CARD", "IBAN_CODE", "DATE_TIME")


class Digests:
    """Remembers how long each column's hashes are."""

    def __init__(self, custom: Iterable[Recogniser]) -> None:
        self._lengths: set[tuple[str, int]] = set()
        self._sure = {*_SELDOM_BY_CHANCE, *(one.type for one in custom)}

    def note(self, column: Column, harmless_value: str) -> None:
        if column.operator in _GIVES_DIGESTS and _DIGEST.fullmatch(harmless_value) and not harmless_value.isdigit():
            self._lengths.add((column.name, len(harmless_value)))

    def explain(self, column: Column, value: str, hit: Hit) -> bool:
        is_like_the_rest = (column.name, len(value)) in self._lengths and _DIGEST.fullmatch(value)
        return bool(is_like_the_rest) and not hit.is_known and hit.category not in self._sure
