"""A column as the audit sees it: what the spec claims for it, and what its name says that it holds."""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import yaml

from doublure.reading.keys import normal_key
from doublure_audit.leaks.categories import DATA
from doublure_audit.leaks.rows import Place
from doublure_audit.leaks.spec import Operator, Spec, column_key

ANY_KEY = "*"
"""Stands in a path for a key that is data, such as an id or an address."""

_FHIR_ENTRY = re.compile(r"^(?:bundle\.)?(?:entry\.)?resource\.")
_QUANTITY = re.compile(
    r"(?:^|_)(?:amount|price|total|balance|cost|revenue|salary|fee|count|quantity|qty|size|bytes|score|rate|version"
    r"|timestamp|epoch|ts|ms|cents|views|clicks|impressions|population|duration|volume|sum)(?:_|$)"
)
_SERIAL = re.compile(
    r"(?:^|_)(?:id|key|order|invoice|sku|ean|gtin|isbn|barcode|ref|reference|serial|token|hash|code|at|time)(?:_|$)"
)
_THING = re.compile(
    r"(?:^|_)(?:product|item|brand|make|model|category|payment|method|carrier|browser|drug|medication|condition"
    r"|diagnosis|procedure|allergy|coding_display|code_text)s?(?:_name)?$"
)
_REGION = re.compile(r"(?:^|_)(?:state|province|region|country|continent|nation|time_?zone|tz)(?:_name|_code)?$")


class Hint(NamedTuple):
    category: str
    column: re.Pattern[str]
    value: re.Pattern[str]


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    path: tuple[str, ...]
    keys: frozenset[str]
    """The spellings by which a spec or a waiver may name it."""
    words: str
    operator: Operator | None = None
    is_free_text: bool = False
    hint: Hint | None = None
    is_traffic: bool = False
    """It holds what an agent sent to its provider: code, logs and instructions, not records of people."""

    @property
    def is_classified(self) -> bool:
        return self.operator is not None or self.is_free_text

    @property
    def is_transformed(self) -> bool:
        return self.operator not in (None, Operator.PASSTHROUGH)

    @property
    def holds_quantities(self) -> bool:
        return not self.hint and _QUANTITY.search(self.words) is not None

    @property
    def holds_serial_numbers(self) -> bool:
        return not self.hint and _SERIAL.search(self.words) is not None

    @property
    def holds_things(self) -> bool:
        return not self.hint and _THING.search(self.words) is not None

    @property
    def holds_regions(self) -> bool:
        return _REGION.search(self.words) is not None


def path_key(name: str) -> str:
    return _FHIR_ENTRY.sub("", column_key(name))


def traffic_column(place: Place) -> Column:
    name = ".".join(place.path)
    return Column(name, ("",), frozenset([path_key(name)]), "", is_free_text=True, is_traffic=True)


class Claims:
    """Looks columns up in the spec. What is claimed for `address` holds for `address.city` too."""

    def __init__(self, spec: Spec) -> None:
        self._operators = {path_key(name): operator for name, operator in spec.columns.items()}
        self._free_text = set(map(path_key, spec.free_text_columns))
        self.unseen = {path_key(name): name for name in (*spec.columns, *spec.free_text_columns)}

    def column(self, place: Place) -> Column:
        steps = (*place.container, *place.path)
        ancestry = [
            path_key(".".join(spelling))
            for length in range(len(place.path), 0, -1)
            for spelling in ((*place.container, *place.path[:length]), place.path[:length])
        ]
        for key in ancestry:
            self.unseen.pop(key, None)
        return Column(
            name=".".join(steps),
            path=place.path,
            keys=frozenset(ancestry[:2]),
            words=normal_key("_".join(place.path[-2:])),
            operator=next((self._operators[key] for key in ancestry if key in self._operators), None),
            is_free_text=not self._free_text.isdisjoint(ancestry),
            hint=_hint(place),
        )


def _hint(place: Place) -> Hint | None:
    """A resource's type is a part of the meaning: `Organization.name` is no one's name."""
    container = [step for step in place.container if step[:1].isupper()]
    words = normal_key("_".join((*container, *place.path)))
    return next((hint for hint in _hints() if hint.column.search(words)), None)


@cache
def _hints() -> list[Hint]:
    return [
        Hint(hint["category"], re.compile(f"(?:^|_)(?:{hint['column']})$", re.VERBOSE), re.compile(hint["value"]))
        for hint in yaml.safe_load((DATA / "hints.yaml").read_text("utf-8"))
    ]
