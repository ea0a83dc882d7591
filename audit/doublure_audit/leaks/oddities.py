"""An identifier that has strayed into a column of something else.

No recogniser knows every scheme of plates, licences and members' numbers. But a column has one form, so a value that is
shaped like an identifier and unlike the rest came from somewhere else. That is known only at the end.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from doublure_audit.leaks import harmless
from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.conformity import Failure
from doublure_audit.leaks.hints import numbers_a_thing
from doublure_audit.leaks.hits import Hit, redacted
from doublure_audit.leaks.looks import Family, look_of
from doublure_audit.leaks.shapes import form_of, is_like_an_identifier
from doublure_audit.leaks.spec import Operator

# Under any other operator, each value is held against that operator's output.
_SETS_NO_FORM = (None, Operator.PASSTHROUGH, Operator.GENERALISE, Operator.SUBSTITUTE)
# These bound the memory. A column with more forms has no usual one.
_MOST_FORMS, _ROWS_KEPT, _LONGEST = 50, 200, 40
# Identifiers are the exception in a column from this many other values to one.
_OUTNUMBERS = 3
# Among codes, one form must be this much commoner than all the others together.
_OUTNUMBERS_AMONG_CODES = 5
# Numbers grow, so one is odd only if it has this many more digits than most.
_MORE_DIGITS = 3


@dataclass
class _Values:
    column: Column
    others: int = 0
    """Values that are not shaped like identifiers."""
    longest_other_number: int = 0
    forms: Counter[str] = field(default_factory=Counter)
    rows: dict[str, list[tuple[int, Hit]]] = field(default_factory=dict)


class Oddities:
    def __init__(self) -> None:
        self._columns: dict[str, _Values] = {}

    def note(self, row: int, column: Column, value: str) -> None:
        """For a value in which no recogniser found anything."""
        if column.operator not in _SETS_NO_FORM or column.holds_notes or harmless.is_null(value):
            return
        # Under `generalise`, numbers and dates are held against the operator's output.
        look = look_of(value, column) if column.is_checked else None
        if look and (look.family is not Family.COARSE or value.isdigit()):
            return
        values = self._columns.get(column.name) or self._columns.setdefault(column.name, _Values(column))
        if len(value) > _LONGEST or not is_like_an_identifier(value) or (value.isdigit() and column.holds_quantities):
            values.others += 1
            values.longest_other_number = max(values.longest_other_number, len(value) if value.isdigit() else 0)
        elif (form := form_of(value)) in values.forms or len(values.forms) <= _MOST_FORMS:
            values.forms[form] += 1
            if values.forms[form] <= _ROWS_KEPT:
                values.rows.setdefault(form, []).append((row, Hit("OTHER", redacted(value))))

    def failures(self, rows_read: int) -> Iterator[Failure]:
        for values in self._columns.values():
            for form, rows in values.rows.items():
                if len(values.forms) <= _MOST_FORMS and _is_odd(form, values, rows_read):
                    yield Failure(values.column, rows, values.forms[form] - len(rows))


def _is_odd(form: str, values: _Values, rows_read: int) -> bool:
    column, codes = values.column, values.forms.total()
    usual, count = values.forms.most_common(1)[0]
    if form.isdigit() and len(form) < values.longest_other_number + _MORE_DIGITS:
        return False
    is_for_things = column.holds_things or any(map(numbers_a_thing, column.words.split("_")))
    if column.is_classified and is_for_things:
        return False
    # Substitutes are often written in several forms.
    has_one_form = column.operator is not Operator.SUBSTITUTE and count >= _OUTNUMBERS_AMONG_CODES * (codes - count)
    if has_one_form and form != usual:
        return not (form.isdigit() and usual.isdigit() and len(form) < len(usual) + _MORE_DIGITS)
    # Where nobody has said what a column is for, being empty elsewhere is its form.
    is_unexplained = not (column.is_classified or is_for_things or column.holds_serial_numbers)
    others = max(values.others, rows_read - codes) if is_unexplained else values.others
    return others >= _OUTNUMBERS * codes
