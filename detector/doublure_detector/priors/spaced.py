"""In scripts that have capitals: a word that stands alone needs more to be a name in a manual than in a letter."""

import re
from collections.abc import Mapping, Sequence

from doublure.values.classes import Kind
from doublure_detector.priors.lists import A_NAME, A_PERSONS, ORDINARY, english, is_software
from doublure_detector.priors.odds import HOPELESS, runs, shifted
from doublure_detector.words import FLOOR, KINDS, Word, likeliest

# In plain prose.
_IN_PLAIN_PROSE = 1.0
_OPENS_A_SENTENCE = 0.0
_IS_A_STRANGER = 3.0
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

_BEFORE_A_COMPANY = frozenset("the for with from to our".split())
_QUOTES = frozenset("'\"")
_SEPARATORS = frozenset(",;|")
# As long as an article that the model has cut from its name (`Los`), or an abbreviation (`Tcl`).
_SHORT = 3
_ROMAN_NUMERAL = re.compile("[IVX]{2,}e?")


def corrected(words: Sequence[Word], lexicon: Mapping[str, int], is_technical: bool) -> Sequence[Word]:
    shift_for = _in_a_technical_passage if is_technical else _in_prose
    words = _with_strangers_lifted(words, lexicon, is_technical)
    result = list(words)
    for run in runs(words):
        first = words[run.start].text
        if first[0].isupper():
            is_a_numeral = len(words[run]) == 1 and _ROMAN_NUMERAL.fullmatch(first)
            shift = _IS_A_NUMERAL if is_a_numeral else shift_for(words, run, lexicon)
            result[run] = (shifted(word, shift) for word in words[run])
    return result


def _with_strangers_lifted(words: Sequence[Word], lexicon: Mapping[str, int], is_technical: bool) -> Sequence[Word]:
    """In an English sentence, a capitalised word that no list knows is a coined name, or one from another language."""
    plain = [word.text for word in words if word.text.islower()]
    if len(plain) < 2 or not all(text in english() for text in plain):
        return words
    result = list(words)
    for at, word in enumerate(words):
        if not _is_a_stranger(word, lexicon):
            continue
        if not is_technical:
            result[at] = _lifted(word, Kind.PERSON, _IS_A_STRANGER)
        elif at and words[at - 1].text in _BEFORE_A_COMPANY:
            result[at] = _lifted(word, Kind.ORGANISATION, _IS_A_STRANGER - _IS_UNKNOWN)
    return result


def _lifted(word: Word, likely: Kind, shift: float) -> Word:
    """Where the model all but missed a name, its choice of a kind says little."""
    if (chance := sum(word.chances)) < FLOOR:
        word = word._replace(chances=[chance * (kind == likely) for kind in KINDS])
    return shifted(word, shift)


def _is_a_stranger(word: Word, lexicon: Mapping[str, int]) -> bool:
    lower = word.text.lower()
    forms = (lower, lower.removesuffix("s"))
    is_unlisted = not (any(form in lexicon or form in english() for form in forms) or is_software(lower))
    return word.text.istitle() and len(lower) > _SHORT and is_unlisted and sum(word.chances) >= HOPELESS


def _in_prose(words: Sequence[Word], run: slice, lexicon: Mapping[str, int]) -> float:
    word, *more = (word.text for word in words[run])
    listed = lexicon.get(word.lower(), 0)
    if more or word.isupper() or listed & A_PERSONS:
        return _IN_PLAIN_PROSE
    if listed == ORDINARY:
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
    if any(lexicon.get(word.text.lower(), 0) & (A_NAME | ORDINARY) != ORDINARY for word in words[run]):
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
    if is_software(word.lower()):
        return _IS_SOFTWARE
    if len(word) <= _SHORT:
        return _IS_AN_ACRONYM
    # In a string or a cell of its own, a rare word is more often someone's name than a program's.
    return 0 if is_a_whole_value else _IS_UNKNOWN


def _is_a_whole_value(words: Sequence[Word], run: slice) -> bool:
    around = {word.text for word in (*words[max(0, run.start - 1) : run.start], *words[run.stop : run.stop + 1])}
    return around <= _QUOTES or around <= _SEPARATORS
