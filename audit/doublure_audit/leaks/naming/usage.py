"""What a sentence does with a name, whatever the name is."""

import re
from enum import IntEnum
from itertools import dropwhile, pairwise

from doublure.text import lexicon
from doublure_audit.leaks.naming import grammar
from doublure_audit.leaks.naming.lists import (
    is_a_known_name,
    is_a_village,
    is_no_ones_name,
)
from doublure_audit.leaks.naming.standing import is_a_brand, is_a_town
from doublure_audit.leaks.sightings import Sighting


class Use(IntEnum):
    PERSON = 0
    """`nurse Foley`, `told Bosch`, `Parkinson did not attend`"""
    NONE = 1
    """`Okafor to review`, or a noun that says whose it is: `Okafor invoice`"""
    AFFAIR = 2
    """Before what people do, wear or carry: `Okafor training`, but also `Kahoot quiz`"""
    GOODS = 3
    """`Makita drills` or `take the Linde`, but also `Okafor boiler serviced`"""
    PRODUCT = 4
    """As no one writes of a person: `Aurora Desk Lamp`, `a bottle of Rioja`"""


_WORD_BEFORE = re.compile(r"(?i)([a-z]+)[.:,]? \(?\Z")
_VERB_BEFORE = re.compile(r"(?i)([a-z]+):? (?:(?:over |back )?(?:to|with|w/|for) )?\Z")
_AGENT_BEFORE = re.compile(
    r"(?i)\b(?:seen|reviewed|signed|approved|witnessed|examined|written|authori[sz]ed)( \w+)? by \Z"
)
_ROLE_AFTER = re.compile(r"(?i)(?: \(|, )(?:the |our |his |her )?([a-z]+)[),]")
_IN_COMPANY = re.compile(r"\b(?:with|by|under|waiting on) \Z")
_AT_WORK = re.compile(
    r"(?: is| was| will be)? (?:covering(?=[,.;]|$| for\b)|running late|on (?:shift|leave|holiday|duty)|off sick"
    r"|left (?:an? )?(?:voicemail|message|note))\b"
)
_PRESENT = re.compile(r"(?: is| was| will be| won['’]t be)? (?:on site|on call|(?:in|off) (?:today|tomorrow))\b")
# `Grace had a quiet morning and ate her lunch`, but not `Bill sent to her son`.
_TAKEN_UP = re.compile(r" (?:[a-z]+ ){0,8}?([a-z]+) (?:all )?(?:his|her) [a-z]")
_OWNED = re.compile(r"['’]s ([A-Za-z]+)")
_BEFORE_THE_VERB = frozenset("not never also still just now very to been be".split())
_LOCATES = re.compile(r"(?i)\b(?:in|at|from|to|near|of|outside) \Z")
_ARTICLE = re.compile(r"\b(?:[Tt]he|an?) \Z")
_CAPITALISED_WORDS = re.compile(r"(?:['’]s)?((?: [A-Z][A-Za-z]{2,}\b){1,4})")
_MEASURED_OUT = re.compile(
    r"(?i)\b(?:(?:bottle|glass|pint|can|keg|cup|mug|tube|tub|tin|jar|sachet|roll|drum|litre|dose)(?:e?s)? of"
    r"|topped up with|low on|ran out of) \Z"
)
_MODEL_CODE = re.compile(r"[A-Z]{1,3}\d+")
_LONGEST_COMPOUND = 3


def use_of(name: Sighting) -> Use:
    if is_as_a_person(name):
        return Use.PERSON
    if _MEASURED_OUT.search(name.before) and not name.after.startswith(("'", "’")):
        return Use.PRODUCT
    if name.category == "LOCATION" and follows_a_preposition(name):
        return Use.NONE
    if title := _rest_of_a_title(name):
        is_a_product = len(title) > 1 and grammar.is_a_kind_of(title[-1], "goods", "effects")
        return Use.PRODUCT if is_a_product else _before_nouns(title)
    if nouns := _nouns_after(name):
        return _before_nouns(nouns)
    # Not `the Okafors`, or `a Marisol from billing`.
    is_of_people = name.value.endswith("s") or name.after.startswith((" from ", "'", "’"))
    has_an_article = _ARTICLE.search(name.before) and not is_of_people and not is_a_town(name)
    return Use.GOODS if has_an_article else Use.NONE


def is_as_a_person(name: Sighting) -> bool:
    """It has a role, is dealt with, or does what only people do."""
    if has_a_role(name) or is_a_household(name) or _owns_what_people_do(name) or _AT_WORK.match(name.after):
        return True
    return _is_dealt_with(name) or _has_a_human_predicate(name.words_after)


def has_a_role(name: Sighting) -> bool:
    role, role_after = _WORD_BEFORE.search(name.before), _ROLE_AFTER.match(name.after)
    # The model may take the role into the name: `Neighbour Ivy`.
    first, *rest = name.value.split(" ")
    beside = (role[1] if role else "", role_after[1] if role_after else "", first if rest else "")
    is_beside_a_role = any(grammar.is_one_of(word.lower(), "roles", "kin") for word in beside)
    return is_beside_a_role and not (role and is_a_brand(f"{role[1]} {name.value}"))


def is_a_household(name: Sighting) -> bool:
    return any(grammar.is_one_of(word, "households") for word in name.words_after[:1])


def is_before_belongings(name: Sighting) -> bool:
    """`Woltkamp order` says whose it is."""
    return any(grammar.is_one_of(noun, "belongings") for noun in name.words_after[:1] if not noun.endswith("ed"))


def is_likely_a_person(name: Sighting) -> bool:
    """Signs that are too weak for a brand, but enough for a given name: `with Max`, `Grace ate her lunch`."""
    if is_as_a_person(name):
        return True
    if _nouns_after(name) or _CAPITALISED_WORDS.match(name.text, name.end):
        return False
    if (verb := _TAKEN_UP.match(name.text, name.end)) and grammar.is_a_participle(verb[1]):
        return True
    is_in_company = _IN_COMPANY.search(name.before) and not name.after[1:2].isdigit()
    return bool(is_in_company or _PRESENT.match(name.after))


def follows_a_preposition(name: Sighting) -> bool:
    return _LOCATES.search(name.before) is not None


def without_ordinary_words(name: Sighting) -> Sighting:
    """The model may take the words beside it into a name: `Norton popup`, `Luna Premium`, `Old Itron`."""
    if is_a_village(name.value):
        return name
    words, start = name.value.split(" "), name.start
    while len(words) > 1 and _is_ordinary(words[-1]) and not words[0].islower():
        words.pop()
    if len(words) > 1 and _is_ordinary(words[0]) and words[0].istitle() and not is_a_brand(" ".join(words)):
        start += len(words.pop(0)) + 1
    return name._replace(start=start, end=start + len(" ".join(words)))


def _is_ordinary(word: str) -> bool:
    lower = word.lower()
    if _MODEL_CODE.fullmatch(word) or (word.islower() and grammar.is_a_kind_of(word, "goods", "effects")):
        return True
    is_also_a_name = is_a_known_name(word) or lower in lexicon.words("name-words")
    if len(word) <= 2:
        return word.isalpha() and (word.isupper() or is_no_ones_name(word))
    return not is_also_a_name and (lexicon.is_common(lower) or is_no_ones_name(word))


def _owns_what_people_do(name: Sighting) -> bool:
    """`Grace's mum`, or `Sarah's iPad`."""
    owned = _OWNED.match(name.after)
    return owned is not None and grammar.is_one_of(owned[1].lower(), "kin", "households", "gadgets")


def _is_dealt_with(name: Sighting) -> bool:
    verb = _VERB_BEFORE.search(name.before)
    # Patients are discussed, but so is a `Whipple procedure`.
    if verb and re.fullmatch(r"(?i)discuss\w* ", verb[0]) and _nouns_after(name):
        return False
    return bool((verb and grammar.is_one_of(verb[1].lower(), "dealings")) or _AGENT_BEFORE.search(name.before))


def _has_a_human_predicate(words: list[str]) -> bool:
    """`called`, `did not attend` or `is unhappy`."""
    rest = list(dropwhile(lambda word: word in _BEFORE_THE_VERB or grammar.is_listed(word, "auxiliaries"), words))
    if not rest:
        return False
    has_an_auxiliary = len(rest) < len(words)
    is_speech = grammar.is_one_of(rest[0], "speech") if has_an_auxiliary else grammar.is_speech(rest[0])
    return is_speech or grammar.is_listed(rest[0], "feelings")


def _rest_of_a_title(name: Sighting) -> list[str]:
    """The ordinary words with capitals that follow the name. Before speech they are a surname: `Ann Kettle rang`."""
    found = _CAPITALISED_WORDS.match(name.text, name.end)
    if not found or not _is_ordinary(found[1].split()[0]) or is_as_a_person(name._replace(end=found.end())):
        return []
    return found[1].lower().split()


def _nouns_after(name: Sighting) -> list[str]:
    words = name.words_after
    nouns: list[str] = []
    for word, following in pairwise([*words, ""][: _LONGEST_COMPOUND + 1]):
        if not grammar.is_a_noun(word, following):
            break
        nouns.append(word)
    # Before speech, what looked like a noun is a surname in lower case, or a role: `Priya raman called`.
    return [] if any(map(grammar.is_speech, words[len(nouns) : len(nouns) + 1])) else nouns


def _before_nouns(nouns: list[str]) -> Use:
    starts_with_goods = grammar.is_a_kind_of(nouns[0], "goods") and not grammar.is_one_of(nouns[0], "belongings")
    if any(grammar.is_one_of(noun, "belongings") for noun in nouns):
        return Use.AFFAIR if starts_with_goods else Use.NONE
    if any(grammar.is_a_kind_of(noun, "effects") or grammar.is_one_of(noun, "effects") for noun in nouns):
        return Use.AFFAIR
    is_an_affair = not starts_with_goods and grammar.is_a_kind_of(nouns[0], "affairs", "illnesses")
    return Use.AFFAIR if is_an_affair else Use.GOODS
