"""Makers whose name many people have too. `Mira shower` is a product, and `Mira jacket` is Mira's."""

import re
from functools import cache

from doublure.text.scanning import data_rows
from doublure_audit.leaks.naming import grammar
from doublure_audit.leaks.naming.lists import spelt_plainly
from doublure_audit.leaks.sightings import Sighting

# A model's number or another noun may stand between: `Haas VF2 spindle`, `Yale door lock`.
_NEXT_TWO_WORDS = re.compile(r"(?:['’]s)? ([\w-]+)(?: ([\w-]+))?")


def is_a_maker(name: str) -> bool:
    return spelt_plainly(name) in _words_by_maker()


def is_before_its_goods(name: Sighting) -> bool:
    maker = name.value.split(" ")[0]
    following = _NEXT_TWO_WORDS.match(name.text, name.start + len(maker))
    if not following or not is_a_maker(maker):
        return False
    first, second = (word.lower() for word in following.groups(""))
    words = _words_by_maker()[spelt_plainly(maker)]
    # In `Mira Okafor shower` the word between is a surname, and in `Mira needs shower` a verb.
    is_between = not following[1].isalpha() or (following[1].islower() and grammar.is_a_noun(first, ""))
    return grammar.is_among(first, words) or (is_between and grammar.is_among(second, words))


@cache
def _words_by_maker() -> dict[str, frozenset[str]]:
    words: dict[str, frozenset[str]] = {}
    for _trade, makers, of_the_trade in data_rows("doublure_audit.leaks", "data/makers.tsv"):
        for maker in makers.split():
            words[maker] = words.get(maker, frozenset()).union(of_the_trade.split())
    return words
