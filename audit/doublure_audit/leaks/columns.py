"""A column as the audit sees it: what the spec claims for it, and what its name says that it holds."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from doublure.reading.keys import normal_key
from doublure.recognisers.keys import Strength
from doublure.values.classes import Kind
from doublure_audit.leaks.hints import NUMBERS, SPECIAL, hint_for, is_of_the_kind, names_a_thing
from doublure_audit.leaks.rows import TEXT, Place
from doublure_audit.leaks.spec import Operator, Spec, column_key

_FHIR_ENTRY = re.compile(r"^(?:bundle\.)?(?:entry\.)?resource\.")
_RESOURCE_TYPE = re.compile(
    r"Patient|Practitioner|RelatedPerson|Person|Organization|Location|Device|Coverage|Condition|Procedure|Medication\w*"
)
_QUANTITY = re.compile(
    r"(?:^|_)(?:amount|price|total|balance|cost|revenue|salary|fee|count|quantity|qty|size|bytes|score|rate|version"
    r"|timestamp|epoch|ts|ms|cents|views|clicks|impressions|population|duration|volume|sum)(?:_|$)"
)
_SERIAL = re.compile(
    r"(?:^|_)(?:id|key|order|invoice|sku|upc|ean|gtin|isbn|barcode|ref|reference|serial|token|hash|code|at|time)(?:_|$)"
)
_NOTES = re.compile(
    r"(?:^|_)(?:notes?|comments?|text|description|message|body|summary|remarks?|narrative|feedback|review|details?"
    r"|transcript|subject|content|reason|memo|log|history|complaint|div)(?:_|$)"
)
_CARE = re.compile(
    r"(?:^|_)(?:patient|encounter|clinic|mrn|dx|diagnosis|clinical|clinician|hospital|nurse|nursing|physician|medication"
    r"|prescriber|prescription|rx|pharmacist|specimen|triage|dentist|therapist|care_plan|care_level|icd|cpt"
    r"|pid_\d+|obx_\d+|species|breed|vet)s?(?:_|$)"
)
# Plumbers make visits, ships discharge, councils have wards and staff take sick days.
_MAY_BE_CARE = re.compile(r"(?<![^_])(?:visit|admission|admit|discharge|ward|los|sick|procedure)(?=s?(?:_|$))")
# These sort anything into groups, people's rows too.
_CATEGORIES = re.compile(r"(?:^|_)(?:type|kind|category|plan|tier|role|method|payment|day|weekday)(?:_name)?$")
_REGION = re.compile(r"(?:^|_)(?:state|province|region|continent|nation|time_?zone|tz)(?:_name|_code)?$")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    path: tuple[str, ...]
    keys: frozenset[str]
    """The spellings by which a spec or a waiver may name it."""
    words: str
    operator: Operator | None = None
    is_free_text: bool = False
    hint: str | None = None
    """The category that its name says that it holds."""
    is_traffic: bool = False
    """It holds what an agent sent to its provider: code, logs and instructions, not records of people."""
    is_clinical: bool = False
    """A column of the spec may speak of care."""
    is_about_care: bool = False
    """The spec's columns leave no doubt that they speak of patients and their care."""
    inherits: bool = False
    """Its operator was claimed for something that holds it, as for `address` over `address.use`."""

    @property
    def is_classified(self) -> bool:
        return self.operator is not None or self.is_free_text

    @property
    def is_transformed(self) -> bool:
        return self.operator not in (None, Operator.PASSTHROUGH)

    @property
    def is_checked(self) -> bool:
        """Whether each whole value must look like the operator's output."""
        is_selective = self.operator not in (Operator.HASH, Operator.ENCRYPT) and self.is_free_text
        is_a_detail = self.inherits and not self.holds_identifiers
        return self.is_transformed and self.operator is not Operator.SUBSTITUTE and not is_selective and not is_a_detail

    @property
    def holds_identifiers(self) -> bool:
        return self.hint is not None and self.hint not in (*SPECIAL, "RECORD_KEY")

    @property
    def may_hold_fiction(self) -> bool:
        """Something claims to write stand-ins here. Elsewhere, a fictional number shows that numbers get through."""
        return self.is_traffic or self.operator in (Operator.SUBSTITUTE, Operator.MASK, Operator.TOKENISE)

    @property
    def holds_keys(self) -> bool:
        """Its value is the same in all of one person's rows, and seldom in another's."""
        if self.operator in (Operator.HASH, Operator.TOKENISE):
            return True
        return self.hint in (*NUMBERS, "RECORD_KEY") and self.operator is not Operator.ENCRYPT

    @property
    def holds_notes(self) -> bool:
        return self.is_free_text or (not self.holds_identifiers and _NOTES.search(self.words) is not None)

    @property
    def may_hold_terms(self) -> bool:
        """Nothing says what its values are, so they may be from a fixed list such as `Web`, `Phone` and `Walk-in`."""
        return not (self.hint or self.is_transformed or self.holds_notes or self.words.endswith(("_by", "_to")))

    @property
    def holds_quantities(self) -> bool:
        return not self.holds_identifiers and holds_quantities(self.words)

    @property
    def holds_serial_numbers(self) -> bool:
        return not self.holds_identifiers and _SERIAL.search(self.words) is not None

    @property
    def holds_things(self) -> bool:
        return not self.holds_identifiers and names_a_thing(self.words)

    @property
    def is_a_catalogue(self) -> bool:
        """It holds things that may well be called after people, as a `model` may and a `type` is not."""
        return self.holds_things and not _CATEGORIES.search(self.words)

    @property
    def holds_regions(self) -> bool:
        return bool(_REGION.search(self.words)) or is_of_the_kind(self.words, Kind.COUNTRY, least=Strength.SURE)


def holds_quantities(key: str) -> bool:
    return _QUANTITY.search(key) is not None


def _signs_of_care(names: Collection[str]) -> int:
    """Two leave no doubt."""
    keys = list(map(normal_key, names))
    doubtful = {word for key in keys for word in _MAY_BE_CARE.findall(key)}
    # One column of health data, such as a pupil's `allergy`, does not make the notes a clinician's.
    doubtful.update(name for name in names if hint_for(name) == "HEALTH" and not _MAY_BE_CARE.search(normal_key(name)))
    return len(doubtful) + 2 * any(map(_CARE.search, keys))


def path_key(name: str) -> str:
    return _FHIR_ENTRY.sub("", column_key(name))


def traffic_column(place: Place) -> Column:
    name = ".".join(place.path)
    return Column(name, ("",), frozenset([path_key(name)]), "", is_free_text=True, is_traffic=True)


class Claims:
    """Looks columns up in the spec. What is claimed for `address` holds for `address.city` too."""

    def __init__(self, spec: Spec, text_is_the_file: bool = False) -> None:
        self._operators = {path_key(name): operator for name, operator in spec.columns.items()}
        self._dropped = [key for key, operator in self._operators.items() if operator is Operator.DROP]
        self._free_text = set(map(path_key, spec.free_text_columns))
        self._whole_file = [*TEXT.path] if text_is_the_file else []
        self._signs_of_care = _signs_of_care([*spec.columns, *spec.free_text_columns])
        self._unseen = {path_key(name): name for name in (*spec.columns, *spec.free_text_columns)}

    @property
    def missing(self) -> list[str]:
        """The declared columns that no row has had, less those that are meant to be gone."""
        return [name for key, name in self._unseen.items() if self._operators.get(key) is not Operator.DROP]

    def column(self, place: Place, shown: Place) -> Column:
        """`shown` is the place without the keys that are data."""
        spellings = [shown, place, *([place.alias] if place.alias else [])]
        own = [key for spelling in spellings for key in _keys(spelling, len(spelling.path))]
        above = [key for one in spellings for length in range(len(one.path) - 1, -1, -1) for key in _keys(one, length)]
        ancestry = [*own, *above, *self._whole_file]
        for key in ancestry:
            self._unseen.pop(key, None)
        claimed = next((key for key in ancestry if key in self._operators), None)
        # A dump's tables are known without their schema, and a `drop` that matches no column is never missed.
        with_a_schema = (key for key in self._dropped if key.partition(".")[2] in own and key.count(".") > 1)
        claimed = claimed if claimed is not None else next(with_a_schema, None)
        path = (place.meaning,) if place.meaning else place.path
        # A resource's type is a part of the meaning: `Organization.name` is no one's name.
        resource = [step for step in place.container[:1] if _RESOURCE_TYPE.fullmatch(step) and not place.meaning]
        return Column(
            name=".".join((*shown.container, *shown.path)),
            path=path,
            keys=frozenset(own),
            words=normal_key("_".join(path[-2:])),
            operator=self._operators[claimed] if claimed is not None else None,
            is_free_text=not self._free_text.isdisjoint(ancestry) or claimed in self._whole_file,
            hint=hint_for(*resource, *path),
            is_clinical=self._signs_of_care > 0,
            is_about_care=self._signs_of_care > 1,
            inherits=claimed not in own,
        )


def _keys(place: Place, length: int) -> list[str]:
    """The names for the first steps of a path, with all of its container, the end of it, or none."""
    steps, first = (*place.container, *place.path[:length]), len(place.container)
    return [path_key(".".join(steps[start:])) for start in range(first + 1) if steps[start:]]
