"""Whether a known term, where it was found, is the private thing or only the same letters."""

import re
from collections.abc import Callable

from doublure.surrogates.known.reach import SHORT, Reach
from doublure.text.compact import is_a_code
from doublure.text.lexicon import is_common, is_everyday, is_technical, long_list, words
from doublure.text.spans import Evidence, Span
from doublure.text.view import View
from doublure.values.classes import PLACES, PROPER_NOUNS, Kind

_NOT_A_LETTER = re.compile(r"[^a-z]")
_JOINED_AFTER = re.compile(r"-(?![a-z]*(?:ed|ing|ly|specific|like|wide|aware|free|only|side|level)\b)[A-Za-z0-9]")
_IN_A_SENTENCE = re.compile(r"[A-Za-z0-9,:] \Z")
_TIME_ZONES = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Pacific/")
# From this length on, a distinctive word is found even when it is run into others.
FOUND_INSIDE = 6
_LONGEST_WORD = 30
_STAND_ALONE = frozenset({Kind.HOST, Kind.USER, Kind.CLUSTER, Kind.BUCKET, Kind.NAMESPACE})
_OPENS_A_VALUE = re.compile(r"""(?:\n[ \t]*(?:- )?|: |["'`/@\[|{,=]|(?<!\w)\()\Z""")
_CLOSES_A_VALUE = re.compile(r"""["'`/\]|},=]|\)-|:(?:\s|\d|/|vars|children)|[ \t]*\r?(?:\n|\Z)""")
_PATTERN_AFTER = re.compile(r"\*(?!\*)|\.[*+]|-(?:[\[*%(]|\\d)|\d{0,3}(?:\[\d|\{\d+(?:\.\.|,))")
_STANDS_APART = re.compile(r"(?![\w(]| ?=)")
_ARTICLE_BEFORE = re.compile(r"\b(?:the|an?) \Z")
_NO_MACHINE_AFTER = re.compile(r"(?:[.,;:!?]?\s|[.!?]?\Z)(?!host|server|box|node|machine|vm|cluster|instance)")
_WORD_BEFORE = re.compile(r"[a-z,] [a-z]*\Z")
_WORD_ENDS = re.compile(r"[a-z]*(?:[.,;:!?]?\s|[.!?]?\Z)")
_IN_A_LABEL, _AFTER_NO_DOMAIN = re.compile(r"[A-Za-z0-9~-]"), re.compile(r"[\w~(]")
_LETTERS = re.compile(r"[^\W\d_]{0,8}")
_LONGEST_ENDING = 3
_WORDS_OF_A_NAME = re.compile(
    r"[A-Za-z]++(?:(?:[ \t]{1,4}+|[_.+-]| ?\r?\n[ \t]*+(?:#|//|\*|>|--)?[ \t]*+)[A-Za-z]++)*+"
)


def is_edge(folded: str, at: int) -> bool:
    """Whether `at` is between two words, in `camelCase` too."""
    if not 0 < at < len(folded):
        return True
    before, after = folded[at - 1], folded[at]
    if before.isalpha() and after.isalpha():
        return after.isupper() and (before.islower() or folded[at + 1 : at + 2].islower())
    return not (before.isdigit() and after.isdigit())


def in_any_grouping(folded: str, start: int, end: int) -> bool:
    """As a code is. A name's words may also be part of an identifier, be in the plural, or wrap in a comment."""
    if is_a_code(folded, start, end):
        return True
    ends = is_edge(folded, end) or (folded[end] == "s" and is_edge(folded, end + 1))
    return ends and is_edge(folded, start) and _WORDS_OF_A_NAME.fullmatch(folded, start, end) is not None


def _whole(view: View, start: int, end: int, kind: str, evidence: int) -> bool:
    if kind in PROPER_NOUNS and view.text[start].islower() and all(map(is_common, view.lower[start:end].split())):
        return False
    return is_edge(view.folded, start) and is_edge(view.folded, end)


def _anywhere(view: View, start: int, end: int, kind: str, evidence: int) -> bool:
    folded = view.folded
    if kind in PLACES and (folded.endswith(_TIME_ZONES, 0, start) or folded.startswith(_TIME_ZONES, start)):
        return False
    if evidence == Evidence.POSITION and kind in PROPER_NOUNS and _is_a_plain_word(view, start, end):
        return False
    if kind == Kind.HOST and view.lower[start:end] in long_list("english") and _is_a_noun(view.lower, start, end):
        return False
    if is_edge(folded, start) and is_edge(folded, end):
        return True
    is_one_word = not any(is_edge(folded, at) for at in range(start + 1, end) if folded[at].isalpha())
    if end - start < FOUND_INSIDE or kind in PLACES or not is_one_word:
        return False
    before = _NOT_A_LETTER.split(view.lower[max(0, start - _LONGEST_WORD) : start])[-1]
    return not is_common(before + _NOT_A_LETTER.split(view.lower[start : end + _LONGEST_WORD])[0])


def _is_a_noun(lower: str, start: int, end: int) -> bool:
    """A machine's name takes no article: `after the tsunami`, but `the tsunami server`."""
    return bool(_ARTICLE_BEFORE.search(lower, max(0, start - 5), start) and _NO_MACHINE_AFTER.match(lower, end))


def _is_a_plain_word(view: View, start: int, end: int) -> bool:
    """In lower case in a sentence, where it may be an ordinary word of a language that we have no list for."""
    before, after = view.folded[max(0, start - _LONGEST_WORD) : start], view.folded[end : end + _LONGEST_WORD]
    return view.text[start].islower() and bool(_WORD_BEFORE.search(before) and _WORD_ENDS.match(after))


def _capitalised(view: View, start: int, end: int, kind: str, evidence: int) -> bool:
    folded, word = view.folded, view.lower[start:end]
    before, after = folded[max(0, start - 2) : start], folded[end : end + 1]
    if folded.startswith(_TIME_ZONES, start):
        return False
    # In capitals it is a name in a table or a heading, unless it is a word of the trade: then it is a constant.
    is_an_acronym = kind == Kind.ORGANISATION and evidence == Evidence.TAUGHT and end - start == SHORT
    is_in_capitals = folded[start:end].isupper() and evidence >= Evidence.FIELD and not is_everyday(word)
    if (is_in_capitals or (is_an_acronym and folded[start:end].isupper())) and _STANDS_APART.match(folded, end):
        return not (before[-1:].isalnum() or before[-1:] == "_")
    if not folded[start:end].istitle() or before[-1:].isalnum() or after.isalnum() or after in ("_", "("):
        return False
    # Beside its label, a place that a field has shown would give the label away.
    if kind in PLACES and evidence >= Evidence.TAUGHT:
        return True
    ordinary = is_technical(word) or (kind != Kind.PERSON and is_common(word) and word not in words("name-words"))
    return not ordinary or _IN_A_SENTENCE.search(before) is not None


def _hyphenated(view: View, start: int, end: int, kind: str, evidence: int) -> bool:
    before = view.folded[max(0, start - 2) : start]
    if kind in _STAND_ALONE and view.text[start].islower() and _stands_as_a_value(view.folded, start, end):
        return True
    if kind == Kind.HOST and evidence == Evidence.TAUGHT and _is_in_a_variable(view.folded, start, end):
        return True
    joined = _JOINED_AFTER.match(view.folded, end) or (before[-1:] == "-" and before[0].isalnum())
    return bool(joined) and not before[-1:].isalnum() and not view.folded[end : end + 1].isalnum()


def _is_in_a_variable(folded: str, start: int, end: int) -> bool:
    """A workspace names its settings after its machines: `tsunami_port`."""
    beside = folded[max(0, start - 1) : start] + folded[end : end + 1]
    return "_" in beside and not any(map(str.isalnum, beside))


def _stands_as_a_value(folded: str, start: int, end: int) -> bool:
    """As an item, a string, a key or a folder, or with a pattern's mark beside it. In a sentence it is a word."""
    opens = _OPENS_A_VALUE.search(folded, max(0, start - _LONGEST_WORD), start) or not start
    closes = _CLOSES_A_VALUE.match(folded, end)
    is_a_pattern = _PATTERN_AFTER.match(folded, end) or folded.endswith("^", 0, start)
    return bool((opens and closes) or (is_a_pattern and is_edge(folded, start) and is_edge(folded, end)))


def _domain(view: View, start: int, end: int, kind: str, evidence: int) -> bool:
    return not (_IN_A_LABEL.match(view.folded[start - 1 : start]) or _AFTER_NO_DOMAIN.match(view.folded, end))


def _prefix(view: View, start: int, end: int, kind: str, evidence: int) -> bool:
    """A team runs its short name into the names of its things: `qzfmail`."""
    word = _NOT_A_LETTER.split(view.lower[start : end + _LONGEST_WORD])[0]
    return is_edge(view.folded, start) and len(word) > end - start + 1 and not is_common(word)


def in_another_script(text: str, found: Span) -> Span | None:
    """Chinese and Japanese have no word boundary. In a script that has one, a name may have a case's ending."""
    start, end, _ = found
    if not text[start].isupper() and not text[start].islower():
        return found
    ending = _LETTERS.match(text, end)
    longest = _LONGEST_ENDING if end - start > _LONGEST_ENDING else 0
    if text[max(0, start - 1) : start].isalpha() or not ending or len(ending[0]) > longest:
        return None
    return found._replace(end=ending.end())


STANDS: dict[str, Callable[[View, int, int, str, int], bool]] = {
    Reach.ANYWHERE: _anywhere,
    Reach.CAPITALISED: _capitalised,
    Reach.HYPHENATED: _hyphenated,
    Reach.PREFIX: _prefix,
    Reach.DOMAIN: _domain,
    Reach.WHOLE: _whole,
}
