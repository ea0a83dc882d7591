"""Makes up words from common parts: `islandgate` for a thing, `winterleigh` for a name.

Such a word is cheap in tokens and easy to copy, yet no ordinary text holds it, so it restores wherever it stands.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import count

from doublure.surrogates.draws import Draw
from doublure.text.lexicon import is_everyday, words

SHORTEST, LONGEST = 7, 32

# As one form fills up, the next takes over. Three parts give over four million words.
_NAMES, _TWO_PARTS, _THREE_PARTS = 4, 10, 60
# By now next to no word of two parts is free, and trying them would double the cost of each new one.
_ALL_SHORT_WORDS = 45_000


def coined(seed: bytes, *subject: str, is_a_name: bool = False, taken: int = 0) -> Iterator[str]:
    """Words for `subject`, without end, of which the caller takes the first that is free. It has `taken` so many."""
    real = subject[0].lower()
    for attempt in count(_TWO_PARTS if taken > _ALL_SHORT_WORDS else 0):
        draw = Draw(seed, "word", str(attempt), *subject)
        heads = 1 + (attempt >= _TWO_PARTS) + (attempt >= _THREE_PARTS)
        tails = "coined-name-tails" if is_a_name and attempt < _NAMES else "coined-tails"
        parts = list(map(draw.choice, [_parts("coined-heads")] * heads + [_parts(tails)]))
        word = "".join(parts)
        gives_it_away = (len(real) > 2 and real in word) or (attempt < _TWO_PARTS and any(p in real for p in parts))
        # A model would write `wallClock` or `CourseCard` by itself.
        reads_as_code = len(parts) == 2 and _everyday_parts().issuperset(parts)
        is_sound = len(word) >= SHORTEST and len(set(parts)) == len(parts)
        if is_sound and not (gives_it_away or reads_as_code) and _is_fit(word):
            yield word


def ends_of(word: str) -> tuple[str, str]:
    """The parts that a made-up word starts and ends with."""
    head = max((part for part in _parts("coined-heads") if word.startswith(part)), key=len, default="")
    tails = (part for name in ("coined-tails", "coined-name-tails") for part in _parts(name) if word.endswith(part))
    return head, max(tails, key=len, default="")


@cache
def _everyday_parts() -> frozenset[str]:
    return frozenset(filter(is_everyday, words("coined-heads") | words("coined-tails")))


def _is_fit(word: str) -> bool:
    return word not in words("coined-taken") and not _rude().search(word)


@cache
def _parts(name: str) -> list[str]:
    return sorted(words(name))


@cache
def _rude() -> re.Pattern[str]:
    return re.compile("|".join(_parts("coined-rude")))
