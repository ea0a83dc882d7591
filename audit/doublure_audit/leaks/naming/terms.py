"""A column of a few terms, such as `pick`, `pack` and `putaway`. The model takes the rare ones for names."""

import re
from collections import Counter

from doublure.values.gazetteer import look_up
from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.hits import Hit
from doublure_audit.leaks.naming.lists import is_a_known_name, is_no_ones_name
from doublure_audit.leaks.naming.names import is_a_plain_word
from doublure_audit.leaks.naming.standing import is_a_brand

_TERM = re.compile(r"[^\W\d_]{2,30}(?: [^\W\d_]{2,30}){0,2}")
# A column with more is no fixed list. This also bounds the memory.
_MOST_TERMS = 24


class Terms:
    """Counts each column's short values. A leak among terms is told by being alone, or by being a known name."""

    def __init__(self) -> None:
        self._columns: dict[str, Counter[str]] = {}

    def note(self, column: Column, value: str) -> None:
        may_hold_people = (
            column.hint or column.is_transformed or column.holds_notes or column.words.endswith(("_by", "_to"))
        )
        if not may_hold_people and _TERM.fullmatch(value):
            counts = self._columns.setdefault(column.name, Counter())
            if len(counts) <= _MOST_TERMS:
                counts[value] += 1

    def explain(self, column: Column, value: str, hit: Hit) -> bool:
        counts = self._columns.get(column.name)
        if hit.is_known or not counts or len(counts) > _MOST_TERMS or counts[value] < 2:
            return False
        may_be_a_person = not is_a_brand(value) and (" " in value or is_a_known_name(value))
        if (
            hit.category not in ("PERSON", "LOCATION")
            or look_up(value)
            or (may_be_a_person and not column.holds_things)
        ):
            return False
        things = sum(map(_is_a_thing, counts))
        # People's names seldom come without their capitals, so terms in lower case need less to show.
        is_in_lower_case = all(term.islower() and (_is_a_thing(term) or not is_a_known_name(term)) for term in counts)
        return things > 0 if is_in_lower_case or column.holds_things else things * 2 > len(counts)


def _is_a_thing(term: str) -> bool:
    return is_a_brand(term) or all(is_a_plain_word(word) or is_no_ones_name(word) for word in term.split())
