"""A column of a few terms, such as `pick`, `pack` and `putaway`. The model takes the rare ones for names.

A leak among terms is told by being alone, by being a known name or a town, or by the company that it keeps.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from doublure.values.gazetteer import look_up
from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.hits import Hit
from doublure_audit.leaks.naming.lists import is_a_known_name, is_no_ones_name
from doublure_audit.leaks.naming.makers import is_a_maker
from doublure_audit.leaks.naming.names import is_a_plain_word
from doublure_audit.leaks.naming.standing import is_a_brand
from doublure_audit.leaks.rows import Row

_TERM = re.compile(r"[^\W\d_]{2,30}(?:[ -][^\W\d_]{2,30}){0,2}")
_ACRONYM = re.compile(r"[A-Z]{2,3}")
# A column with more is no fixed list. This also bounds the memory.
_MOST_TERMS = 24
# A term's first rows wait for the rest of the file. By then its column has shown what it is.
_ROWS_HELD = 10


class Held(NamedTuple):
    row: Row
    column: Column
    value: str
    hit: Hit


class Terms:
    def __init__(self) -> None:
        self._columns: dict[str, Counter[str]] = {}
        self._held: dict[tuple[str, str], list[Held]] = {}

    def note(self, column: Column, value: str) -> None:
        may_hold_people = (
            column.hint or column.is_transformed or column.holds_notes or column.words.endswith(("_by", "_to"))
        )
        if not may_hold_people and _TERM.fullmatch(value):
            counts = self._columns.setdefault(column.name, Counter())
            if len(counts) <= _MOST_TERMS:
                counts[value] += 1

    def takes(self, row: Row, column: Column, value: str, hit: Hit) -> bool:
        """Whether the hit is a term of its column, or is left to be settled at the end."""
        counts = self._columns.get(column.name, ())
        if hit.is_known or hit.category not in ("PERSON", "LOCATION") or value not in counts:
            return False
        held = self._held.setdefault((column.name, value), [])
        if len(held) >= _ROWS_HELD:
            return self._is_a_term(column, value)
        held.append(Held(row, column, value, hit))
        return True

    def unexplained(self) -> Iterator[Held]:
        for held in self._held.values():
            if not self._is_a_term(held[0].column, held[0].value):
                yield from held

    def _is_a_term(self, column: Column, value: str) -> bool:
        counts = self._columns[column.name]
        if len(counts) > _MOST_TERMS or counts[value] < 2:
            return False
        others = [term for term in counts if term != value]
        if _is_a_code_among(value, others) or _is_a_maker_among(value, others):
            return True
        may_be_a_person = not is_a_brand(value) and (" " in value or is_a_known_name(value))
        if look_up(value) or (may_be_a_person and not column.holds_things):
            return False
        things = sum(map(_is_a_thing, counts))
        # People's names seldom come without their capitals, so terms in lower case need less to show.
        is_in_lower_case = all(term.islower() and (_is_a_thing(term) or not is_a_known_name(term)) for term in counts)
        return things > 0 if is_in_lower_case or column.holds_things else things * 2 > len(counts)


def _is_a_thing(term: str) -> bool:
    return is_a_brand(term) or all(is_a_plain_word(word) or is_no_ones_name(word) for word in re.split("[ -]", term))


def _is_a_code_among(value: str, others: list[str]) -> bool:
    """Many a code spells a town somewhere. Where towns are meant, the column has others too."""
    is_a_citys_initials = (entry := look_up(value)) is not None and entry.same_as != ""
    return bool(_ACRONYM.fullmatch(value) and others) and not is_a_citys_initials and not any(map(look_up, others))


def _is_a_maker_among(value: str, others: list[str]) -> bool:
    """`Hermes`, beside `DPD`, `Evri` and `Yodel`."""
    brands = [term for term in others if is_a_brand(term) or is_no_ones_name(term)]
    return is_a_maker(value) and len(brands) > 1 and len(brands) * 2 >= len(others)
