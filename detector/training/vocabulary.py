"""Ordinary words of other languages than English, for the lexicon."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from doublure_detector.model.features import Listed
from training.captions import Translation
from training.teachers import COMMON_VOICE, LINGUA

_LANGUAGES = "da de es fr it nl pl pt ru sv tr uk".split()
_AFTER_A_WORD = re.compile(r"(?<=[^\W\d_] )[^\W\d_]{4,}")


def with_ordinary_words(lexicon: Mapping[str, int], sources: Path, captions: Iterable[Translation]) -> dict[str, int]:
    """A word is ordinary if the middle of a sentence has it in lower case, more than once and nearly always."""
    counts: Counter[str] = Counter()
    for language in _LANGUAGES:
        files = [sources / LINGUA / f"{language}.txt", *(sources / COMMON_VOICE).glob(f"{language}*/*.txt")]
        for file in files:
            counts.update(_AFTER_A_WORD.findall(file.read_text()))
    counts.update(
        word for language, _, text in captions if language[:2] in _LANGUAGES for word in _AFTER_A_WORD.findall(text)
    )
    ordinary = (word for word, count in counts.items() if word.islower() and count > 1 + 4 * counts[word.title()])
    return dict(lexicon) | {word: lexicon.get(word, 0) | int(Listed.ORDINARY) for word in ordinary}
