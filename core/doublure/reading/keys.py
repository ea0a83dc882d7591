"""One spelling for a key, so that `dbPassword`, `DB_PASSWORD` and `db password` are the same."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from doublure.text.view import VOWEL_SIGNS, fold

LONGEST_KEY = 120

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
# A run of Latin letters and digits, or of the letters and marks of any other script.
_RUN = re.compile(rf"([0-9A-Za-z\u00c0-\u024f\u1e00-\u1eff]+)|(?:[^\W\d_A-Za-z]|[{VOWEL_SIGNS}])+")
_OF_A_JAVA_PROPERTY = re.compile(r"(?<![\w.-])-D(?=[a-z]+\.)")


class Vocabulary(NamedTuple):
    """The keys that a reading is to find. Others are passed over at no cost."""

    stems: str
    """An RE2 pattern for something that each of them holds, as it is written."""
    spoken_stems: str
    """The same for those that name a value in a sentence too, as `password` does."""
    other_scripts: str
    """A pattern for those that are not in Latin letters."""
    wants: Callable[[str], object]
    """Whether a key, in its normal spelling, is one of them."""
    is_a_phrase: Callable[[str], bool]
    """Whether it is one of them with no word before or after it."""


def words(name: str) -> list[str]:
    return _WORD.findall(name)


def normal_key(key: str) -> str:
    return _normal(key[-LONGEST_KEY:])


@lru_cache(maxsize=8192)
def _normal(key: str) -> str:
    found: list[str] = []
    for run in _RUN.finditer(_OF_A_JAVA_PROPERTY.sub("", key)):
        found += words(fold(run[0])) if run[1] else [run[0]]
    return "_".join(found).lower()
