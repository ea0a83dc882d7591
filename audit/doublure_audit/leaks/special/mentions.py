"""Where a text uses a term or a wording of a special category, whomever or whatever it is about."""

import re
from collections.abc import Collection, Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from doublure.text import lexicon
from doublure.text.view import fold
from doublure_audit.leaks.naming import grammar
from doublure_audit.leaks.naming.lists import sections
from doublure_audit.leaks.special.words import under, wordings


class Needs(Enum):
    """What the sentence must say before a mention counts."""

    NOTHING = auto()
    A_PERSON = auto()
    """`needs a fridge for insulin`"""
    HAVING = auto()
    """`had a stroke`, `takes sertraline`"""
    BEING = auto()
    """`he is blind`, `identifies as Asian`"""


class Mention(NamedTuple):
    category: str
    needs: Needs
    start: int
    end: int


# The first heading that has a term gives its sense.
_SENSES = {
    "genetics": ("GENETIC", Needs.NOTHING),
    **dict.fromkeys(("conditions", "treatments"), ("DIAGNOSIS", Needs.NOTHING)),
    **dict.fromkeys(("creeds", "peoples", "persuasions", "union roles", "orientations"), ("NRP", Needs.NOTHING)),
    "signs of care": ("DIAGNOSIS", Needs.A_PERSON),
    "observances": ("NRP", Needs.A_PERSON),
    "what one has": ("DIAGNOSIS", Needs.HAVING),
    "what one is": ("DIAGNOSIS", Needs.BEING),
    **dict.fromkeys(("what one identifies as", "demonyms"), ("NRP", Needs.BEING)),
}
_WORD = re.compile(r"(?<![\w./@])([A-Za-z\d]+)(?:['’]s\b)?(?![\w@]|\.\w)")
_LONGEST_TERM = 3
_AS_MEDICINE_NAMES = re.compile(r"[a-z]{3,}(?:itis|a?emia|algia|opathy|osis|plegia|ectomy|[oe]stomy|oplasty)")
_NO_ILLNESS = re.compile(
    r"academia|bohemia|nostalgia|\w*(?:gnosis|osmosis|biosis|morphosis)|(?:home|oste|natur)opathy|(?:chicken|pigeon)_breast"
    r"|tunnel_vision|black_death|xenophobia|mass_hysteria|cross_infection|potato_nose|bends|cold|collapse|complaint|frenzy"
    r"|handicap|madness|mono|disease|disorder|illness|sickness|ailment"
)


def mentions_in(text: str, categories: Collection[str]) -> Iterator[Mention]:
    yield from (term for term in _terms(text) if term.category in categories)
    for category in categories:
        yield from (Mention(category, Needs.NOTHING, *found.span()) for found in wordings()[category].finditer(text))


def _terms(text: str) -> Iterator[Mention]:
    """The longest term that starts at each word."""
    words = list(_WORD.finditer(fold(text)))
    for at, first in enumerate(words):
        term, end, longest = "", first.start(), None
        for word in words[at : at + _LONGEST_TERM]:
            if text[end : word.start()] not in ("", " ", "-", "'", "’"):
                break
            term, end = f"{term}_{word[1].lower()}".lstrip("_"), word.end()
            if sense := _sense_of(term):
                longest = Mention(*sense, first.start(), end)
        if longest:
            yield longest


@lru_cache(maxsize=16384)
def _sense_of(term: str) -> tuple[str, Needs] | None:
    forms = (term, term.removesuffix("s"), re.sub("ies$", "y", term))
    if listed := next((sense for heading, sense in _SENSES.items() if not under(heading).isdisjoint(forms)), None):
        return listed
    if any(map(_NO_ILLNESS.fullmatch, forms)):
        return None
    if _AS_MEDICINE_NAMES.fullmatch(term):
        return "DIAGNOSIS", Needs.NOTHING
    if grammar.is_a_kind_of(term, "illnesses"):
        # The dictionary has `sore`, `lesion` and `paralysis` too, and short words that are as often names.
        may_mean_more = len(term) < 7 or lexicon.is_common(term)
        return "DIAGNOSIS", Needs.HAVING if may_mean_more else Needs.NOTHING
    return ("DIAGNOSIS", Needs.HAVING) if term in sections("words.txt")["medicines"] else None
