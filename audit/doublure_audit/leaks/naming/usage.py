"""What a sentence does with a name, whatever the name is."""

import re
from enum import IntEnum
from itertools import dropwhile, pairwise

from doublure.text import lexicon
from doublure_audit.leaks.naming import grammar
from doublure_audit.leaks.naming.lists import (
    is_a_given_name,
    is_a_known_name,
    is_a_surname,
    is_no_ones_name,
    sections,
    spelt_plainly,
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
    """As no one writes of a person: `a Linde truck`, `the Chloe sofa`, `Aurora Desk Lamp`, `Linde out of stock`"""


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
_DOSE = re.compile(r"(?i) [\d./]+ ?(?:mg|mcg|µg|g|ml|iu|units?)\b")
_ONLY_OF_GOODS = re.compile(
    r"(?: (?:is|are|was|now|still|back|not))* (?:(?:out of|in) (?:stock|calibration)|on back ?order"
    r"|(?:out of|under) warranty|won['’]t (?:boot|charge|pair|sync)|discontinued|sold out|reinstalled|obsolete)"
    r"(?=[,.;]|$| (?:again|until|so|but|and)\b| -)"
)
_MEASURED_OUT = re.compile(
    r"(?i)\b(?:(?:bottle|glass|pint|can|keg|cup|mug|tube|tub|tin|jar|sachet|roll|drum|litre|dose)(?:e?s)? of"
    r"|topped up with|low on|ran out of) \Z"
)
_STUDIED_BEFORE = re.compile(
    r"(?i)\b(?:(?:essay|lesson|lecture|seminar|project|unit|module|book|biography|documentary|exhibition|quiz|assembly"
    r"|dissertation|thesis|coursework)s? (?:on|about)|(?:style|works|poems|plays|novels|music|life|production) of"
    r"|studying|studied|revising|rehearsing) \Z"
)
_WORK_AFTER = re.compile(r"(?:['’]s)? (?:concerto|exhibition|novel|opera|sonata|sonnet|soliloquy|symphony)s?\b")
_ENJOYED_BEFORE = re.compile(
    r"(?i)\b(?:listen(?:ed|ing|s) to|(?:sang|singing|danced|dancing) (?:along )?to|dressed (?:up )?as"
    r"|fan of|(?:book|song|music|film|novel)s? by) \Z"
)
_ENJOYED_AFTER = re.compile(
    r" (?:tribute|impersonator|song|album|CD|DVD|film|movie|paperback|audiobook|stories|costume|display)s?\b"
)
_LONGEST_COMPOUND = 3


def use_of(name: Sighting) -> Use:
    if is_as_a_person(name):
        return Use.PERSON
    is_measured_out = _MEASURED_OUT.search(name.before) and not name.after.startswith(("'", "’"))
    if is_measured_out or _ONLY_OF_GOODS.match(name.text, name.end):
        return Use.PRODUCT
    if name.category == "LOCATION" and follows_a_preposition(name):
        return Use.NONE
    if title := _rest_of_a_title(name):
        is_a_product = len(title) > 1 and grammar.is_a_kind_of(title[-1], "goods", "effects")
        return Use.PRODUCT if is_a_product else _before_nouns(title)
    if nouns := _nouns_after(name):
        use = _before_nouns(nouns)
        is_a_product = use is Use.GOODS and grammar.is_a_kind_of(nouns[0], "goods") and _has_a_products_article(name)
        return Use.PRODUCT if is_a_product else use
    # Not `the Okafors`, or `a Marisol from billing`.
    is_of_people = name.value.endswith("s") or name.after.startswith((" from ", "'", "’"))
    has_an_article = _ARTICLE.search(name.before) and not is_of_people and not is_a_town(name)
    return Use.GOODS if has_an_article or _DOSE.match(name.after) else Use.NONE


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


def is_a_subject_of_study(name: Sighting) -> bool:
    """`essay on Macbeth`: someone famous, in a place where only what is studied or performed stands."""
    plain = spelt_plainly(name.value)
    # The dictionary's figures include `Smith` and `Mary`, to whom one may listen too.
    is_popular = plain in sections("trades.txt")["figures"]
    if is_popular and (_ENJOYED_BEFORE.search(name.before) or _ENJOYED_AFTER.match(name.after)):
        return True
    is_famous = is_popular or plain in sections("words.txt")["figures"]
    return is_famous and bool(_STUDIED_BEFORE.search(name.before) or _WORK_AFTER.match(name.after))


def is_a_household(name: Sighting) -> bool:
    return any(grammar.is_one_of(word, "households") for word in name.words_after[:1])


def is_before_belongings(name: Sighting) -> bool:
    """`Woltkamp order` says whose it is."""
    return any(grammar.is_one_of(noun, "belongings") for noun in _nouns_after(name)[:1])


def is_before_effects(name: Sighting) -> bool:
    return any(map(_is_worn_or_carried, _nouns_after(name)))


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
    words, start = name.value.split(" "), name.start
    while len(words) > 1 and _is_ordinary(words[-1]) and not words[0].islower():
        words.pop()
    if len(words) > 1 and _is_ordinary(words[0]) and words[0].istitle() and not is_a_brand(" ".join(words)):
        start += len(words.pop(0)) + 1
    return name._replace(start=start, end=start + len(" ".join(words)))


def _is_ordinary(word: str) -> bool:
    lower = word.lower()
    if word.islower() and grammar.is_a_kind_of(word, "goods", "effects"):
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
    if any(map(_is_worn_or_carried, nouns)):
        return Use.AFFAIR
    is_an_affair = not starts_with_goods and grammar.is_a_kind_of(nouns[0], "affairs", "illnesses")
    return Use.AFFAIR if is_an_affair else Use.GOODS


def _is_worn_or_carried(noun: str) -> bool:
    return grammar.is_a_kind_of(noun, "effects") or grammar.is_one_of(noun, "effects")


def _has_a_products_article(name: Sighting) -> bool:
    """No one writes `the Marisol sofa` for Marisol's, though `the Okafor sofa`."""
    article = _ARTICLE.search(name.before)
    is_only_a_given_name = is_a_given_name(name.value) and not is_a_surname(name.value)
    return article is not None and (article[0].startswith("a") or is_only_a_given_name)
