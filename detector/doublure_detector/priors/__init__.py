"""Corrects the default model's view of each word by what the word lists know.

The model is small, and learnt mostly from news. It takes a rare word for a name too readily in a manual, and has little
idea where a Chinese or Japanese word ends. Each correction shifts the log-odds that a word is part of a name, so a word
of which the model is sure enough outweighs it. The shifts were chosen with `tests.bench.languages` and `real_files`.
"""

from collections.abc import Mapping, Sequence

from doublure_detector.priors import korean, lists, neighbours, spaced, unspaced
from doublure_detector.words import Word


def corrected(passage: str, words: Sequence[Word], lexicon: Mapping[str, int]) -> Sequence[Word]:
    is_technical = lists.is_technical(passage, words, lexicon)
    if passage != passage.lower():
        words = spaced.corrected(neighbours.corrected(words, lexicon, is_technical), lexicon, is_technical)
    if not passage.isascii():
        words = unspaced.corrected(passage, korean.corrected(passage, words, lexicon), lexicon, is_technical)
    return words
