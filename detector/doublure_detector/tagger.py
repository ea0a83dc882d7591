"""Reads passages with the named-entity model."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from doublure.base.errors import DetectorError
from doublure.values.classes import Kind
from doublure_detector.casing import could_hold_a_name, recased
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


class _Input(NamedTuple):
    """For each word of a passage: where it stands, how the model is shown it, and as which tokens."""

    matches: list[re.Match[str]]
    shown: list[str]
    pieces: list[list[int]]


class Tagger:
    def __init__(self, files: ModelFiles, runtime: Runtime) -> None:
        self._runtime = runtime
        self._pieces = Pieces(files.folder)
        self._by_kind = _label_matrix(read_config(files.folder).get("id2label", {}))

    def tag(self, passages: Sequence[str]) -> list[list[Name]]:
        # The cache lasts for one call: a shared detector keeps nothing of one team's text for the next.
        ids_of = cache(self._ids)
        inputs = {}
        for passage in passages:
            matches = list(WORD.finditer(passage))
            shown = recased(passage, matches, lambda word: len(ids_of(word)) == 1)
            if could_hold_a_name(shown):
                inputs[passage] = _Input(matches, shown, list(map(ids_of, shown)))
        sequences = [[*self._pieces.opening, *chain(*one.pieces), *self._pieces.closing] for one in inputs.values()]
        words = dict(zip(inputs, map(self._words, inputs.values(), self._runtime.classify(sequences)), strict=True))
        return [whole_names(passage, words.get(passage, ())) for passage in passages]

    def _ids(self, word: str) -> list[int]:
        limit = _PIECES_OF_A_WORD if word.isalpha() else _PIECES_OF_A_CODE if word[0].isalnum() else 1
        return self._pieces.of(word)[: min(limit, len(word))]

    def _words(self, given: _Input, probabilities: Probabilities) -> list[Word]:
        """A word is what its first piece is, as in the model's training."""
        rows = (probabilities @ self._by_kind).tolist()
        firsts = accumulate(map(len, given.pieces), initial=len(self._pieces.opening))
        return [
            Word(*match.span(), match[0], not text.islower(), rows[first][:-1], rows[first][-1])
            for match, text, ids, first in zip(given.matches, given.shown, given.pieces, firsts, strict=False)
            if ids
        ]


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
