"""Whether a sentence uses a name as a thing's. No list has every brand, but a thing's name is used as no person's is.

It qualifies a noun (`Makita drills`), takes an article (`use the Linde`), or is used up or installed. But notes also
say `Okafor boiler serviced`, so the sign is set against how much the word looks like a name. Where a sentence shows no
sign, the name counts: a missed leak is worse.
"""

import re
from enum import Enum, IntEnum, auto
from itertools import pairwise
from typing import NamedTuple

from doublure.text import lexicon
from doublure.values.gazetteer import look_up
from doublure_audit.leaks import grammar
from doublure_audit.leaks.known_names import is_a_given_name, is_a_known_name, is_a_surname, is_like_a_name
from doublure_audit.leaks.people import is_as_a_person
from doublure_audit.leaks.sightings import Sighting


class Sense(IntEnum):
    NAME = 0
    DOUBTFUL = 1
    """It counts as a name, unless it is used so in unrelated rows too."""
    THING = 2


class _Sign(Enum):
    NONE = auto()
    AFFAIR = auto()
    """It qualifies what people do or have: `Okafor training overdue`, but also `Kahoot quiz`."""
    WEAK = auto()
    STRONG = auto()


class _Senses(NamedTuple):
    """What a sign makes of each kind of word."""

    full_name: Sense
    like_a_name: Sense
    unknown: Sense
    town: Sense


_SENSES = {
    _Sign.NONE: _Senses(Sense.NAME, Sense.NAME, Sense.NAME, Sense.NAME),
    _Sign.AFFAIR: _Senses(Sense.NAME, Sense.NAME, Sense.DOUBTFUL, Sense.DOUBTFUL),
    _Sign.WEAK: _Senses(Sense.NAME, Sense.DOUBTFUL, Sense.DOUBTFUL, Sense.THING),
    _Sign.STRONG: _Senses(Sense.DOUBTFUL, Sense.DOUBTFUL, Sense.THING, Sense.THING),
}
_LOCATES = re.compile(r"(?i)\b(?:in|at|from|to|near|of|outside) \Z")
_ARTICLE = re.compile(r"\b(?:[Tt]he|an?) \Z")
_OPENS_A_SENTENCE = re.compile(r"(?:\A|[.!?] )\W*\Z")
_POSSESSED = re.compile(r"['’]s? ([a-z]+)\b")
_TITLE = re.compile(r"[A-Z][a-z]+((?: [A-Z][a-z]+){2,4})\b")
_VERB_BEFORE = re.compile(r"(?i)([a-z]+) (?:more |some |new )?\Z")
_MEANS_BEFORE = re.compile(r"(?i)([a-z]+)(?: up| down| off)? with \Z")
_STOCK_BEFORE = re.compile(r"(?i)\b(?:out of|low on|short of|(?:box|pack|tube|bottle|can|dose|case)e?s? of) \Z")
_STOCK_AFTER = re.compile(
    r" (?:is |still )?(?:(?:out of|back in|low in|in) stock|sold out|on back ?order|off the menu)"
)
# A score or a model's number, which is no adult's age.
_NUMBER = re.compile(r" (?:1[0-7]|\d|[2-9]\d\d|[3-9]\d{3})(?![\w/:-]| ?(?:y[ro/e]|mo|[MF]\b|[ap]m| \d))")
_LONGEST_COMPOUND = 3


def sense_of(sighting: Sighting) -> Sense:
    name = without_ordinary_words(sighting)
    if not name.value[0].isupper() or is_as_a_person(name):
        return Sense.NAME
    senses = _SENSES[_sign(name)]
    if is_a_full_name(name):
        return senses.full_name
    if looks_like_a_name(name):
        return senses.like_a_name
    return senses.town if _is_a_place(name) else senses.unknown


def is_a_full_name(name: Sighting) -> bool:
    """`Emma Wrenfield` or `Mbali Dlamini`, but not `Luna Premium` or `Granny Smith`."""
    first, *rest = name.value.split(" ")
    if not rest or _is_a_place(name) or _ends_in_an_ordinary_word(name):
        return False
    return is_a_given_name(first) or (is_like_a_name(rest[-1]) and not lexicon.is_common(first.lower()))


def looks_like_a_name(name: Sighting) -> bool:
    if " " in name.value:
        return not _is_a_place(name)
    return any(map(is_like_a_name, name.value.split("-")))


def follows_a_preposition(sighting: Sighting) -> bool:
    return _LOCATES.search(sighting.before) is not None


def without_ordinary_words(sighting: Sighting) -> Sighting:
    """The model may take the next word into a name: `Norton popup`."""
    words = sighting.value.split(" ")
    while len(words) > 1 and not words[0].islower() and _is_no_surname(words[-1]):
        words.pop()
    return sighting._replace(end=sighting.start + len(" ".join(words)))


def _is_no_surname(word: str) -> bool:
    return word.islower() and (not is_a_known_name(word) or grammar.is_a_kind_of(word, "goods", "effects"))


def _sign(name: Sighting) -> _Sign:
    if name.category == "LOCATION" and follows_a_preposition(name):
        return _Sign.WEAK if _STOCK_BEFORE.search(name.before) and not _is_a_place(name) else _Sign.NONE
    if compound := _nouns_after(name):
        return _sign_of_nouns(name, compound)
    if possessed := _POSSESSED.match(name.after):
        return _Sign.WEAK if _is_goods(possessed[1]) else _Sign.NONE
    if _is_a_place(name) or any(grammar.is_one_of(word, "belongings") for word in name.words_after[:1]):
        return _Sign.NONE
    if _has_an_article(name) or _STOCK_AFTER.match(name.after):
        return _Sign.STRONG
    has_a_number = _NUMBER.match(name.after) is not None and not looks_like_a_name(name)
    is_handled = _is_used_up(name) or _is_handled(name)
    return _Sign.WEAK if has_a_number or is_handled or _ends_in_an_ordinary_word(name) else _Sign.NONE


def _sign_of_nouns(name: Sighting, nouns: list[str]) -> _Sign:
    # Before speech, what looked like a noun is a surname in lower case, or a role: `Priya raman called`.
    ends_in_speech = any(map(grammar.is_speech, name.words_after[len(nouns) : len(nouns) + 1]))
    if ends_in_speech:
        return _Sign.NONE
    if any(grammar.is_one_of(noun, "belongings") for noun in nouns):
        return _Sign.AFFAIR if _is_goods(nouns[0]) else _Sign.NONE
    if any(grammar.is_a_kind_of(noun, "effects") or grammar.is_one_of(noun, "effects") for noun in nouns):
        return _Sign.WEAK
    if _is_goods(nouns[0]) or not any(grammar.is_a_kind_of(noun, "affairs", "illnesses") for noun in nouns):
        return _Sign.STRONG
    return _Sign.AFFAIR if grammar.is_a_kind_of(nouns[0], "affairs", "illnesses") else _Sign.WEAK


def is_a_products_line(sighting: Sighting) -> bool:
    """`the Chloe sofa` or `a Bosch unit`. No one writes `the Marisol sofa` for Marisol's, though `the Okafor sofa`."""
    name = without_ordinary_words(sighting)
    article, nouns = _ARTICLE.search(name.before), _nouns_after(name)
    if not article or not nouns or " " in name.value or _sign(name) not in (_Sign.WEAK, _Sign.STRONG):
        return False
    is_only_a_given_name = is_a_given_name(name.value) and not is_a_surname(name.value)
    return is_only_a_given_name or (article[0].startswith("a") and is_plainly_used_as_a_thing(name))


def opens_a_products_title(sighting: Sighting) -> bool:
    """`Aurora Desk Lamp`: after one name, two or more ordinary words with capitals, and goods last."""
    title = _TITLE.match(sighting.text, sighting.start)
    words = title[1].lower().split() if title and title.end() >= sighting.end else []
    is_ordinary = all(map(lexicon.is_common, words)) and not any(map(is_a_known_name, words[:1]))
    return bool(words) and is_ordinary and grammar.is_a_kind_of(words[-1], "goods", "effects")


def qualifies_a_noun(name: Sighting) -> bool:
    """One that does not say whose it is."""
    return bool(_nouns_after(name)) and _sign(name) is not _Sign.NONE


def is_plainly_used_as_a_thing(name: Sighting) -> bool:
    return _sign(name) is _Sign.STRONG


def qualifies_goods(sighting: Sighting) -> bool:
    name = without_ordinary_words(sighting)
    return bool(_nouns_after(name)) and _sign(name) is _Sign.STRONG


def is_an_ordinary_word(name: Sighting) -> bool:
    """At the start of a sentence its capital says nothing: `Bill of lading`, `Bill explained.`"""
    if name.value.lower() not in lexicon.words("english") or not _OPENS_A_SENTENCE.search(name.before):
        return False
    following = name.words_after
    is_passive = len(following) == 1 and following[0].endswith("ed") and not grammar.is_one_of(following[0], "deeds")
    return is_passive or following[:1] == ["of"] or qualifies_goods(name)


def _is_a_place(name: Sighting) -> bool:
    return name.category == "LOCATION" and look_up(name.value) is not None


def _is_goods(noun: str) -> bool:
    return grammar.is_a_kind_of(noun, "goods") and not grammar.is_one_of(noun, "belongings")


def _nouns_after(name: Sighting) -> list[str]:
    nouns: list[str] = []
    for word, following in pairwise([*name.words_after, ""][: _LONGEST_COMPOUND + 1]):
        if not grammar.is_a_noun(word, following):
            break
        nouns.append(word)
    return nouns


def _has_an_article(name: Sighting) -> bool:
    """But not `the Okafors` or `a Marisol from billing`."""
    is_a_person = name.value.endswith("s") or name.after.startswith((" from ", "'", "’"))
    return _ARTICLE.search(name.before) is not None and not is_a_person


def _is_used_up(name: Sighting) -> bool:
    """`Used Loctite`, but not `used Tunde as interpreter` or `ordered Tunde a taxi`."""
    verb, following = _VERB_BEFORE.search(name.before), name.words_after[:1]
    has_a_complement = any(word in ("as", "to") or word in grammar.DETERMINERS for word in following)
    return verb is not None and grammar.is_one_of(verb[1].lower(), "handling") and not has_a_complement


def _is_handled(name: Sighting) -> bool:
    """`Mepilex applied` or `wiped with Clinell`. A person may apply too, or help with the wiping."""
    means = _MEANS_BEFORE.search(name.before)
    if _STOCK_BEFORE.search(name.before) or (means and grammar.is_one_of(means[1].lower(), "treating")):
        return True
    verb, following, *_ = *name.words_after, "", ""
    has_no_object = not following or (
        grammar.is_listed(following, "function words") and following not in grammar.DETERMINERS
    )
    return verb.endswith("ed") and grammar.is_one_of(verb, "handling", "treating") and has_no_object


def _ends_in_an_ordinary_word(name: Sighting) -> bool:
    """`Luna Premium`"""
    last = name.value.partition(" ")[2].lower()
    return (
        len(last) > 2
        and lexicon.is_common(last)
        and not is_a_known_name(last)
        and last not in lexicon.words("name-words")
    )
