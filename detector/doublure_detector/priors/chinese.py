"""In Chinese the model often runs a name into the words beside it. Here they are cut off again.

What is left must still be a name, so the more often a word is part of one, the more is asked of the rest.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from doublure.values.classes import Kind
from doublure_detector.model.chinese_words import has_han
from doublure_detector.model.features import LONGEST_UNSPACED_ENTRY, Listed
from doublure_detector.priors.lists import A_NAME, ORDINARY
from doublure_detector.priors.odds import NO_NAME, runs, with_log_odds
from doublure_detector.words import Word, likeliest

# Each list was written by a language model for this project.
_RANKS = frozenset(
    "博士 教授 先生 女士 小姐 医生 醫生 王子 公主 国王 國王 天皇 伯爵 公爵 侯爵 男爵 将军 將軍 总统 總統".split()
)
_TIMES = frozenset("之后 之後 之前 之间 之間 以后 以後 以前 以来 以來 时期 時期 期间 期間 年间 年間".split())
_AFTER_A_PLACE = frozenset(
    "政府 当局 當局 地区 地區 市区 市區 一带 一帶 境内 境內 附近 帝国 帝國 王国 王國 汗国 汗國 王朝".split()
)
# These are in names too, as in `汉中` and `和田`.
_MAY_FOLLOW = frozenset("任也才最所上下外内內中之那来來去都还還则則亦即要能可有为為和向到时時后後前人语語话話")
_MAY_PRECEDE = frozenset("有和原任应應比自全古常连連上故前今为為向到往经經至于於将將使令同即其")
_FAMILY_NAMES = frozenset("和原任应應全古常连連向于於经經令")
# Not `人`, `也` or `则`, which end many a Japanese given name.
_ENDS_NO_PERSON = frozenset("最所还還即到语語话話")
_TAKES_OFFICE = "任"
# Between two people: and, or the child of.
_JOINS_PEOPLE = re.compile("(?<=..)(?:[和与與及](?!之)|之[子女])(?=..)")
# Below this, a character at a name's edge is more likely outside it.
_EVEN_ODDS = 0.5

_SHORTEST_NAME, _LONGEST_CHINESE_NAME = 2, 3
_LENGTHS = range(_SHORTEST_NAME, LONGEST_UNSPACED_ENTRY + 1)
# Stands for a word in another script, so that each word is one character.
_OTHER = "?"


def corrected(words: Sequence[Word], lexicon: Mapping[str, int]) -> Sequence[Word]:
    result = list(words)
    for outside in (_between_people, _doubtful_edges, _strays):
        for run in list(runs(result)):
            name = "".join(word.text if len(word.text) == 1 else _OTHER for word in result[run])
            for at in outside(name, result[run], lexicon):
                result[run.start + at] = with_log_odds(words[run.start + at], NO_NAME)
    return result


def _between_people(name: str, words: Sequence[Word], lexicon: Mapping[str, int]) -> Iterator[int]:
    if set(map(likeliest, words)) == {Kind.PERSON} and not _is_a_name(name, lexicon):
        for joiner in _JOINS_PEOPLE.finditer(name):
            yield from range(*joiner.span())


def _doubtful_edges(name: str, words: Sequence[Word], lexicon: Mapping[str, int]) -> Iterator[int]:
    """Those that the model doubts, where a listed name is left. Before a long name, the doubt alone is enough."""
    is_doubtful = [bool(has_han(word.text)) and sum(word.chances) < _EVEN_ODDS for word in words]
    if all(is_doubtful) or _is_a_name(name, lexicon) or not _may_be_too_long(name, words, lexicon):
        return
    first, stop = is_doubtful.index(False), len(name) - is_doubtful[::-1].index(False)
    is_listed = _is_a_name(name[first:stop], lexicon)
    is_long = len(name) - first >= _LONGEST_CHINESE_NAME
    if (is_listed or is_long) and not _opens_with(name, A_NAME, lexicon):
        yield from range(first)
    if is_listed:
        yield from range(stop, len(name))


def _may_be_too_long(name: str, words: Sequence[Word], lexicon: Mapping[str, int]) -> bool:
    """An organisation's name is made of ordinary words, so the model doubts much of it."""
    kinds = set(map(likeliest, words))
    return kinds == {Kind.PLACE} or (kinds == {Kind.PERSON} and not _could_be_one_person(name, lexicon))


def _could_be_one_person(name: str, lexicon: Mapping[str, int]) -> bool:
    """A longer family name, such as `欧阳` or `山田`, has a given name after it that may be any word."""
    return len(name) <= _LONGEST_CHINESE_NAME or _opens_with(name[:-1], Listed.FAMILY_NAME, lexicon)


def _strays(name: str, words: Sequence[Word], lexicon: Mapping[str, int]) -> Iterator[int]:
    first = int(_opens_with_a_stray(name, lexicon))
    yield from range(first)
    yield from range(len(name) - _strays_at_the_end(name[first:], likeliest(words[first]), lexicon), len(name))


def _opens_with_a_stray(name: str, lexicon: Mapping[str, int]) -> bool:
    """As `有泉州` does. Three characters may be a family name and a given name that is also a town's: `任长春`."""
    if name[0] not in _MAY_PRECEDE or _opens_with(name, A_NAME, lexicon):
        return False
    could_be_a_person = len(name) <= _LONGEST_CHINESE_NAME and name[0] in _FAMILY_NAMES
    return not could_be_a_person and _opens_with(name[1:], A_NAME, lexicon)


def _strays_at_the_end(name: str, kind: Kind, lexicon: Mapping[str, int]) -> int:
    rest, last_word = name[:-2], name[-2:]
    if len(rest) >= _SHORTEST_NAME:
        is_after_a_place = last_word in _AFTER_A_PLACE and (kind != Kind.ORGANISATION or _is_a_name(rest, lexicon))
        if is_after_a_place or last_word in _RANKS or last_word in _TIMES:
            return len(last_word)
    if len(name) <= _SHORTEST_NAME or any(_is_a_name(name[-length:], lexicon) for length in _LENGTHS):
        return 0
    if kind == Kind.PERSON:
        return _strays_after_a_person(name, lexicon)
    return int(name[-1] in _MAY_FOLLOW and _is_a_name(name[:-1], lexicon))


def _strays_after_a_person(name: str, lexicon: Mapping[str, int]) -> int:
    if _could_be_one_person(name, lexicon):
        return 0
    if len(name[:-2]) >= _LONGEST_CHINESE_NAME and lexicon.get(name[-2:]) == ORDINARY:
        return 2
    return int(name[-1] in _ENDS_NO_PERSON or (name[-1] == _TAKES_OFFICE and _is_a_name(name[:-1], lexicon)))


def _opens_with(name: str, listed: int, lexicon: Mapping[str, int]) -> bool:
    return len(name) >= _SHORTEST_NAME and any(lexicon.get(name[:length], 0) & listed for length in _LENGTHS)


def _is_a_name(word: str, lexicon: Mapping[str, int]) -> bool:
    return bool(lexicon.get(word, 0) & A_NAME)
