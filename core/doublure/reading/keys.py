"""One spelling for a key, so that `dbPassword`, `DB_PASSWORD` and `db password` are the same."""

import re
from functools import lru_cache

from doublure.text.view import fold

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
LONGEST_KEY = 120


def words(name: str) -> list[str]:
    return _WORD.findall(name)


def normal_key(key: str) -> str:
    return _normal(key[-LONGEST_KEY:])


@lru_cache(maxsize=4096)
def _normal(key: str) -> str:
    return "_".join(words(fold(key))).lower()
