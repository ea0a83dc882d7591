"""Reads passages with the named-entity model."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from doublure.errors import DetectorError
from doublure.spans import Kind
from doublure_detector.model.files import ModelFiles, read_config
from doublure_detector.model.pieces import Pieces
from doublure_detector.model.runtime import Probabilities, Runtime
from doublure_detector.passages import Name
from doublure_detector.words import KINDS, WORD, Word, whole_names

_LABELS = {
    "PER": Kind.PERSON,
    "PERSON": Kind.PERSON,
    "ORG": Kind.ORGANISATION,
    "ORGANIZATION": Kind.ORGANISATION,
    "LOC": Kind.PLACE,
    "LOCATION": Kind.PLACE,
    "GPE": Kind.PLACE,
}
# A word's first pieces tell what it is. The rest of a hash or a number would only cost time.
_PIECES_OF_A_WORD = 8
_PIECES_OF_A_CODE = 2


class Tagger:
    def __init__(self, files: ModelFiles, runtime: Runtime) -> None:
        self._runtime = runtime
        self._pieces = Pieces(files.folder)
        self._by_kind = _label_matrix(read_config(files.folder).get("id2label", {}))

    def tag(self, passages: Sequence[str]) -> list[list[Name]]:
        found = [list(WORD.finditer(passage)) for passage in passages]
        ids = {word: self._ids(word) for word in {match[0] for matches in found for match in matches}}
        sequences = [
            [*self._pieces.opening, *(piece for match in matches for piece in ids[match[0]]), *self._pieces.closing]
            for matches in found
        ]
        return [
            whole_names(passage, self._words(matches, ids, probabilities))
            for passage, matches, probabilities in zip(passages, found, self._runtime.classify(sequences), strict=True)
        ]

    def _ids(self, word: str) -> list[int]:
        limit = _PIECES_OF_A_WORD if word.isalpha() else _PIECES_OF_A_CODE if word[0].isalnum() else 1
        return self._pieces.of(word)[: min(limit, len(word))]

    def _words(
        self, matches: Sequence[re.Match[str]], ids: Mapping[str, Sequence[int]], probabilities: Probabilities
    ) -> list[Word]:
        rows = probabilities @ self._by_kind
        words = []
        at = len(self._pieces.opening)
        for match in matches:
            if count := len(ids[match[0]]):
                *chances, begins = rows[at].tolist()
                words.append(Word(*match.span(), match[0], chances, begins))
                at += count
        return words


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
