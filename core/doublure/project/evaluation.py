"""Measures masking on labelled texts: recall, precision and round trips for each class."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from uuid import uuid4

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from doublure.base.errors import InputError
from doublure.engine.engine import Engine, Piece
from doublure.policy import Policy
from doublure.text.edits import Coverage
from doublure.values.classes import Kind
from doublure.values.references import REFERENCE

RECALL: dict[str, float] = {kind: kind.least_recall for kind in Kind}
OTHER_RECALL = 0.8
PRECISION = 0.8


class _Line(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)


class Value(_Line):
    kind: str = Field(alias="class")
    value: str = Field(min_length=1)
    private: list[str] = []
    """The parts that must not be left. Default: the value."""
    group: str = ""
    """Reported on a row of its own, under its class."""


class Sample(_Line):
    text: str
    values: list[Value] = []
    keep: list[str] = []
    typed: bool = False
    source: str = ""


@dataclass
class Score:
    values: int = 0
    masked: int = 0
    restored: int = 0
    found: int = 0
    rightly_found: int = 0

    @property
    def recall(self) -> float | None:
        return self.masked / self.values if self.values else None

    @property
    def precision(self) -> float | None:
        return self.rightly_found / self.found if self.found else None

    @property
    def round_trips(self) -> float | None:
        return self.restored / self.values if self.values else None


@dataclass
class Evaluation:
    scores: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    look_alikes: int = 0
    look_alikes_kept: int = 0
    mistakes: list[tuple[int, str, str]] = field(default_factory=list)
    """The line, what went wrong, and the text that it concerns."""

    def shortfalls(self, policy: Policy) -> Iterator[str]:
        for kind, score in sorted(self.scores.items()):
            recall = policy.thresholds.recall.get(kind, RECALL.get(kind, OTHER_RECALL))
            wanted = (
                ("recall", recall),
                ("precision", policy.thresholds.precision.get(kind, PRECISION)),
                ("round_trips", 1),
            )
            for measure, least in wanted if "/" not in kind else ():
                if (figure := getattr(score, measure)) is not None and figure < least:
                    yield f"{kind}: {measure.replace('_', ' ')} {figure:.1%}, below {least:.0%}"


def read_corpus(text: str, source: str, policy: Policy) -> list[tuple[int, Sample]]:
    """Each sample of a JSON Lines text, with its line."""
    kinds, samples = {*Kind, *(custom.name for custom in policy.custom)}, []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            sample = Sample.model_validate_json(line) if line.strip() else None
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"{source}:{number}: {'.'.join(map(str, first['loc']))} {first['msg']}") from None
        if sample and (fault := next(_faults(sample, kinds), None)):
            raise InputError(f"{source}:{number}: {fault}")
        samples += [(number, sample)] if sample else []
    if not samples:
        raise InputError(f"{source} has no samples")
    return samples


def _faults(sample: Sample, kinds: set[str]) -> Iterator[str]:
    for index, value in enumerate(sample.values):
        if value.kind not in kinds:
            yield f"values.{index} has an unknown class; the classes are {', '.join(sorted(kinds))}"
        if value.value not in sample.text or not all(part and part in value.value for part in value.private):
            yield f"values.{index} is not in the text, or has a private part that is not in it"
    yield from (f"keep.{index} is not in the text" for index, kept in enumerate(sample.keep) if kept not in sample.text)


def evaluate(engine: Engine, samples: Iterable[tuple[int, Sample]]) -> Evaluation:
    """Each sample is masked on its own, so that none is helped by what another taught."""
    result = Evaluation()
    for line, sample in samples:
        masker = engine.masker(run := f"eval-{uuid4()}", isolated=True)
        piece = Piece(sample.text, typed=sample.typed)
        try:
            masked = masker.mask_all([piece])[0].text
            restored, (found,) = masker.restore(masked), masker.find_all([piece])
        finally:
            engine.forget(run)
        labelled = Coverage(at.span() for v in sample.values for at in re.finditer(re.escape(v.value), sample.text))
        unlabelled = "\n".join(sample.text[start:end] for start, end in labelled.gaps(0, len(sample.text)))
        _score_values(result, line, sample, masked, unlabelled, _is_exact(sample.text, restored))
        for start, end, kind in found:
            result.scores[kind].found += 1
            result.scores[kind].rightly_found += labelled.touches(start, end)
            if not labelled.touches(start, end):
                result.mistakes.append((line, f"taken for {kind}", sample.text[start:end]))
        result.look_alikes += len(sample.keep)
        result.look_alikes_kept += sum(kept in masked for kept in sample.keep)
        result.mistakes += ((line, "changed", kept) for kept in sample.keep if kept not in masked)
    return result


def _score_values(result: Evaluation, line: int, sample: Sample, masked: str, unlabelled: str, exact: bool) -> None:
    for value in sample.values:
        # A part such as `main` may also stand in the text as a plain word.
        left = any(_count(part, masked) > _count(part, unlabelled) for part in value.private or _parts(value))
        if left:
            result.mistakes.append((line, f"missed {value.kind}", value.value))
        for row in {value.kind, f"{value.kind}/{value.group}".removesuffix("/")}:
            result.scores[row].values += 1
            result.scores[row].masked += not left
            result.scores[row].restored += exact


def _parts(value: Value) -> list[str]:
    if value.kind == Kind.PERSON:
        return value.value.split()
    # A secret is left if six characters of it in a row are, past any public prefix.
    tail = value.value[len(value.value) // 3 :] if value.kind == Kind.SECRET and len(value.value) > 17 else ""
    return [value.value, *(tail[at : at + 6] for at in range(len(tail) - 5))]


def _count(part: str, text: str) -> int:
    """A short word does not count inside a longer one, nor a number inside a longer number."""
    edge = r"[^\W\d_]" if part.isalpha() and len(part) < 6 else r"\d" if part[-1].isdigit() else None
    pattern = f"(?<!{edge}){re.escape(part)}(?!{edge})" if edge else re.escape(part)
    return len(re.findall(pattern, text, re.IGNORECASE))


def _is_exact(text: str, restored: str) -> bool:
    """Equal, but for whatever became a reference."""
    first, *others = REFERENCE.split(restored)
    if not others:
        return text == restored
    at = len(first)
    for between in others[:-1]:
        if (at := text.find(between, at)) < 0:
            return False
        at += len(between)
    return text.startswith(first) and text[at:].endswith(others[-1])
