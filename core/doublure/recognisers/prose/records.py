"""Names in records whose keys say nothing. Among code and data, the model misses names that it knows on their own."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from doublure.reading.series import Cell, capitalised_cells, in_series, is_quoted
from doublure.recognisers.prose.weighing import credible
from doublure.text.edits import Coverage
from doublure.text.lexicon import any_of, is_common, is_everyday, is_rare, is_technical, split_words, words
from doublure.text.spans import Finding, Span
from doublure.text.view import View
from doublure.values.classes import PROPER_NOUNS, Kind

# A value is a name if most of those that stand in its place are, and so many on either side have a say.
_NEIGHBOURS = 5
_FEWEST_NAMES = 3
_SHORTEST_UNSPACED_NAME = 3
_AN_IDENTIFIER = re.compile(r"[A-Z]{2}[a-z]|[a-z]{3}[A-Z]|\A[A-Z]{1,3}\Z")


class Records:
    def __init__(self, view: View, found: Sequence[Finding]) -> None:
        self._view = view
        cells = [cell for cell in capitalised_cells(view) if _could_be_a_name(view.text[slice(*cell)])]
        settled = Coverage(one[:2] for one in found if cells)
        self._open = {cell: view.text[slice(*cell)] for cell in cells if not settled.covers(*cell)}
        self._kind_at = {one.start: one.kind for one in found if self._open and one.kind in PROPER_NOUNS}
        in_place = in_series(view.folded, cells) if self._open and len(cells) > _FEWEST_NAMES else ()
        self._series = [series for series in in_place if len(series) > _FEWEST_NAMES]

    def to_read_alone(self) -> list[str]:
        among_others = {cell for series in self._series for cell in series}
        return [text for cell, text in self._open.items() if cell in among_others or self._could_be_a_full_name(cell)]

    def names(self, read_alone: Mapping[str, Sequence[Span]]) -> Iterator[Span]:
        """`read_alone` has what the model found in each value that it was given."""
        wholes = [
            Span(*cell, kind)
            for cell, text in self._open.items()
            for start, end, kind in read_alone.get(text, ())
            if end - start == len(text)
        ]
        named = [span for span, _ in credible(self._view, wholes, typed=False)] if wholes else []
        yield from (span for span in named if span.kind == Kind.PERSON and self._could_be_a_full_name(span[:2]))
        kind_at = {span.start: span.kind for span in named} | self._kind_at
        for series in self._series:
            yield from filter(self._goes_with_the_others, _among_names(self._view.text, series, kind_at))

    def _goes_with_the_others(self, span: Span) -> bool:
        """The model takes titles and acronyms for companies, and those come in lists too."""
        if (value := self._open.get(span[:2])) is None:
            return False
        is_coined = not value.isupper() and any(map(is_rare, split_words(self._view.folded[span.start : span.end])))
        return span.kind != Kind.ORGANISATION or is_coined

    def _could_be_a_full_name(self, cell: Cell) -> bool:
        value = self._view.folded[slice(*cell)]
        if value[0] == "~":
            return len(value) >= _SHORTEST_UNSPACED_NAME
        has_a_name = any(part in words("name-words") or not is_common(part) for part in split_words(value))
        return " " in value and has_a_name and is_quoted(self._view.folded, cell)


def _among_names(text: str, series: Sequence[Cell], kind_at: Mapping[int, str]) -> Iterator[Span]:
    """Each cell whose neighbours are mostly names, with their commonest class. A repeated value counts once."""
    values = [(text[start:end], kind_at.get(start)) for start, end in series]
    for at, cell in enumerate(series):
        near = dict(values[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1])
        kinds = [kind for kind in near.values() if kind]
        if len(kinds) >= _FEWEST_NAMES and len(kinds) * 2 > len(near):
            yield Span(*cell, Counter(kinds).most_common(1)[0][0])


@lru_cache(maxsize=4096)
def _could_be_a_name(value: str) -> bool:
    """As against a heading, a keyword, an identifier or a sentence."""
    if not (value.isascii() and value[0].isalpha()):
        return value[0].isalpha()
    terms, parts = value.split(), split_words(value)
    if _AN_IDENTIFIER.search(value) or any(term.islower() and is_everyday(term) for term in terms if len(term) > 3):
        return False
    nobodys = any_of("placeholders", "shared-accounts")
    return any(part in words("name-words") or not (is_technical(part) or part in nobodys) for part in parts)
