"""An identifier that has strayed into a column of something else.

No recogniser knows every scheme of plates, licences and members' numbers. But a column has one form, so a value that is
shaped like an identifier and unlike the rest came from somewhere else. That is known only at the end.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from doublure_audit.leaks import harmless
from doublure_audit.leaks.ages import Ages
from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.conformity import Failure
from doublure_audit.leaks.hints import numbers_a_thing
from doublure_audit.leaks.hits import Hit, redacted
from doublure_audit.leaks.looks import Family, look_of
from doublure_audit.leaks.shapes import form_of, is_like_an_identifier
from doublure_audit.leaks.spec import Operator

# Under any other operator, each value is held against that operator's output.
_SET_NO_FORM = (None, Operator.PASSTHROUGH, Operator.GENERALISE, Operator.SUBSTITUTE)
# These bound the memory. A column with more forms has no usual one.
_MOST_FORMS, _ROWS_KEPT, _LONGEST = 50, 200, 40
# Identifiers are the exception in a column from this many other values to one.
_OUTNUMBERS = 3
# Among codes, one form must be this much commoner than all the others together.
_OUTNUMBERS_AMONG_CODES = 5
# Counters grow, so a value of the same form is odd only if it is this much longer.
_MUCH_LONGER = 3
_SAY_LITTLE = ("ref", "reference", "code", "status")


@dataclass
class _Values:
    column: Column
    others: int = 0
    """Values that are not shaped like identifiers."""
    longest_other: dict[str, int] = field(default_factory=dict)
    """By form, for those of them that are codes all the same."""
    lengths_of_others: Counter[int] = field(default_factory=Counter)
    """Of those that mix letters and digits."""
    forms: Counter[str] = field(default_factory=Counter)
    rows: dict[str, list[tuple[int, Hit]]] = field(default_factory=dict)
    shortest: dict[str, int] = field(default_factory=dict)
    ages: Ages = field(default_factory=Ages)

    def add_other(self, value: str) -> None:
        self.others += 1
        if len(value) <= _LONGEST and " " not in value and not value.isalpha() and any(map(str.isdigit, value)):
            self.lengths_of_others[len(value)] += value.isalnum() and not value.isdigit()
            if (form := form_of(value)) in self.longest_other or len(self.longest_other) <= _MOST_FORMS:
                self.longest_other[form] = max(len(value), self.longest_other.get(form, 0))

    def add_identifier(self, row: int, value: str) -> None:
        # Bare numbers differ in nothing but their length.
        form = "9" * len(value) if value.isdigit() else form_of(value)
        if form in self.forms or len(self.forms) <= _MOST_FORMS:
            self.forms[form] += 1
            self.shortest[form] = min(len(value), self.shortest.get(form, _LONGEST))
            if self.forms[form] <= _ROWS_KEPT:
                self.rows.setdefault(form, []).append((row, Hit("OTHER", redacted(value))))


class Oddities:
    def __init__(self) -> None:
        self._columns: dict[str, _Values] = {}

    def note(self, row: int, column: Column, value: str) -> None:
        """For a value in which no recogniser found anything."""
        if column.operator not in _SET_NO_FORM or column.holds_notes or harmless.is_null(value):
            return
        # Under `generalise`, numbers and dates are held against the operator's output.
        look = look_of(value, column) if column.is_checked else None
        if look and (look.family is not Family.COARSE or value.isdigit()):
            return
        values = self._columns.get(column.name) or self._columns.setdefault(column.name, _Values(column))
        values.ages.note(row, value)
        is_an_amount = value.isdigit() and column.holds_quantities
        if len(value) <= _LONGEST and not is_an_amount and is_like_an_identifier(value):
            values.add_identifier(row, value)
        else:
            values.add_other(value)

    def failures(self, rows_read: int) -> Iterator[Failure]:
        for values in self._columns.values():
            if great_ages := values.ages.over_89(values.column, rows_read):
                yield Failure(values.column, great_ages, 0)
            if len(values.forms) <= _MOST_FORMS and not _is_named_for_things(values):
                for form, rows in values.rows.items():
                    if not _is_of_the_columns_scheme(form, values) and _is_rare(form, values, rows_read):
                        yield Failure(values.column, rows, values.forms[form] - len(rows))


def _is_named_for_things(values: _Values) -> bool:
    """A name such as `ref` shows that only if the spec has the column, and it is not otherwise all words."""
    column = values.column
    is_believed = column.is_classified and bool(values.longest_other or not values.others)
    words = [word for word in column.words.split("_") if is_believed or word not in _SAY_LITTLE]
    # A vehicle's plate is its owner's number.
    return (column.holds_things and "vehicle" not in words) or any(map(numbers_a_thing, words))


def _is_of_the_columns_scheme(form: str, values: _Values) -> bool:
    """One scheme gives shorter codes too, or codes of the same length with fewer digits."""
    length, usual = values.shortest[form], values.forms.most_common(1)[0][0]
    longest = values.longest_other.get("9" if form.isdigit() else form, 0)
    if form.isdigit() and usual.isdigit() and form != usual:
        longest = max(longest, values.shortest[usual])
    return length < longest + _MUCH_LONGER or (form.isalnum() and values.lengths_of_others[length] > 1)


def _is_rare(form: str, values: _Values, rows_read: int) -> bool:
    column, codes = values.column, values.forms.total()
    usual, count = values.forms.most_common(1)[0]
    # Substitutes are often written in several forms.
    has_one_form = column.operator is not Operator.SUBSTITUTE and count >= _OUTNUMBERS_AMONG_CODES * (codes - count)
    if has_one_form and form != usual:
        return True
    # Where nobody has said what a column is for, being empty elsewhere is its form.
    others = values.others if column.is_classified else rows_read - codes
    return max(others, values.others) >= _OUTNUMBERS * codes
