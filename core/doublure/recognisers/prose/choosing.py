"""Chooses the passages that the name model reads."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache, lru_cache

from doublure.recognisers.prose.addressing import addressed
from doublure.recognisers.prose.sentences import (
    ANOTHER_CAPITAL,
    CAPITALISED,
    CONTEXT,
    SENTENCE_GOES_ON,
    held_sentences,
    is_a_given_name_in_one_case,
    is_a_name_in_chat,
    is_a_word_for_a_person,
    is_also_a_name,
    is_far_from_code,
    is_source,
    is_written,
    without_comment_marks,
)
from doublure.text.edits import Coverage
from doublure.text.lexicon import any_of, is_code_like, is_common, is_technical, words
from doublure.text.scanning import Scanner
from doublure.text.view import View

# A word on its own, and not a piece of an identifier, a path or a call. In the folded text, a letter of a script with
# no case is `~`, and nothing need stand between it and the next word. A pattern that opens with the
# character before the word is twice as quick as one that looks behind.
_WORD = re.compile(r"[^\w./\\$-]([A-Za-z](?:'[A-Z])?[A-Za-z]++)(?![\w(/=\[]|\.\w|::)", re.ASCII)
_CASELESS = re.compile(r"~{2,80}")
_AFTER_A_HYPHEN = re.compile(r"-(?<=[a-z]-)([A-Z][a-z]{3,}+)\b")
_FULL_NAME_IN_A_PATH = Scanner(r"[/\\]([A-Z][a-z]+ [A-Z][a-z]+)[/\\.]")
_LINE = re.compile(r"[^\n]+")
_LONGEST_PASSAGE = 2000


class _Familiarity(Enum):
    ORDINARY = auto()
    ALSO_A_NAME = auto()
    RARE = auto()


def passages(view: View, settled: Coverage, *, typed: bool) -> Iterator[tuple[int, int]]:
    """Each line that could hold a name, in any script or case, less the fields whose class is `settled`.

    What a person wrote is read whole.
    """
    folded = view.folded
    written = [line.span() for line in _LINE.finditer(folded) if is_written(line[0])] if typed else []
    yield from (piece for line in written for piece in _pieces(folded, *line))
    read = Coverage(written)
    in_paths = _FULL_NAME_IN_A_PATH.ranges(view.data)
    found = sorted(
        (*_possible_names(view), *addressed(view), *_after_a_hyphen(view), *_caseless_words(view), *in_paths)
    )
    possible = [word for word in found if not settled.covers(*word)]
    wanted = Coverage(possible)
    # A program's strings are captions and messages, which the model takes for names once it reads them alone.
    is_data = bool(possible) and not is_source(folded)
    for passage in _around(folded, possible):
        if not read.covers(*passage):
            gaps = list(settled.gaps(*passage))
            # The data around a sentence hides some names and shows others, so the model reads it both ways.
            sentences = (one for gap in gaps for one in held_sentences(folded, *gap)) if is_data else ()
            yield from (part for part in (*gaps, *sentences) if wanted.touches(*part))


def _around(folded: str, possible: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    first = last = 0
    for at, until in possible:
        if until <= last - CONTEXT // 4:
            continue
        window_start, window_end = max(0, at - CONTEXT), min(len(folded), until + CONTEXT)
        start = folded.rfind("\n", window_start, at) + 1 or window_start
        end = folded.find("\n", until, window_end)
        if start > last or until - first > _LONGEST_PASSAGE:
            yield from [(first, last)] if last else []
            first = start
        last = window_end if end < 0 else end
    yield from [(first, last)] if last else []


def _pieces(folded: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A very long line in overlapping pieces, so that each has its own time-out and its own place in the cache."""
    while end - start > _LONGEST_PASSAGE:
        yield start, start + _LONGEST_PASSAGE
        start += _LONGEST_PASSAGE - CONTEXT
    yield start, end


def _possible_names(view: View) -> Iterator[tuple[int, int]]:
    """Where no capital sets a name apart, it takes a given name, two words that could each be one, or chat."""
    folded, text = without_comment_marks(view.folded), view.text
    ordinary, is_ascii = _ordinary_words(), text.isascii()
    pair_at, pair_is_rare = -1, False
    for match in _WORD.finditer(f" {folded}"):
        at, word = match.start(), match[1]
        # Most words end here. Folding can make an English word of another: `thé`.
        if word in ordinary and is_ascii:
            continue
        until = at + len(word)
        familiarity = _familiarity(text[at:until])
        if not word.islower() and CAPITALISED.fullmatch(word):
            if familiarity is _Familiarity.RARE or _stands_as_a_name(folded, at, until, familiarity):
                yield at, until
        elif familiarity is not _Familiarity.ORDINARY:
            is_rare = familiarity is _Familiarity.RARE
            ends_a_pair = at == pair_at and folded[at - 1] == " " and (pair_is_rare or is_rare)
            stands_alone = is_rare and _stands_alone_as_a_name(folded, at, until)
            if ends_a_pair or stands_alone or is_a_given_name_in_one_case(folded, at, until):
                yield at, until
            pair_at, pair_is_rare = until + 1, is_rare


def _after_a_hyphen(view: View) -> Iterator[tuple[int, int]]:
    """As in `Al-Farouqi` and `ex-Norvik`."""
    found = (match.span(1) for match in _AFTER_A_HYPHEN.finditer(view.folded))
    return ((start, end) for start, end in found if _familiarity(view.text[start:end]) is _Familiarity.RARE)


def _caseless_words(view: View) -> Iterator[tuple[int, int]]:
    runs = () if view.text.isascii() else (run.span() for run in _CASELESS.finditer(view.folded))
    return ((start, end) for start, end in runs if any(map(str.isalpha, view.text[start:end])))


def _stands_alone_as_a_name(folded: str, start: int, end: int) -> bool:
    """For a rare word: in lower case it takes a line of chat, and in capitals one that is not about code."""
    if folded[start:end].islower():
        return is_a_name_in_chat(folded, start, end)
    return folded[start:end].isupper() and is_far_from_code(folded, start, end)


def _stands_as_a_name(folded: str, start: int, end: int, familiarity: _Familiarity) -> bool:
    """Whether an ordinary word's capital says anything."""
    in_a_sentence = SENTENCE_GOES_ON.search(folded, max(0, start - 2), start)
    before_another = ANOTHER_CAPITAL.match(folded, end)
    word = folded[start:end].lower()
    is_a_name_too = familiarity is _Familiarity.ALSO_A_NAME
    if not is_technical(word):
        return bool(is_a_name_too or in_a_sentence or before_another)
    return (is_a_name_too and bool(before_another)) or is_a_word_for_a_person(folded, start, end)


@cache
def _ordinary_words() -> frozenset[str]:
    return any_of("code-words", "technical", "common/everyday-words") - words("name-words")


@lru_cache(maxsize=16384)
def _familiarity(word: str) -> _Familiarity:
    lower = word.lower()
    if not word.isascii() or (len(word) > 2 and not is_common(lower) and (word.istitle() or not is_code_like(lower))):
        return _Familiarity.RARE
    return _Familiarity.ALSO_A_NAME if is_also_a_name(lower) else _Familiarity.ORDINARY
