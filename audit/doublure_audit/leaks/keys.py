"""Tells a key that names a column from a key that is data. Only the first kind may be printed in a report."""

import re
from collections.abc import Collection
from functools import cache, lru_cache

from doublure.text import lexicon
from doublure.text.view import fold
from doublure_audit.leaks import harmless
from doublure_audit.leaks.hints import is_a_known_key
from doublure_audit.leaks.naming.lists import is_a_common_name, is_an_agent, is_no_ones_name, is_someones_name
from doublure_audit.leaks.spec import column_key

_DATA = re.compile(r".*?(?:\d{5}|\w@\w).*|\d[\d./:T -]*|.{101,}", re.DOTALL)
_AS_A_DATABASE_WRITES = re.compile(r"[a-z]{4,20}\d?|[a-z]{2,20}(?:_[a-z]{2,20}){1,3}(?:_?\d)?")
_AS_A_NAME_IS_WRITTEN = re.compile(r"[A-Z][a-z]{2,} [A-Z][a-z]{2,}|[a-z]{3,}\.[a-z]{3,}")
_ENDS_LIKE_A_FIELD = re.compile(r"(?i)[a-z]+(?:key|user)")
_LONGEST_ABBREVIATION, _LONGEST_CLIPPING = 3, 7


class Declared:
    """The columns that a spec names."""

    def __init__(self, names: Collection[str]) -> None:
        self._as_written = list(names)
        self._names = frozenset(map(column_key, names))
        self._steps = frozenset(step for name in self._names for step in (name, *name.split(".")))
        self._last_steps = self._names | {name.rpartition(".")[2] for name in self._names}

    def __len__(self) -> int:
        return len(self._names)

    def __str__(self) -> str:
        return ", ".join(self._as_written)

    def has_column(self, key: str) -> bool:
        return len(key) < 200 and column_key(key) in self._last_steps

    def has_step(self, key: str) -> bool:
        return len(key) < 200 and column_key(key) in self._steps

    def is_a_name(self, key: str) -> bool:
        """Whether the key is sure to name a column, and so to be no one's name or number."""
        return is_plain(key) or self.has_step(key)


@lru_cache(maxsize=4096)
def is_plain(key: str) -> bool:
    """Made of ordinary words, as `last_name` and `amount (EUR)` are, and `Baker` and `mkowalczyk` are not."""
    if _DATA.fullmatch(key) or harmless.without_random(harmless.without_opaque(key)) != key:
        return False
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", fold(key))
    if len(words) <= 1 and is_a_known_key(key):
        return True
    if not words or "~" in fold(key):
        return not any(map(str.isalnum, key))
    # `price` and `Order Price` are columns, though Price is a surname too.
    names = [word for word in words if len(word) > 1 and _may_be_a_name(word.lower())]
    if len(names) == len(words) and not (len(words) == 1 and (key.islower() or key.isupper())):
        return False
    return all(_is_ordinary(word.lower()) for word in words)


@lru_cache(maxsize=4096)
def may_be_printed(key: str, is_a_records_own: bool) -> bool:
    """For a key that the spec does not name. Only a record's own field is likely to be shorthand."""
    return (is_plain(key) or (is_a_records_own and _is_abbreviated(key))) and not _has_someones_name(key)


def _has_someones_name(key: str) -> bool:
    """`wang` begins a word, `mackey` is two, and `baker` is one. `unit_price` and `eq_mon` name no one."""
    words = lexicon.split_words(fold(key))
    if _AS_A_NAME_IS_WRITTEN.fullmatch(key) and all(map(is_a_common_name, words)) and not _is_a_field(key):
        return True
    names = [word for word in words if _may_be_a_name(word) and is_someones_name(word) and not _is_a_field(word)]
    # Most short strings of letters are someone's surname.
    rare = [word for word in names if not lexicon.is_common(word)]
    is_sure = any(len(word) > _LONGEST_ABBREVIATION or is_a_common_name(word) for word in rare)
    return bool(names) and (is_sure or names == words) and not _is_a_field(key)


def _is_a_field(key: str) -> bool:
    """The table of keys also takes `mickey` for a key, and `clauser` for a user."""
    return is_a_known_key(key) and not _ENDS_LIKE_A_FIELD.fullmatch(key)


def _is_abbreviated(key: str) -> bool:
    """As `demog` and `pymt_ref` are."""
    words = re.findall("[a-z]+", key) if _AS_A_DATABASE_WRITES.fullmatch(key) else []
    return bool(words) and all(_is_ordinary(word) or _is_cut_short(word) for word in words)


def _may_be_a_name(word: str) -> bool:
    return not lexicon.is_technical(word) and (word in lexicon.words("name-words") or not lexicon.is_common(word))


def _is_ordinary(word: str) -> bool:
    if len(word) <= _LONGEST_ABBREVIATION or lexicon.is_common(word) or is_a_known_key(word):
        return True
    # Each test alone would pass a name: `Wrenfield` is two words, and the list lacks some foreign names.
    return lexicon.is_code_like(word) or (lexicon.is_two_words(word) and is_no_ones_name(word))


def _is_cut_short(word: str) -> bool:
    is_of_a_trade = is_an_agent(word) or (lexicon.is_familiar(word) and is_no_ones_name(word))
    return is_of_a_trade or (len(word) <= _LONGEST_CLIPPING and f" {word}" in _english())


@cache
def _english() -> str:
    return " " + lexicon.listed("english").replace("\n", " ")
