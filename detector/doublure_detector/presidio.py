"""The model as a Presidio recogniser, and an analyzer that needs no spaCy model."""

from collections.abc import Iterable, Sequence

from presidio_analyzer import (
    AnalyzerEngine,
    ContextAwareEnhancer,
    EntityRecognizer,
    RecognizerRegistry,
    RecognizerResult,
)
from presidio_analyzer.nlp_engine import NlpArtifacts, NoOpNlpEngine

from doublure.values.classes import Kind
from doublure_detector.passages import Name

LANGUAGE = "en"
ENTITIES = {Kind.PERSON: "PERSON", Kind.ORGANISATION: "ORGANIZATION", Kind.PLACE: "LOCATION"}
KINDS = {entity: kind for kind, entity in ENTITIES.items()}


class NameRecognizer(EntityRecognizer):  # type: ignore[misc]
    """Reports the names in the NLP artifacts. As with Presidio's own models, ours has run before, on a batch."""

    def __init__(self) -> None:
        super().__init__(list(KINDS), supported_language=LANGUAGE)

    def load(self) -> None: ...

    def analyze(self, text: str, entities: list[str], nlp_artifacts: NlpArtifacts) -> list[RecognizerResult]:
        return [
            RecognizerResult(ENTITIES[name.kind], name.start, name.end, name.score) for name in nlp_artifacts.entities
        ]


class Analyzer:
    """Presidio with the model's recogniser, and any others."""

    def __init__(
        self,
        threshold: float,
        recognisers: Iterable[EntityRecognizer] = (),
        enhancer: ContextAwareEnhancer | None = None,
    ) -> None:
        self._engine = AnalyzerEngine(
            RecognizerRegistry([NameRecognizer(), *recognisers], supported_languages=[LANGUAGE]),
            NoOpNlpEngine([{"lang_code": LANGUAGE, "model_name": ""}]),
            default_score_threshold=threshold,
            context_aware_enhancer=enhancer,
        )

    def analyze(
        self,
        text: str,
        names: Sequence[Name],
        context: list[str] | None = None,
        more: list[EntityRecognizer] | None = None,
    ) -> list[RecognizerResult]:
        """`names` are what the model found in `text`, and `more` are recognisers for this text alone."""
        artifacts = self._engine.nlp_engine.process_text(text, LANGUAGE)
        artifacts.entities = names
        return list(
            self._engine.analyze(text, LANGUAGE, context=context, nlp_artifacts=artifacts, ad_hoc_recognizers=more)
        )
