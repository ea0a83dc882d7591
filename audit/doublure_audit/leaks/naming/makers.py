"""Makers whose name many people have too. `Mira shower` is a product, and `Mira jacket` is Mira's."""

import re
from functools import cache

from doublure.text.scanning import data_rows
from doublure_audit.leaks.naming import grammar
from doublure_audit.leaks.naming.lists import spelt_plainly
from doublure_audit.leaks.sightings import Sighting

_NEXT_WORD = re.compile(r"(?:['’]s)? ([\w-]+)")


def is_a_maker(name: str) -> bool:
    return spelt_plainly(name) in _words_by_maker()


def is_before_its_goods(name: Sighting) -> bool:
    maker = name.value.split(" ")[0]
    following = _NEXT_WORD.match(name.text, name.start + len(maker))
    words = _words_by_maker().get(spelt_plainly(maker), ())
    return following is not None and grammar.is_among(following[1].lower(), words)


@cache
def _words_by_maker() -> dict[str, frozenset[str]]:
    words: dict[str, frozenset[str]] = {}
    for _trade, makers, of_the_trade in data_rows("doublure_audit.leaks", "data/makers.tsv"):
        for maker in makers.split():
            words[maker] = words.get(maker, frozenset()).union(of_the_trade.split())
    return words
