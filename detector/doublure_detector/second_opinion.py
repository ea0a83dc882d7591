"""The default model reads Chinese twice, with two networks, and averages their odds.

The multilingual one sees only characters, and takes many an unfamiliar word for a name. The other knows words, but
alone it misses more people.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from doublure_detector.encoders import Encoded
from doublure_detector.model.chinese_words import ChineseWords, has_han, is_chinese
from doublure_detector.model.files import CHINESE_GRAPH, CHINESE_WORDS
from doublure_detector.model.runtime import Probabilities, Runtime

_SHARE = 0.75
_NEARLY_NONE = 1e-5


class SecondOpinion:
    def __init__(self, folder: Path, first: Runtime, by_kind: Probabilities) -> None:
        self._words = ChineseWords.read(folder / CHINESE_WORDS)
        self._runtime = first.beside(folder / CHINESE_GRAPH)
        self._by_kind = by_kind

    def revised(
        self, encoded: Mapping[str, Encoded], first: Mapping[str, Probabilities]
    ) -> Iterator[tuple[str, Probabilities]]:
        """The Chinese passages of `first`, which has a column for each kind and a last one for "begins a name"."""
        chinese = {passage: encoded[passage] for passage in first if is_chinese(passage)}
        inputs = [{**given.inputs, "pieces": self._words.around(given.words)} for given in chinese.values()]
        for (passage, given), second in zip(chinese.items(), self._runtime.classify(inputs), strict=True):
            is_han = np.array([[bool(has_han(word[0]))] for word in given.words])
            yield passage, np.where(is_han, averaged(first[passage], second @ self._by_kind), first[passage])


def averaged(first: Probabilities, second: Probabilities) -> Probabilities:
    """Whether a word is a name is settled apart from its kind, so that to differ on the kind loses no name."""
    both = np.stack([first, second]).astype(np.float64)
    shares = np.array([1 - _SHARE, _SHARE])[:, None, None]
    kinds, begins = both[..., :-1] + _NEARLY_NONE, both[..., -1:]
    of_a_name = kinds.sum(axis=-1, keepdims=True)
    odds = ((of_a_name / (1 - of_a_name).clip(_NEARLY_NONE)) ** shares).prod(axis=0)
    chances = odds / (1 + odds) * (shares * kinds / of_a_name).sum(axis=0)
    return np.hstack([chances, (shares * begins).sum(axis=0)]).astype(np.float32)
