"""Weighs what the name model finds."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from doublure.recognisers import places
from doublure.recognisers.prose.sentences import (
    ANOTHER_CAPITAL,
    CAPITALISED,
    CONTEXT,
    SENTENCE_GOES_ON,
    is_a_name_in_chat,
    is_also_a_name,
    is_written,
    line_around,
)
from doublure.text.lexicon import any_of, is_code_like, is_common, is_technical, split_words, words
from doublure.text.spans import Span
from doublure.text.view import View
from doublure.values.classes import Kind

# `Kerbrat`, `McAllister`, `O'Brien` or `Anne-Sophie`, as against an acronym or a class name.
_PROPER_NOUN = re.compile(r"(?:[A-Z]\.)*[A-Z][a-z~]*(?:[-'c][A-Z][a-z]+)*")
_INITIALS = re.compile(r"[A-Z](?:\.?[A-Z]){1,2}")
_INITIALS_OF_THE_TRADE = frozenset("AI CD CI DB FS GC HA ID IO IP JS LB ML MR OS PR RC TF TS UI".split())
_ACCENTED = re.compile("[à-öø-žа-я]")
_ARTICLE = re.compile(r"(?:[Tt]he|Copyright|Dear|Hi) ")
# As Unicode does: `ARABIC LETTER ALEF`.
_NAMES_A_CHARACTER = re.compile(r"[A-Z] (?:LETTER|CHARACTER|LIGATURE) [A-Z -]*\Z")
_CODE_BEFORE = re.compile(r"[\w/\\$]\Z|\w[.-]\Z")
_NO_NAME_AFTER = re.compile(
    r"[\w(=]|(?!\.(?:pdf|docx?|xlsx?|pptx?)\b)[./]\w|['~]t\b"  # a document is often named for a person
    r"|(?:'s)? (?:algorithm|distance|distribution|theorem|law|method|transform|filter|simulation|tree)\b"
)
_AS_CODE = re.compile(
    r"\b(?:class|def|new|import|extends) ([A-Z][a-z]+)\b"
    r"|[a-z]\.([A-Z][a-z]+)\b(?! [a-z])|\b([A-Z][a-z]+)(?:\(| = )"
)
_STATEMENT = re.compile(r"(?m)^\s*(?:def|class|import|return|if|func|const|let|var|fn|public|private)\b|\w = |\);?$")
_PARTS_OF_A_COMPANY = frozenset("team department support rights committee board manager operations desk".split())
_CAPTIONS_KEY = re.compile(
    r"""(?m)(?:^|[\s"'.])(add|back|cancel|close|confirm|create|delete|download|edit|loading|remove|save|submit|upload)"""
    r"""["']? ?[:=] ?["']?[A-Z~]"""
)
_KEYS_THAT_SHOW_CAPTIONS = 3
_OPENS_A_VALUE = re.compile(r"""[:=] ?["']?\Z""")
_BEFORE_A_PHONE_NUMBER = frozenset("mob tel telf tlf".split())
# Two Chinese characters are too often part of other words to be looked for again on the model's word.
_SHORTEST_UNSPACED_NAME = 3


def credible(view: View, found: Iterable[Span], *, typed: bool) -> Iterator[tuple[Span, bool]]:
    """What the model found, less public names and pieces of code, and whether each is only a guess.

    In source code, one capitalised word is more often a class or a library than a name.
    """
    folded = view.folded
    identifiers = cache(lambda: {word for match in _AS_CODE.findall(folded) for word in match})
    is_source = cache(lambda: len(_STATEMENT.findall(folded)) * 10 > folded.count("\n") + 10)
    has_captions = cache(lambda: len(set(_CAPTIONS_KEY.findall(folded))) >= _KEYS_THAT_SHOW_CAPTIONS)
    for start, end, kind in (_trimmed(folded, span) for span in found):
        if kind == Kind.PERSON and _could_open_a_caption(folded, start, end) and has_captions():
            continue
        name = view.text[start:end]
        is_one_word = " " not in name
        if not _is_caseless(name):
            if _is_in_code(folded, start, end) or (is_one_word and name in identifiers()):
                continue
            if not _is_a_name(kind, name) and not _is_a_word_as_a_name(view, start, end, kind):
                continue
            is_as_usual = _PROPER_NOUN.fullmatch if is_one_word else CAPITALISED.search
            if not is_as_usual(folded, start, end) and not _is_in_a_sentence(view, start, end, kind, typed):
                continue
        is_full_name = kind == Kind.PERSON and len(name) >= _SHORTEST_UNSPACED_NAME and _is_caseless(name)
        is_bare = is_one_word and not is_full_name and not _PROPER_NOUN.fullmatch(folded, start, end)
        is_a_guess = is_bare or ((is_one_word or kind == Kind.ORGANISATION) and is_source())
        yield Span(start, end, places.kind_of(name) if kind == Kind.PLACE else kind), is_a_guess


def _trimmed(folded: str, span: Span) -> Span:
    """Less an article, and the words of the trade at either end: `the Quellix API` gives `Quellix`."""
    start, end, kind = span
    if article := _ARTICLE.match(folded, start, end):
        start = article.end()
    terms = folded[start:end].split(" ")
    while len(terms) > 1 and _is_of_the_trade(terms[-1], kind):
        end -= len(terms.pop()) + 1
    while len(terms) > 1 and _is_of_the_trade(terms[0], kind):
        start += len(terms.pop(0)) + 1
    return Span(start, end, kind)


def _is_of_the_trade(word: str, kind: str) -> bool:
    """The jargon has months too, and a person may be called `May`, `JAN` or `Master`."""
    is_jargon, is_role = word.lower() in words("technical"), word.lower() in words("roles")
    return (is_jargon and is_role) if kind == Kind.PERSON else is_role or (is_jargon and word.isupper())


def _could_open_a_caption(folded: str, start: int, end: int) -> bool:
    """In a file of a program's captions, each value opens with a capital, and that says nothing."""
    return bool(_OPENS_A_VALUE.search(folded, max(0, start - 3), start)) and not ANOTHER_CAPITAL.search(
        folded, start, end
    )


def _is_caseless(name: str) -> bool:
    return any(letter.isalpha() and letter.lower() == letter.upper() for letter in name)


def _is_in_code(folded: str, start: int, end: int) -> bool:
    if _NAMES_A_CHARACTER.search(folded, max(0, start - CONTEXT // 2), start):
        return True
    return bool(_CODE_BEFORE.search(folded[max(0, start - 2) : start]) or _NO_NAME_AFTER.match(folded, end))


def _is_a_word_as_a_name(view: View, start: int, end: int, kind: str) -> bool:
    """Whether a word that the lists know is a name where it stands."""
    if kind == Kind.PERSON:
        return _is_capitalised_in_a_sentence(view.folded, start, end)
    return kind == Kind.ORGANISATION and _are_initials_in_another_language(view, start, end)


def _are_initials_in_another_language(view: View, start: int, end: int) -> bool:
    """Code has a variable for almost any two letters, which says nothing of `a PF` in a Portuguese sentence."""
    name = view.text[start:end]
    if (
        not _INITIALS.fullmatch(name)
        or name in _INITIALS_OF_THE_TRADE
        or name.lower() in any_of("technical", "products")
    ):
        return False
    return bool(_ACCENTED.search(line_around(view.text, start, end)))


def _is_capitalised_in_a_sentence(folded: str, start: int, end: int) -> bool:
    """`Matt` and `Grace` are ordinary words, but not with a capital in the middle of a sentence."""
    word = folded[start:end].lower()
    if not CAPITALISED.fullmatch(folded, start, end) or not SENTENCE_GOES_ON.search(folded, max(0, start - 2), start):
        return False
    return is_also_a_name(word) or not is_technical(word)


def _is_in_a_sentence(view: View, start: int, end: int, kind: str, typed: bool) -> bool:
    """What is not capitalised as a name is a command or a constant, unless it is in a sentence or a full name."""
    name = view.text[start:end]
    line = line_around(view.folded, start, end)
    if kind == Kind.PERSON and " " in name:
        return typed or not all(map(is_common, split_words(view.folded[start:end])))
    if name.islower() and not typed:
        return kind == Kind.PERSON and is_a_name_in_chat(view.folded, start, end)
    return is_written(line) or "~~" in line


@lru_cache(maxsize=16384)
def _is_a_name(kind: str, name: str) -> bool:
    if re.search(r"[_=/(){}\[\]<>@:\\]|\.[a-z]{2}", name):
        return False
    # The word lists are English.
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
    named = any(map(is_also_a_name, parts))
    if kind == Kind.ORGANISATION:
        is_of_the_trade = all(map(is_technical, parts)) or (is_technical(parts[0]) and parts[0] not in words("english"))
        return not is_of_the_trade and parts[-1] not in _PARTS_OF_A_COMPANY
    return named or not all(map(is_technical, parts))


def _is_a_name_alone(kind: str, word: str, parts: list[str]) -> bool:
    if word.lower() in _BEFORE_A_PHONE_NUMBER:
        return False
    if word.isupper():
        return not is_common("".join(parts))
    if len(parts) > 1 or not word.isalpha():
        return bool(_PROPER_NOUN.fullmatch(word) or not is_common(parts[0]))
    if kind == Kind.ORGANISATION:
        return not is_common(parts[0]) and not is_code_like(parts[0])
    return not is_common(parts[0]) or (is_also_a_name(parts[0]) and not is_technical(parts[0]))
