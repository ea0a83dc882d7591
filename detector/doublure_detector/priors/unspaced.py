"""In Chinese and Japanese the model judges each character. Here they are put into words, and judged as words.

The likeliest reading is found: a cut into the lexicon's words and single characters, each inside a name or outside.
So a name does not end in half of the next word, and a listed name is whole where the model saw only a part.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

from doublure.values.classes import Kind
from doublure_detector.model.features import LONGEST_UNSPACED_ENTRY
from doublure_detector.priors import chinese, terms
from doublure_detector.priors.lists import A_NAME, A_PERSONS, ORDINARY
from doublure_detector.priors.odds import NO_NAME, is_likely, log_odds, runs, shifted, with_log_odds
from doublure_detector.words import FLOOR, KATAKANA, UNSPACED, Word, has_kana, likeliest

# Each is added to the log-odds, for each character. The model is too slow to see a name in Japanese.
_IN_PLAIN_CHINESE = 0.1
_IN_PLAIN_JAPANESE = 1.8
_IN_A_TECHNICAL_PASSAGE = -0.3
_IS_MOST_LIKE_A_PERSON = 0.5
_IS_AN_ORDINARY_WORD = -0.9
_IS_A_PERSONS_NAME = 1.2
_IS_ONLY_AN_ORDINARY_WORD = -4.0
# A word in katakana is judged whole.
_IS_AN_ORDINARY_LOANWORD = -3.0
_IS_AN_UNKNOWN_LOANWORD = 0.5

# What a reading gains for each character that it puts in a listed word.
_IS_ONE_WORD = 0.3
# A word needs only these odds to be part of a name that has a likelier word.
_TO_JOIN = log(FLOOR / (1 - FLOOR))
_SHORTEST_PART_OF_A_COMPOUND, _LONGEST_COMPOUND = 3, 24

# The model often runs one of these into the name beside it. `于` and `曾` are family names, so they may open one.
_FUNCTION_WORDS = "的了是在与與及但请請把被给給对對从從他她我你就或等称稱距说說让讓跟再这這该該据據由随隨"
_OPENS_NO_NAME = frozenset(_FUNCTION_WORDS + "如以之")
_ENDS_NO_NAME = frozenset(_FUNCTION_WORDS + "于於曾更又却卻均已并並将將获獲")
# After a place these give its people or its language. `人` also ends given names.
_ENDS_NO_PLACE = _ENDS_NO_NAME | frozenset("人语語号號籍裔")

_IS_UNSPACED = re.compile(f"[{UNSPACED}{KATAKANA}]").match
_IS_KATAKANA = re.compile(f"[{KATAKANA}]").match
_IS_HIRAGANA = re.compile("[\u3041-\u309f]").match


class _Step(NamedTuple):
    """One word of a reading."""

    gain: float
    """How much likelier it makes the reading."""
    first: int
    """The index of its first character."""
    odds: float
    """That it is part of a name."""


def corrected(passage: str, words: Sequence[Word], lexicon: Mapping[str, int], is_technical: bool) -> Sequence[Word]:
    if not any(_IS_UNSPACED(word.text) for word in words):
        return words
    prior = _IN_A_TECHNICAL_PASSAGE if is_technical else _IN_PLAIN_JAPANESE if has_kana(passage) else _IN_PLAIN_CHINESE
    odds = [log_odds(word) + _for_a_character(word, prior, is_technical) for word in words]
    result = _likeliest_reading(passage, words, odds, lexicon)
    for edge in list(_stray_edges(result, lexicon)):
        result[edge] = with_log_odds(words[edge], NO_NAME)
    for run in list(runs(result)):
        name = passage[words[run.start].start : words[run.stop - 1].end]
        if _IS_UNSPACED(name) and not _IS_KATAKANA(name) and lexicon.get(name) == ORDINARY:
            result[run] = (shifted(word, _IS_ONLY_AN_ORDINARY_WORD) for word in result[run])
    return result if has_kana(passage) else terms.corrected(passage, chinese.corrected(result, lexicon), lexicon)


def _for_a_character(word: Word, prior: float, is_technical: bool) -> float:
    if _IS_HIRAGANA(word.text):
        return 0
    return prior + (_IS_MOST_LIKE_A_PERSON if likeliest(word) == Kind.PERSON and not is_technical else 0)


def _stray_edges(words: Sequence[Word], lexicon: Mapping[str, int]) -> Iterator[int]:
    """The first and last characters of names that belong to the sentence, unless a listed name has them: `以色列`."""
    lengths = range(2, LONGEST_UNSPACED_ENTRY + 1)
    for run in runs(words):
        name = "".join(word.text for word in words[run])
        # One character is a name only as part of another: `让·马丁`.
        if len(name) == 1:
            continue
        ends_no_name = _ENDS_NO_NAME if likeliest(words[run.start]) == Kind.PERSON else _ENDS_NO_PLACE
        if name[0] in _OPENS_NO_NAME and not any(lexicon.get(name[:length], 0) & A_NAME for length in lengths):
            yield run.start
        if name[-1] in ends_no_name and not any(lexicon.get(name[-length:], 0) & A_NAME for length in lengths):
            yield run.stop - 1


def _likeliest_reading(
    passage: str, words: Sequence[Word], odds: Sequence[float], lexicon: Mapping[str, int]
) -> list[Word]:
    # For each length, the last step of the best reading so far, with the gain of all of its steps.
    best = [_Step(0, 0, NO_NAME)]
    for end in range(1, len(words) + 1):
        steps = _steps(passage, words, odds, end, lexicon)
        best.append(max((_Step(gain + best[first].gain, first, new) for gain, first, new in steps), key=_rank))
    result, end = list(words), len(words)
    while end:
        _, first, new = best[end]
        stays_outside = new == NO_NAME and not any(map(is_likely, words[first:end]))
        if _IS_UNSPACED(words[first].text) and not stays_outside:
            result[first:end] = (with_log_odds(word, new) for word in words[first:end])
        end = first
    return result


def _rank(step: _Step) -> tuple[float, int]:
    """Readings often tie. The longer word wins, where rounding would choose by the device and the batch."""
    return round(step.gain, 9), -step.first


def _steps(
    passage: str, words: Sequence[Word], odds: Sequence[float], end: int, lexicon: Mapping[str, int]
) -> Iterator[_Step]:
    """The words that could end just before `end`."""
    last = words[end - 1]
    alone = odds[end - 1] + (_for_a_loanword(last.text, lexicon) if _IS_KATAKANA(last.text) else 0)
    yield _Step(alone - _TO_JOIN, end - 1, alone) if alone > _TO_JOIN else _Step(0, end - 1, NO_NAME)
    for first in range(max(0, end - LONGEST_UNSPACED_ENTRY), end - 1):
        if _IS_UNSPACED(words[first].text) and (listed := lexicon.get(passage[words[first].start : last.end])):
            length, shift = end - first, _for_a_listed_word(listed)
            mean = sum(odds[first:end]) / length + shift
            # The lexicon's word is a reason for this reading whichever way it points.
            gain = length * (_IS_ONE_WORD + max(-shift, 0) + max(mean - _TO_JOIN, 0))
            yield _Step(gain, first, mean if mean > _TO_JOIN else NO_NAME)


def _for_a_listed_word(listed: int) -> float:
    if listed == ORDINARY:
        return _IS_AN_ORDINARY_WORD
    return _IS_A_PERSONS_NAME if listed & A_PERSONS and not listed & ORDINARY else 0


def _for_a_loanword(word: str, lexicon: Mapping[str, int]) -> float:
    listed = lexicon.get(word, 0)
    if listed == ORDINARY or (not listed and len(word) <= _LONGEST_COMPOUND and _is_a_compound(word, lexicon)):
        return _IS_AN_ORDINARY_LOANWORD
    return _for_a_listed_word(listed) if listed else _IS_AN_UNKNOWN_LOANWORD


def _is_a_compound(word: str, lexicon: Mapping[str, int]) -> bool:
    """Made of ordinary words, as `ウェブサーバー` is."""
    ends = [0]
    for end in range(_SHORTEST_PART_OF_A_COMPOUND, len(word) + 1):
        parts = (word[start:end] for start in ends if end - start >= _SHORTEST_PART_OF_A_COMPOUND)
        if any(lexicon.get(part, 0) & ORDINARY for part in parts):
            ends.append(end)
    return ends[-1] == len(word)
