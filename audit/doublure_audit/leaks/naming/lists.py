"""The word lists: the names that masking and the name model know, and the audit's own. Many a real name is in none."""

import re
from functools import cache
from itertools import chain

import numpy as np

from doublure.text import lexicon
from doublure.text.long_lists import LongList
from doublure.text.view import fold
from doublure_audit.leaks.categories import DATA
from doublure_detector.model.features import Listed, read_lexicon
from doublure_detector.model.files import TRAINED

_WITH_A_PREFIX = re.compile(r"(?:mis|re|un|pre|non|over|under|auto|anti|inter|multi|sub)(.{3,}(?:ed|ing)|.{4,})")
_ONE_WHO_DOES = re.compile(r"(.{3,}?)(?:er|or|ee|ist|ant|ent)s?")
_NO_VOWELS = re.compile(r"[a-z][b-df-hj-np-tv-xz]{3,4}")
_AS_A_VILLAGE_ENDS = re.compile(
    r"(?:b[eu]rg|brook|bury|by|combe|cott|croft|dale|field|ford|ham|hurst|ley|mann?|more|s[oe]n|stein|ton|well|wick|wood"
    r"|worth|wright)$"
)
_PATRONYMIC = re.compile(
    r"(?:mc|[od]['’]).{3,}|.{3,}(?:sk[aiy]|czyk|wicz|[oe]vi[cć]h?|escu|enko|o[gğ]lu|poulos|ss[oe]n|ez|[oe]va?|yan)"
)


@cache
def sections(file: str) -> dict[str, frozenset[str]]:
    """The words under each `[heading]` of a data file."""
    _, *parts = re.split(r"\[(.*)\]", re.sub(r"(?m)^#.*", "", (DATA / file).read_text("utf-8")))
    return {heading: frozenset(words.split()) for heading, words in zip(parts[::2], parts[1::2], strict=True)}


def spelt_plainly(name: str) -> str:
    """As the data files have it: `Ben & Jerry's` gives `ben_jerry`."""
    return "_".join(re.findall("[a-z~]+", fold(re.sub(r"['’]s\b|['’]", "", name)).lower()))


def is_english(word: str) -> bool:
    return word in lexicon.long_list("english")


def is_no_ones_name(word: str) -> bool:
    """The list has no plurals, and no word with an accent."""
    plain = re.sub("['’]s$", "", word.lower())
    if "-" in plain:
        parts = plain.split("-")
        return is_no_ones_name("".join(parts)) or (is_no_ones_name(parts[-1]) and lexicon.is_common(parts[0]))
    derived = _WITH_A_PREFIX.fullmatch(plain)
    is_derived = derived and is_english(derived[1]) and not (is_someones_name(plain) or may_be_a_surname(plain))
    if is_derived or any(plain in listed for listed in _own_words()):
        return True
    forms = (plain,) if is_like_a_name(plain) else (plain, plain.removesuffix("s"))
    return not sections("words.txt")["no one's"].isdisjoint(forms)


def is_shorthand(word: str) -> bool:
    """Listed as such, or a word with its vowels left out: `Intl`, `rmks`."""
    plain = word.lower()
    return plain in sections("trades.txt")["shorthand"] or bool(
        _NO_VOWELS.fullmatch(plain) and not is_a_known_name(plain)
    )


def is_an_agent(word: str) -> bool:
    """A kind of person, shorthand or a company, which can call and be told: `Phlebotomist`, `Mfr`, `Aetna`."""
    plain = spelt_plainly(word)
    return any(plain in listed for listed in (sections("words.txt")["agents"], *_own_words())) or is_shorthand(plain)


def is_like_a_role(word: str) -> bool:
    """An English word with a doer's ending, or one with no vowel: `Prescriber`, `Engr`."""
    doer = _ONE_WHO_DOES.fullmatch(word.lower())
    stems = (doer[1], f"{doer[1]}e", f"{doer[1]}y") if doer else ()
    return set("aeiouy").isdisjoint(word.lower()) or any(map(is_english, stems))


def is_a_known_name(word: str) -> bool:
    return word.lower() in _names()


def is_someones_name(word: str) -> bool:
    """However few have it. Many a word and a brand is such a name, so this is weak evidence."""
    return is_a_known_name(word) or word.lower() in _long_list("rare-names.txt")


def is_a_village(name: str) -> bool:
    """Or a town of several words. A place that is called by a single ordinary word is not listed."""
    return spelt_plainly(name) in _long_list("villages.txt")


def is_a_homonym(name: str, among: str) -> bool:
    """Of a person's or a place's name: `Pavlova` is among the `goods`, and `Halifax` among the `brands`."""
    return spelt_plainly(name) in sections("homonyms.txt")[among]


def is_more_often_a_word(word: str) -> bool:
    """Than a name: `leaver`, `yin`."""
    return word.lower() in sections("words.txt")["also words"]


def is_a_given_name(word: str) -> bool:
    return bool(_names().get(word.lower(), 0) & Listed.GIVEN_NAME)


def is_a_surname(word: str) -> bool:
    return bool(_names().get(word.lower(), 0) & Listed.FAMILY_NAME)


def is_a_common_name(word: str) -> bool:
    """The lists of rarer surnames have every short string of letters."""
    return is_a_given_name(word) or word.lower() in lexicon.long_list("surnames")


def is_like_a_name(word: str) -> bool:
    """Known, or formed as surnames are."""
    return is_a_known_name(word) or _PATRONYMIC.fullmatch(word.lower()) is not None


def may_be_a_surname(word: str) -> bool:
    """Like a name, or with an ending that surnames share with villages and firms."""
    return is_like_a_name(word) or _AS_A_VILLAGE_ENDS.search(word.lower()) is not None


def _own_words() -> tuple[frozenset[str], ...]:
    return sections("eponyms.txt")["no one's"], sections("trades.txt")["coined"], sections("trades.txt")["shorthand"]


@cache
def _long_list(file: str) -> LongList:
    return LongList((DATA / file).read_text("utf-8"))


@cache
def _names() -> dict[str, int]:
    with np.load(TRAINED) as trained:
        lines = trained["lexicon"].tobytes().decode().splitlines()
    # Most of the lexicon is ordinary words, which would take tens of megabytes.
    of_people = (line for line in lines if int(line.partition(" ")[0]) & (Listed.GIVEN_NAME | Listed.FAMILY_NAME))
    surnames = chain(sections("words.txt")["surnames"], lexicon.long_list("surnames"))
    names = dict.fromkeys(surnames, int(Listed.FAMILY_NAME))
    names.update((name, names.get(name, 0) | int(Listed.GIVEN_NAME)) for name in lexicon.words("given-names"))
    return names | read_lexicon("\n".join(of_people))
