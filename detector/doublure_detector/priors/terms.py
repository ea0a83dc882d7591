"""Chinese has no capitals to set a name apart from a term, and no adjective such as `Ottoman` or `Swahili`.

So a doubtful place or organisation is more often a description, as `北区` is. And a place's name may only open the name
of an old state, a language or a people, which tells nothing of anyone.
"""

import re
from collections.abc import Mapping, Sequence

from doublure.values.classes import Kind
from doublure_detector.model.chinese_words import has_han
from doublure_detector.priors.odds import NO_NAME, runs, with_log_odds
from doublure_detector.words import KINDS, Word, likeliest

# The chance that the likeliest character must reach.
_NEEDED = {Kind.PERSON: 0.0, Kind.ORGANISATION: 0.75, Kind.PLACE: 0.85}
# Of a character's chance of being in any name.
_COULD_BE_A_PERSONS = 1 / 3
_OLD_STATE = re.compile("[帝王汗公][国國]|王朝")
_LANGUAGE_OR_PEOPLE = tuple("语語话話族裔")


def corrected(passage: str, words: Sequence[Word], lexicon: Mapping[str, int]) -> Sequence[Word]:
    result = list(words)
    for run in runs(words):
        start, end = words[run.start].start, words[run.stop - 1].end
        if not has_han(passage, start, end) or any(map(_could_be_a_persons, words[run])):
            continue
        kinds = set(map(likeliest, words[run]))
        is_doubtful = max(sum(word.chances) for word in words[run]) < min(_NEEDED[kind] for kind in kinds)
        if is_doubtful or (kinds == {Kind.PLACE} and _is_the_rest_of_a_term(passage, end, lexicon)):
            result[run] = (with_log_odds(word, NO_NAME) for word in words[run])
    return result


def _could_be_a_persons(word: Word) -> bool:
    """Many a person is called as a place is: `梁山`."""
    return word.chances[KINDS.index(Kind.PERSON)] >= _COULD_BE_A_PERSONS * sum(word.chances)


def _is_the_rest_of_a_term(passage: str, at: int, lexicon: Mapping[str, int]) -> bool:
    """`语` is not, where it opens another word, as in `语音`."""
    if passage.startswith(_LANGUAGE_OR_PEOPLE, at):
        return not any(passage[at:end] in lexicon for end in (at + 2, at + 3) if end <= len(passage))
    return bool(_OLD_STATE.match(passage, at))
