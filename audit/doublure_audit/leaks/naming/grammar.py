"""Parts of speech, as far as short lists and a dictionary's inflections tell them. Every word here is in lower case."""

import re
from collections.abc import Collection, Iterator

from doublure_audit.leaks.naming.lists import is_english, sections

_ENDINGS = (("ies", "y"), ("ied", "y"), ("es", ""), ("s", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))
_DOUBLED = re.compile(r"(.*(.))\2(?:ed|ing)")
_PAST = re.compile(r".+[^e]ed")
_DETERMINERS = frozenset("a an the this that these those his her their our my all every it them".split())
_PARTICIPLE = re.compile(r".{2,}[^e]ed|.{3,}ing")


def listed(heading: str) -> list[str]:
    return sorted(sections("grammar.txt")[heading])


def is_a_kind_of(word: str, *headings: str) -> bool:
    """By the dictionary, in the singular or the plural."""
    return any(is_among(word, sections("things.txt")[heading]) for heading in headings)


def is_one_of(word: str, *headings: str) -> bool:
    """In any of its regular forms."""
    return any(not sections("grammar.txt")[heading].isdisjoint(_stems(word)) for heading in headings)


def is_among(noun: str, nouns: Collection[str]) -> bool:
    """In the singular or the plural."""
    return noun in nouns or (_ends_as_a_plural(noun) and any(form in nouns for form in _in_the_other_number(noun)))


def is_a_participle(word: str) -> bool:
    return _PARTICIPLE.fullmatch(word) is not None or is_listed(word, "irregular past")


def is_a_noun(word: str, following: str) -> bool:
    """Whether `word` is surely one, where it stands between a name and `following`, which may be empty.

    A name takes a verb in `s`, so a word with no ending is no verb there. An adjective has no plural.
    """
    if is_listed(word, "function words", "states", "irregular past") or _PAST.fullmatch(word):
        return False
    if word.endswith("ing") or is_speech(word):
        return is_listed(word, "belongings")
    if _is_a_verb_in_s(word):
        return is_a_kind_of(word, "goods") and following not in _DETERMINERS and not is_one_of(word, "deeds")
    return is_a_kind_of(word, "goods") or any(map(is_english, _in_the_other_number(word)))


def is_speech(word: str) -> bool:
    """`called` or `says`. With no ending it is a noun, as in `Avaya phone`."""
    return is_one_of(word, "speech") and (word.endswith("s") or is_a_participle(word))


def is_listed(word: str, *headings: str) -> bool:
    return any(word in sections("grammar.txt")[heading] for heading in headings)


def _is_a_verb_in_s(word: str) -> bool:
    if not _ends_as_a_plural(word):
        return False
    forms = (f"{start}ing" for stem in _stems(word) for start in (stem, stem.removesuffix("e"), stem + stem[-1:]))
    return any(map(is_english, forms))


def _ends_as_a_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith("ss")


def _in_the_other_number(word: str) -> list[str]:
    if _ends_as_a_plural(word):
        return list(_stems(word))[1:]
    return [f"{word}s", f"{word}es", f"{word.removesuffix('y')}ies"]


def _stems(word: str) -> Iterator[str]:
    """The word itself, and then each that it may be a form of."""
    yield word
    yield from (word.removesuffix(ending) + rest for ending, rest in _ENDINGS if word.endswith(ending))
    if doubled := _DOUBLED.fullmatch(word):
        yield doubled[1]
