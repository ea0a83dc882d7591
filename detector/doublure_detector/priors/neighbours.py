"""In scripts that have capitals: lifts a capitalised word that the words around it show to be a name."""

from collections.abc import Mapping, Sequence

from doublure.values.classes import Kind
from doublure_detector.priors.lists import A_PERSONS, ORDINARY, is_english_word, is_of_the_trade
from doublure_detector.priors.odds import is_likely, runs, shifted
from doublure_detector.words import KINDS, LEAD_INS, TITLES, Word, likeliest

_FOLLOWS_A_TITLE = 6.0
_IS_ADDRESSED = 4.0
_QUALIFIES_A_NOUN = 11.0
_FOLLOWS_A_PREPOSITION = 4.2
_IS_A_STRANGER = 3.0
_IS_BESIDE_A_NAME = 2.0

_IS_A_NAME, _IS_BEYOND_DOUBT = 0.8, 0.99
_DETERMINERS = frozenset("a an the our their your".split())
_BEFORE_A_COMPANY = frozenset("the for with from to".split())
_BEFORE_A_HOME = frozenset(
    [(verb, "to") for verb in "move moves moved moving relocated relocating".split()]
    + [(verb, "in") for verb in "born live lives lived living".split()]
)
_ENDS_AN_ADDRESS = frozenset(",:>")
_SHORTEST_STRANGER = 4


def corrected(words: Sequence[Word], lexicon: Mapping[str, int], is_technical: bool) -> Sequence[Word]:
    doubtful = [at for at, word in enumerate(words) if word.text.istitle() and sum(word.chances) < _IS_BEYOND_DOUBT]
    is_english = bool(doubtful) and _is_english(words)
    is_plain_english = is_english and not is_technical
    result = list(words)
    for at in doubtful:
        word = words[at]
        is_a_stranger = is_english and _is_a_stranger(word.text.lower(), lexicon)
        can_join = not is_likely(word) and (is_plain_english or is_a_stranger)
        if follows_a_title(words, at):
            result[at] = _lifted(word, Kind.PERSON, _FOLLOWS_A_TITLE)
        elif lexicon.get(word.text.lower(), 0) & A_PERSONS and _is_addressed(words, at):
            result[at] = _lifted(word, Kind.PERSON, _IS_ADDRESSED)
        elif can_join and (name := _name_beside(words, at)):
            result[at] = _lifted(word, likeliest(name), _IS_BESIDE_A_NAME)
        elif is_a_stranger:
            result[at] = _as_a_stranger(words, at, is_technical)
    return _with_homes_as_places(result)


def _with_homes_as_places(words: list[Word]) -> list[Word]:
    """The model may take an unknown town for a company, which an audit does not look for."""
    for run in runs(words):
        is_a_home = (_text(words, run.start - 2).lower(), _text(words, run.start - 1)) in _BEFORE_A_HOME
        if is_a_home and likeliest(words[run.start]) == Kind.ORGANISATION:
            words[run] = [_as_kind(word, Kind.PLACE) for word in words[run]]
    return words


def _is_english(words: Sequence[Word]) -> bool:
    plain = [word.text for word in words if word.text.islower() and word.text.isalpha()]
    return len(plain) > 1 and sum(map(is_english_word, plain)) * 4 > len(plain) * 3


def _text(words: Sequence[Word], at: int) -> str:
    return words[at].text if 0 <= at < len(words) else ""


def follows_a_title(words: Sequence[Word], at: int) -> bool:
    title = _text(words, at - 1 - (_text(words, at - 1) == "."))
    return title.istitle() and title.lower() in TITLES


def _is_addressed(words: Sequence[Word], at: int) -> bool:
    if _text(words, at - 1).lower() in LEAD_INS:
        return True
    return _text(words, at + 1) in _ENDS_AN_ADDRESS and not any(word.text.isalpha() for word in words[:at])


def _name_beside(words: Sequence[Word], at: int) -> Word | None:
    """A sentence's first word has its capital anyway."""
    beside = (word for word in words[at - 1 : at + 2] if at and word.text.istitle() and sum(word.chances) >= _IS_A_NAME)
    return next(beside, None)


def _is_a_stranger(word: str, lexicon: Mapping[str, int]) -> bool:
    """In an English sentence, a word that no list knows is a coined name, or one from another language."""
    forms = (word, word.removesuffix("s"))
    if len(word) < _SHORTEST_STRANGER or not word.isalpha() or any(map(is_english_word, forms)):
        return False
    return not any(lexicon.get(form, 0) & ORDINARY for form in forms) and not is_of_the_trade(word)


def _as_a_stranger(words: Sequence[Word], at: int, is_technical: bool) -> Word:
    """The model has learnt to pass over `the Grafana importer`, and cannot tell `Zentrova` from a program."""
    before, after = _text(words, at - 1).lower(), _text(words, at + 1)
    if before in _DETERMINERS and is_english_word(after):
        return _lifted(words[at], Kind.ORGANISATION, _QUALIFIES_A_NOUN)
    if not is_technical:
        return _lifted(words[at], Kind.PERSON, _IS_A_STRANGER)
    if before in _BEFORE_A_COMPANY:
        return _lifted(words[at], Kind.ORGANISATION, _FOLLOWS_A_PREPOSITION)
    return words[at]


def _lifted(word: Word, likely: Kind, shift: float) -> Word:
    """Where the model all but missed a name, its choice of a kind says little."""
    return shifted(word if is_likely(word) else _as_kind(word, likely), shift)


def _as_kind(word: Word, chosen: Kind) -> Word:
    return word._replace(chances=[sum(word.chances) * (kind == chosen) for kind in KINDS])
