"""Ordinary words that spell a surrogate where they meet, as `requestStart` spells `queststar`."""

import re

from doublure.surrogates import coinage
from doublure.text.lexicon import is_everyday

LONGEST_REST = 12
"""Of an ordinary word, outside the surrogate."""
REST_SO_FAR = re.compile(rf"[A-Za-z]{{0,{LONGEST_REST}}}\Z")

_REST_OF_A_WORD = re.compile(rf"(?:[a-z]{{1,{LONGEST_REST}}}+|(?<=[A-Z])[A-Z]{{1,{LONGEST_REST}}}+(?![a-z]))")
_START_OF_A_WORD = re.compile(rf"(?<![\\%])[A-Za-z][a-z]{{0,{LONGEST_REST}}}\Z")


def is_an_accident(text: str, start: int, end: int) -> bool:
    """Whether an everyday word lies across either end of the surrogate here. A plural is no other word."""
    is_glued_before = text[start].islower() and text[start - 1 : start].isalpha()
    if not (is_glued_before or text[end : end + 1].isalpha()):
        return False
    head, tail = coinage.ends_of(text[start:end].lower())
    before = is_glued_before and _START_OF_A_WORD.search(text, max(0, start - LONGEST_REST), start)
    if before and head and is_everyday(before[0].lower() + head):
        return True
    after = _REST_OF_A_WORD.match(text, end)
    return bool(after and tail and after[0].lower() not in ("s", "es") and is_everyday(tail + after[0].lower()))
