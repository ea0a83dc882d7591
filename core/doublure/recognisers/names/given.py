"""A given name beside a surname, however they are joined: `Sousa, Ana`, `Ana_Sousa_CV.pdf`, `/team/ana-sousa`.

The name model reads sentences, and takes these for code.
"""

import re
from collections.abc import Iterator

from doublure.recognisers.names import logins
from doublure.text.letters import Letters
from doublure.text.lexicon import is_coined, is_everyday, is_software, words
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View
from doublure.values.classes import Kind

_SURNAME = r"([A-Za-z]{3,26})"
_SURNAME_AFTER = re.compile(rf"""(?:[ _+./\t;-]| / |["'], ?["']){_SURNAME}(?![A-Za-z0-9(=])""")
# Matched backwards.
_SURNAME_BEFORE = re.compile(rf"(?: ?,|[_/\t;]){_SURNAME}(?![A-Za-z0-9])")
_OPENS, _ENDS = re.compile(r"""(?:^|[/"'=])\Z"""), re.compile(r"""[/"'&?]| HTTP|\.(?:jpe?g|png|pdf|docx?|html?)\b""")
_TIME_ZONE = re.compile(r"(?:Africa|America|Asia|Australia|Europe|Pacific)/[\w/]*.?\Z")
_SHORT = 3
_NEARBY = 28


def find(view: View) -> Iterator[Finding]:
    letters, names, accounts = Letters(view), set[str](), list[str]()
    for vocabulary in letters.vocabularies():
        names |= vocabulary & words("given-names")
        accounts += logins.among(vocabulary)
    yield from logins.at(view, letters.places_of(accounts))
    for start, end in letters.places_of(names):
        if surname := _surname_beside(view.folded, start, end):
            # With a space it is one value, which a rule may name. Other marks are a syntax's, and stay.
            is_spaced = view.folded[end : surname[0]] == " "
            ranges = [(start, surname[1])] if is_spaced else [(start, end), surname]
            yield from (Finding(*one, Kind.PERSON, Evidence.GUESS) for one in ranges)


def _surname_beside(folded: str, start: int, end: int) -> tuple[int, int] | None:
    given = folded[start:end]
    if folded[max(0, start - 1) : start].isdigit() or folded[end : end + 1].isdigit():
        return None
    if _TIME_ZONE.search(folded, max(0, start - _NEARBY), end + 1):
        return None
    if (after := _SURNAME_AFTER.match(folded, end)) and _goes_with(given, after[1]):
        return after.span(1) if _is_joined_as_a_name(folded, start, end, after.end()) else None
    before = _SURNAME_BEFORE.match(folded[max(0, start - _NEARBY) : start][::-1])
    if before and not given.islower() and _goes_with(given, before[1][::-1]) and _may_join(given, before[0][0]):
        return start - before.end(1), start - before.start(1)
    return None


def _goes_with(given: str, surname: str) -> bool:
    """Two words that are names only now and then, as in `Rose Garden`, are left to the model."""
    word = surname.lower()
    is_written_alike = surname.islower() == given.islower() and (surname.isupper() or not given.isupper())
    is_a_word_too = word in words("name-words") and not is_everyday(word) and given.lower() not in words("name-words")
    return is_written_alike and (is_coined(word) or is_a_word_too) and surname[1:] in (word[1:], word[1:].upper())


def _is_joined_as_a_name(folded: str, start: int, end: int, surname_end: int) -> bool:
    """In lower case, or with the hyphen of `Fisher-Yates`, it must fill a value or a step of a path."""
    given, joiner = folded[start:end], folded[end]
    if not given.islower() and joiner != "-":
        return _may_join(given, joiner)
    is_telling = len(given) > _SHORT and joiner in " ._+-" and not (is_everyday(given) or is_software(given))
    return is_telling and bool(_OPENS.search(folded[max(0, start - 1) : start]) and _ENDS.match(folded, surname_end))


def _may_join(given: str, joiner: str) -> bool:
    """A constant has capitals and underscores, and three letters are a word in some language."""
    return not (given.isupper() and joiner in "_.") and (len(given) > _SHORT or joiner not in " /")
