"""Reads passages with the named-entity model."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from doublure.base.errors import DetectorError
from doublure.values.classes import Kind
from doublure_detector.encoders import Encoded, OwnEncoder, TransformerEncoder
from doublure_detector.model.files import OWN_FAMILY, OWN_TYPE, ModelFiles, read_config
from doublure_detector.model.runtime import Probabilities, Runtime
from doublure_detector.passages import Name
from doublure_detector.priors.odds import HOPELESS, HOPELESS_WITH_A_CAPITAL
from doublure_detector.second_opinion import SecondOpinion
from doublure_detector.words import KINDS, Word, whole_names

_LABELS = {
    "PER": Kind.PERSON,
    "PERSON": Kind.PERSON,
    "ORG": Kind.ORGANISATION,
    "ORGANIZATION": Kind.ORGANISATION,
    "LOC": Kind.PLACE,
    "LOCATION": Kind.PLACE,
    "GPE": Kind.PLACE,
}


class Tagger:
    def __init__(self, files: ModelFiles, runtime: Runtime) -> None:
        config = read_config(files.folder)
        self._runtime = runtime
        self._encoder = _encoder(files.folder, str(config.get("model_type")))
        self._by_kind = _label_matrix(config.get("id2label", {}))
        is_own = isinstance(self._encoder, OwnEncoder)
        self._second_opinion = SecondOpinion(files.folder, runtime, self._by_kind) if is_own else None

    def tag(self, passages: Sequence[str]) -> list[list[Name]]:
        encoded = dict(self._encoder.encode(passages))
        results = self._runtime.classify([one.inputs for one in encoded.values()])
        hopeful = {
            passage: rows
            for (passage, given), probabilities in zip(encoded.items(), results, strict=True)
            if _could_hold_a_name(given, rows := probabilities[given.tokens] @ self._by_kind)
        }
        if self._second_opinion:
            hopeful |= dict(self._second_opinion.revised(encoded, hopeful))
        names = {
            passage: whole_names(passage, self._encoder.corrected(passage, _words(encoded[passage], rows)))
            for passage, rows in hopeful.items()
        }
        return [names.get(passage, []) for passage in passages]


def _could_hold_a_name(given: Encoded, rows: Probabilities) -> bool:
    chances = rows[:, :-1].sum(axis=1)
    could_be_lifted = (given.words[at][0].istitle() for at in np.flatnonzero(chances >= HOPELESS_WITH_A_CAPITAL))
    return bool((chances >= HOPELESS).any()) or any(could_be_lifted)


def _words(given: Encoded, rows: Probabilities) -> list[Word]:
    return [
        Word(*match.span(), match[0], can_stand_alone, row[:-1], row[-1])
        for match, can_stand_alone, row in zip(given.words, given.can_stand_alone, rows.tolist(), strict=True)
    ]


def _encoder(folder: Path, model_type: str) -> OwnEncoder | TransformerEncoder:
    if model_type == OWN_TYPE:
        return OwnEncoder(folder)
    if model_type.startswith(OWN_FAMILY):
        raise DetectorError(
            f"the model in {folder} is from another version of Doublure: "
            "make the folder again with `doublure model fetch --output DIR`"
        )
    return TransformerEncoder(folder)


def _label_matrix(labels: Mapping[str, str]) -> Probabilities:
    """Sums the model's labels into a column for each kind, and a last one for "begins a name"."""
    matrix = np.zeros((len(labels), len(KINDS) + 1), np.float32)
    for index, label in labels.items():
        position, _, entity = label.upper().rpartition("-")
        if entity in _LABELS:
            matrix[int(index), KINDS.index(_LABELS[entity])] = 1
            matrix[int(index), -1] = position in ("B", "S", "U")
    if not matrix.any():
        raise DetectorError(
            "the model is not a named-entity model: it has no label for people, organisations or places"
        )
    return matrix
