"""Things that are named like people: medical eponyms, medicines, brands and products."""

import re
from functools import cache

from doublure.text import lexicon
from doublure.text.view import fold
from doublure_audit.leaks import grammar, usage
from doublure_audit.leaks.categories import DATA
from doublure_audit.leaks.sightings import Sighting

_OWN = r"(?:['’]s?)?(?:-\w+){0,2}(?: and [A-Z]\w+| [IV]{1,3})? "
# No patient's name stands before the first kind of noun. Before the second, one might.
_ONLY_OF_EPONYMS = re.compile(
    rf"(?i){_OWN}(?:disease|syndrome|lymphoma|sarcoma|palsy|virus|fever|coma|score|scale|signs?|reflex|catheter|cath"
    r"|man(?:eu|oeu)v(?:er|re)|fundoplication|thyroiditis|o?esophagus|neuroma|contracture|phenomenon|triad|criteria"
    r"|diverticulum|encephalopathy|dystrophy|respirations?|forceps|retractor|stain|classification|index"
    r"|theorem|diagram|equations?|algorithm|distribution|simulation|modell?ing|paradox|coefficient"
    r"|(?:first|second|third) law)\b"
)
_ALSO_OF_PEOPLE = re.compile(
    rf"(?i){_OWN}(?:procedure|operation|surgery|repair|resection|bypass|tests?|protocol|fracture|drain|tube|line|sump"
    r"|position|incision|clamp|lift|monitor|cyst|tumou?r|tear|tendon|lesion|node|angle|stage|class|grade|level|fall|risk"
    r"|stool|body|bodies|depression|anxiety|cognitive|pouch|shunt|reservoir|traction|lactate|malformation|ankle|rules?"
    r"|positive|negative|esophagectomy|myotomy|tit(?:er|re)s?|serology|chart|plot|analysis|curve|matrix|model|method)\b"
)
# `Known Addison's, on steroids`
_NOUN_LEFT_OUT = re.compile(r"['’]s(?:[,.;?]|$| (?:on|in|with|and|since|\d))")
_DOSE = re.compile(
    r"(?i) (?:[A-Z]{2} )?(?:[\d./]+ ?(?:mg|mcg|µg|g|ml|iu|units?|%)|prn|[bt]id|qid|qd|qhs|po|iv|daily|inhaler)\b"
)
_PRESCRIBING = re.compile(
    r"(?i)\b(?:(?:started|stable|maintained|remains) on|start(?:ing)?|continue[sd]?|taking|prescribed|allergic to) $"
)
_MEDICINE = re.compile(
    r"(?i)(?:he|\w{3,})(?:mab|nib|pril|sartan|statin|olol|azole|mycin|cillin|formin|dipine|oxetine|azepam|parin)"
)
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


def is_a_thing(sighting: Sighting) -> bool:
    if usage.is_as_a_person(sighting):
        return False
    is_one_word = " " not in sighting.value
    # A product's or a procedure's name may start with a person's. A person's name that fills the cell is still one.
    is_all_a_name = (
        sighting.is_whole_cell and not is_one_word and not lexicon.is_common(sighting.value.split()[-1].lower())
    )
    if sighting.column.holds_things and not is_all_a_name and len(sighting.text) < 100:
        return True
    if _MAKERS.search(sighting.column.words) or is_a_brand(
        sighting.before[-8:] + "\0" + sighting.value + sighting.after
    ):
        return True
    if is_one_word and sighting.column.name.endswith("Organization.name"):
        return True
    if _TITLES.search(sighting.column.words) and _is_a_products_title(sighting.text):
        return True
    if _is_a_noun(sighting.value) or _SPECIES.fullmatch(sighting.value) or _is_a_product_and_an_acronym(sighting.value):
        return True
    if is_one_word and (_is_a_medicine(sighting) or _MODEL.match(sighting.after)):
        return True
    return usage.is_as_a_thing(sighting) or _is_in_the_dictionary(sighting) or _is_an_eponym(sighting, is_one_word)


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
    return len(word) >= _SHORTEST_NOUN and word in grammar.things() and word not in lexicon.words("name-words")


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
    return following is not None and f"{name}_{following[1]}" in grammar.things()


def _is_a_medicine(sighting: Sighting) -> bool:
    return bool(
        _DOSE.match(sighting.after) or _PRESCRIBING.search(sighting.before) or _MEDICINE.fullmatch(sighting.value)
    )


def _is_an_eponym(sighting: Sighting, is_one_word: bool) -> bool:
    alone, before_a_noun, no_ones = grammar.sections("eponyms.txt").values()
    words = [word for word in re.findall("[a-z]+", fold(sighting.value).lower()) if len(word) > 2]
    # The model may have taken the noun into the name.
    rest = f" {sighting.value.partition(' ')[2]}{sighting.after}" if not is_one_word else sighting.after
    if _ONLY_OF_EPONYMS.match(sighting.after) or _ONLY_OF_EPONYMS.match(rest):
        return True
    if words and (words[0] in no_ones or words[-1] in no_ones):
        return True
    if not words or words[0] not in alone | before_a_noun:
        return False
    if _ALSO_OF_PEOPLE.match(rest) or (set(words) <= alone | before_a_noun and _ALSO_OF_PEOPLE.match(sighting.after)):
        return True
    is_a_pair = "-" in sighting.value and is_one_word and set(words) <= alone | before_a_noun
    return set(words) <= alone or is_a_pair or (is_one_word and _NOUN_LEFT_OUT.match(sighting.after) is not None)


def _plain(text: str) -> str:
    return fold(text).lower().replace("-", " ").replace(".", "")


@cache
def _brands() -> re.Pattern[str]:
    lines = (DATA / "brands.txt").read_text("utf-8").splitlines()
    return re.compile(rf"\b(?:{'|'.join(re.escape(_plain(line)) for line in lines if line[0] != '#')})s?\b")
