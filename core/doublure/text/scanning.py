"""RE2 patterns over `View.data`: linear in time, and compiled on first use so that start-up stays quick."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from importlib.resources import files
from operator import methodcaller
from typing import Any

import re2

from doublure.text.allowance import counted, spend

_WHOLE: Callable[[Any], tuple[int, int]] = methodcaller("span")
_EVERY_TEXT = b"^"
# A set's automaton is built as it reads, and its states multiply with each pattern.
_PATTERNS_A_SET = 24
# Past this, an automaton starts again from nothing.
_MOST_MEMORY = 16 * 2**20
# An escape or a set of characters, which is passed over, or a range of repeats with its two bounds.
_REPEATS = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]])*\]|\{(\d+),(\d+)\}")
# An automaton needs states for each repeat that it counts.
_MOST_COUNTED = 12


def _options() -> Any:
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    options.max_mem = _MOST_MEMORY
    options.log_errors = False
    return options


class Scanner:
    """One pattern. Where it has groups, the one that took part is what it finds."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    @cached_property
    def _compiled(self) -> Any:
        return re2.compile(self.pattern.encode(), _options())

    @cached_property
    def _groups(self) -> range:
        return range(1, self._compiled.groups + 1)

    def first(self, data: bytes, start: int = 0) -> tuple[int, int] | None:
        match = self._compiled.search(data, start)
        spend()
        return match and self._found(match)

    def finds(self, data: bytes) -> Iterator[tuple[int, int]]:
        """Like `ranges`, but what follows one find can also be the context of the next."""
        at = 0
        while at <= len(data) and (found := self.first(data, at)):
            yield found
            at = max(found[1], at + 1)

    def ranges(self, data: bytes) -> Iterator[tuple[int, int]]:
        matches = counted(self._compiled.finditer(data))
        return map(self._found if self._groups else _WHOLE, matches)

    def _found(self, match: Any) -> tuple[int, int]:
        """The last group that took part, or else the whole match. A group that took no part ends at -1."""
        for group in reversed(self._groups):
            found: tuple[int, int] = match.span(group)
            if found[1] >= 0:
                return found
        return _WHOLE(match)


class Sieve:
    """Tells in one pass which of many scanners could find something, so that the others never run."""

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
                patterns.Add(_without_far_bounds(self._scanners[index].pattern).encode())
            patterns.Add(_EVERY_TEXT)
            patterns.Compile()
            sets.append((indexes, patterns))
        return sets

    def matching(self, data: bytes) -> list[int]:
        """The positions of the scanners that match, and of any that fail only by a long repeat's upper bound."""
        found: list[int] = []
        for indexes, patterns in self._sets:
            matched = patterns.Match(data)
            # RE2 reports a failure as no match. One pattern matches every text, so an empty answer is a failure.
            if not matched:
                found += indexes
            elif len(matched) > 1:
                found += (indexes[at] for at in sorted(matched)[:-1])
        return found


def _without_far_bounds(pattern: str) -> str:
    """Matches all that `pattern` does, and is quicker to compile and to run."""
    return _REPEATS.sub(lambda one: f"{{{one[1]},}}" if one[2] and int(one[2]) > _MOST_COUNTED else one[0], pattern)


def data_rows(package: str, name: str) -> Iterator[list[str]]:
    """The rows of a tab-separated data file that lies beside a recogniser, less its comments."""
    with files(package).joinpath(name).open(encoding="utf-8") as lines:
        yield from (line.rstrip("\n").split("\t") for line in lines if line.strip() and not line.startswith("#"))
