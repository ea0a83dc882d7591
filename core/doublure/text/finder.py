"""Finds any of a growing set of byte strings, at a cost that does not grow with the set."""

from bisect import bisect_right, insort
from collections.abc import Iterator, MutableMapping
from threading import Lock
from typing import Generic, TypeVar

from ahocorasick_rs import BytesAhoCorasick, Implementation

from doublure.text.allowance import spend

T = TypeVar("T")

# An automaton cannot be added to. New patterns go in a small one, which is merged into its elder once
# the two are of a size, so that each pattern is rebuilt a logarithmic number of times.
_MERGE_RATIO = 4
# A DFA searches faster, but takes far more memory than its patterns.
_MOST_BYTES_IN_A_DFA = 2000
# A long text is searched in windows, so that too many finds are noticed before they fill the memory.
_WINDOW = 250_000
# A glance at this many bytes rules out most starts, without copying a long text for each.
_GLANCE = 12
# An automaton takes some fifty times the size of its patterns, so it is given only this much of each.
_OPENING = 256


class _Tier:
    def __init__(self, patterns: list[bytes]) -> None:
        self.patterns = patterns
        openings = [pattern[:_OPENING] for pattern in patterns]
        kind = Implementation.DFA if sum(map(len, openings)) <= _MOST_BYTES_IN_A_DFA else Implementation.ContiguousNFA
        self._automaton = BytesAhoCorasick(openings, implementation=kind)

    def find(self, haystack: bytes) -> Iterator[tuple[int, bytes]]:
        for at in range(0, len(haystack), _WINDOW):
            hits = self._automaton.find_matches_as_indexes(haystack[at : at + _WINDOW + _OPENING], overlapping=True)
            spend(len(hits))
            for index, start, end in hits:
                pattern = self.patterns[index]
                if start < _WINDOW and (end - start < _OPENING or haystack.startswith(pattern, at + start)):
                    yield at + start, pattern


class Finder(Generic[T]):
    """Patterns are only ever added, so a search needs no lock once the new ones are built in."""

    def __init__(self, *, streams: bool = True) -> None:
        """Only one that `streams` can answer `continues` and `unfinished`, for which it keeps its patterns sorted."""
        self._streams = streams
        self.payloads: MutableMapping[bytes, T] = {}
        self._new: list[bytes] = []
        self._tiers: tuple[_Tier, ...] = ()
        self._ordered: list[bytes] = []
        self._longest = 0
        self._lock = Lock()

    def add(self, pattern: bytes, payload: T) -> None:
        """The first payload given for a pattern stays."""
        if pattern not in self.payloads:
            with self._lock:
                self.payloads[pattern] = payload
                self._new.append(pattern)

    def find(self, haystack: bytes) -> list[tuple[int, int, T]]:
        """Every occurrence, overlapping ones included, in no set order."""
        self._build()
        found = (hit for tier in self._tiers for hit in tier.find(haystack))
        return [(start, start + len(pattern), self.payloads[pattern]) for start, pattern in found]

    def continues(self, prefix: bytes) -> bool:
        """Whether some longer pattern starts with `prefix`."""
        self._build()
        ordered = self._ordered
        after = bisect_right(ordered, prefix)
        return after < len(ordered) and ordered[after].startswith(prefix)

    def unfinished(self, haystack: bytes, start: int) -> int:
        """Where the longest tail that more text could turn into a pattern begins, or the haystack's length."""
        self._build()
        for at in range(max(start, len(haystack) - self._longest), len(haystack)):
            glance = haystack[at : at + _GLANCE]
            if self.continues(glance) and (len(glance) < _GLANCE or self.continues(haystack[at:])):
                return at
        return len(haystack)

    def _build(self) -> None:
        if not self._new:
            return
        with self._lock:
            patterns, tiers = self._new, list(self._tiers)
            if not patterns:
                return
            if self._streams:
                self._keep_in_order(patterns)
            self._longest = max(self._longest, *map(len, patterns))
            while tiers and len(tiers[-1].patterns) <= len(patterns) * _MERGE_RATIO:
                patterns = tiers.pop().patterns + patterns
            self._tiers = (*tiers, _Tier(patterns))
            self._new = []

    def _keep_in_order(self, patterns: list[bytes]) -> None:
        if len(patterns) * 100 > len(self._ordered):
            self._ordered = sorted(self._ordered + patterns)
        else:
            for pattern in patterns:
                insort(self._ordered, pattern)
