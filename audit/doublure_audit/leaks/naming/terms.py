"""A column of a few terms, such as `pick`, `putaway` and `Clean Rivers`. The model takes some of them for names.

A term is excused by three things together: it repeats, few of the column's other terms are names, and its own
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
from doublure_audit.leaks.naming.lists import is_a_homonym, is_no_ones_name
from doublure_audit.leaks.naming.makers import is_a_maker
from doublure_audit.leaks.naming.standing import is_a_brand
from doublure_audit.leaks.naming.wording import Wording, wording_of

_TERM = re.compile(r"[^\W\d_]{2,30}(?:[ -](?:& )?[^\W\d_]{1,30}){0,4}")
_ACRONYM = re.compile(r"[A-Z]{2,3}")
# A column with more is no fixed list. This also bounds the memory.
_MOST_TERMS = 100
# In a longer list, what may be a name is as likely to have strayed in as to be a term.
_MOST_TERMS_AROUND_A_NAME = 24
# From this score of the model's, a word that no list has is more often a name or a place than a term.
_SURE = 0.9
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
        if column.may_hold_terms and _TERM.fullmatch(value):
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
        return ((term, self._is_excused(value, term)) for (_, value), term in self._hits.items())

    def _is_excused(self, value: str, term: Term) -> bool:
        column, hit = term.column, term.rows[0].hit
        counts = self._columns[column.name]
        if len(counts) > _MOST_TERMS or counts[value] < 2:
            return False
        others = [term for term in counts if term != value]
        wording = wording_of(value)
        if len(counts) > _MOST_TERMS_AROUND_A_NAME and wording is not Wording.PLAIN:
            return False
        hits = (other for other in others if (column.name, other) in self._hits)
        names = sum(wording_of(other) in (Wording.NAME, Wording.SURE) for other in hits)
        is_among_goods = names < len(others) and _holds_goods(column)
        is_goods = is_among_goods and is_a_homonym(value, "goods")
        if is_goods or _is_a_brand_among(value, others) or _is_a_code_among(value, others):
            return True
        match wording:
            case Wording.PLAIN | Wording.COINAGE if " " in value and _may_hold_names(column):
                return False
            case Wording.COINAGE if " " not in value and hit.score >= _SURE:
                return is_among_goods
            case Wording.PLAIN | Wording.COINAGE:
                return is_among_goods or names * 2 < len(others)
            case Wording.NAMESAKE:
                return is_among_goods
            case Wording.NAME:
                return is_among_goods and column.is_a_catalogue
            case Wording.SURE:
                return False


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


def _is_a_brand_among(value: str, others: list[str]) -> bool:
    """`Halifax`, beside `NatWest`, `Monzo` and `Santander`. Two of the others must be nothing but brands."""
    sure = [term for term in others if is_a_brand(term) or is_no_ones_name(term)]
    brands = {*sure, *filter(_may_be_a_brand, others)}
    return _may_be_a_brand(value) and len(sure) > 1 and len(brands) * 2 >= len(others)


def _may_be_a_brand(term: str) -> bool:
    return is_a_homonym(term, "brands") or is_a_maker(term)
