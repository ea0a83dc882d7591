"""How far a short term reads as a person or a town, by the lists alone."""

import re
from enum import Enum, auto
from functools import lru_cache

from doublure.text import lexicon
from doublure.values.gazetteer import look_up
from doublure_audit.leaks.naming import grammar
from doublure_audit.leaks.naming.lists import (
    is_a_common_name,
    is_a_given_name,
    is_a_known_name,
    is_a_village,
    is_more_often_a_word,
    is_no_ones_name,
    is_someones_name,
    may_be_a_surname,
)
from doublure_audit.leaks.naming.standing import is_a_brand

# Anything shorter is as likely shorthand.
_PROPER_NAME = re.compile(r"(?:[^\W\d_]|[ .'’-]){5,40}")
_SAY_WHO = ("roles", "kin", "households", "dealings", "belongings")


class Wording(Enum):
    PLAIN = auto()
    """A brand, or ordinary words that make no name: `Heavy Clay`"""
    COINAGE = auto()
    """Words that no list has as a name or a place, with any ordinary ones: `putaway`, `Veeva Vault`"""
    NAMESAKE = auto()
    """Ordinary words that could make a name: `Golden Hind`, `Dusty Rose`"""
    NAME = auto()
    """`Okafor`, `Okafor Nights`, `Nurse Hill`"""
    SURE = auto()
    """A town or a full name: `Luton`, `Mark Okafor`"""


@lru_cache(maxsize=4096)
def wording_of(term: str) -> Wording:
    words = _words(term)
    rare = [word for word in words if not _is_a_word(word)]
    if look_up(term):
        return Wording.SURE
    if is_a_brand(term):
        return Wording.PLAIN
    if _is_a_full_name(words):
        return Wording.SURE
    has_a_name = len(rare) > 1 or any(look_up(word) or is_a_village(word) or _is_chiefly_a_name(word) for word in rare)
    if has_a_name or (rare and is_a_village(term)) or _opens_with_a_name(words) or _is_said_of_someone(words):
        return Wording.NAME
    if _ends_with_a_name(words) or is_a_village(term):
        return Wording.NAMESAKE
    return Wording.COINAGE if rare else Wording.PLAIN


def is_only_a_village(term: str) -> bool:
    """The whole term, which is neither a brand nor a word too."""
    is_a_word = _is_a_word(term.lower()) or is_a_brand(term)
    return _PROPER_NAME.fullmatch(term) is not None and is_a_village(term) and not is_a_word


def is_called_after_someone(term: str) -> bool:
    """`Dorothy Walling` or `Melissa Team`. A longer term, or one such as `Jordan Logistics`, is a firm's name."""
    words = _words(term)
    if len(words) != 2 or is_a_brand(term) or not is_a_given_name(words[0]) or not _is_chiefly_a_name(words[0]):
        return False
    return is_someones_name(words[1]) or _is_said_of_someone(words)


def _is_a_full_name(words: list[str]) -> bool:
    first, second = [*words, ""][:2]
    if not second or not (len(first) == 1 or is_a_given_name(first)):
        return False
    return not _is_a_word(second) or (_is_chiefly_a_name(first) and is_a_known_name(second))


def _opens_with_a_name(words: list[str]) -> bool:
    first, second = [*words, ""][:2]
    if not _is_a_word(first):
        return len(second) == 1 or is_a_known_name(second)
    if _is_chiefly_a_name(first) or (is_a_common_name(first) and not second):
        return True
    # A register puts the surname first.
    return is_someones_name(first) and (len(second) == 1 or grammar.is_listed(second, "also given names"))


def _is_said_of_someone(words: list[str]) -> bool:
    says_who = [word for word in words if grammar.is_one_of(word, *_SAY_WHO)]
    return any(is_a_known_name(word) or not _is_a_word(word) for word in words if set(says_who) - {word})


def _ends_with_a_name(words: list[str]) -> bool:
    first, *rest = words
    return any(_is_chiefly_a_name(word) or (is_a_given_name(first) and is_someones_name(word)) for word in rest)


def _is_chiefly_a_name(word: str) -> bool:
    """Rather than a word. The lists of names have thousands of words, such as `Early` and `Vault`."""
    if _is_a_word(word):
        return grammar.is_listed(word, "also given names")
    return is_someones_name(word) or may_be_a_surname(word)


def _is_a_word(word: str) -> bool:
    return lexicon.is_common(word) or is_no_ones_name(word) or is_more_often_a_word(word)


def _words(term: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", term.lower())
