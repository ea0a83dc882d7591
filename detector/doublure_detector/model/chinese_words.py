"""How a passage is put to the network for Chinese, in training and in use alike. A change here needs a new training."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from doublure_detector.model.features import LONGEST_UNSPACED_ENTRY, PIECES_OF_A_WORD
from doublure_detector.words import has_kana

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
has_han = re.compile(f"[{HAN}]").search

# The rows of the network's table that come before those of the words.
NO_WORD, UNKNOWN, FIRST_WORD = range(3)

_ITSELF, _BEGINS_A_PAIR, _ENDS_A_PAIR, _BEGINS_A_LONGER_WORD, _IN_A_LONGER_WORD = range(PIECES_OF_A_WORD)
_has_hangul = re.compile("[\uac00-\ud7a3]").search
# Stands for a word of several letters or digits, so that each word is one character.
_OTHER = "\0"


def is_chinese(passage: str) -> bool:
    return bool(has_han(passage)) and not (has_kana(passage) or _has_hangul(passage))


class ChineseWords:
    """The words that the network has a vector for. They are listed in simplified characters."""

    def __init__(self, words: Sequence[str], simplified: Mapping[str, str]) -> None:
        self._rows = {word: row for row, word in enumerate(words, FIRST_WORD)}
        self._simplified = str.maketrans(dict(simplified))

    @classmethod
    def read(cls, file: Path) -> "ChineseWords":
        return cls(**json.loads(file.read_bytes()))

    def around(self, words: Sequence[re.Match[str]]) -> NDArray[np.int64]:
        """For each character, its own row and those of the words that it could be part of. The network chooses."""
        text = "".join(word[0] if len(word[0]) == 1 else _OTHER for word in words).translate(self._simplified)
        pieces = np.full((len(text), PIECES_OF_A_WORD), NO_WORD, np.int64)
        pieces[:, _ITSELF] = [self._rows.get(character, UNKNOWN) for character in text]
        for start in range(len(text) - 1):
            if row := self._rows.get(text[start : start + 2]):
                pieces[start, _BEGINS_A_PAIR] = pieces[start + 1, _ENDS_A_PAIR] = row
            for end in range(start + 3, min(start + LONGEST_UNSPACED_ENTRY, len(text)) + 1):
                if row := self._rows.get(text[start:end]):
                    pieces[start, _BEGINS_A_LONGER_WORD] = pieces[start + 1 : end, _IN_A_LONGER_WORD] = row
        return pieces
