"""In scripts that have capitals: a word that stands alone needs more to be a name in a manual than in a letter."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from doublure.values.classes import Kind
from doublure_detector.priors.lists import A_NAME, A_PERSONS, ORDINARY, is_an_application, is_of_the_trade, is_ordinary
from doublure_detector.priors.neighbours import follows_a_title
from doublure_detector.priors.odds import runs, shifted
from doublure_detector.words import LEAD_INS, Word, likeliest

# In plain prose.
_IN_PLAIN_PROSE = 1.0
_OPENS_A_SENTENCE = 0.0
_IS_A_CAPTION = -1.0
_IS_AN_ORDINARY_WORD_IN_PROSE = -1.0
_IS_GREETED = -5.0
_IS_A_SHORT_ORDINARY_WORD = -5.0
_IS_AN_APPLICATION = -3.0
# In a technical passage.
_IS_AN_ORDINARY_WORD = -3.0
_IS_OF_THE_TRADE = -5.0
_ARE_ORDINARY_WORDS = -2.5
_ARE_ORDINARY_WORDS_FOR_A_COMPANY = -0.5
_IS_AN_ACRONYM = -4.0
_IS_UNKNOWN = -0.5
# In either.
_IS_A_NUMERAL = -5.0

_QUOTES = frozenset("'\"")
_SEPARATORS = frozenset(",;|")
# As long as an article that the model has cut from its name (`Los`), or an abbreviation (`Tcl`).
_SHORT = 3
_TAGS_AROUND_A_CAPTION = 2
_ROMAN_NUMERAL = re.compile("[IVX]{2,}e?")


class _Run(NamedTuple):
    """Words in a row that the model takes for a name."""

    first: str
    kind: Kind
    listed: list[int]
    """What the lexicon says of each."""
    around: set[str]
    """The word or mark on each side."""
    opens_the_passage: bool
    is_in_a_sentence: bool

    @property
    def is_ordinary(self) -> bool:
        return all(map(is_ordinary, self.listed))

    @property
    def is_a_whole_value(self) -> bool:
        return self.around <= _QUOTES or self.around <= _SEPARATORS


def corrected(words: Sequence[Word], lexicon: Mapping[str, int], is_technical: bool) -> Sequence[Word]:
    result = list(words)
    is_a_sentence = sum(word.text.islower() for word in words) > _TAGS_AROUND_A_CAPTION
    for place in runs(words):
        if not words[place.start].text[0].isupper() or follows_a_title(words, place.start):
            continue
        run = _described(words, place, lexicon, is_a_sentence)
        shift = _shift(run, is_technical)
        result[place] = (shifted(word, shift) for word in words[place])
    return result


def _described(words: Sequence[Word], place: slice, lexicon: Mapping[str, int], is_a_sentence: bool) -> _Run:
    before, after = words[: place.start], words[place.stop :]
    return _Run(
        first=words[place.start].text,
        kind=likeliest(words[place.start]),
        listed=[lexicon.get(word.text.lower(), 0) for word in words[place]],
        around={word.text for word in (*before[-1:], *after[:1])},
        opens_the_passage=not any(word.text.isalnum() for word in before),
        is_in_a_sentence=is_a_sentence,
    )


def _shift(run: _Run, is_technical: bool) -> float:
    if len(run.listed) > 1:
        return _for_words_in_a_technical_passage(run) if is_technical else _for_words_in_prose(run)
    if _ROMAN_NUMERAL.fullmatch(run.first):
        return _IS_A_NUMERAL
    return _for_a_word_in_a_technical_passage(run) if is_technical else _for_a_word_in_prose(run)


def _for_words_in_prose(run: _Run) -> float:
    stands_apart = not (run.is_in_a_sentence or any(map(str.isalpha, run.around)))
    return _IS_A_CAPTION if stands_apart and run.is_ordinary and run.first.istitle() else _IN_PLAIN_PROSE


def _for_words_in_a_technical_passage(run: _Run) -> float:
    if not run.is_ordinary:
        return 0
    return _ARE_ORDINARY_WORDS_FOR_A_COMPANY if run.kind == Kind.ORGANISATION else _ARE_ORDINARY_WORDS


def _for_a_word_in_prose(run: _Run) -> float:
    if run.first.isupper() or run.listed[0] & A_NAME:
        return _IN_PLAIN_PROSE
    if run.is_ordinary:
        if len(run.first) <= _SHORT:
            return _IS_A_SHORT_ORDINARY_WORD
        if not LEAD_INS.isdisjoint(map(str.lower, run.around)):
            return _IS_GREETED
        return _IS_A_CAPTION if run.is_a_whole_value else _IS_AN_ORDINARY_WORD_IN_PROSE
    if is_an_application(run.first.lower()):
        return _IS_AN_APPLICATION
    # There a capital says nothing, and the lexicon lacks many an inflected word.
    return _OPENS_A_SENTENCE if run.opens_the_passage else _IN_PLAIN_PROSE


def _for_a_word_in_a_technical_passage(run: _Run) -> float:
    word, listed = run.first, run.listed[0]
    if listed & A_PERSONS:
        return 0
    if word.isupper():
        return _IS_AN_ACRONYM
    if listed & ORDINARY:
        return _IS_AN_ORDINARY_WORD
    if listed & A_NAME:
        return 0
    if is_of_the_trade(word.lower()):
        return _IS_OF_THE_TRADE
    if len(word) <= _SHORT:
        return _IS_AN_ACRONYM
    # In a string or a cell of its own, a rare word is more often someone's name than a program's.
    return 0 if run.is_a_whole_value else _IS_UNKNOWN
