"""RE2 patterns over `View.data`: linear in time, and compiled on first use so that start-up stays quick."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from importlib.resources import files
from operator import itemgetter
from typing import Any

import re2

from doublure.text.allowance import spend

_END = itemgetter(1)
_EVERY_TEXT = b"^"
# A set's automaton is built as it reads, and its states multiply with each pattern.
_PATTERNS_A_SET = 24


def _options() -> Any:
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    options.log_errors = False
    return options


class Scanner:
    """One pattern. Where it has groups, the one that took part is what it finds."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    @cached_property
    def _search(self) -> Callable[[bytes, int, int], list[tuple[int, int]]]:
        """The range of the next match and of each group. RE2's own `search` spends longer on wrapping than on this."""
        return partial(re2.compile(self.pattern.encode(), _options())._regexp.Match, re2._Anchor.UNANCHORED)

    def first(self, data: bytes, start: int = 0) -> tuple[int, int] | None:
        ranges = self._search(data, min(start, len(data)), len(data))
        if ranges[0][0] < 0:
            return None
        spend()
        return _found(ranges)

    def finds(self, data: bytes) -> Iterator[tuple[int, int]]:
        """Like `ranges`, but what follows one find can also be the context of the next."""
        at = 0
        while at <= len(data) and (found := self.first(data, at)):
            yield found
            at = max(found[1], at + 1)

    def ranges(self, data: bytes) -> Iterator[tuple[int, int]]:
        search, at, size = self._search, 0, len(data)
        while at <= size and (ranges := search(data, at, size))[0][0] >= 0:
            spend()
            yield ranges[0] if len(ranges) == 1 else _found(ranges)
            at = ranges[0][1] if ranges[0][1] > at else at + 1


def _found(ranges: list[tuple[int, int]]) -> tuple[int, int]:
    """The group that ends last, or else the whole match. A group that took no part ends at -1."""
    group = ranges[-1] if len(ranges) < 3 else max(ranges[1:], key=_END)
    return group if group[1] >= 0 else ranges[0]


class Sieve:
    """Tells in one pass which of many scanners would find something, so that the others never run."""

    def __init__(self, scanners: Sequence[Scanner]) -> None:
        self._scanners = scanners

    @cached_property
    def _sets(self) -> list[tuple[range, Any]]:
        sets = []
        for first in range(0, len(self._scanners), _PATTERNS_A_SET):
            indexes, patterns = (
                range(len(self._scanners))[first : first + _PATTERNS_A_SET],
                re2.Set.SearchSet(_options()),
            )
            for index in indexes:
                patterns.Add(self._scanners[index].pattern.encode())
            patterns.Add(_EVERY_TEXT)
            patterns.Compile()
            sets.append((indexes, patterns))
        return sets

    def matching(self, data: bytes) -> list[int]:
        """The positions of the scanners that match."""
        found: list[int] = []
        for indexes, patterns in self._sets:
            matched = patterns.Match(data)
            # RE2 reports a failure as no match. One pattern matches every text, so an empty answer is a failure.
            found += (indexes[at] for at in sorted(matched)[:-1]) if matched else indexes
        return found


def data_rows(package: str, name: str) -> Iterator[list[str]]:
    """The rows of a tab-separated data file that lies beside a recogniser, less its comments."""
    with files(package).joinpath(name).open(encoding="utf-8") as lines:
        yield from (line.rstrip("\n").split("\t") for line in lines if line.strip() and not line.startswith("#"))
