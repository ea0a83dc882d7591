"""Chinese has no capitals to set a name apart from a term, and no adjective such as `Ottoman` or `Swahili`.

So a doubtful place or organisation is more often a description, as `北区` is. And a place's name may only open the name
of an old state, a language or a people, or be a nationality, which stays in other languages too.
"""

import re
from collections.abc import Mapping, Sequence

from doublure.values.classes import Kind
from doublure_detector.model.chinese_words import has_han
from doublure_detector.priors.lists import is_a_country_in_chinese, is_ordinary
from doublure_detector.priors.odds import NO_NAME, runs, with_log_odds
from doublure_detector.words import KINDS, Word, likeliest

# The chance that the likeliest character must reach.
_NEEDED = {Kind.PERSON: 0.0, Kind.ORGANISATION: 0.75, Kind.PLACE: 0.85}
# Of a character's chance of being in any name.
_COULD_BE_A_PERSONS = 1 / 3
_OLD_STATE = re.compile("[帝王汗公][国國]|王朝")
_LANGUAGE_OR_PEOPLE = tuple("语語话話族裔")
# After a country: its people, its citizenship or its language, or a calling, which ends as `作家` and `球员` do.
_NATIONAL = re.compile("(?:人|[国國]?籍|血[统統]|.[语語]|(?P<calling>.{1,4}?[家员員手师師者民兵]))")
# After these a country is where someone is or goes.
_SAYS_WHERE = tuple("在到去回往从從自于於赴至")


def corrected(passage: str, words: Sequence[Word], lexicon: Mapping[str, int]) -> Sequence[Word]:
    result = list(words)
    for run in runs(words):
        start, end = words[run.start].start, words[run.stop - 1].end
        if not has_han(passage, start, end) or any(map(_could_be_a_persons, words[run])):
            continue
        kinds = set(map(likeliest, words[run]))
        is_doubtful = max(sum(word.chances) for word in words[run]) < min(_NEEDED[kind] for kind in kinds)
        is_a_term = _is_the_rest_of_a_term(passage, end, lexicon) or _is_a_nationality(passage, start, end, lexicon)
        if is_doubtful or (kinds == {Kind.PLACE} and is_a_term):
            result[run] = (with_log_odds(word, NO_NAME) for word in words[run])
    return result


def _could_be_a_persons(word: Word) -> bool:
    """Many a person is called as a place is: `梁山`."""
    return word.chances[KINDS.index(Kind.PERSON)] >= _COULD_BE_A_PERSONS * sum(word.chances)


def _is_a_nationality(passage: str, start: int, end: int, lexicon: Mapping[str, int]) -> bool:
    """`英国作家` is a British writer."""
    if not is_a_country_in_chinese(passage[start:end]) or passage.endswith(_SAYS_WHERE, 0, start):
        return False
    after = _NATIONAL.match(passage, end)
    return after is not None and (not after["calling"] or is_ordinary(lexicon.get(after["calling"], 0)))


def _is_the_rest_of_a_term(passage: str, at: int, lexicon: Mapping[str, int]) -> bool:
    """`语` is not, where it opens another word, as in `语音`."""
    if passage.startswith(_LANGUAGE_OR_PEOPLE, at):
        return not any(passage[at:end] in lexicon for end in (at + 2, at + 3) if end <= len(passage))
    return bool(_OLD_STATE.match(passage, at))
