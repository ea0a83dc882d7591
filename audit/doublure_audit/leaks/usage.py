"""What a sentence does with a name. No list has every brand, but a thing's name is used as no person's is.

It qualifies a noun (`Makita drills`), takes an article (`use the Linde`) or has a number (`Waterlow 17`). A person
speaks, is spoken to, or has a role. Where a sentence shows neither, the name counts: a missed leak is worse.
"""

import re
from itertools import pairwise

from doublure.text import lexicon
from doublure.values.gazetteer import look_up
from doublure_audit.leaks import grammar
from doublure_audit.leaks.known_names import is_a_known_name
from doublure_audit.leaks.sightings import Sighting

_WORD_BEFORE = re.compile(r"(?i)([a-z]+)[.:,]? \Z")
_VERB_BEFORE = re.compile(r"(?i)([a-z]+):? (?:(?:over |back )?(?:to|with|for) )?\Z")
_WORDS_AFTER = re.compile(r"(?: [a-z]+(?:-[a-z]+)?\b(?!['’]t))*")
_LOCATES = re.compile(r"(?i)\b(?:in|at|from|to|near|of|outside) \Z")
_ARTICLE = re.compile(r"\b(?:[Tt]he|an?) \Z")
_OPENS_A_SENTENCE = re.compile(r"(?:\A|[.!?] )\W*\Z")
# A score or a model's number, which is no adult's age.
_NUMBER = re.compile(r" (?:1[0-7]|\d|[2-9]\d\d|[3-9]\d{3})(?![\w/:-]| ?(?:y[ro/e]|mo|[MF]\b|[ap]m| \d))")
_LONGEST_COMPOUND = 3


def is_as_a_person(sighting: Sighting) -> bool:
    role, verb = _WORD_BEFORE.search(sighting.before), _VERB_BEFORE.search(sighting.before)
    if role and grammar.is_one_of(role[1].lower(), "roles"):
        return True
    if verb and grammar.is_one_of(verb[1].lower(), "dealings"):
        return True
    following = _words_after(sighting)
    return bool(following) and grammar.is_speech(following[0])


def is_as_a_thing(sighting: Sighting) -> bool:
    """A person's full name is never taken for a thing's on the sentence's word alone."""
    name = _without_ordinary_words(sighting)
    is_a_place = name.category == "LOCATION" and look_up(name.value) is not None
    if (" " in name.value and not is_a_place) or not name.value[0].isupper() or is_as_a_person(name):
        return False
    if name.category == "LOCATION" and follows_a_preposition(name):
        return False
    if compound := _nouns_after(name):
        is_someones = any(grammar.is_one_of(noun, "belongings") for noun in compound)
        return not is_someones and not _ends_in_speech(name, len(compound))
    if is_a_place:
        return False
    has_a_number = _NUMBER.match(name.after) is not None and not is_a_known_name(name.value)
    return has_a_number or _has_an_article(name) or _is_a_word_that_opens_a_sentence(name)


def follows_a_preposition(sighting: Sighting) -> bool:
    return _LOCATES.search(sighting.before) is not None


def _without_ordinary_words(sighting: Sighting) -> Sighting:
    """The model may take the next word into a name: `Norton popup`."""
    first, *rest = sighting.value.split(" ")
    if not rest or not all(word.islower() and not is_a_known_name(word) for word in rest) or is_as_a_person(sighting):
        return sighting
    return sighting._replace(end=sighting.start + len(first))


def _words_after(sighting: Sighting) -> list[str]:
    found = _WORDS_AFTER.match(sighting.text, sighting.end, sighting.end + 80)
    return found[0].split() if found else []


def _nouns_after(name: Sighting) -> list[str]:
    words = [*_words_after(name), ""]
    nouns: list[str] = []
    for word, following in pairwise(words[: _LONGEST_COMPOUND + 1]):
        if not grammar.is_a_noun(word, following):
            break
        nouns.append(word)
    return nouns


def _ends_in_speech(name: Sighting, nouns: int) -> bool:
    """Then what looked like a noun is a surname in lower case, or a role: `Priya raman called`."""
    return any(map(grammar.is_speech, _words_after(name)[nouns : nouns + 1]))


def _has_an_article(name: Sighting) -> bool:
    """But not `the Okafors`, `the Okafor's` or `a Marisol from billing`."""
    is_a_family = name.value.endswith("s") or name.after.startswith(("'", "’"))
    return _ARTICLE.search(name.before) is not None and not is_a_family and not name.after.startswith(" from ")


def _is_a_word_that_opens_a_sentence(name: Sighting) -> bool:
    """There its capital says nothing: `Bill of lading`, `Bill explained.`"""
    if name.value.lower() not in lexicon.words("english") or not _OPENS_A_SENTENCE.search(name.before):
        return False
    following = _words_after(name)
    is_passive = len(following) == 1 and following[0].endswith("ed") and not grammar.is_one_of(following[0], "deeds")
    return is_passive or following[:1] == ["of"]
