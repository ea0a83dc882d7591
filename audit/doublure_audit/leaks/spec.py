"""The spec: what a pipeline claims to have done to each column."""

import re
import unicodedata
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

import regex  # type: ignore[import-untyped]
from pydantic import AfterValidator, AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from doublure.base.textfiles import read_text
from doublure.policy.yaml_files import parse_yaml


class Operator(StrEnum):
    PASSTHROUGH = "passthrough"
    REDACT = "redact"
    MASK = "mask"
    HASH = "hash"
    ENCRYPT = "encrypt"
    TOKENISE = "tokenise"
    SUBSTITUTE = "substitute"
    GENERALISE = "generalise"
    NULLIFY = "nullify"
    DROP = "drop"


class Classification(StrEnum):
    PSEUDONYMISED = "pseudonymised"
    ANONYMISED = "anonymised"


def column_key(name: str) -> str:
    """One spelling for a column, whatever its case, its spacing, or the way that a path marks its lists."""
    plain = unicodedata.normalize("NFKC", name).strip().casefold()
    return re.sub(r"[\s_-]+", "_", re.sub(r"\[[\d*]*\]|^\$\.?", "", plain)).lstrip(".")


def _keyword(value: object) -> object:
    return value.strip().lower().replace("ize", "ise") if isinstance(value, str) else value


def _as_text(value: object) -> object:
    """YAML reads `2026-12-01` as a date and `3` as a number."""
    if isinstance(value, bool):
        raise ValueError("YAML reads a word such as `no` or `on` as true or false: put it in quotes")
    return str(value) if isinstance(value, int | float | date) else value


def _entity_type(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][\w -]*", name):
        raise ValueError("must name one type, such as PHONE_NUMBER, and cannot be a wildcard")
    return re.sub("[ -]", "_", name.upper())


def _one_column(name: str) -> str:
    if not column_key(name).strip("*.?%"):
        raise ValueError("must name one column, and cannot be a wildcard")
    return name


def _compiles(pattern: str) -> str:
    if "\b" in pattern:
        raise ValueError("holds a backspace, as YAML reads \\b between double quotes: use single quotes")
    try:
        regex.compile(pattern)
    except regex.error as error:
        raise ValueError(f"not a regular expression: {error}") from None
    return pattern


Text = Annotated[str, BeforeValidator(_as_text), Field(min_length=1)]
EntityType = Annotated[str, AfterValidator(_entity_type)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _without_empty_keys(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


class Waiver(_Part):
    """Excuses one type in one cell, until the end of the day that it expires."""

    row: Annotated[int, Field(ge=0, strict=True)]
    column: Annotated[Text, AfterValidator(_one_column)]
    type: EntityType
    reason: Text
    approved_by: Text
    expires: date


class Recogniser(_Part):
    """An identifier known by a pattern. A word of `context`, nearby or in the column's name, adds to the score."""

    type: EntityType = Field(validation_alias=AliasChoices("type", "name", "entity"))
    pattern: Annotated[str, AfterValidator(_compiles)] = Field(validation_alias=AliasChoices("pattern", "regex"))
    score: Annotated[float, Field(gt=0, le=1)] = 1.0
    context: tuple[str, ...] = ()
    identifies: Literal["direct", "linkable"] = "direct"


class Spec(_Part):
    version: Text
    classification: Annotated[Classification, BeforeValidator(_keyword)]
    manifest: dict[Text, Any] = Field(default_factory=dict)
    columns: dict[Text, Annotated[Operator, BeforeValidator(_keyword)]] = Field(default_factory=dict)
    free_text_columns: tuple[Text, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    recognisers: tuple[Recogniser, ...] = Field((), validation_alias=AliasChoices("recognisers", "recognizers"))

    @model_validator(mode="after")
    def _columns_are_distinct(self) -> "Spec":
        seen: set[str] = set()
        for name in self.columns:
            if self.columns[name] is Operator.DROP and re.search(r"[^.\[]\*|\*[^.\]]", name):
                raise ValueError(f"the column {name!r} has a wildcard, which matches nothing: name each column")
            if column_key(name) in seen:
                raise ValueError(f"the column {name!r} is given twice, in two spellings")
            seen.add(column_key(name))
        return self

    @property
    def has_manifest(self) -> bool:
        return any(value not in (None, "") for value in self.manifest.values())

    @property
    def column_keys(self) -> frozenset[str]:
        return frozenset(map(column_key, (*self.columns, *self.free_text_columns)))


def load_spec(path: Path) -> Spec:
    return parse_yaml(Spec, read_text(path).text, str(path))
