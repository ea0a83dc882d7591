"""Weighs people and places, of which the model and a column's name give evidence but no proof."""

import re
from collections.abc import Iterator, Sequence

from doublure.text import lexicon
from doublure.text.view import fold
from doublure.values.classes import Kind
from doublure.values.gazetteer import country_code, look_up
from doublure.values.public import is_public
from doublure_audit.leaks import dates, harmless
from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.hints import is_a_part_of_a_name
from doublure_audit.leaks.naming import grammar
from doublure_audit.leaks.naming.lists import (
    is_a_given_name,
    is_a_known_name,
    is_a_village,
    is_english,
    is_like_a_name,
    is_more_often_a_word,
    is_no_ones_name,
    is_someones_name,
)
from doublure_audit.leaks.naming.sense import Sense, sense_of
from doublure_audit.leaks.naming.standing import is_a_brand
from doublure_audit.leaks.naming.usage import (
    follows_a_preposition,
    is_a_household,
    is_as_a_person,
    is_before_belongings,
    is_likely_a_person,
)
from doublure_audit.leaks.naming.wording import is_called_after_someone, is_only_a_village
from doublure_audit.leaks.sightings import Sighting
from doublure_audit.leaks.spec import Operator

NAMED = ("PERSON", "LOCATION", "ORGANIZATION")
_QUARTER = re.compile(r"(?i)(?:(?:north|south|east|west|central|middle|latin|mid|pacific)(?:ern)?[ -]?)*")
_SALES_REGIONS = ("", "scandinavia", "eu", "emea", "apac", "latam", "coast", "new england", "asia pacific")
_PLACE_WORD = re.compile(
    r"(?i)^(?:north|south|east|west|new|lake|port|fort|mount|saint|sainte|st|san|santa|los|las|le|la|el|bad)\b"
    r"|(?:ville|town|borough|burgh?|mouth|haven|port|side|view|shire|stad|city)$"
)
_WHOSE_NAME = re.compile(r"(?:patient|pt|employee)_?name$|name_(?:family|given)$")
_COUNTY = re.compile(r"[A-Z].+ (?:County|Parish|Township)")
_SITE = re.compile(r" (?:depot|branch|office|clinic|campus|warehouse|surgery|site|plant)\b")
_LIVES_IN = re.compile(r"(?i)\b(?:liv|resid)(?:e[sd]?|ing) (?:in|near|outside) \Z")
_WORD = re.compile(r"(?<![\w@./-])[^\W\d_]{3,}(?![\w@/-]|\.\w)")
_SHORTEST_RARE_WORD = 4
# A route, such as `MAD-LIS`
_CODE = re.compile(r"[A-Z]{2,3}(?:-[A-Z]{2,3})+")
_VERSION = re.compile(r"/\d+\.\d")


def category_of(sighting: Sighting) -> str:
    hinted = sighting.column.hint
    is_full_name = sighting.category == "PERSON" and " " in sighting.value and not _PLACE_WORD.search(sighting.value)
    if hinted == "PERSON" and sighting.is_whole_cell and all(map(_is_name_like, _words(sighting.value))):
        return hinted
    entry = look_up(sighting.value)
    if entry and (hinted == "LOCATION" or sighting.column.holds_regions or entry.standing in ("sure", "town")):
        return "LOCATION"
    if sighting.category == "ORGANIZATION" and (_is_before_a_site(sighting) or _is_used_as_a_village(sighting)):
        return "LOCATION"
    is_full_name = is_full_name and not (sighting.column.holds_regions and sighting.value.count(" ") > 1)
    if not is_full_name and (hinted == "LOCATION" or sighting.column.holds_regions):
        return "LOCATION"
    return "PERSON" if not entry and _is_a_misread_person(sighting) else sighting.category


def _is_used_as_a_village(sighting: Sighting) -> bool:
    """Many are named with ordinary words, such as `Knotty Ash`, so the capitals and the position must agree."""
    if sighting.is_expected or sighting.column.is_traffic or sighting.value.islower() or is_a_brand(sighting.value):
        return False
    is_placed = sighting.is_whole_cell or follows_a_preposition(sighting) or _SITE.match(sighting.after)
    return bool(_LIVES_IN.search(sighting.before) or (is_placed and is_a_village(sighting.value)))


def _is_before_a_site(sighting: Sighting) -> bool:
    """`the Hexham depot` is called after its town."""
    is_one_rare_word = sighting.value.isalpha() and not lexicon.is_software(sighting.value.lower())
    return is_one_rare_word and sighting.before.lower().endswith(("the ", "our ")) and bool(_SITE.match(sighting.after))


def _is_a_misread_person(sighting: Sighting) -> bool:
    """The model takes many a surname for a town or a company."""
    first, *rest = sighting.value.split(" ")
    is_a_family = is_a_household(sighting) or (first.endswith("s") and sighting.before.lower().endswith("the "))
    if is_a_family and not lexicon.is_common(first.lower()) and is_like_a_name(first.removesuffix("s")):
        return True
    if sighting.category != "ORGANIZATION":
        return is_as_a_person(sighting)
    if sighting.is_expected or sighting.column.is_traffic:
        return not sighting.is_expected and is_like_a_name(first) and is_as_a_person(sighting)
    if is_like_a_name(first) and is_as_a_person(sighting):
        return True
    if first.isupper() and not (rest or lexicon.is_common(first.lower()) or is_no_ones_name(first)) and _acts(sighting):
        return True
    if sighting.is_whole_cell and not sighting.column.holds_notes:
        return is_called_after_someone(sighting.value)
    # No sentence tells `Invoice from Woltkamp` from a firm's, so only a list can show that one word is a company.
    is_one_word = all(len(word) < 3 or word[-1].isdigit() for word in rest)
    is_one_word = is_one_word and first.istitle() and not lexicon.is_common(first.lower())
    is_a_full_name = bool(rest) and is_a_given_name(first) and is_like_a_name(rest[0])
    return (is_one_word or is_a_full_name) and not is_a_brand(sighting.value)


def overlooked(text: str, column: Column, found: Sequence[Sighting]) -> Iterator[Sighting]:
    """What the model missed: a term that is a village's name, and a word in a note that is used as one."""
    if column.may_hold_terms and text[0].isupper() and is_only_a_village(text):
        yield Sighting("LOCATION", 0, len(text), text, column)
    for word in _WORD.finditer(text) if column.holds_notes and not column.is_traffic else ():
        is_found = any(one.start < word.end() and word.start() < one.end for one in found)
        if not is_found and _is_overlooked(sighting := Sighting("PERSON", *word.span(), text, column)):
            yield sighting


def _is_overlooked(name: Sighting) -> bool:
    word = name.value
    if len(word) < _SHORTEST_RARE_WORD or lexicon.is_common(word.lower()):
        return _is_a_word_used_as_a_name(name)
    is_a_rare_name = is_someones_name(word) and not (lexicon.is_familiar(word.lower()) or is_more_often_a_word(word))
    is_listed = word.istitle() and (is_a_known_name(word) or is_a_rare_name)
    is_in_lower_case = is_a_given_name(word) and is_as_a_person(name)
    is_unlisted = (
        word[0].isupper()
        and not is_no_ones_name(word)
        and (_acts(name) or is_likely_a_person(name) or is_before_belongings(name))
    )
    return is_listed or is_in_lower_case or is_unlisted


def _is_a_word_used_as_a_name(name: Sighting) -> bool:
    """`Left keys with Max`"""
    word = name.value.lower()
    # The lists of given names have `Sky`, `General` and `Mar` too.
    is_a_word = lexicon.is_common(word) or dates.is_a_day_or_a_month(word)
    is_a_name = grammar.is_listed(word, "also given names", "also surnames") if is_a_word else is_a_given_name(word)
    return name.value.istitle() and is_a_name and is_likely_a_person(name)


def _acts(name: Sighting) -> bool:
    """`Tamsin covering`, or `Tamsin to review`."""
    verb = next((word for word in name.words_after if word not in ("to", "will", "is")), "")
    is_a_verb = grammar.is_a_participle(verb) or name.after.startswith((" to ", " will "))
    return is_as_a_person(name) or (is_a_verb and grammar.is_one_of(verb, "deeds", "speech"))


def reads_as_a_name(text: str, column: Column) -> bool:
    """In a column of names. `Hill` is one under `last_name`, but a bare `name` may be that of a product."""
    # Places are often named with ordinary words: `Loving County`.
    if column.hint == "LOCATION" and (look_up(text) or (" " in text and text.istitle() and not column.is_transformed)):
        return True
    if column.is_transformed and text.isascii() and (text.islower() or text.isupper()):
        return False
    if is_a_part_of_a_name(column.words) or _WHOSE_NAME.search(column.words):
        return not all(map(lexicon.is_technical, _words(text))) or all(map(_is_name_like, _words(text)))
    is_a_term = not text.istitle() and is_a_plain_word(text)
    return not is_a_term and all(map(_is_name_like, _words(text)))


def is_a_plain_word(text: str) -> bool:
    """Such as `web` under `client`, or `failed` under `login`."""
    return lexicon.is_common(text.lower()) and text.lower() not in lexicon.words("name-words")


def is_a_name(sighting: Sighting) -> bool:
    """The model takes many a capitalised status, code or masked initial for a name."""
    words = _words(sighting.value)
    in_code = re.search(r"[\d*•]_?$", sighting.before) or re.match(r"[_#-]?\d|_[a-z\d]*\d|[*•]", sighting.after)
    is_emphasised = sighting.before.endswith("*") and sighting.after.startswith("*")
    is_code = (len(words) < 2 and not is_emphasised and in_code) or re.match(r"[\w.+-]*@\w", sighting.after)
    is_an_area = " " in sighting.value and _is_a_wide_area(sighting.value)
    if (_CODE.fullmatch(sighting.value) or is_an_area) and not sighting.is_expected:
        return False
    if is_code or harmless.is_empty(sighting.value) or harmless.looks_transformed(sighting.text.strip("*")):
        return False
    if _VERSION.match(sighting.after) or (not sighting.is_expected and _is_a_thing(sighting)):
        return False
    if not words or (sighting.is_expected and reads_as_a_name(sighting.value, sighting.column)):
        return True
    if len(words) == 1 and not sighting.is_expected:
        return _is_a_name_by_itself(sighting, words[0])
    return any(len(word) > 1 and (not lexicon.is_common(word) or _is_also_a_name(word)) for word in words)


def is_a_small_place(sighting: Sighting) -> bool:
    """A country or a state is wide enough for Safe Harbor, and is what a place is generalised to."""
    value, entry = sighting.value, look_up(sighting.value)
    is_city = entry is not None and entry.kind == Kind.CITY
    if sighting.column.holds_regions or _is_a_wide_area(value):
        return False
    if sighting.column.operator is Operator.GENERALISE:
        return is_city and sighting.is_whole_cell
    if _COUNTY.fullmatch(value) or (sighting.is_expected and (is_city or value in ("New York", "Washington"))):
        return True
    if _is_a_thing(sighting):
        return False
    is_wide = (entry is not None and not is_city and value != "New York") or country_code(value)
    is_a_city_alone = is_city and sighting.is_whole_cell and not lexicon.is_common(value.lower())
    return not is_wide and (is_a_name(sighting) or is_a_city_alone or _is_used_as_a_village(sighting))


def is_a_product(sighting: Sighting) -> bool:
    """In an agent's traffic, where the model takes the name of many a tool for a town's."""
    return sighting.category == "LOCATION" and not (look_up(sighting.value) or follows_a_preposition(sighting))


def is_doubtful(sighting: Sighting) -> bool:
    """Whether a person or a place that counts may yet prove to be a thing."""
    column = sighting.column
    if sighting.is_whole_cell and is_called_after_someone(sighting.value):
        return False
    may_hold_words = not column.is_checked or column.operator in (Operator.REDACT, Operator.MASK)
    may_be_a_thing = sighting.category in ("PERSON", "LOCATION") and may_hold_words and not column.holds_identifiers
    return may_be_a_thing and sense_of(sighting) is Sense.DOUBTFUL


def _is_a_wide_area(name: str) -> bool:
    """A continent, a sales region, or a quarter of one."""
    area = _QUARTER.sub("", name, count=1).lower()
    return area in _SALES_REGIONS or is_public(Kind.PLACE, area)


def _is_a_thing(sighting: Sighting) -> bool:
    return sense_of(sighting) is Sense.THING


def _is_a_name_by_itself(sighting: Sighting, word: str) -> bool:
    """`Amber` is a status in a cell of its own, and `Mark` a verb at the start of a note."""
    if grammar.is_listed(word, "kin"):
        return False
    is_a_given_one = sighting.value.istitle() and is_a_given_name(word) and not dates.is_a_day_or_a_month(word)
    if (is_a_given_one and is_as_a_person(sighting)) or _is_a_word_used_as_a_name(sighting):
        return True
    is_shorthand = len(word) < 5 and (
        sighting.value.isupper() or (sighting.value.islower() and not is_like_a_name(word))
    )
    if len(word) < 3 or is_shorthand or word in lexicon.words("technical"):
        return False
    if not lexicon.is_common(word):
        return not (sighting.column.is_a_catalogue and sighting.start == 0)
    is_a_subject = sighting.after.startswith((" will ", "'s ", "’s ")) or is_as_a_person(sighting)
    is_a_verb = not sighting.before.strip() and word in lexicon.words("code-words") and not is_a_subject
    return _is_also_a_name(word) and sighting.value.istitle() and not sighting.is_whole_cell and not is_a_verb


def _is_also_a_name(word: str) -> bool:
    """Among the common words are products named for people, such as Jenkins and Travis."""
    return word in lexicon.words("name-words") or (word in lexicon.words("products") and _is_name_like(word))


def _is_name_like(word: str) -> bool:
    return len(word) < 4 or not is_english(word) or word in lexicon.words("name-words")


def _words(text: str) -> list[str]:
    return lexicon.split_words(fold(text))
