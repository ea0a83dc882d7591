"""Turns passages into a model's input: for the default model, and for a transformer that a team names.

Their caches last for one call: a shared detector keeps nothing of one team's text for the next.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from doublure_detector import priors
from doublure_detector.casing import could_hold_a_name, recased
from doublure_detector.model.features import describe_passage, describe_word, read_lexicon, unpacked
from doublure_detector.model.files import LEXICON
from doublure_detector.model.pieces import Pieces
from doublure_detector.model.runtime import Inputs
from doublure_detector.priors.lists import ORDINARY, ordinary_words
from doublure_detector.words import WORD, Word

# A word's first pieces tell what it is. The rest of a hash or a number would only cost time.
_PIECES_OF_A_WORD = 8
_PIECES_OF_A_CODE = 2


class Encoded(NamedTuple):
    """For each word: where it stands, which of the model's tokens speaks for it, and whether it can be a name alone."""

    words: list[re.Match[str]]
    tokens: list[int]
    can_stand_alone: list[bool]
    inputs: Inputs


class OwnEncoder:
    def __init__(self, folder: Path) -> None:
        self._pieces = Pieces(folder)
        self._lexicon = read_lexicon((folder / LEXICON).read_text("utf-8"))
        self._lexicon.update(dict.fromkeys(ordinary_words(), ORDINARY))

    def encode(self, passages: Sequence[str]) -> Iterator[tuple[str, Encoded]]:
        describe = cache(partial(describe_word, pieces_of=cache(self._pieces.of), lexicon=self._lexicon))
        for passage in passages:
            if words := list(WORD.finditer(passage)):
                pieces, traits = describe_passage(passage, words, describe, self._lexicon)
                inputs: Inputs = {"pieces": pieces, "traits": unpacked(traits)}
                yield passage, Encoded(words, list(range(len(words))), [True] * len(words), inputs)

    def corrected(self, passage: str, words: Sequence[Word]) -> Sequence[Word]:
        return priors.corrected(passage, words, self._lexicon)


class TransformerEncoder:
    def __init__(self, folder: Path) -> None:
        self._pieces = Pieces(folder)

    def encode(self, passages: Sequence[str]) -> Iterator[tuple[str, Encoded]]:
        ids_of = cache(self._ids)
        for passage in passages:
            words = list(WORD.finditer(passage))
            shown = recased(passage, words, lambda word: len(ids_of(word)) == 1)
            if could_hold_a_name(shown):
                yield passage, self._encoded(words, shown, list(map(ids_of, shown)))

    def corrected(self, passage: str, words: Sequence[Word]) -> Sequence[Word]:
        """The corrections are fitted to the default model's faults."""
        return words

    def _encoded(self, words: list[re.Match[str]], shown: list[str], pieces: list[list[int]]) -> Encoded:
        """A word is what its first piece is, as in such a model's training."""
        firsts = list(accumulate(map(len, pieces), initial=len(self._pieces.opening)))
        seen = [index for index, ids in enumerate(pieces) if ids]
        return Encoded(
            [words[index] for index in seen],
            [firsts[index] for index in seen],
            [not shown[index].islower() for index in seen],
            {"input_ids": np.array([*self._pieces.opening, *chain(*pieces), *self._pieces.closing], np.int64)},
        )

    def _ids(self, word: str) -> list[int]:
        limit = _PIECES_OF_A_WORD if word.isalpha() else _PIECES_OF_A_CODE if word[0].isalnum() else 1
        return self._pieces.of(word)[: min(limit, len(word))]
