"""Chooses the passages that the name model reads, and weighs what it finds there."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from doublure.recognisers import places
from doublure.text.edits import Coverage
from doublure.text.lexicon import is_code_like, is_common, is_technical, split_words, words
from doublure.text.spans import Span
from doublure.text.view import View
from doublure.values.classes import Kind

# A capitalised word on its own, and not a piece of an identifier, a path or a call.
_CAPITALISED = re.compile(r"[A-Z](?<![\w./\\$-][A-Z])(?:'[A-Z]|a?c[A-Z])?[a-z]{2,}+(?![\w(/=\[]|\.\w|::)")
_SENTENCE_GOES_ON = re.compile(r"[a-z,] \Z")
_ANOTHER_CAPITAL = re.compile(r" [A-Z][a-z]")
_LINE = re.compile(r"[^\n]+")
_PLAIN_WORD = re.compile(r"[A-Za-z~']{2,}[.,;:?!]?")
_LOGGED = re.compile(r'\s*(?:\{"|at [\w.$/]+\(|.{0,30}\d\d:\d\d:\d\d)')
_ARTICLE = re.compile(r"(?:[Tt]he|By|Per|Copyright|Dear|Hi) ")
_CODE_BEFORE = re.compile(r"[\w/\\$]\Z|\w[.-]\Z")
_NO_NAME_AFTER = re.compile(
    r"[\w(=]|[./]\w|(?:'s)? (?:algorithm|distance|distribution|theorem|law|method|transform|filter|simulation|tree)\b"
)
_AS_CODE = re.compile(
    r"\b(?:class|def|new|import|extends) ([A-Z][a-z]+)\b"
    r"|[a-z]\.([A-Z][a-z]+)\b(?! [a-z])|\b([A-Z][a-z]+)(?:\(| = )"
)
_STATEMENT = re.compile(r"(?m)^\s*(?:def|class|import|return|if|func|const|let|var|fn|public|private)\b|\w = |\);?$")
_PARTS_OF_A_COMPANY = frozenset("team department support rights committee board manager operations desk".split())
# The model gains nothing from more context than this on each side of a word.
_CONTEXT = 160
_LONGEST_PASSAGE = 2000


def passages(view: View, *, typed: bool) -> Iterator[tuple[int, int]]:
    """Each line that could hold a name. What a person wrote may have names in lower case, and is read whole."""
    folded = view.folded
    written = [line.span() for line in _LINE.finditer(folded) if _is_written(line[0])] if typed else []
    yield from (piece for line in written for piece in _pieces(folded, *line))
    read = Coverage(written)
    yield from (passage for passage in _around_capitals(folded) if not read.covers(*passage))


def _is_written(line: str) -> bool:
    """As against a log or code that was pasted into a prompt."""
    tokens = line.split()
    plain = sum(_PLAIN_WORD.fullmatch(token) is not None for token in tokens)
    return line.istitle() or (plain > 1 and plain * 2 >= len(tokens) and not _LOGGED.match(line))


def _around_capitals(folded: str) -> Iterator[tuple[int, int]]:
    first = last = 0
    for word in _CAPITALISED.finditer(folded):
        at, until = word.span()
        if until <= last - _CONTEXT // 4 or not _could_be_a_name(folded, word):
            continue
        window_start, window_end = max(0, at - _CONTEXT), min(len(folded), until + _CONTEXT)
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
    return 2 if not is_common(lower) else int(_is_also_a_name(lower))


def credible(view: View, found: Iterable[Span]) -> Iterator[tuple[Span, bool]]:
    """What the model found, less public names and pieces of code, and whether each is only a guess.

    In source code, one capitalised word is more often a class or a library than a name.
    """
    folded = view.folded
    identifiers = cache(lambda: {word for match in _AS_CODE.findall(folded) for word in match})
    is_source = cache(lambda: len(_STATEMENT.findall(folded)) * 10 > folded.count("\n") + 10)
    for span in found:
        start, end = span.start, span.end
        if article := _ARTICLE.match(folded, start, end):
            start = article.end()
        value = folded[start:end]
        if _CODE_BEFORE.search(folded[max(0, start - 2) : start]) or _NO_NAME_AFTER.match(folded, end):
            continue
        if _is_a_name(span.kind, value) and (" " in value or value not in identifiers()):
            kind = places.kind_of(view.text[start:end]) if span.kind == Kind.PLACE else span.kind
            is_a_guess = (" " not in value or kind == Kind.ORGANISATION) and is_source()
            yield Span(start, end, kind), is_a_guess


@lru_cache(maxsize=16384)
def _is_a_name(kind: str, value: str) -> bool:
    terms, parts = value.lower().split(), split_words(value)
    if len(value) < 3 or re.search(r"[_=/(){}\[\]<>@:\\]|\.[a-z]{2}", value):
        return False
    if not parts:
        return "~" in value
    if "".join(terms) in words("products") or terms[0] in words("products"):
        return kind == Kind.PERSON and len(terms) > 1 and not all(map(is_common, parts[1:]))
    if len(terms) == 1:
        return _is_a_name_alone(kind, value, parts)
    if not all(map(is_common, parts)):
        return True
    named = any(map(_is_also_a_name, parts))
    if kind == Kind.ORGANISATION:
        return not is_technical(parts[0]) and parts[-1] not in _PARTS_OF_A_COMPANY
    return named or not all(map(is_technical, parts))


def _is_a_name_alone(kind: str, word: str, parts: list[str]) -> bool:
    if word.isupper() or len(parts) > 1 or not word.isalpha():
        # An acronym or a class name, unless it is built like `McAllister` or `Anne-Sophie`.
        return re.fullmatch(r"[A-Z][a-z]*(?:[-'c][A-Z][a-z]+)+", word) is not None
    if kind == Kind.ORGANISATION:
        return word.istitle() and not is_common(parts[0]) and not is_code_like(parts[0])
    return not is_common(parts[0]) or (_is_also_a_name(parts[0]) and not is_technical(parts[0]))


def _is_also_a_name(word: str) -> bool:
    return word in words("name-words") and word not in words("technical")
