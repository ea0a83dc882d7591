"""Says where one of very many patterns may stand in a text. It can be wrong only by saying too much.

An automaton for a million patterns takes seconds to build, and cannot be stored. This keeps each pattern's first
eight bytes as a number, and tries every place in the text against those at once. A longer pattern also has a mark,
made of its two ends and its length.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from doublure.surrogates.packing.pack import Outlines
from doublure.text.allowance import check_time

Numbers = NDArray[np.uint64]

_OPENING = 8
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_FILTER_BITS_A_NUMBER = 16
_TRIES_AT_ONCE = 1 << 16


def outlines(patterns: Sequence[bytes], *, streams: bool) -> Outlines:
    long = [pattern for pattern in patterns if len(pattern) > _OPENING]
    firsts, lasts = _openings(long), _openings([pattern[-_OPENING:] for pattern in long])
    marks = _marks(firsts, lasts, _numbers(map(len, long)))
    stems = _numbers(stem for pattern in long if streams for stem in _stems(pattern))
    openings = _openings(patterns)
    return Outlines(_stored(openings), _stored(np.concatenate([marks, stems])), sorted(set(map(len, patterns))))


class Sieve:
    """Never changes, so any thread may read it."""

    def __init__(self, added: Sequence[Outlines], earlier: "Sieve | None" = None) -> None:
        self._openings: _Set = _Set([one.openings for one in added], earlier._openings if earlier else None)
        self._marks: _Set = _Set([one.marks for one in added], earlier._marks if earlier else None)
        self.lengths: list[int] = sorted(
            {n for one in added for n in one.lengths}.union(earlier.lengths if earlier else ())
        )
        self._widths = sorted({min(length, _OPENING) for length in self.lengths})
        self._masks = _numbers(_opening(b"\xff" * width) for width in self._widths)
        self._long = np.array([length for length in self.lengths if length > _OPENING], np.int64)

    def suspects(self, haystack: bytes) -> Iterator[tuple[int, int]]:
        # The eight bytes from each place on, as one number.
        windows = np.ndarray(len(haystack), ">u8", haystack + bytes(_OPENING), strides=1)
        step = _TRIES_AT_ONCE // len(self._widths)
        for at in range(0, len(haystack), step):
            check_time()
            places, columns = self._openings.holds(windows[at : at + step, None].astype(np.uint64) & self._masks)
            for start, column in zip((places + at).tolist(), columns.tolist(), strict=True):
                if (end := start + self._widths[column]) <= len(haystack):
                    yield start, end
            if len(self._long) and len(places):
                yield from self._long_suspects(windows, places[columns == len(self._widths) - 1] + at)

    def may_continue(self, prefix: bytes) -> bool:
        if len(prefix) >= self.lengths[-1]:
            return False
        if len(prefix) < _OPENING:
            return self._openings.has_between(_opening(prefix), _opening(prefix + b"\xff" * _OPENING))
        stem = _stem(prefix[: 1 << len(prefix).bit_length() - 1])
        return self._marks.has_between(stem, stem)

    def _long_suspects(self, windows: NDArray[Any], places: NDArray[Any]) -> Iterator[tuple[int, int]]:
        lengths = self._long[self._long <= len(windows)]
        step = max(1, _TRIES_AT_ONCE // len(self._long))
        for at in range(0, len(places), step):
            check_time()
            starts = places[at : at + step]
            ends = starts[:, None] + lengths
            lasts = windows[np.minimum(ends - _OPENING, len(windows) - 1)].astype(np.uint64)
            marks = _marks(windows[starts, None].astype(np.uint64), lasts, lengths.astype(np.uint64))
            rows, columns = self._marks.holds(marks)
            found = zip(starts[rows].tolist(), ends[rows, columns].tolist(), strict=True)
            yield from ((start, end) for start, end in found if end <= len(windows))


class _Set:
    def __init__(self, stored: Sequence[bytes], earlier: "_Set | None") -> None:
        numbers = np.sort(np.frombuffer(b"".join(stored), "<u8").astype(np.uint64, copy=False))
        if earlier:
            numbers = np.insert(earlier._numbers, np.searchsorted(earlier._numbers, numbers), numbers)
        self._numbers: Numbers = numbers
        self._bits = max(len(numbers) * _FILTER_BITS_A_NUMBER, 8).bit_length()

    def holds(self, grid: Numbers) -> tuple[NDArray[Any], NDArray[Any]]:
        """The rows and columns of the numbers that are in the set."""
        tried = grid.ravel()
        slots = self._slots(tried)
        (passed,) = np.nonzero(self._filter[slots >> 3] >> (slots & 7).astype(np.uint8) & 1)
        nearest = np.minimum(np.searchsorted(self._numbers, tried[passed]), len(self._numbers) - 1)
        return np.divmod(passed[self._numbers[nearest] == tried[passed]], max(grid.shape[1], 1))

    def has_between(self, lowest: int, highest: int) -> bool:
        numbers = self._numbers.data
        at = bisect_left(numbers, lowest)
        return at < len(numbers) and numbers[at] <= highest

    @cached_property
    def _filter(self) -> NDArray[np.uint8]:
        """A bit for each number. It rules out most of a text several times quicker than a search does."""
        bits = np.zeros(1 << self._bits - 3, np.uint8)
        for at in range(0, len(self._numbers), _TRIES_AT_ONCE):
            slots = self._slots(self._numbers[at : at + _TRIES_AT_ONCE])
            np.bitwise_or.at(bits, slots >> 3, (1 << (slots & 7)).astype(np.uint8))
        return bits

    def _slots(self, numbers: Numbers) -> NDArray[np.int64]:
        return ((numbers ^ numbers >> 32) * _SCRAMBLE >> 64 - self._bits).view(np.int64)


def _opening(pattern: bytes) -> int:
    return int.from_bytes(pattern[:_OPENING].ljust(_OPENING, b"\0"))


def _openings(patterns: Sequence[bytes]) -> Numbers:
    """`_opening` of each. numpy cuts and pads them."""
    return np.array(patterns, f"S{_OPENING}").view(">u8").astype(np.uint64)


def _marks(firsts: Numbers, lasts: Numbers, lengths: Numbers) -> Numbers:
    return (firsts * _SCRAMBLE ^ lasts) * _SCRAMBLE + lengths


def _stems(pattern: bytes) -> Iterator[int]:
    """For its first 8, 16, 32... bytes, so that a stream is held back for at most twice what it has of a pattern."""
    length = _OPENING
    while length < len(pattern):
        yield _stem(pattern[:length])
        length *= 2


def _stem(start: bytes) -> int:
    return len(start) << 32 | crc32(start)


def _numbers(values: Iterable[int]) -> Numbers:
    return np.fromiter(values, np.uint64)


def _stored(numbers: Numbers) -> bytes:
    return np.unique(numbers).astype("<u8").tobytes()
