"""What one epoch holds, and how its examples become the network's input."""

import random
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np

from doublure_detector.model.default import LABELS
from doublure_detector.model.features import LISTED_AT, Listed, describe_passage, describe_word
from doublure_detector.model.pieces import Pieces
from doublure_detector.words import WORD
from training import public, teachers, technical
from training.examples import UNSURE, Example, cached
from training.invented import Inventor
from training.names import Names
from training.network import IGNORED, Encoded
from training.vocabulary import with_ordinary_words

# For each source, how many of its sentences an epoch draws.
_PUBLIC = {
    public.norne: 7000,
    public.germeval: 3500,
    public.wikigold: 3400,
    public.tweets: 4000,
    public.factrueval: 3500,
}
_TAUGHT = {"zh": 21_000, "ja": 8000, "de": 4500, "en": 2500, "pt": 4000, "ru": 2000, "es": 1500, "fr": 1500, "pl": 1500}
_OTHER_LANGUAGE = 400
_TECHNICAL = 26_000
_INVENTED = 24_000


def _in_every_role(flags: int) -> int:
    return sum(flags << at for at in LISTED_AT)


# The lexicon is made from the same lists and sentences as the examples, so it knows them too well.
_FORGET_NAMES = ~np.uint64(_in_every_role(~(Listed.ORDINARY | Listed.TECHNICAL)))
_FORGET_WORDS = ~np.uint64(Listed.ORDINARY | Listed.TECHNICAL)


class Mixture:
    def __init__(self, sources: Path, pieces: Pieces, seed: int) -> None:
        labelled = {read.__name__: list(read(sources)) for read in _PUBLIC}
        for language in teachers.LANGUAGES:
            make = partial(teachers.labelled, sources, language)
            labelled[language] = cached(sources / f"cache/{language}.json", make)
        labelled |= {language: teachers.made_consistent(labelled[language]) for language in ("zh", "ja")}
        self._labelled = labelled
        self._counts = _TAUGHT | {read.__name__: count for read, count in _PUBLIC.items()}
        names = Names(sources, labelled)
        self.lexicon = with_ordinary_words(names.listed, sources)
        self._technical = cached(sources / "cache/technical.json", lambda: technical.lines(sources, self.lexicon))
        self._draw = random.Random(seed)
        self._inventor = Inventor(names, self._technical, self._draw)
        self._describe = cache(partial(describe_word, pieces_of=pieces.of, lexicon=self.lexicon))

    def epoch(self) -> Iterator[Encoded]:
        return (self._encoded(example) for example in self.examples() if WORD.search(example.text))

    def examples(self) -> Iterator[Example]:
        for source, examples in self._labelled.items():
            count = self._counts.get(source, _OTHER_LANGUAGE)
            drawn = self._draw.sample(examples, count, counts=[count // len(examples) + 1] * len(examples))
            yield from (self._inventor.varied(example, source) for example in drawn)
        yield from self._draw.sample(self._technical, _TECHNICAL)
        yield from self._inventor.from_templates(_INVENTED)

    def _encoded(self, example: Example) -> Encoded:
        words = list(WORD.finditer(example.text))
        pieces, traits = describe_passage(example.text, words, self._describe, self.lexicon)
        labels = np.zeros(len(words), np.int64)
        for start, end, label in sorted(example.mentions, key=lambda mention: mention[2] != UNSURE):
            inside = [index for index, word in enumerate(words) if start < word.end() and word.start() < end]
            if label == UNSURE:
                labels[inside] = IGNORED
                continue
            labels[inside] = LABELS.index(f"I-{label}")
            labels[inside[:1]] = LABELS.index(f"B-{label}")
            if self._draw.random() < 0.25:
                traits[inside] &= _FORGET_NAMES
        for index, word in enumerate(words):
            if len(word[0]) > 4 and self._draw.random() < 0.12:
                traits[index] &= _FORGET_WORDS
        return Encoded(pieces, traits, labels)
