"""Keeps JSON whole where a number is replaced by something that is not one, by putting that in quotes."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from doublure.engine.masking.scope import Scope
from doublure.engine.masking.shapes import Change
from doublure.text.edits import Coverage, apply

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")
# A latitude and a longitude in a list are one value.
_NUMBER_OR_PAIR = re.compile(rf"{_NUMBER.pattern}(?:,(?:\s|\\+n)*{_NUMBER.pattern})?")
_SIGNS = frozenset("0123456789.-")
# JSON may itself stand in a JSON string, a CSV cell or XML.
_KEY_BEFORE = re.compile(r"""(\\*"|(?<=\w)""|&quot;)\s*:\s*(?:\[(?:[-0-9.,\s\\n]|null)*)?\Z""")
_ITEM_BEFORE = re.compile(r"[\[,]\s*\Z")
_VALUE_ENDS = re.compile(r"\s*[,}\]]|\\+n|[ \t\r]*(?:\n|\Z)")
_JSON_STARTS = re.compile(r"[\s\ufeff]*[\[{]")
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"?')
_LOOK_BACK = 120
_LONGEST_NUMBER = 40


class BareNumbers:
    """The numbers of one text."""

    def __init__(self, raw: str) -> None:
        self._raw = raw

    def quote_for(self, start: int, end: int) -> str:
        """The quote that a string would take in place of this number, or nothing if it is no JSON value."""
        raw, first = self._raw, max(0, start - _LOOK_BACK)
        if not (_NUMBER_OR_PAIR.fullmatch(raw, start, end) and _VALUE_ENDS.match(raw, end)):
            return ""
        if key := _KEY_BEFORE.search(raw, first, start):
            return key[1]
        is_an_item = _JSON_STARTS.match(raw) and _ITEM_BEFORE.search(raw, first, start)
        return '"' if is_an_item and not self._strings.touches(start, end) else ""

    def quoted(self, changes: list[Change], scope: Scope) -> Iterator[Change]:
        """Restoring takes the quotes away again, but for those around a secret's reference."""
        for number, group in groupby(changes, self._number_around):
            inside = list(group)
            new = apply(self._raw, [change[:3] for change in inside], *number) if number else ""
            if not number or "[" in new or _NUMBER.fullmatch(new) or not (quote := self.quote_for(*number)):
                yield from inside
            elif one_way := [(start, end, restored) for start, end, _, restored in inside if restored is not None]:
                yield Change(*number, quote + new + quote, quote + apply(self._raw, one_way, *number) + quote)
            elif (real := self._raw[slice(*number)]) in scope.words.bare_numbers:
                yield from inside
            else:
                new = quote + scope.words.mask_number(real) + quote
                scope.wholes.alias(new, real)
                yield Change(*number, new)

    def any_replaced(self, changes: list[Change]) -> bool:
        return any(map(self._number_around, changes))

    def _number_around(self, change: Change) -> tuple[int, int] | None:
        raw, start = self._raw, change.start
        if raw[start : start + 1] not in _SIGNS:
            return None
        while start > max(0, change.start - _LONGEST_NUMBER) and raw[start - 1] in _SIGNS:
            start -= 1
        number = _NUMBER.match(raw, start)
        return number.span() if number and number.end() >= change.end else None

    @cached_property
    def _strings(self) -> Coverage:
        return Coverage(string.span() for string in _STRING.finditer(self._raw))
