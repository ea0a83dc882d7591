"""A word's chance of being part of a name, as log-odds."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import exp, log

from doublure_detector.words import FLOOR, Word

# No correction makes a name of a word that is less likely than this.
HOPELESS, HOPELESS_WITH_A_CAPITAL = 0.02, 0.00001
NO_NAME = -20.0
_NEARLY_NONE = 1e-4


def log_odds(word: Word) -> float:
    chance = min(max(sum(word.chances), _NEARLY_NONE), 1 - _NEARLY_NONE)
    return log(chance / (1 - chance))


def with_log_odds(word: Word, odds: float) -> Word:
    scale = 1 / (1 + exp(-odds)) / (sum(word.chances) or 1)
    return word._replace(chances=[chance * scale for chance in word.chances])


def is_likely(word: Word) -> bool:
    """Enough to join a name."""
    return sum(word.chances) >= FLOOR and word.text[0].isalpha()


def runs(words: Sequence[Word]) -> Iterator[slice]:
    """Each row of words that are likely enough to join a name."""
    at = 0
    for is_a_run, group in groupby(map(is_likely, words)):
        start, at = at, at + len(list(group))
        if is_a_run:
            yield slice(start, at)


def shifted(word: Word, shift: float) -> Word:
    return with_log_odds(word, log_odds(word) + shift) if shift else word
