"""Weighs all the evidence that a name is a thing's: its column, the lists of brands and eponyms, and its sentence."""

import re
from functools import cache

from doublure.text import lexicon
from doublure.text.view import fold
from doublure_audit.leaks import eponyms, grammar, usage
from doublure_audit.leaks.categories import DATA
from doublure_audit.leaks.known_names import is_a_known_name
from doublure_audit.leaks.people import has_a_human_predicate, is_as_a_person
from doublure_audit.leaks.sightings import Sighting
from doublure_audit.leaks.usage import Sense

_PAIRED = re.compile(r" (?:and|&) ([A-Z][a-z]+)(?= (?!and )[a-z])")
_AS_A_SUBJECT = re.compile(r" (?:is|was|has|had|will|from|\()")
_SPECIES = re.compile(r"[A-Z]\. ?[a-z]{4,}")
_ACRONYM = re.compile(r"(?!DDS|CNP|LPN|CRNP|LCSW|PHD)[A-Z]{3,4}")
_SHORTEST_NOUN = 7
_TITLES = re.compile(r"(?:^|_)(?:description|desc|title|label)$")
_NEXT_WORD = re.compile(r"(?:['’]s?)? ([a-z]+)\b")
_MODEL = re.compile(
    r" (?:[$€£]\d+|I{2,3}|IV|[A-Z]{1,3}-?\d{1,4}[A-Za-z]?|Pro|Max|Plus|Mini|Ultra|Model|Series|Edition)\b"
)
_MAKERS = re.compile(
    r"(?:^|_)(?:brand|make|manufacturer|model|vendor|supplier|company|carrier|store|merchant|insurer|insurance|payer)(?:_name)?$"
)


def sense_of(sighting: Sighting) -> Sense:
    """A sign of a person outranks all else, but for a word that is no one's name: `sent to Aetna`."""
    if _is_no_ones_name(sighting):
        return Sense.THING
    if is_as_a_person(sighting):
        return Sense.NAME
    if _is_in_a_catalogue(sighting) or _is_a_word_for_a_thing(sighting) or usage.is_a_products_line(sighting):
        return Sense.THING
    name = usage.without_ordinary_words(sighting)
    sense = max(_as_a_brand(name), eponyms.as_a_medicine(name), eponyms.as_an_eponym(name), usage.sense_of(name))
    if sense is Sense.NAME and _is_paired_with_a_thing(name):
        sense = Sense.DOUBTFUL
    if sense is Sense.DOUBTFUL and sighting.column.is_traffic:
        # Every request repeats the agent's instructions, so there it says nothing that a name comes back.
        is_of_the_trade = lexicon.is_technical(name.value.lower()) or lexicon.is_software(name.value.lower())
        return Sense.NAME if usage.looks_like_a_name(name) and not is_of_the_trade else Sense.THING
    return sense


def _is_paired_with_a_thing(name: Sighting) -> bool:
    """`Briggs & Stratton engine`: the noun is the first name's too."""
    second = _PAIRED.match(name.text, name.end)
    if not second or " " in name.value:
        return False
    return sense_of(name._replace(start=second.start(1), end=second.end(1))) is not Sense.NAME


def _is_no_ones_name(sighting: Sighting) -> bool:
    word = sighting.value.lower()
    is_listed = word in eponyms.listed("no one's name") or word in grammar.sections("things.txt")["named things"]
    return is_listed and not is_a_known_name(word) and not has_a_human_predicate(sighting.words_after)


def _is_in_a_catalogue(sighting: Sighting) -> bool:
    column, is_one_word = sighting.column, " " not in sighting.value
    # A product's or a procedure's name may start with a person's. A person's name that fills the cell is still one.
    is_all_a_name = (
        sighting.is_whole_cell and not is_one_word and not lexicon.is_common(sighting.value.split()[-1].lower())
    )
    if column.holds_things and not is_all_a_name and len(sighting.text) < 100:
        return True
    if _MAKERS.search(column.words) or (is_one_word and column.name.endswith("Organization.name")):
        return True
    return _TITLES.search(column.words) is not None and _is_a_products_title(sighting.text)


def _is_a_word_for_a_thing(sighting: Sighting) -> bool:
    name = sighting.value
    if _is_a_noun(name) or _SPECIES.fullmatch(name) or _is_a_product_and_an_acronym(name):
        return True
    has_a_model = " " not in name and _MODEL.match(sighting.after) is not None
    signs = (_is_software, _is_in_the_dictionary, usage.is_an_ordinary_word, usage.opens_a_products_title)
    return has_a_model or any(sign(sighting) for sign in signs)


def _is_software(sighting: Sighting) -> bool:
    """`Cassandra node`: a public program's name, before a word of the trade that is no one's belonging."""
    is_a_program = sighting.value.lower() in lexicon.words("products")
    return is_a_program and usage.qualifies_goods(sighting) and lexicon.is_technical(sighting.words_after[0])


def _as_a_brand(name: Sighting) -> Sense:
    if is_a_brand(f"{name.before[-8:]}\0{name.value}{name.after}"):
        # People are called Ann Taylor too.
        return Sense.NAME if usage.is_a_full_name(name) and _AS_A_SUBJECT.match(name.after) else Sense.THING
    if name.value.lower() in eponyms.listed("makers") and usage.is_plainly_used_as_a_thing(name):
        return Sense.THING
    is_a_dish_or_a_tool = _plain(name.value).replace(" ", "_") in grammar.sections("things.txt")["named things"]
    if is_a_dish_or_a_tool and " " in name.value:
        return Sense.DOUBTFUL if all(map(is_a_known_name, name.value.split())) else Sense.THING
    return Sense.NAME


def is_a_brand(text: str) -> bool:
    """Whether a brand starts the text, or stands across the NUL in it."""
    before, _, rest = text.rpartition("\0")
    start, plain = len(_plain(before)), _plain(before + rest)
    return any(brand.start() <= start < brand.end() for brand in _brands().finditer(plain))


def _is_a_noun(name: str) -> bool:
    """`Minibar` or `Wi-Fi`. A shorter noun may well be a surname that the lists lack."""
    word = name.lower()
    if "-" in word:
        return lexicon.is_technical(word.replace("-", ""))
    return (
        len(word) >= _SHORTEST_NOUN and grammar.is_a_kind_of(word, "goods") and word not in lexicon.words("name-words")
    )


def _is_a_product_and_an_acronym(name: str) -> bool:
    """`Okta MFA` or `Gold PPO`, but not `Brown MD`, nor a surname in capitals."""
    first, _, rest = name.partition(" ")
    is_an_acronym = _ACRONYM.fullmatch(rest) and rest.lower() not in lexicon.words("name-words")
    is_no_word = lexicon.is_technical(rest.lower()) or not re.search("[AEIOUY].|^.[AEIOUY]", rest)
    return bool(is_an_acronym) and is_no_word and first.istitle() and lexicon.is_common(first.lower())


def _is_a_products_title(text: str) -> bool:
    """`Madison Leather Tote`: capitals throughout, and an ordinary noun last."""
    words = re.findall(r"\b[^\W\d_]{3,}", text.partition(",")[0])
    last = words[-1].lower() if 1 < len(words) < 8 and not any(map(str.islower, words)) else ""
    return (
        lexicon.is_common(last)
        and not last.endswith("ed")
        and (len(words) > 2 or last not in lexicon.words("name-words"))
    )


def _is_in_the_dictionary(sighting: Sighting) -> bool:
    """`Occam's razor`. With a possessive, grammar cannot tell."""
    following = _NEXT_WORD.match(sighting.after)
    name = fold(sighting.value).lower().removesuffix("'s")
    if following is None or eponyms.is_before_what_patients_have(sighting):
        return False
    return grammar.is_a_kind_of(f"{name}_{following[1]}", "named things")


def _plain(text: str) -> str:
    return fold(text).lower().replace("-", " ").replace(".", "")


@cache
def _brands() -> re.Pattern[str]:
    lines = (DATA / "brands.txt").read_text("utf-8").splitlines()
    return re.compile(rf"\b(?:{'|'.join(re.escape(_plain(line)) for line in lines if line[0] != '#')})s?\b")
