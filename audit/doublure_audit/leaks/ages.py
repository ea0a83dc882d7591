"""A bare number from 90 to 109, in a column whose name does not say `age`. The rest of the column has to."""

import re

from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.hits import Hit, redacted

_OVER_89 = re.compile(r"9\d|10\d")
_NUMBER = re.compile(r"-?[\d.,]+")
_YOUNGER = re.compile(r"[1-8]?\d")
_BAND = re.compile(r"(?:[6-8][05]|90) ?(?:\+|and over|or older)|[1-8]\d ?[-–] ?[2-8][49]|[2-8]0s")
_SAYS_NOTHING = re.compile(
    r"(?:(?:[a-z]|col|column|field|var|attr|attribute|val|value|misc|extra|other|custom|data|info|unnamed|udf|aux|\d+)"
    r"(?:_|$))+"
)
_ROWS_KEPT = 200
_OUTNUMBERS = 3


class Ages:
    """What one column's values say of age."""

    def __init__(self) -> None:
        self._rows: list[tuple[int, Hit]] = []
        self._has_a_band = self._has_younger = self._has_other_numbers = False

    def note(self, row: int, value: str) -> None:
        if _OVER_89.fullmatch(value):
            if len(self._rows) < _ROWS_KEPT:
                self._rows.append((row, Hit("AGE", redacted(value))))
        elif _YOUNGER.fullmatch(value):
            self._has_younger = True
        elif _NUMBER.fullmatch(value):
            self._has_other_numbers = True
        elif _BAND.fullmatch(value):
            self._has_a_band = True

    def over_89(self, column: Column, rows_read: int) -> list[tuple[int, Hit]]:
        if column.is_transformed or column.holds_quantities:
            return []
        return self._rows if self._has_a_band or self._may_be_nothing_else(column, rows_read) else []

    def _may_be_nothing_else(self, column: Column, rows_read: int) -> bool:
        """No one has said what the column holds, and each number in it could be an age."""
        if column.is_classified or self._has_other_numbers:
            return False
        is_unnamed = _SAYS_NOTHING.fullmatch(column.words) is not None
        has_strayed = not self._has_younger and rows_read - len(self._rows) >= _OUTNUMBERS * len(self._rows)
        return is_unnamed or has_strayed
