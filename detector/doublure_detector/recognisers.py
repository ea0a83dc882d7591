"""A team's own recognisers, read from Presidio's YAML format and run by Presidio."""

import logging
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import regex  # type: ignore[import-untyped]
import yaml
from presidio_analyzer import EntityRecognizer, PatternRecognizer
from presidio_analyzer import predefined_recognizers as predefined

from doublure.base.errors import DetectorError, InputError
from doublure.text.spans import Span
from doublure.values.classes import BUILT_IN, Kind

_CLASSES = {
    "PERSON": Kind.PERSON,
    "ORGANIZATION": Kind.ORGANISATION,
    "LOCATION": Kind.PLACE,
    "EMAIL_ADDRESS": Kind.EMAIL,
    "PHONE_NUMBER": Kind.PHONE,
    "CREDIT_CARD": Kind.CARD,
    "IBAN_CODE": Kind.IBAN,
    "SECRET": Kind.SECRET,
}
_LONGEST_CLASS = 32
# What a word of context lifts a weak match to, in Presidio.
_ENOUGH_ALONE = 0.4
_CONTEXT_BEFORE, _CONTEXT_AFTER = 60, 20
_OF_A_PATTERN = ("name", "supported_entity", "supported_entities", "patterns", "deny_list", "deny_list_score")
# The name model stands in for these.
_MODELS = ("SpacyRecognizer", "StanzaRecognizer", "TransformersRecognizer")


class TeamRecognisers:
    """Each runs on every text, whatever language it declares."""

    def __init__(self, file: Path) -> None:
        try:
            settings = yaml.safe_load(file.read_bytes())
        except OSError as error:
            raise InputError(f"cannot read the recognisers in {file}: {error.strerror}") from None
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            raise InputError(f"{file} is not valid YAML" + (f" (line {mark.line + 1})" if mark else "")) from None
        if not isinstance(settings, dict) or not isinstance(settings.get("recognizers"), list):
            raise InputError(f"{file} has no list under `recognizers`")
        self._recognisers: list[EntityRecognizer] = []
        for number, entry in enumerate(settings["recognizers"], 1):
            try:
                self._recognisers += _built(entry, settings.get("global_regex_flags"))
            except (ValueError, TypeError, AttributeError, regex.error) as error:
                raise InputError(f"recogniser {number} in {file} cannot be used: {error}") from None
        logger = logging.getLogger("presidio-analyzer")
        logger.setLevel(logging.WARNING)
        logger.addFilter(_refuse_a_time_out)

    def __len__(self) -> int:
        return len(self._recognisers)

    def find(self, text: str) -> list[Span]:
        found = {
            Span(result.start, result.end, _class_of(result.entity_type))
            for recogniser in self._recognisers
            for result in recogniser.analyze(text, recogniser.supported_entities, None)
            if result.score >= _ENOUGH_ALONE or _has_context(recogniser, text, result.start, result.end)
        }
        return sorted(found)


def _built(entry: str | Mapping[str, Any], flags: int | None) -> Iterator[EntityRecognizer]:
    fields: Mapping[str, Any] = {"name": entry, "type": "predefined"} if isinstance(entry, str) else entry
    name = fields.get("class_name") or fields.get("name")
    if not fields.get("enabled", True) or name in _MODELS:
        return
    if fields.get("type") == "predefined":
        recogniser = _predefined(str(name))
    else:
        given = {key: fields[key] for key in _OF_A_PATTERN if key in fields}
        flags = fields.get("global_regex_flags", flags)
        recogniser = PatternRecognizer.from_dict(given if flags is None else given | {"global_regex_flags": flags})
        for pattern in recogniser.patterns:
            regex.compile(pattern.regex, recogniser.global_regex_flags)
    languages = [language for language in fields.get("supported_languages") or () if isinstance(language, dict)]
    context = [str(word) for source in (fields, *languages) for word in source.get("context") or ()]
    recogniser.context = [word.lower() for word in context or recogniser.context or ()]
    for entity in recogniser.supported_entities:
        _class_of(entity)
    yield recogniser


def _predefined(name: str) -> EntityRecognizer:
    """Only those that match patterns. The others load a model, or send the text to a service."""
    chosen = getattr(predefined, name, None)
    if not (isinstance(chosen, type) and issubclass(chosen, PatternRecognizer | predefined.PhoneRecognizer)):
        raise ValueError(f"{name} is not one of Presidio's pattern recognisers")
    return chosen()


def _class_of(entity: str) -> str:
    """`EMPLOYEE_ID` is the class `employee-id`. It takes a built-in class only where any text can be of that class."""
    if entity.upper() in _CLASSES:
        return _CLASSES[entity.upper()]
    name = "-".join(re.findall("[a-z]+", entity.lower()))
    if not name or len(name) > _LONGEST_CLASS:
        raise ValueError(f"the entity {entity} must have from 1 to {_LONGEST_CLASS} Latin letters and separators")
    return f"own-{name}" if name in BUILT_IN or name == "literal" else name


def _has_context(recogniser: EntityRecognizer, text: str, start: int, end: int) -> bool:
    nearby = f"{text[max(0, start - _CONTEXT_BEFORE) : start]} {text[end : end + _CONTEXT_AFTER]}".lower()
    return not recogniser.context or any(word in nearby for word in recogniser.context)


def _refuse_a_time_out(record: logging.LogRecord) -> bool:
    """Presidio skips a pattern that times out, and only logs it."""
    if record.exc_info and record.exc_info[0] is TimeoutError:
        name = record.args[0] if isinstance(record.args, tuple) and record.args else "a pattern"
        raise DetectorError(f"the recogniser {name} timed out")
    return True
