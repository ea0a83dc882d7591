"""What one epoch holds, and how its examples become the network's input."""

import random
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np

from doublure_detector.model.chinese_words import is_chinese
from doublure_detector.model.default import LABELS
from doublure_detector.model.features import LISTED_AT, Listed, describe_passage, describe_word
from doublure_detector.model.pieces import Pieces
from doublure_detector.words import WORD
from training import captions, public, teachers, technical
from training.examples import ORDINARY_WORD, UNSURE, Example, cached
from training.invented import Inventor
from training.names import Names
from training.network import IGNORED, Labelled, Position
from training.vocabulary import with_ordinary_words

# For each source, how many of its sentences an epoch draws.
_PUBLIC = {
    public.norne: 9000,
    public.germeval: 3000,
    public.wikigold: 3000,
    public.tweets: 4000,
    public.factrueval: 3000,
    public.novels: 2000,
    public.loan_agreements: 200,
}
_TAUGHT = {
    "zh": 20_000,
    "ja": 7000,
    "de": 4500,
    "en": 4000,
    "pt": 4000,
    "ru": 2000,
    "es": 3500,
    "fr": 1500,
    "pl": 1500,
    "da": 1500,
    "id": 1000,
    "it": 800,
    "nl": 800,
}
_OTHER_LANGUAGE = 400
_TECHNICAL = 18_000
_INVENTED = 50_000
_CONTRASTS = 12_000
_CHINESE_SENTENCES, _EVERYDAY_CHINESE, _TECHNICAL_CHINESE = 28_000, 4000, 1500


def _in_every_role(flags: int) -> int:
    return sum(flags << at for at in LISTED_AT)


_NAMES_FORGOTTEN, _WORDS_FORGOTTEN = 0.25, 0.12
# The lexicon is made from the same lists and sentences as the examples, so it knows them too well.
_FORGET_NAMES = ~np.uint64(_in_every_role(~(Listed.ORDINARY | Listed.TECHNICAL)))
_FORGET_WORDS = ~np.uint64(Listed.ORDINARY | Listed.TECHNICAL)
_LONGEST_NEVER_FORGOTTEN = 4


class Mixture:
    def __init__(self, sources: Path, pieces: Pieces) -> None:
        labelled = {read.__name__: list(read(sources)) for read in _PUBLIC}
        for language in teachers.LANGUAGES:
            make = partial(teachers.labelled, sources, language)
            labelled[language] = cached(sources / f"cache/{language}.json", make)
        self._labelled = labelled
        self._counts = _TAUGHT | {read.__name__: count for read, count in _PUBLIC.items()}
        names = Names(sources, labelled)
        translations = list(captions.translations())
        self.lexicon = with_ordinary_words(names.listed, sources, translations)
        self._technical = cached(sources / "cache/technical.json", lambda: technical.lines(sources, self.lexicon))
        self._everyday_chinese = teachers.everyday_chinese(sources)
        self._draw = random.Random()
        drawn_captions = captions.Captions(translations, labelled, self.lexicon)
        self._inventor = Inventor(names, self._technical, translations, drawn_captions, self._draw)
        self._describe = cache(partial(describe_word, pieces_of=pieces.of, lexicon=self.lexicon))

    def seed(self, seed: int) -> None:
        self._draw.seed(seed)

    def epoch(self) -> Iterator[Labelled]:
        return (self.encoded(example) for example in self._examples() if WORD.search(example.text))

    def in_chinese(self) -> tuple[list[Example], list[Example]]:
        """An epoch for the network for Chinese: sentences, and then templates, with Japanese ones that have no kana."""
        inventor, clauses = self._inventor, self._labelled["zh"]
        drawn = self._draw.sample(clauses, _CHINESE_SENTENCES)
        joined = (inventor.joined_to(inventor.joined_to(example, clauses), clauses) for example in drawn)
        sentences = [inventor.varied(example, "zh") for example in joined]
        sentences += self._draw.sample(self._everyday_chinese, _EVERYDAY_CHINESE)
        technical = [example for example in self._technical if is_chinese(example.text)]
        sentences += self._draw.choices(technical, k=_TECHNICAL_CHINESE)
        templates = inventor.from_templates("templates.txt", _INVENTED)
        return sentences, [example for example in templates if is_chinese(example.text)]

    def _examples(self) -> Iterator[Example]:
        for source, examples in self._labelled.items():
            count = self._counts.get(source, _OTHER_LANGUAGE)
            drawn = self._draw.sample(examples, count, counts=[count // len(examples) + 1] * len(examples))
            if source == "zh":
                drawn = [self._inventor.joined_to(example, examples) for example in drawn]
            yield from (self._inventor.varied(example, source) for example in drawn)
        yield from self._draw.sample(self._technical, _TECHNICAL)
        yield from self._inventor.from_templates("templates.txt", _INVENTED)
        yield from self._inventor.from_templates("contrasts.txt", _CONTRASTS)

    def encoded(self, example: Example) -> Labelled:
        words = list(WORD.finditer(example.text))
        pieces, traits = describe_passage(example.text, words, self._describe, self.lexicon)
        labels = np.zeros(len(words), np.int64)
        positions = np.full(len(words), IGNORED)
        starts, ends = [word.start() for word in words], [word.end() for word in words]
        for start, end, label in sorted(example.mentions, key=lambda mention: mention[2] != UNSURE):
            first, stop = bisect_right(ends, start), bisect_left(starts, end)
            if first >= stop:
                continue
            if label == UNSURE:
                labels[first:stop] = IGNORED
            elif label == ORDINARY_WORD:
                positions[first:stop] = Position.of_each(stop - first)
            else:
                labels[first:stop] = LABELS.index(f"I-{label}")
                labels[first] = LABELS.index(f"B-{label}")
                if self._draw.random() < _NAMES_FORGOTTEN:
                    traits[first:stop] &= _FORGET_NAMES
        for index, word in enumerate(words):
            if len(word[0]) > _LONGEST_NEVER_FORGOTTEN and self._draw.random() < _WORDS_FORGOTTEN:
                traits[index] &= _FORGET_WORDS
        return Labelled(pieces, traits, labels, positions)
