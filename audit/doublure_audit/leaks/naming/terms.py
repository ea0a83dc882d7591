"""A column of a few terms, such as `pick`, `putaway` and `Clean Rivers`. The model takes some of them for names.

A term is excused by three things together: it repeats, the column's other terms are plainly no names, and its own
wording is little like one. The more it is like a name, the more the column's name must say that it holds things.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from doublure.values.gazetteer import look_up
from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.hits import Hit
from doublure_audit.leaks.naming import grammar
from doublure_audit.leaks.naming.lists import is_a_common_name, is_no_ones_name
from doublure_audit.leaks.naming.makers import is_a_maker
from doublure_audit.leaks.naming.standing import is_a_brand
from doublure_audit.leaks.naming.wording import Wording, has_an_ordinary_word, wording_of

_TERM = re.compile(r"[^\W\d_]{2,30}(?:[ -](?:& )?[^\W\d_]{1,30}){0,4}")
_ACRONYM = re.compile(r"[A-Z]{2,3}")
# A column with more is no fixed list. This also bounds the memory.
_MOST_TERMS = 100
# In a longer list, what may be a name is as likely to have strayed in as to be a term.
_MOST_TERMS_AROUND_A_NAME = 24
# A term's rows wait for the end of the file, when its column has shown what it is. Any more are only counted.
_ROWS_HELD = 200
# Many a village is named with ordinary words.
_MAY_HOLD_PLACES = re.compile(
    r"(?:^|_)(?:site|branch|depot|office|store|base|station|stop|location|place|area|ward|origin|destination|from)(?:_name)?$"
)


class Held(NamedTuple):
    row: int
    hit: Hit
    keys: frozenset[bytes]
    """Whose row it is."""


@dataclass
class Term:
    """One value of a column, wherever it was a hit."""

    column: Column
    rows: list[Held] = field(default_factory=list)
    not_listed: int = 0


class Terms:
    def __init__(self) -> None:
        self._columns: dict[str, Counter[str]] = {}
        self._hits: dict[tuple[str, str], Term] = {}

    def note(self, column: Column, value: str) -> None:
        may_hold_people = (
            column.hint or column.is_transformed or column.holds_notes or column.words.endswith(("_by", "_to"))
        )
        if not may_hold_people and _TERM.fullmatch(value):
            counts = self._columns.setdefault(column.name, Counter())
            if len(counts) <= _MOST_TERMS:
                counts[value] += 1

    def takes(self, column: Column, value: str, held: Held) -> bool:
        """Whether the hit is left to be settled at the end."""
        counts, hit = self._columns.get(column.name, ()), held.hit
        if hit.is_known or hit.category not in ("PERSON", "LOCATION") or value not in counts:
            return False
        term = self._hits.setdefault((column.name, value), Term(column))
        if len(term.rows) < _ROWS_HELD:
            term.rows.append(held)
        elif hit.doubt:
            return False
        else:
            term.not_listed += 1
        return True

    def settled(self) -> Iterator[tuple[Term, bool]]:
        """Each term, and whether its column excuses it."""
        return ((term, self._is_excused(term.column, value)) for (_, value), term in self._hits.items())

    def _is_excused(self, column: Column, value: str) -> bool:
        counts = self._columns[column.name]
        if len(counts) > _MOST_TERMS or counts[value] < 2:
            return False
        others = [term for term in counts if term != value]
        is_short = len(counts) <= _MOST_TERMS_AROUND_A_NAME
        if is_short and (_is_a_code_among(value, others) or _is_a_maker_among(value, others)):
            return True
        plain = sum(self._is_plainly_no_name(column, term) for term in others)
        is_among_plain_terms = plain * 2 >= len(others) > 0
        is_among_goods = plain > 0 and _holds_goods(column)
        match wording_of(value):
            case Wording.BRAND:
                return is_among_plain_terms or is_among_goods or not others
            case Wording.WORDS | Wording.COINAGE if " " in value and _may_hold_names(column):
                return False
            case Wording.WORDS:
                return is_among_plain_terms or is_among_goods
            case Wording.COINAGE:
                # People's names seldom come without their capitals, so terms in lower case need less to show.
                is_in_lower_case = plain > 0 and all(term.islower() and not is_a_common_name(term) for term in counts)
                return is_short and (plain * 2 > len(counts) or is_among_goods or is_in_lower_case)
            case Wording.NAMESAKE:
                return is_short and is_among_goods
            case Wording.NAME:
                return is_short and plain > 0 and column.is_a_catalogue
            case Wording.SURE:
                return False

    def _is_plainly_no_name(self, column: Column, term: str) -> bool:
        """Ordinary words in which the model saw a name vouch for nothing, since a column of villages has such."""
        if is_a_brand(term):
            return True
        is_like_a_name = wording_of(term) in (Wording.NAME, Wording.SURE) or not has_an_ordinary_word(term)
        return not is_like_a_name and (column.name, term) not in self._hits


def _holds_goods(column: Column) -> bool:
    if column.holds_things:
        return column.is_a_catalogue
    return grammar.is_a_kind_of(column.words.rpartition("_")[2], "goods") and not _may_hold_names(column)


def _may_hold_names(column: Column) -> bool:
    is_a_role = grammar.is_one_of(column.words.rpartition("_")[2], "roles", "kin")
    return is_a_role or _MAY_HOLD_PLACES.search(column.words) is not None


def _is_a_code_among(value: str, others: list[str]) -> bool:
    """Many a code spells a town somewhere. Where towns are meant, the column has others too."""
    is_a_citys_initials = (entry := look_up(value)) is not None and entry.same_as != ""
    return bool(_ACRONYM.fullmatch(value) and others) and not is_a_citys_initials and not any(map(look_up, others))


def _is_a_maker_among(value: str, others: list[str]) -> bool:
    """`Hermes`, beside `DPD`, `Evri` and `Yodel`."""
    brands = [term for term in others if is_a_brand(term) or is_no_ones_name(term)]
    return is_a_maker(value) and len(brands) > 1 and len(brands) * 2 >= len(others)
