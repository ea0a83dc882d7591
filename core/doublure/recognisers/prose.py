"""Chooses the passages that the name model reads, and weighs what it finds there."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from doublure.lexicon import is_code_like, is_common, is_technical, split_words, words
from doublure.recognisers import places
from doublure.spans import Kind, Span
from doublure.view import View

# A capitalised word on its own, and not a piece of an identifier, a path or a call.
_CAPITALISED = re.compile(r"[A-Z](?<![\w./\\$-][A-Z])(?:'[A-Z]|a?c[A-Z])?[a-z]{2,}+(?![\w(/=\[]|\.\w|::)")
_SENTENCE_GOES_ON = re.compile(r"[a-z,] \Z")
_ANOTHER_CAPITAL = re.compile(r" [A-Z][a-z]")
_LINE = re.compile(r"[^\n]+")
_WORDS_IN_A_ROW = re.compile(r"[A-Za-z]{2} [A-Za-z]")
# The model gains nothing from more context than this on each side of a word.
_CONTEXT = 160
_LONGEST_PASSAGE = 2000


def passages(view: View, *, typed: bool) -> Iterator[tuple[int, int]]:
    """Each line that could hold a name. What a person typed may have names in lower case, and is read whole."""
    folded, first, last = view.folded, 0, 0
    if typed:
        lines = (line for line in _LINE.finditer(folded) if _WORDS_IN_A_ROW.search(line[0]) or line[0].istitle())
        yield from (piece for line in lines for piece in _pieces(folded, *line.span()))
        return
    for word in _CAPITALISED.finditer(folded):
        at, until = word.span()
        if until <= last - _CONTEXT // 4 or not _could_be_a_name(folded, word):
            continue
        window_start, window_end = max(0, at - _CONTEXT), min(len(folded), until + _CONTEXT)
        start = folded.rfind("\n", window_start, at) + 1 or window_start
        end = folded.find("\n", until, window_end)
        end = window_end if end < 0 else end
        if start > last or end - first > _LONGEST_PASSAGE:
            yield from [(first, last)] if last else []
            first = start
        last = end
    yield from [(first, last)] if last else []


def _pieces(folded: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A very long line in overlapping pieces, so that each has its own time-out and its own place in the cache."""
    while end - start > _LONGEST_PASSAGE:
        yield start, start + _LONGEST_PASSAGE
        start += _LONGEST_PASSAGE - _CONTEXT
    yield start, end


def _could_be_a_name(folded: str, word: re.Match[str]) -> bool:
    rarity = _rarity(word[0])
    if rarity != 1:
        return rarity > 1
    in_a_sentence = _SENTENCE_GOES_ON.search(folded, max(0, word.start() - 2), word.start())
    return bool(in_a_sentence or _ANOTHER_CAPITAL.match(folded, word.end()) or not is_technical(word[0].lower()))


@lru_cache(maxsize=16384)
def _rarity(word: str) -> int:
    """2 for a word that no dictionary has, 1 for one that is also a name, and else 0."""
    lower = word.lower()
    return 2 if not is_common(lower) else int(lower in words("name-words") and lower not in words("technical"))


def credible(view: View, offset: int, found: Iterable[Span]) -> Iterator[Span]:
    """What the model found in the passage at `offset`, less public names and pieces of code."""
    folded = view.folded
    for span in found:
        start, end = offset + span.start, offset + span.end
        value = folded[start:end]
        in_code = re.search(r"[\w/\\$]\Z|\w[.-]\Z", folded[max(0, start - 2) : start]) or re.match(
            r"[\w(=]|[./]\w", folded[end : end + 2]
        )
        if not in_code and (kind := _weigh(span.kind, value)):
            yield Span(start, end, places.kind_of(view.text[start:end]) if kind == Kind.PLACE else kind)


@lru_cache(maxsize=16384)
def _weigh(kind: str, value: str) -> str | None:
    terms, parts = value.lower().split(), split_words(value)
    if len(value) < 3 or re.search(r"[_=/(){}\[\]<>@:\\]|\.[a-z]", value) or (not parts and "~" not in value):
        return None
    if value.replace(" ", "").lower() in words("products") or terms[0] in words("products"):
        return (
            kind if kind == Kind.PERSON and any(not is_common(part) for part in parts[1:]) and len(terms) > 1 else None
        )
    named = any(part in words("name-words") and part not in words("technical") for part in parts)
    if all(map(is_technical, parts)) and parts:
        return kind if named and len(terms) > 1 and kind != Kind.ORGANISATION else None
    if len(terms) == 1 and (value.isupper() or len(parts) > 1 or re.search(r"\d", value)):
        # An acronym or a class name, unless it is built like `McAllister` or `Anne-Sophie`.
        return kind if re.fullmatch(r"[A-Z][a-z]*(?:[-'c][A-Z][a-z]+)+", value) else None
    if kind == Kind.ORGANISATION and len(terms) == 1:
        return kind if not is_common(terms[0]) and not is_code_like(terms[0]) and value[0].isupper() else None
    return kind if named or len(terms) > 1 or not all(map(is_common, parts)) else None
