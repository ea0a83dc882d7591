"""In scripts that have capitals: a word that stands alone needs more to be a name in a manual than in a letter."""

from collections.abc import Mapping, Sequence

from doublure.values.classes import Kind
from doublure_detector.priors.lists import A_NAME, A_PERSONS, ORDINARY, is_software
from doublure_detector.priors.odds import runs, shifted
from doublure_detector.words import Word, likeliest

_IN_PLAIN_PROSE = 1.0
_IS_AN_ORDINARY_WORD_IN_PROSE = -1.0
# In a technical passage.
_IS_AN_ORDINARY_WORD = -3.0
_IS_SOFTWARE = -5.0
_ARE_ORDINARY_WORDS = -5.0
_ARE_ORDINARY_WORDS_FOR_A_COMPANY = -2.0
_IS_AN_ACRONYM = -4.0
_IS_UNKNOWN = -1.2

_AROUND_A_VALUE = frozenset("'\",;|")


def corrected(words: Sequence[Word], lexicon: Mapping[str, int], is_technical: bool) -> Sequence[Word]:
    result = list(words)
    for run in runs(words):
        if words[run.start].text[0].isupper():
            shift = _for_a_run(words[run], lexicon, is_technical) or (0 if is_technical else _IN_PLAIN_PROSE)
            if shift == _IS_UNKNOWN and _is_a_whole_value(words, run):
                continue
            result[run] = (shifted(word, shift) for word in words[run])
    return result


def _is_a_whole_value(words: Sequence[Word], run: slice) -> bool:
    """In a string or a cell of its own, a rare word is more often someone's name than a program's."""
    around = [*words[max(0, run.start - 1) : run.start], *words[run.stop : run.stop + 1]]
    return all(word.text in _AROUND_A_VALUE for word in around)


def _for_a_run(run: Sequence[Word], lexicon: Mapping[str, int], is_technical: bool) -> float:
    if len(run) == 1:
        return _for_a_lone_word(run[0].text, lexicon, is_technical)
    if not is_technical or any(lexicon.get(word.text.lower(), 0) & (A_NAME | ORDINARY) != ORDINARY for word in run):
        return 0
    return _ARE_ORDINARY_WORDS_FOR_A_COMPANY if likeliest(run[0]) == Kind.ORGANISATION else _ARE_ORDINARY_WORDS


def _for_a_lone_word(word: str, lexicon: Mapping[str, int], is_technical: bool) -> float:
    listed = lexicon.get(word.lower(), 0)
    if listed & A_PERSONS:
        return 0
    if not is_technical:
        return _IS_AN_ORDINARY_WORD_IN_PROSE if listed == ORDINARY and not word.isupper() else 0
    if word.isupper():
        return _IS_AN_ACRONYM
    if listed & ORDINARY:
        return _IS_AN_ORDINARY_WORD
    if listed & A_NAME:
        return 0
    return _IS_SOFTWARE if is_software(word.lower()) else _IS_UNKNOWN
