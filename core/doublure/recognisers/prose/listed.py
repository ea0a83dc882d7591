"""What the English word lists say of a name that the model found, wherever it stands."""

import re
from functools import lru_cache

from doublure.recognisers.prose.sentences import PROPER_NOUN, is_also_a_name
from doublure.text.lexicon import is_code_like, is_common, is_ordinary, is_technical, long_list, split_words, words
from doublure.values.classes import Kind

_SYNTAX = re.compile(r"[_=/(){}\[\]<>@:\\]|\.[a-z]{2}")
_PARTS_OF_A_COMPANY = frozenset("team department support rights committee board manager operations desk".split())
_BEFORE_A_PHONE_NUMBER = frozenset("mob tel telf tlf".split())
_KIND_OF_MALWARE = re.compile(
    r" (?:ransomware|malware|botnet|(?:info)?stealer|backdoor|rootkit|threat (?:group|actor))\b"
)
_OPENS_A_NOUN_PHRASE = re.compile(
    r"(?i)(?:^|[.:(\n] ?|\b(?:an?|the|is|was|of|by|with|as|like|likely|probably|suspected) )\Z"
)
_LONGEST_PARTICLE = 2
# A plural, or a Nordic genitive.
_ACRONYM_WITH_AN_ENDING = re.compile("([A-Z]{2,})s")


@lru_cache(maxsize=16384)
def is_a_name(kind: str, name: str) -> bool:
    if _SYNTAX.search(name):
        return False
    if not name.isascii():
        return True
    terms, parts = name.lower().split(), split_words(name)
    if not parts or (len(name) < 3 and not name.isupper()):
        return False
    if "".join(terms) in words("products") or terms[0] in words("products"):
        return kind == Kind.PERSON and len(terms) > 1 and not all(map(is_common, parts[1:]))
    if len(terms) == 1:
        return _is_a_name_alone(kind, name, parts)
    if not all(map(is_common, parts)):
        return True
    if kind == Kind.ORGANISATION:
        return not _are_words_of_the_trade(parts) and parts[-1] not in _PARTS_OF_A_COMPANY
    return any(map(is_also_a_name, parts)) or not all(map(is_technical, parts))


def is_a_term_of_security(name: str) -> bool:
    known, terms = words("security-terms"), name.lower().split(" ")
    return "-".join(terms) in known or {terms[0], terms[-1]} <= known


def names_malware(folded: str, start: int, end: int) -> bool:
    """One word that says which malware: `likely Akira ransomware`, but not `sent Akira malware samples`."""
    is_described = " " not in folded[start:end] and _KIND_OF_MALWARE.match(folded, end)
    return bool(is_described and _OPENS_A_NOUN_PHRASE.search(folded, max(0, start - 16), start))


def is_a_foreign_phrase(folded: str) -> bool:
    """Ordinary words alone, of which some are not English: `Nova Senha`."""
    parts = [part for part in split_words(folded) if len(part) > _LONGEST_PARTICLE]
    return all(map(is_ordinary, parts)) and any(part in long_list("common/teams-words") for part in parts)


def is_of_the_trade(word: str, kind: str) -> bool:
    """Whether a word at a name's end is no part of it. The jargon has months too, and a person may be called `May`."""
    is_jargon, is_role = word.lower() in words("technical"), word.lower() in words("roles")
    return (is_jargon and is_role) if kind == Kind.PERSON else is_role or (is_jargon and word.isupper())


def _are_words_of_the_trade(parts: list[str]) -> bool:
    """The jargon has the names of languages too, which open many a company's."""
    opens_with_jargon = is_technical(parts[0]) and parts[0] not in long_list("english")
    return (any if opens_with_jargon else all)(map(is_technical, parts[1:])) and is_technical(parts[0])


def _is_everyones_acronym(letters: str) -> bool:
    return is_common(letters) or letters in words("acronyms")


def _is_a_name_alone(kind: str, word: str, parts: list[str]) -> bool:
    if word.lower() in _BEFORE_A_PHONE_NUMBER:
        return False
    if acronym := _ACRONYM_WITH_AN_ENDING.fullmatch(word):
        return not _is_everyones_acronym(acronym[1].lower())
    if word.isupper():
        return not _is_everyones_acronym("".join(parts))
    if len(parts) > 1 or not word.isalpha():
        return bool(PROPER_NOUN.fullmatch(word) or not is_common(parts[0]))
    if kind == Kind.ORGANISATION:
        return not is_common(parts[0]) and not is_code_like(parts[0])
    return not is_common(parts[0]) or (is_also_a_name(parts[0]) and not is_technical(parts[0]))
