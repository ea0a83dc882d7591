"""The two ways in which a code is found: by a form of its own, or by the key that names it."""

import re
from collections.abc import Callable, Iterable, Iterator
from types import ModuleType
from typing import NamedTuple

from doublure.reading.keys import normal_key
from doublure.reading.values import Field, Form
from doublure.recognisers.fields import Classified
from doublure.recognisers.keys import Strength, built_in
from doublure.recognisers.secrets.code import is_code
from doublure.recognisers.secrets.placeholders import is_placeholder
from doublure.recognisers.secrets.stand_ins import may_stand_in
from doublure.text.edits import Coverage
from doublure.text.lexicon import is_code_like, is_everyday, is_familiar, long_list, split_words
from doublure.text.scanning import Scanner, Sieve
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View

Range = tuple[int, int]

_LONGEST_VALUE = 80
_LONGEST_FIELD = 200
_SHORTEST_FORM = 4
# Straight after `=`, a space ends the value.
_A_FEW_WORDS = r"[A-Za-z~'-]+|(?<!=)[A-Za-z~]+(?:(?:[ '-]|\. ?| - )[A-Za-z~]+){1,5}\.?"
_MOST_EVERYDAY_WORDS = 2
_JOINED_BEFORE = re.compile(r"(?:[A-Za-z0-9]|\d[.:/-]|[0-9a-fA-F]{4}-)\Z")
_JOINED_AFTER = re.compile(r"(?!x\d{1,5}\b)[A-Za-z0-9]|[.:-]\d|-[0-9a-fA-F]{4}\b")


class ByForm(NamedTuple):
    """`pattern` (RE2) proposes a range, and `confirm` gives the codes that are really there."""

    kind: str
    pattern: str
    confirm: Callable[[View, int, int], Iterable[Range]] = lambda view, start, end: ((start, end),)
    gives_way: bool = False
    """Any other rule knows better which part of a value is private."""


class ByKey(NamedTuple):
    """Under a key of this class, what `value` matches at the start of a value is one. A group marks what goes."""

    kind: str
    value: str
    accepts: Callable[[Strength, str], bool] = lambda strength, value: True
    needs: Strength = Strength.WEAK
    whole: bool = False
    """The syntax must show that the value is data and where it ends, and `value` must match all of it."""


def closed(kind: str, opening: str, needs: Strength = Strength.SURE) -> ByKey:
    """A key that names its class is believed, for any value that opens with a match of `opening`."""
    return ByKey(kind, rf"(?s)(?={opening}).+", needs=needs, whole=True)


def however_written(kind: str) -> ByKey:
    """A few words in any case, as people type a place, of which one is no word of a form or a program."""
    return ByKey(kind, _A_FEW_WORDS, lambda _, value: _has_a_name(value), Strength.SURE, whole=True)


def _has_a_name(value: str) -> bool:
    parts = split_words(value)
    is_a_sentence = sum(map(is_everyday, parts)) > _MOST_EVERYDAY_WORDS
    # Another script's small letters are folded to `x`.
    if not value.strip("x -"):
        return True
    return not is_a_sentence and not all(_is_a_forms_word(part) or is_code_like(part) for part in parts)


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether the range is a whole number, and not part of a hash, a UUID, a decimal or a date."""
    return not (_JOINED_BEFORE.search(text, max(0, start - 5), start) or _JOINED_AFTER.match(text, end))


def compact(written: str) -> str:
    return "".join(filter(str.isalnum, written)).upper()


class Rules:
    """Applies a table of rules with two passes over a text that holds nothing, however long the table is."""

    def __init__(self, *families: ModuleType) -> None:
        """Each family is a module with the tables `BY_FORM` and `BY_KEY`."""
        self._by_form: list[ByForm] = [rule for family in families for rule in family.BY_FORM]
        self._scanners = [Scanner(rule.pattern) for rule in self._by_form]
        self._sieve = Sieve(self._scanners)
        self._by_key: dict[str, list[tuple[re.Pattern[str], ByKey]]] = {}
        for rule in (rule for family in families for rule in family.BY_KEY):
            self._by_key.setdefault(rule.kind, []).append((re.compile(rule.value), rule))

    def find(self, view: View, classified: Classified) -> list[Finding]:
        """Findings that do not overlap: the earlier wins, then the longer, then the one that a key names."""
        found = [
            Finding(*named, kind, Evidence.FIELD)
            for kind in self._by_key
            for field, sense in classified.get(kind, ())
            for named in self._named(view, field, kind, sense.strength)
        ]
        doubtful: list[Finding] = []
        for index in self._sieve.matching(view.data) if len(view.data) >= _SHORTEST_FORM else ():
            rule = self._by_form[index]
            for start, end in self._scanners[index].ranges(view.data):
                confirmed = (Finding(*one, rule.kind, Evidence.SHAPE) for one in rule.confirm(view, start, end))
                (doubtful if rule.gives_way else found).extend(confirmed)
        if doubtful:
            taken = Coverage(one[:2] for one in found)
            found += (one for one in doubtful if not taken.touches(one.start, one.end))
        return without_overlaps(found)

    def _named(self, view: View, field: Field, kind: str, strength: Strength) -> Iterator[Range]:
        """The first rule that fits decides."""
        text = view.folded
        # An unquoted value may hold spaces, and only its own pattern knows where it ends.
        end = field.end if field.form in (Form.QUOTED, Form.SETTING) else field.start + _LONGEST_VALUE
        if field.form is Form.SETTING and text[end : end + 1] == " " and text[field.start - 1] == "=":
            end = field.start + _LONGEST_VALUE
        for pattern, rule in self._by_key[kind]:
            if strength < rule.needs or (rule.whole and not _is_data(view, field, kind)):
                continue
            match = (
                pattern.fullmatch(text, field.start, field.end) if rule.whole else pattern.match(text, field.start, end)
            )
            if match and rule.accepts(strength, match[match.lastindex or 0]):
                yield match.span(match.lastindex or 0)
                return


def _is_data(view: View, field: Field, kind: str) -> bool:
    """As against code, a placeholder, or the caption of a form's field."""
    if field.form not in (Form.QUOTED, Form.SETTING, Form.ENVIRONMENT) or field.end - field.start > _LONGEST_FIELD:
        return False
    value = view.text[field.start : field.end]
    is_a_statement = (
        field.form is not Form.QUOTED and view.text.endswith("= ", 0, field.start) and not value[0].isdigit()
    )
    if (
        is_placeholder(value)
        or may_stand_in(value)
        or (is_a_statement and " " not in value)
        or (is_code(value, field.form) and not value[0].isupper() and value.isascii())
    ):
        return False
    return any(map(str.isdigit, value)) or not _is_a_caption(value, kind)


def _is_a_caption(value: str, kind: str) -> bool:
    """`Billing Street` ends in its class's word, as `Maple Street` does, and has only the words of forms before it."""
    key = normal_key(value)
    if all(sense.kind != kind for sense in built_in().senses(key)):
        return False
    return built_in().is_a_phrase(key) or all(map(_is_a_forms_word, key.split("_")[:-1]))


def _is_a_forms_word(word: str) -> bool:
    return (
        len(word) < _SHORTEST_FORM
        or is_everyday(word)
        or is_familiar(word)
        or word in long_list("common/teams-english")
    )


def without_overlaps(findings: Iterable[Finding]) -> list[Finding]:
    kept: list[Finding] = []
    for one in sorted(findings, key=lambda one: (one.start, -one.end)):
        if not kept or one.start >= kept[-1].end:
            kept.append(one)
    return kept
