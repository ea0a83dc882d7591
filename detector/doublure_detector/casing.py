"""Gives the model the capitals that it expects.

It learnt from edited news, and leans on case: `ERROR` looks to it like a company, `KERBRAT` like another,
and `mara lindqvist` like nothing at all. Only the model's input changes, never the text or an offset.
"""

import re
from collections.abc import Callable, Sequence

from doublure.text import lexicon
from doublure.text.view import fold
from doublure_detector.words import LEAD_INS

# Shorter words in capitals are acronyms more often than names.
_SHORTEST_SHOUTED = 4
# News never says "ping" or "cc".
_FAMILIAR_LEAD_IN = "ask"
_ENGLISH = frozenset({
    "about", "and", "approved", "are", "asked", "at", "by", "call", "called", "can", "did", "for", "from", "has",
    "is", "it", "lives", "my", "of", "our", "please", "said", "says", "that", "the", "this", "to", "wants", "what",
    "when", "who", "with", "you",
})  # fmt: skip
_MAY_OPEN, _MAY_CLOSE = frozenset(" \t\"'(@"), frozenset(" \t\"'’),;:!?")


def recased(passage: str, words: Sequence[re.Match[str]], is_token: Callable[[str], bool]) -> list[str]:
    """Each word as the model should see it. `is_token` says whether its vocabulary has a word whole."""
    shown = [word[0] for word in words]
    # In another language, any two words would look like a name.
    is_english = any(text.lower() in _ENGLISH or text.lower() in LEAD_INS for text in shown)
    for index, text in enumerate(shown):
        if not text.isalpha() or len(text) < 2:
            continue
        if text.lower() in LEAD_INS and (index == 0 or not words[index - 1][0].isalpha()):
            shown[index] = _FAMILIAR_LEAD_IN
        elif text.isupper():
            shown[index] = _calmed(text, [other[0] for other in _neighbours(passage, words, index)], is_token)
        elif text.islower() and _is_lower_case_name(passage, words, index, is_token, is_english):
            shown[index] = text.title()
    return shown


def could_hold_a_name(shown: Sequence[str]) -> bool:
    """A name has a capital, and the one that opens a sentence on an ordinary word says nothing."""
    first, *rest = [word for word in shown if word[0].isalpha()] or ["a"]
    is_ordinary = first.lower() in lexicon.long_list("english") and first.lower() not in lexicon.words("name-words")
    return not (first.islower() or is_ordinary) or any(not word.islower() and word != "I" for word in rest)


def _neighbours(passage: str, words: Sequence[re.Match[str]], index: int) -> list[re.Match[str]]:
    word = words[index]
    before = [other for other in words[max(0, index - 1) : index] if passage[other.end() : word.start()] == " "]
    return before + [other for other in words[index + 1 : index + 2] if passage[word.end() : other.start()] == " "]


def _calmed(text: str, neighbours: Sequence[str], is_token: Callable[[str], bool]) -> str:
    """`LAKE` alone is a word, and in `LAKE ANNECY` a part of a name."""
    lower = text.lower()
    beside_name = any(len(other) >= _SHORTEST_SHOUTED and _could_be_name(other.lower()) for other in neighbours)
    if beside_name and (lower in lexicon.words("name-words") or not lexicon.is_technical(lower)):
        return text.title()
    if len(text) < _SHORTEST_SHOUTED:
        return text.title() if _is_proper_noun(lower, is_token) and not is_token(text) else text
    return text.title() if _could_be_name(lower) else lower


def _is_lower_case_name(
    passage: str, words: Sequence[re.Match[str]], index: int, is_token: Callable[[str], bool], is_english: bool
) -> bool:
    """A proper noun that the model knows, or one of two words in a row that could each be a name."""
    word = words[index]
    if not _is_candidate(passage, word):
        return False
    if is_english and not lexicon.is_common(word[0]) and _is_proper_noun(word[0], is_token):
        return True
    return any(
        (is_english and not lexicon.is_common(text)) or _is_proper_noun(text, is_token)
        for other in _neighbours(passage, words, index)
        if _is_candidate(passage, other)
        for text in (word[0], other[0])
    )


def _is_candidate(passage: str, word: re.Match[str]) -> bool:
    """A word of prose, rather than a part of `os.path` or `max_retries`."""
    before, after = passage[word.start() - 1 : word.start()] or " ", passage[word.end() : word.end() + 2] + "  "
    alone = before in _MAY_OPEN and (after[0] in _MAY_CLOSE or after.startswith(". "))
    return alone and word[0].islower() and word[0].isalpha() and _could_be_name(word[0])


def _could_be_name(lower: str) -> bool:
    plain = fold(lower)
    if plain in lexicon.words("name-words"):
        return not lexicon.is_technical(plain)
    return not lexicon.is_common(plain) and not lexicon.is_code_like(plain)


def _is_proper_noun(lower: str, is_token: Callable[[str], bool]) -> bool:
    return len(lower) > 2 and is_token(lower.title()) and not is_token(lower)
