"""A phone number as it is said: `oh seven seven double oh, nine hundred, four eighteen`."""

import re
from collections.abc import Iterator
from itertools import pairwise

_UNITS = "zero one two three four five six seven eight nine".split()
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_DIGITS = {word: str(value) for value, word in enumerate(_UNITS + _TEENS)}
_DIGITS |= {word: f"{value}0" for value, word in enumerate(_TENS, 2)}
_DIGITS |= {"oh": "0", "o": "0", "nought": "0", "hundred": "00"}
_TIMES = {"double": 2, "triple": 3, "treble": 3}
_WORD = "|".join(sorted(_DIGITS, key=len, reverse=True))
_GROUP = rf"(?:({'|'.join(_TIMES)})[ -]?)?({_WORD}|\d{{1,6}}(?!\d))"
_RUN = re.compile(rf"(?i)\b{_GROUP}(?:(?: (?:dash|hyphen|dot) |[ ,./()-]{{0,3}}){_GROUP}){{2,40}}\b")
# Digit by digit, a local number is enough. Larger numbers, and figures among words, also make lists of sizes and times.
_FEWEST_DIGITS, _FEWEST_IN_GROUPS = 7, 10


def phone_numbers(text: str) -> Iterator[tuple[int, int]]:
    for run in _RUN.finditer(text):
        said = re.findall(_GROUP, run[0].lower())
        groups = _as_digits(said)
        fewest = _FEWEST_DIGITS if all(len(set(group)) == 1 for group in groups) else _FEWEST_IN_GROUPS
        # `o` is a digit only among other words for them.
        words = [word for _, word in said if word in _DIGITS]
        is_spoken = len(words) * 2 >= len(said) and set(words) != {"o"}
        if is_spoken and len("".join(groups)) >= fewest and not _is_counting(groups):
            yield run.span()


def _as_digits(said: list[tuple[str, str]]) -> list[str]:
    groups: list[str] = []
    for (_, before), (times, word) in pairwise([("", ""), *said]):
        if before in _TENS and word in _UNITS[1:] and not times:
            groups[-1] = groups[-1][0] + _DIGITS[word]
        else:
            groups.append(_DIGITS.get(word, word) * _TIMES.get(times, 1))
    return groups


def _is_counting(groups: list[str]) -> bool:
    return all(int(earlier) < int(later) for earlier, later in pairwise(groups))
