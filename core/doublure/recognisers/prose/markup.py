"""A text as its reader sees it: without emphasis, links and inline tags, which hide a name from the model."""

import re
from collections.abc import Iterator
from heapq import merge

from doublure.text.allowance import counted
from doublure.text.lexicon import is_everyday, is_ordinary, split_words
from doublure.text.spans import Span
from doublure.text.view import RUN, Rewrite, View

_INLINE = r"(?:a|b|i|u|em|strong|span|mark|font|w:(?:[rtbi]|rPr|proofErr))"
_TAGS = re.compile(rf"(?:</?{_INLINE}(?: (?![^<>\n]*\b(?:title|alt)=)[^<>\n]{{0,300}}+)?/?>){{1,20}}+")
# Each pattern's groups are marks. What they stand round has a capital, or letters that have none.
_A_NAME_INSIDE = r"(?=[^\n*_\[\]{}]{0,120}?(?:[A-Z][a-z]|~~))[^\n*_\[\]{}]{1,160}+"
_AROUND_WORDS = {
    "*": re.compile(rf"(\*(?<![\w*]\*)\*?)(?=\S){_A_NAME_INSIDE}(?<=\S)(\1)(?![\w*])"),
    "_": re.compile(rf"(_(?<!\w_)_?)(?=\S){_A_NAME_INSIDE}(?<=\S)(\1)(?!\w)"),
    "](": re.compile(rf"(\[){_A_NAME_INSIDE}(\]\([^\s()]{{0,300}}+\))"),
    "[[": re.compile(rf"(\[\[)(?=[A-Z~]){_A_NAME_INSIDE}(\]\])"),
    "\\": re.compile(rf"(\\[a-z]{{2,8}}\{{){_A_NAME_INSIDE}(\}})"),
    # The view has read the start of LaTeX's `\textbf` as a tab.
    "\text": re.compile(rf"(\text[a-z]{{2}}\{{){_A_NAME_INSIDE}(\}})"),
    "@": re.compile(
        r"""(@)(?:(?<=[a-z,.:] @)|(?<![^\n"]@)(?=\w+(?: \w+)?[,:]? [a-z]+ [a-z]+\b))(?=[A-Z][a-z]+\b[^(])"""
    ),
}
# A document's name has no spaces, and nor has a search in a URL.
_DOCUMENT = re.compile(r"\.(?:pdf|docx?|xlsx?|pptx?|odt|jpe?g|heic|eml)\b")
_ITS_NAME = re.compile(r"(?<![\w~-])(?=[\w~-]*[A-Z][a-z~]+[_-][A-Z][a-z~])[\w~-]++\Z")
_SEARCH = re.compile(r"[?&]\w{1,30}=((?:[^\s&+=/]{1,30}+\+){1,60}+)")
_LONGEST_NAME = 120


def unmarked(view: View) -> View:
    """Its original is `view.text`. It is `view` itself if nothing is marked up."""
    folded = view.folded
    kinds = [_marks(pattern, folded) for sign, pattern in _AROUND_WORDS.items() if sign in folded]
    rewrites = list(counted(merge(*kinds, _tags(folded), _in_names_of_documents(folded), _in_searches(folded))))
    return View(view.text, rewrites) if rewrites else view


def as_written(plain: View, span: Span) -> list[Span]:
    """Where a name that was found without the markup stands. One with markup inside it is given word by word."""
    is_whole = plain.is_verbatim(span.start, span.end)
    parts = [span[:2]] if is_whole else [run.span() for run in RUN.finditer(plain.text, span.start, span.end)]
    return [Span(*plain.raw_range(*part), span.kind) for part in parts]


def _marks(pattern: re.Pattern[str], folded: str) -> Iterator[Rewrite]:
    for found in pattern.finditer(folded):
        if pattern.groups == 1 or not _is_a_heading(folded[found.end(1) : found.start(2)]):
            yield from ((*found.span(group), "") for group in range(1, pattern.groups + 1))


def _is_a_heading(inside: str) -> bool:
    """Without its marks, the model would take `**Control Card Management**` for a company."""
    parts = split_words(inside)
    return "~" not in inside and all(is_everyday(part) or is_ordinary(part) for part in parts)


def _tags(folded: str) -> Iterator[Rewrite]:
    for tags in _TAGS.finditer(folded):
        start, end = tags.span()
        yield start, end, " " * (folded[start - 1 : start].isalnum() and folded[end : end + 1].isalnum())


def _in_names_of_documents(folded: str) -> Iterator[Rewrite]:
    for ending in _DOCUMENT.finditer(folded):
        if name := _ITS_NAME.search(folded, max(0, ending.start() - _LONGEST_NAME), ending.start()):
            yield from ((at, at + 1, " ") for at in range(*name.span()) if folded[at] in "_-")


def _in_searches(folded: str) -> Iterator[Rewrite]:
    for search in _SEARCH.finditer(folded) if "+" in folded else ():
        yield from ((at, at + 1, " ") for at in range(search.start(1) - 1, search.end(1)) if folded[at] in "+=")
