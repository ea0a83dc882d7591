"""What the corrections know beyond the model's lexicon."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from doublure.text import lexicon as lists
from doublure_detector.model.features import Listed
from doublure_detector.words import Word

A_PERSONS = int(Listed.GIVEN_NAME | Listed.FAMILY_NAME | Listed.PERSON)
A_NAME = int(A_PERSONS | Listed.PLACE | Listed.ORGANISATION)
ORDINARY = int(Listed.ORDINARY)

_TECHNICAL = int(Listed.TECHNICAL)
_MARKUP = re.compile(r"[`{}=]|://|\]\(|\[[A-Z]{3,}\]|', ?'|\*\*|\\[xuU][\da-fA-F]{2}|^\s*(?:#|//|/\*|-- )")
# As in the Polish `Pythona` and `Bashem`.
_LONGEST_ENDING = 3
_OF_PROGRAMS = ("common/familiar-words", "common/applications")
# As in `Unmarshal`, `Subwidget`, `Joinable` and `Tooltips`. Too many surnames end in `-er` or `-ing`.
_AFFIXES = re.compile("(?:auto|meta|multi|non|pre|sub|un)?([a-z]{4,}?)(e?s|able|izer)?")


def ordinary_words() -> frozenset[str]:
    return _words("ordinary") | _words("jargon")


def is_a_country_in_chinese(name: str) -> bool:
    return name in _words("countries")


def is_english_word(word: str) -> bool:
    return word in lists.words("code-words") or word in lists.words("technical") or word in lists.long_list("english")


def is_technical(passage: str, words: Sequence[Word], lexicon: Mapping[str, int]) -> bool:
    """Whether the passage has markup or a word of computing."""
    if _MARKUP.search(passage):
        return True
    written = {word.text.lower() for word in words}
    # The engine's lists also hold months, and what is an ordinary word in some language.
    if any(lexicon.get(word, _TECHNICAL) == _TECHNICAL for word in written & lists.any_of("technical", "products")):
        return True
    if passage.isascii():
        return False
    unspaced = (passage[word.start : word.start + length] for word in words for length in (2, 3) if word.text >= "一")
    return not (_words("jargon").isdisjoint(written) and _words("jargon").isdisjoint(unspaced))


def is_ordinary(listed: int) -> bool:
    """Whether the lexicon has a word, and as no name."""
    return listed & (A_NAME | ORDINARY) == ORDINARY


def is_an_application(word: str) -> bool:
    """Software whose name is too long to be a person's too."""
    return lists.is_an_application(word, could_be_a_login=True)


def is_of_the_trade(word: str) -> bool:
    """A public program's or site's name, or jargon that is made of known parts."""
    return _is_software(word) or _is_derived(word)


def _is_derived(word: str) -> bool:
    parts = _AFFIXES.fullmatch(word)
    if not parts:
        return False
    stem, ending = parts.groups("")
    return any(map(lists.is_technical, (stem, stem + ending, f"{stem}e" if ending else stem)))


def _is_software(word: str) -> bool:
    stems = {word[:-length] for length in range(1, _LONGEST_ENDING + 1) if len(word) > length + 2}
    is_known = lists.is_software(word) or word in _public_sites() or word in lists.any_of(*_OF_PROGRAMS)
    return is_known or not stems.isdisjoint(lists.words("products"))


@cache
def _public_sites() -> frozenset[str]:
    """`imgur`, from `imgur.com`."""
    return frozenset(site.partition(".")[0] for site in lists.long_list("common/sites") if site.count(".") == 1)


@cache
def _words(name: str) -> frozenset[str]:
    lines = Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
