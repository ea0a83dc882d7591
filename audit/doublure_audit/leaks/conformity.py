"""Checks the claim: every value in a column must look like its operator's output, and like the rest of that output.

An operator writes one form, so a value of another form went around it, whatever that value is. Which form is the
operator's is known only at the end, so the first rows of each form are kept until then.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.hits import Hit, redacted
from doublure_audit.leaks.looks import RESERVED, SIXTY_FOUR_BITS, Family, Look, look_of
from doublure_audit.leaks.spec import Operator

Form = tuple[Family, str | int]

_DRAWN = (Family.RANDOM, "drawn")
_ROWS_KEPT = 200
_MOST_FORMS = 200
_LONGEST = 200
# A form is a column's rule, and the others its exceptions, from this many to one.
_OUTNUMBERS = 4


class Failure(NamedTuple):
    column: Column
    rows: list[tuple[int, Hit]]
    not_listed: int


@dataclass
class _Tally:
    count: int = 0
    sure: int = 0
    drawn: int = 0
    lengths: set[int] = field(default_factory=set)
    rows: list[tuple[int, str]] = field(default_factory=list)


class Conformity:
    def __init__(self, waived_rows: Collection[int]) -> None:
        self._waived_rows = waived_rows
        self._columns: dict[str, tuple[Column, dict[Form, _Tally]]] = {}

    def note(self, row: int, column: Column, value: str, is_unlike_the_draws: bool = False) -> None:
        """For a value in which no recogniser found anything."""
        look = look_of(value, column) if column.is_checked else None
        if look is None:
            return
        if is_unlike_the_draws and not (look.is_sure and look.family is Family.RANDOM):
            look = Look(Family.CLEAR, is_sure=False)
        tally = self._count(column, look, value)
        if len(tally.rows) < _ROWS_KEPT or row in self._waived_rows:
            tally.rows.append((row, redacted(value)))

    def note_drawn(self, column: Column, value: str) -> None:
        """For a value that is the operator's, however it looks alone. It counts for its form, and is never reported."""
        look = look_of(value, column)
        self._count(column, look if look and look.is_sure else Look(*_DRAWN), value).drawn += 1

    def _count(self, column: Column, look: Look, value: str) -> _Tally:
        forms = self._columns.setdefault(column.name, (column, {}))[1]
        # Past the limit, forms are told apart by their family alone.
        form = look[:2] if look[:2] in forms or len(forms) < _MOST_FORMS else (look.family, "any other")
        tally = forms.get(form) or forms.setdefault(form, _Tally())
        tally.count += 1
        tally.lengths.add(min(len(value), _LONGEST))
        tally.sure += look.is_sure
        return tally

    def failures(self) -> Iterator[Failure]:
        for column, forms in self._columns.values():
            category = column.hint if column.hint and column.holds_identifiers else "UNMASKED"
            for form, tally in forms.items():
                if tally.rows and not _stands(form, forms, column):
                    rows = [(row, Hit(category, sample)) for row, sample in tally.rows]
                    yield Failure(column, rows, tally.count - tally.drawn - len(rows))


def _stands(form: Form, forms: dict[Form, _Tally], column: Column) -> bool:
    def count(*families: Family) -> int:
        return sum(tally.count for (family, _), tally in forms.items() if family in families)

    family = form[0]
    if column.operator is Operator.GENERALISE:
        if family is Family.MONTH_START:
            return count(family) >= 2 and count(Family.COARSE) < _OUTNUMBERS * count(family)
        is_an_exception = family is Family.DIGITS and count(Family.COARSE) >= _OUTNUMBERS * count(family)
        return family is not Family.CLEAR and not is_an_exception
    if column.operator in (Operator.MASK, Operator.REDACT):
        if family in (Family.PROSE, Family.CLEAR):
            return _is_free_text(column, count(Family.PROSE), count(Family.CLEAR), count(Family.MARKER, Family.MASK))
        # Nothing shows that a digest or a fictional number is not the real value, unless most of the column is so.
        if form == RESERVED or family not in (Family.MASK, Family.MARKER):
            alike = forms[form].count if form == RESERVED else count(family)
            return alike * 2 > sum(tally.count for tally in forms.values())
        others = sum(tally.count for other, tally in forms.items() if other[0] is Family.MASK and other != form)
        return family is Family.MARKER or forms[form].count * _OUTNUMBERS > others
    return _is_the_operators(form, forms, column)


def _is_free_text(column: Column, prose: int, other: int, replaced: int) -> bool:
    """There the operator takes identifiers out, and leaves the rest."""
    if column.holds_notes:
        return True
    return not column.holds_identifiers and prose * _OUTNUMBERS > max(other, replaced)


def _is_the_operators(form: Form, forms: dict[Form, _Tally], column: Column) -> bool:
    credible = [one for one, tally in forms.items() if tally.sure * 2 >= tally.count]
    if not credible:
        return False
    family, usual = form[0], max(credible, key=lambda one: (forms[one].count, one[0] is not Family.DIGITS))
    if form == usual:
        return True
    if family is usual[0] and form in credible:
        # A ciphertext is as long as its text, and a counter grows.
        return family in (Family.RANDOM, Family.DIGITS) or column.operator is Operator.ENCRYPT
    return _is_chance(form, usual, forms)


def _is_chance(form: Form, usual: Form, forms: dict[Form, _Tally]) -> bool:
    """Random output has another form now and then: a short hash is all digits, or base64 seems to have a prefix."""
    family, tally, count = form[0], forms[form], forms[usual].count
    if usual == SIXTY_FOUR_BITS:
        return family is Family.DIGITS and min(tally.lengths) >= 15 and tally.count <= 1 + count / 10
    if family is Family.CLEAR or usual == _DRAWN or not tally.lengths <= forms[usual].lengths:
        return False
    if usual[0] is Family.HEX and family is Family.DIGITS:
        return tally.count <= 2 + _OUTNUMBERS * count * (10 / 16) ** min(tally.lengths)
    return usual[0] is Family.RANDOM and family in (Family.TOKEN, Family.HEX) and tally.count <= 1 + count / 10
