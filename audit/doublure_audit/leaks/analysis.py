"""Presidio, set up for the audit: its own recognisers, more of ours, context, and no silent failure."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

import yaml

# First, since it keeps Presidio offline.
from doublure_detector.presidio import LANGUAGE, Analyzer  # isort: skip

from presidio_analyzer import (
    ContextAwareEnhancer,
    EntityRecognizer,
    Pattern,
    PatternRecognizer,
    RecognizerRegistry,
    RecognizerResult,
    pattern_recognizer,
)
from presidio_analyzer import predefined_recognizers as predefined

from doublure.base.errors import DetectorError
from doublure.reading.keys import words
from doublure_audit.leaks.categories import DATA
from doublure_audit.leaks.harmless import without_random
from doublure_audit.leaks.spec import Recogniser
from doublure_detector.passages import Name

_TIMEOUT_SECONDS = 10
# Presidio's own figures for what a word of context is worth.
_CONTEXT_BONUS, _LEAST_WITH_CONTEXT = 0.35, 0.4
_CONTEXT_BEFORE, _CONTEXT_AFTER = 40, 20
# Presidio takes these for context too, though most tables and sentences have one.
_IDLE_WORDS = frozenset({"us", "united", "states", "travel", "document", "check", "save", "social", "security"})
_MORE_CONTEXT = {"US_SSN": ["social security"], "US_DRIVER_LICENSE": ["licence", "drivers", "dl"]}
# Each passes many an order number or SKU, so it runs only where a word of its context stands.
_NEED_CONTEXT = (
    "Nhs", "MedicalLicense", "UsNpi", "UsMbi", "CaSin", "EsNif", "EsNie", "PlPesel", "SePersonnummer", "DeTaxId",
    "InAadhaar", "InPan", "AuTfn", "AuMedicare", "SgFin", "ItFiscalCode",
)  # fmt: skip
_OFF_BY_DEFAULT = ("UkNino", "FiPersonalIdentityCode")
# The model stands in for spaCy, and a UUID is what a masked value looks like.
_LEFT_OUT = ("Spacy", "Uuid", "Phone", *_NEED_CONTEXT)
_SEVEN_DIGITS = re.compile(r"\w?[+(]{0,2}(?:\d[ ().\-/]{0,3}){7,60}(?:(?:x|ext\.?) ?\d+)?\S{0,3}")


class Analysis:
    def __init__(self, threshold: float, custom: Sequence[Recogniser]) -> None:
        self.custom_types = frozenset(one.type for one in custom)
        pattern_recognizer.REGEX_TIMEOUT_SECONDS = min(pattern_recognizer.REGEX_TIMEOUT_SECONDS, _TIMEOUT_SECONDS)
        usual, self._cued = _built_in()
        self._analyzer = Analyzer(threshold, usual, _NearbyContext())
        own = list(map(_from_pattern, custom))
        self._custom = Analyzer(threshold, own, _NearbyContext()) if own else None

    def built_in(self, text: str, names: Sequence[Name], column: str) -> list[RecognizerResult]:
        said = f" {column.replace('_', ' ')} {_plain(without_random(text))}"
        more = [recogniser for recogniser in self._cued if _supports(recogniser, said)]
        return self._analyzer.analyze(text, names, [column], more)

    def custom(self, text: str, column: str) -> list[RecognizerResult]:
        return self._custom.analyze(text, (), [column]) if self._custom else []


@lru_cache(maxsize=4096)
def is_context(column: str) -> bool:
    """Whether a column's name is context for any built-in recogniser."""
    return any(_supports(recogniser, _plain(column)) for group in _built_in() for recogniser in group)


@contextmanager
def failing_loudly() -> Iterator[None]:
    """Presidio skips a pattern that times out, and only logs it. Here that is an error."""
    logger, alarm = logging.getLogger("presidio-analyzer"), _Alarm()
    level, propagates = logger.level, logger.propagate
    logger.setLevel(logging.WARNING)
    logger.propagate = False
    logger.addHandler(alarm)
    try:
        yield
    finally:
        logger.removeHandler(alarm)
        logger.setLevel(level)
        logger.propagate = propagates


class _Alarm(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[0] is TimeoutError:
            name = record.args[0] if isinstance(record.args, tuple) and record.args else "a pattern"
            raise DetectorError(f"the recogniser {name} timed out")


class _Phones(predefined.PhoneRecognizer):  # type: ignore[misc]
    """Shown each run of digits by itself: on a long text its matcher is slow, and in the end silently gives up."""

    def analyze(self, text: str, entities: list[str], nlp_artifacts: Any = None) -> list[RecognizerResult]:
        results = []
        for run in _SEVEN_DIGITS.finditer(text):
            for result in super().analyze(run[0], entities):
                result.start, result.end = result.start + run.start(), result.end + run.start()
                results.append(result)
        return results


class _NearbyContext(ContextAwareEnhancer):  # type: ignore[misc]
    """Presidio's own enhancer needs spaCy's lemmas. This one reads the words around a hit, and the column's name."""

    def __init__(self) -> None:
        super().__init__(_CONTEXT_BONUS, _LEAST_WITH_CONTEXT, 0, 0)

    def enhance_using_context(
        self,
        text: str,
        raw_results: list[RecognizerResult],
        nlp_artifacts: Any,
        recognizers: list[EntityRecognizer],
        context: list[str],
    ) -> list[RecognizerResult]:
        by_id = {recogniser.id: recogniser for recogniser in recognizers} if raw_results else {}
        for result in raw_results:
            before = text[max(0, result.start - _CONTEXT_BEFORE) : result.start]
            nearby = _plain(f"{context[0]} {before} {text[result.end : result.end + _CONTEXT_AFTER]}")
            if _supports(by_id[result.recognition_metadata[RecognizerResult.RECOGNIZER_IDENTIFIER_KEY]], nearby):
                result.score = min(1.0, max(result.score + _CONTEXT_BONUS, _LEAST_WITH_CONTEXT))
        return raw_results


def _plain(text: str) -> str:
    return f" {' '.join(words(text)).lower()} "


def _supports(recogniser: EntityRecognizer, plain: str) -> bool:
    return any(word in plain for word in _cues(recogniser))


@cache
def _cues(recogniser: EntityRecognizer) -> list[str]:
    more = _MORE_CONTEXT.get(recogniser.supported_entities[0], [])
    return [_plain(word) for word in (*recogniser.context, *more) if word not in _IDLE_WORDS and words(word)]


@cache
def _built_in() -> tuple[list[EntityRecognizer], list[EntityRecognizer]]:
    """Those that always run, and those that need context."""

    def named(names: Iterable[str]) -> list[EntityRecognizer]:
        return [getattr(predefined, f"{name}Recognizer")(supported_language=LANGUAGE) for name in names]

    registry = RecognizerRegistry()
    registry.load_predefined_recognizers(languages=[LANGUAGE])
    usual = [one for one in registry.recognizers if one.name.removesuffix("Recognizer") not in _LEFT_OUT]
    ours = [Recogniser(**one) for one in yaml.safe_load((DATA / "patterns.yaml").read_text("utf-8"))]
    return [*usual, _Phones(), *named(_OFF_BY_DEFAULT), *map(_from_pattern, ours)], named(_NEED_CONTEXT)


def _from_pattern(one: Recogniser) -> PatternRecognizer:
    return PatternRecognizer(one.type, patterns=[Pattern(one.type, one.pattern, one.score)], context=list(one.context))
