"""In scripts that have capitals: a word that stands alone needs more to be a name in a manual than in a letter."""

import re
from collections.abc import Mapping, Sequence

from doublure.values.classes import Kind
from doublure_detector.priors.lists import A_NAME, A_PERSONS, ORDINARY, is_of_the_trade, is_ordinary
from doublure_detector.priors.odds import runs, shifted
from doublure_detector.words import Word, likeliest

# In plain prose.
_IN_PLAIN_PROSE = 1.0
_OPENS_A_SENTENCE = 0.0
_IS_A_CAPTION = -3.0
_IS_AN_ORDINARY_WORD_IN_PROSE = -1.0
_IS_A_SHORT_ORDINARY_WORD = -5.0
# In a technical passage.
_IS_AN_ORDINARY_WORD = -3.0
_IS_SOFTWARE = -5.0
_ARE_ORDINARY_WORDS = -5.0
_ARE_ORDINARY_WORDS_FOR_A_COMPANY = -2.5
_IS_AN_ACRONYM = -4.0
_IS_UNKNOWN = -1.2
# In either.
_IS_A_NUMERAL = -5.0

_QUOTES = frozenset("'\"")
_SEPARATORS = frozenset(",;|")
# As long as an article that the model has cut from its name (`Los`), or an abbreviation (`Tcl`).
_SHORT = 3
_ROMAN_NUMERAL = re.compile("[IVX]{2,}e?")


def corrected(words: Sequence[Word], lexicon: Mapping[str, int], is_technical: bool) -> Sequence[Word]:
    shift_for = _in_a_technical_passage if is_technical else _in_prose
    result = list(words)
    for run in runs(words):
        first = words[run.start].text
        if first[0].isupper():
            is_a_numeral = len(words[run]) == 1 and _ROMAN_NUMERAL.fullmatch(first)
            shift = _IS_A_NUMERAL if is_a_numeral else shift_for(words, run, lexicon)
            result[run] = (shifted(word, shift) for word in words[run])
    return result


def _in_prose(words: Sequence[Word], run: slice, lexicon: Mapping[str, int]) -> float:
    word, *more = (word.text for word in words[run])
    listed = lexicon.get(word.lower(), 0)
    if more and word.istitle() and _stands_apart(words, run) and all(is_ordinary(lexicon.get(one.text.lower(), 0)) for one in words[run]):
        return _IS_A_CAPTION
    if more or word.isupper() or listed & A_PERSONS:
        return _IN_PLAIN_PROSE
    if is_ordinary(listed):
        if len(word) <= _SHORT:
            return _IS_A_SHORT_ORDINARY_WORD
        return _IS_A_CAPTION if _is_a_whole_value(words, run) else _IS_AN_ORDINARY_WORD_IN_PROSE
    # There a capital says nothing, and the lexicon lacks many an inflected word.
    opens_a_sentence = not any(before.text.isalnum() for before in words[: run.start])
    return _OPENS_A_SENTENCE if opens_a_sentence and not listed & A_NAME else _IN_PLAIN_PROSE


def _in_a_technical_passage(words: Sequence[Word], run: slice, lexicon: Mapping[str, int]) -> float:
    first, *more = words[run]
    if not more:
        return _for_a_lone_word(first.text, lexicon.get(first.text.lower(), 0), _is_a_whole_value(words, run))
    if not all(is_ordinary(lexicon.get(word.text.lower(), 0)) for word in words[run]):
        return 0
    return _ARE_ORDINARY_WORDS_FOR_A_COMPANY if likeliest(first) == Kind.ORGANISATION else _ARE_ORDINARY_WORDS


def _for_a_lone_word(word: str, listed: int, is_a_whole_value: bool) -> float:
    if listed & A_PERSONS:
        return 0
    if word.isupper():
        return _IS_AN_ACRONYM
    if listed & ORDINARY:
        return _IS_AN_ORDINARY_WORD
    if listed & A_NAME:
        return 0
    if is_of_the_trade(word.lower()):
        return _IS_SOFTWARE
    if len(word) <= _SHORT:
        return _IS_AN_ACRONYM
    # In a string or a cell of its own, a rare word is more often someone's name than a program's.
    return 0 if is_a_whole_value else _IS_UNKNOWN


def _stands_apart(words: Sequence[Word], run: slice) -> bool:
    return not any(word.text.isalpha() for word in (*words[max(0, run.start - 1) : run.start], *words[run.stop : run.stop + 1]))


def _is_a_whole_value(words: Sequence[Word], run: slice) -> bool:
    around = {word.text for word in (*words[max(0, run.start - 1) : run.start], *words[run.stop : run.stop + 1])}
    return around <= _QUOTES or around <= _SEPARATORS
