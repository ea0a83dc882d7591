"""Weighs what the name model finds."""

import re
from collections.abc import Iterable, Iterator

from doublure.recognisers import places
from doublure.recognisers.prose import listed
from doublure.recognisers.prose.addressing import signatures, wrapped_surname
from doublure.recognisers.prose.common_nouns import is_a_kind_of_institution, proper_start
from doublure.recognisers.prose.sentences import (
    CAPITALISED,
    PROPER_NOUN,
    SENTENCE_GOES_ON,
    is_a_given_name_in_one_case,
    is_a_name_in_chat,
    is_a_word_for_a_person,
    is_far_from_code,
    is_in_another_language,
    is_jargon,
    is_written,
    line_around,
)
from doublure.recognisers.prose.setting import Setting
from doublure.text.allowance import counted_values
from doublure.text.lexicon import is_common, split_words
from doublure.text.spans import Span
from doublure.text.view import View
from doublure.values.classes import Kind

_ARTICLE = re.compile(r"(?:[Tt]he|Copyright|Dear|Hi) ")
_FULL_NAME = re.compile(rf"{PROPER_NOUN.pattern}(?: {PROPER_NOUN.pattern})+")
_INITIALS = re.compile(r"([A-Z](?:\.?[A-Z]){1,2})\.?s?")
_INITIALS_OF_THE_TRADE = frozenset("AI CD CI DB FS GC HA ID IO IP IT JS LB ML MR OS PR RC TF TS UI".split())
_A_VARIABLE = re.compile(r"\b[a-z]{3,}[A-Z][a-z]")
_LATIN_LETTER = re.compile("[A-Za-z]")
_OPENS_A_SENTENCE = re.compile(r"(?:^|[\n.!?] ?)\Z")
# Two Chinese characters are too often part of other words to be looked for again on the model's word.
_SHORTEST_UNSPACED_NAME = 3
_SHORT = 3


def credible(view: View, found: Iterable[Span], *, typed: bool) -> Iterator[tuple[Span, bool]]:
    """What the model found, less public names and pieces of code, and whether each is only a guess."""
    setting = Setting(view)
    for span in found:
        start, end, _ = span = _trimmed(view.folded, span)
        if setting.is_addressed(start, end):
            span = Span(start, end, Kind.PERSON)
        elif not _is_believed(setting, span, typed):
            continue
        is_a_guess = _is_a_guess(setting, span)
        if span.kind == Kind.PLACE:
            start = proper_start(view, start, end)
            span = Span(start, end, places.kind_of(view.text[start:end]))
        yield span, is_a_guess
        if span.kind == Kind.PERSON and " " not in view.text[start:end] and (surname := wrapped_surname(view, end)):
            yield Span(*surname, Kind.PERSON), is_a_guess
    for span in counted_values(view.text, (Span(*word, Kind.PERSON) for word in signatures(view))):
        yield span, _is_a_guess(setting, span)


def _trimmed(folded: str, span: Span) -> Span:
    """Less an article, and the words of the trade at either end: `the Quellix API` gives `Quellix`."""
    start, end, kind = span
    if article := _ARTICLE.match(folded, start, end):
        start = article.end()
    terms = folded[start:end].split(" ")
    while len(terms) > 1 and listed.is_of_the_trade(terms[-1], kind):
        end -= len(terms.pop()) + 1
    while len(terms) > 1 and listed.is_of_the_trade(terms[0], kind):
        start += len(terms.pop(0)) + 1
    return Span(start, end, kind)


def _is_believed(setting: Setting, span: Span, typed: bool) -> bool:
    start, end, kind = span
    folded, name = setting.folded, setting.view.text[start:end]
    if setting.is_in_a_calendar(start, end) or (kind == Kind.PERSON and setting.is_a_caption(start, end)):
        return False
    if setting.is_of_a_licence(start, end) or listed.is_a_term_of_security(name):
        return False
    if listed.names_malware(folded, start, end):
        return False
    if _is_caseless(name):
        return True
    if is_a_kind_of_institution(folded, start, end) or setting.is_a_label(start, end):
        return False
    if listed.is_a_foreign_phrase(folded[start:end]) and _capitals_say_nothing(setting, span):
        return False
    # No identifier has a space in it.
    is_a_full_name = kind == Kind.PERSON and _FULL_NAME.fullmatch(folded, start, end)
    if setting.is_a_term(start, end) or (not is_a_full_name and setting.is_code(start, end)):
        return False
    if not listed.is_a_name(kind, name) and not _is_a_word_as_a_name(folded, span):
        return False
    is_as_usual = CAPITALISED.search if " " in name else PROPER_NOUN.fullmatch
    return bool(is_as_usual(folded, start, end)) or _is_in_a_sentence(folded, span, typed)


def _capitals_say_nothing(setting: Setting, span: Span) -> bool:
    """A company or a place may be called by ordinary words, and inside a sentence their capitals show it."""
    start, end, kind = span
    if SENTENCE_GOES_ON.search(setting.folded, max(0, start - 2), start):
        return False
    return kind == Kind.PERSON or setting.stands_alone(start, end)


def _is_a_guess(setting: Setting, span: Span) -> bool:
    """A guess is masked where it stands, and is not looked for elsewhere."""
    start, end, kind = span
    folded, name = setting.folded, setting.view.text[start:end]
    if " " in name:
        return (kind == Kind.ORGANISATION and setting.is_source) or bool(_A_VARIABLE.search(folded[start:end]))
    # In source code, one capitalised word is more often a class or a library than a name.
    if setting.is_source or setting.is_a_key(end) or setting.is_a_caption(start, end):
        return True
    if _is_caseless(name):
        return kind != Kind.PERSON or len(name) < _SHORTEST_UNSPACED_NAME or bool(_LATIN_LETTER.search(name))
    # The lists cannot tell a name from another language's article, or from the word that opens its sentence.
    says_little = len(name) <= _SHORT or _OPENS_A_SENTENCE.search(folded, max(0, start - 2), start)
    if says_little and is_in_another_language(folded, start, end):
        return True
    return not PROPER_NOUN.fullmatch(folded, start, end)


def _is_caseless(name: str) -> bool:
    return not name.isascii() and any(letter.isalpha() and letter.lower() == letter.upper() for letter in name)


def _is_a_word_as_a_name(folded: str, span: Span) -> bool:
    """Whether what the lists know as a word is a name where it stands."""
    start, end, kind = span
    if initials := _INITIALS.fullmatch(folded, start, end):
        # Code has a variable for almost any two letters, which says nothing of `a PF` in a Portuguese sentence.
        is_of_the_trade = initials[1] in _INITIALS_OF_THE_TRADE or is_jargon(initials[1].lower())
        return kind == Kind.ORGANISATION and not is_of_the_trade and is_far_from_code(folded, start, end)
    if not CAPITALISED.fullmatch(folded, start, end):
        return False
    if kind == Kind.PERSON:
        return is_a_word_for_a_person(folded, start, end)
    # `Marathon` is an ordinary word, but not with a capital in the middle of a sentence.
    in_a_sentence = bool(SENTENCE_GOES_ON.search(folded, max(0, start - 2), start))
    return in_a_sentence and not is_jargon(folded[start:end].lower()) and is_far_from_code(folded, start, end)


def _is_in_a_sentence(folded: str, span: Span, typed: bool) -> bool:
    """What is not capitalised as a name is a command or a constant, unless it is in a sentence or a full name."""
    start, end, kind = span
    name = folded[start:end]
    if kind == Kind.PERSON and is_a_given_name_in_one_case(folded, start, start + len(name.partition(" ")[0])):
        return True
    if kind == Kind.PERSON and " " in name:
        return typed or not all(map(is_common, split_words(name)))
    if name.islower() and not typed:
        return kind == Kind.PERSON and is_a_name_in_chat(folded, start, end)
    line = line_around(folded, start, end)
    return is_written(line) or "~~" in line
