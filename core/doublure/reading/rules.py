"""The two ways in which a code is found: by a form of its own, or by the key that names it."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from types import ModuleType
from typing import NamedTuple

from doublure.reading.fields import Keys
from doublure.reading.keys import normal_key
from doublure.reading.values import Field, Form
from doublure.text.scanning import Scanner, Sieve
from doublure.text.spans import Span
from doublure.text.view import View, fold

Range = tuple[int, int]

_KEY_ENDING = r"s?(?:_(?:numbers?|num|nr|no|\d|value|is|was|me|us|him|her|them|back|at|on|to))*$"
_LONGEST_VALUE = 80
_JOINED_BEFORE = re.compile(r"(?:[A-Za-z0-9]|\d[.:/-]|[0-9a-fA-F]{4}-)\Z")
_JOINED_AFTER = re.compile(r"(?!x\d{1,5}\b)[A-Za-z0-9]|[.:-]\d|-[0-9a-fA-F]{4}\b")


class ByForm(NamedTuple):
    """`pattern` (RE2) proposes a range, and `confirm` gives the codes that are really there."""

    kind: str
    pattern: str
    confirm: Callable[[View, int, int], Iterable[Range]] = lambda view, start, end: ((start, end),)


class ByKey(NamedTuple):
    """Under a key that ends as `key` does, what `value` matches at the start of the value is a code.

    `words` is a pattern for the key as it is written, by which the text is searched. `value` may mark the private
    part with a group. With `sure_only`, the syntax must show that the value is data, and where it ends.
    """

    kind: str
    words: str
    key: str
    value: str
    accepts: Callable[[str, str], bool] = lambda key, value: True
    sure_only: bool = False


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether the range is a whole number, and not part of a hash, a UUID, a decimal or a date."""
    return not (_JOINED_BEFORE.search(text, max(0, start - 5), start) or _JOINED_AFTER.match(text, end))


def compact(written: str) -> str:
    return "".join(filter(str.isalnum, written)).upper()


class Rules:
    """Applies a table of rules with two passes over a text that holds nothing, however long the table is."""

    def __init__(self, *families: ModuleType) -> None:
        """Each family is a module with the tables `BY_FORM` and `BY_KEY`."""
        by_form: list[ByForm] = [rule for family in families for rule in family.BY_FORM]
        by_key: list[ByKey] = [rule for family in families for rule in family.BY_KEY]
        self._by_form = by_form
        self._scanners = [Scanner(rule.pattern) for rule in by_form]
        self._sieve = Sieve(self._scanners)
        self._by_key = [
            (re.compile(f"(?:^|_)(?:{rule.key}){_KEY_ENDING}"), re.compile(rule.value), rule) for rule in by_key
        ]
        self._rules_for = lru_cache(maxsize=4096)(self._select)
        self._keys = Keys("|".join(rule.words for rule in by_key), self._rules_for)

    def find(self, view: View) -> list[Span]:
        """Spans that do not overlap: the earlier wins, then the longer, then the one that a key names."""
        found = [span for field in self._keys.fields(view) if (span := self._named(view.folded, field))]
        for index in self._sieve.matching(view.data):
            rule = self._by_form[index]
            for start, end in self._scanners[index].ranges(view.data):
                found += (Span(*confirmed, rule.kind) for confirmed in rule.confirm(view, start, end))
        return without_overlaps(found)

    def kind_of_field(self, path: tuple[str, ...], value: str) -> str | None:
        span = self._named(fold(value), Field(normal_key(" ".join(path[-2:])), 0, len(value), Form.QUOTED))
        return span.kind if span and span[:2] == (0, len(value)) else None

    def _select(self, key: str) -> list[tuple[re.Pattern[str], ByKey]]:
        return [(value, rule) for pattern, value, rule in self._by_key if pattern.search(key)]

    def _named(self, text: str, field: Field) -> Span | None:
        # An unquoted value may hold spaces, and only its own pattern knows where it ends.
        end = field.end if field.form in (Form.QUOTED, Form.SETTING) else field.start + _LONGEST_VALUE
        if field.form is Form.SETTING and text[end : end + 1] == " " and text[field.start - 1] == "=":
            end = field.start + _LONGEST_VALUE
        for pattern, rule in self._rules_for(field.key):
            if rule.sure_only and field.form in (Form.LOOSE, Form.PROSE):
                continue
            if match := pattern.match(text, field.start, field.end if rule.sure_only else end):
                group = match.lastindex or 0
                if rule.accepts(field.key, match[group]):
                    return Span(*match.span(group), rule.kind)
        return None


def without_overlaps(spans: Iterable[Span]) -> list[Span]:
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept
