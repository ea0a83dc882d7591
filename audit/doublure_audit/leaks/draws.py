"""Tokens in a large alphabet. One alone may look like a name, but no real values are spread as evenly as they are."""

import re
from collections import Counter
from functools import cached_property

from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.looks import holds_a_credential
from doublure_audit.leaks.naming.lists import is_a_known_name, is_english
from doublure_audit.leaks.spec import Operator

_DRAWS = (Operator.HASH, Operator.TOKENISE, Operator.ENCRYPT)
_ONE_TOKEN = re.compile(r"[\w+/=:-]{8,64}", re.ASCII)
_PASSWORD = re.compile(r"passw|pwd|secret|\bpass\b")
_DIGITS = re.compile(r"\d+")
_MOST_SHAPES, _MOST_SAMPLES = 1000, 200
_FEWEST_SAMPLES, _FEWEST_DRAWN, _FEWEST_PAIRS = 10, 6, 1000
# Two tokens of 26 letters agree in one place in 26. Two names do in about one in 14, and two numbers in one in 10.
_AGREE_AT_MOST = 1 / 20
# A place is part of the prefix if this share of the values agree in it, so that a few leaks do not hide it.
_FIXED = 0.8
_SELDOM = 1e-4
_LONGER_THAN_A_NAME = 16


class _Shape:
    """The values of one length in one column."""

    def __init__(self) -> None:
        self.samples: set[str] = set()

    @cached_property
    def _places(self) -> list[Counter[str]]:
        return [Counter(place) for place in zip(*self.samples, strict=True)]

    @cached_property
    def _fixed(self) -> dict[int, str]:
        commonest = (place.most_common(1)[0] for place in self._places)
        return {at: symbol for at, (symbol, count) in enumerate(commonest) if count >= _FIXED * len(self.samples)}

    @cached_property
    def _share_of_digits(self) -> float:
        symbols = "".join(self.samples)
        return sum(map(str.isdigit, symbols)) / len(symbols)

    @cached_property
    def is_even(self) -> bool:
        drawn = [place for at, place in enumerate(self._places) if at not in self._fixed]
        pairs = len(drawn) * len(self.samples) * (len(self.samples) - 1) / 2
        agreeing = sum(count * (count - 1) / 2 for place in drawn for count in place.values())
        is_enough = len(self.samples) >= _FEWEST_SAMPLES and len(drawn) >= _FEWEST_DRAWN and pairs >= _FEWEST_PAIRS
        return is_enough and agreeing <= _AGREE_AT_MOST * pairs

    def could_give(self, value: str) -> bool:
        if any(value[at] != symbol for at, symbol in self._fixed.items()):
            return False
        # A real value that went round the operator has no prefix.
        return bool(self._fixed) or self._is_likely(value)

    def _is_likely(self, serial: str) -> bool:
        if len(self._usual_sorts) == 1 and len(serial) < _LONGER_THAN_A_NAME:
            return False
        longest_number = max(map(len, _DIGITS.findall(serial)), default=0)
        is_a_word = is_english(serial.lower()) or is_a_known_name(serial)
        is_of_the_alphabet = self._usual_sorts.issuperset(map(_sort_of, serial))
        return is_of_the_alphabet and self._share_of_digits**longest_number >= _SELDOM and not is_a_word

    @cached_property
    def _usual_sorts(self) -> set[str]:
        """A leak among the samples brings a few symbols of its own."""
        values_with = Counter(sort for sample in self.samples for sort in set(map(_sort_of, sample)))
        return {sort for sort, values in values_with.items() if values > max(2, len(self.samples) / 25)}


class Draws:
    """Every value is noted before the first is asked about."""

    def __init__(self) -> None:
        self._shapes: dict[tuple[str, int], _Shape] = {}

    def note(self, column: Column, value: str) -> None:
        # Generated passwords are drawn so too.
        may_be_drawn = column.is_checked and column.operator in _DRAWS and not _PASSWORD.search(column.words)
        if may_be_drawn and _ONE_TOKEN.fullmatch(value):
            key = column.name, len(value)
            if key in self._shapes or len(self._shapes) < _MOST_SHAPES:
                samples = self._shapes.setdefault(key, _Shape()).samples
                samples.update([value] * (len(samples) < _MOST_SAMPLES))

    def are_as_long(self, column: Column, value: str) -> bool:
        """Whether the column has drawn tokens of this one's length."""
        shape = self._shapes.get((column.name, len(value)))
        return shape is not None and shape.is_even and _ONE_TOKEN.fullmatch(value) is not None

    def explain(self, column: Column, value: str) -> bool:
        """A service's key is drawn evenly too, and is known by its form."""
        if not (self.are_as_long(column, value) and self._shapes[column.name, len(value)].could_give(value)):
            return False
        return not holds_a_credential(value)


def _sort_of(symbol: str) -> str:
    return "0" if symbol.isdigit() else "a" if symbol.islower() else "A" if symbol.isupper() else "-"
