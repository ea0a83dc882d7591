"""How much a value looks like a secret."""

import re
from enum import IntEnum

from doublure.reading.generated import case_runs, is_a_long_one
from doublure.recognisers.secrets.code import is_words
from doublure.recognisers.secrets.placeholders import is_placeholder, is_sentence
from doublure.recognisers.secrets.stand_ins import REACH, calls_a_function, stands_in


class Grade(IntEnum):
    NOTHING = 0  # a placeholder or a sentence
    WORDS = 1  # `swordfish`
    MIXED = 2  # `hunter2`
    RANDOM = 3  # `k8Jq2mZx91LpQw7e`


SHORTEST = {Grade.WORDS: 3, Grade.MIXED: 6, Grade.RANDOM: 16}
PHRASE = re.compile(r"[A-Za-z]{3,}(?:-[A-Za-z]{3,}){2,}")
_DIGIT_OR_SIGN = re.compile(r"[\d!@#$%^&*+=?~]")
_JUDGED = 400


def grade(text: str, start: int, end: int, quoted: bool = False) -> Grade:
    head, before = text[start : min(end, start + _JUDGED)], text[max(0, start - REACH) : start]
    if is_a_long_one(head):
        return Grade.RANDOM
    if is_placeholder(head) or is_sentence(head, quoted) or stands_in(head, before):
        return Grade.NOTHING
    if not quoted and calls_a_function(head, before):
        return Grade.NOTHING
    if " " not in head and _is_noise(head):
        is_long = len(head) >= SHORTEST[Grade.RANDOM]
        return Grade.RANDOM if is_long and any(map(_is_noise, re.split(r"[-_./:]", head))) else Grade.MIXED
    return Grade.MIXED if _DIGIT_OR_SIGN.search(head) or PHRASE.fullmatch(head) else Grade.WORDS


def _is_noise(value: str) -> bool:
    """Whether `value` changes between cases and digits as no name does."""
    return len(case_runs(value)) >= 5 and not is_words(value)
