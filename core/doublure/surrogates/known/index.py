"""A scope's known values, and the search for their terms."""

import re
import sys
from collections.abc import Iterable, Iterator

from doublure.policy.masking import Keep
from doublure.surrogates.atoms import pieces
from doublure.surrogates.journal import Entry, Journal
from doublure.surrogates.known.standing import FOUND_INSIDE, STANDS, is_edge
from doublure.surrogates.known.terms import Reach, Term, code_terms, levelled, name_terms
from doublure.text.compact import find_codes
from doublure.text.finder import Finder
from doublure.text.spans import Candidate, Span
from doublure.text.view import View
from doublure.values.classes import PLACES, Kind
from doublure.values.networks import Net
from doublure.values.notation import parse

_OUTSIDE_AN_IDENTIFIER = re.compile(r"[^A-Za-z0-9_./-]")
_LONGEST_IDENTIFIER = 80
# Looking up an enum's member is slow, and a start does it for every stored value.
_CITY_OR_COUNTRY, _CODE, _BESIDE_ANOTHER = (Kind.CITY, Kind.COUNTRY), Reach.CODE, Reach.BESIDE_ANOTHER
# Scripts that fold to nothing tell no word from another, so their words are looked for as they are written.
_UNFOLDED = re.compile(r"[^\W\d_a-zA-Z\u00c0-\u024f\u1e00-\u1eff]{2,}")


class Known:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._values: set[tuple[str, str]] = set()
        self._terms: Finder[bytes] = Finder(streams=False)
        self._meanings: dict[bytes, tuple[tuple[str, str], ...]] = {}
        """Each pattern's reaches, with the class that it has under each."""
        self._places: dict[str, str] = {}
        self._codes: Finder[str] = Finder()
        self._unfolded: Finder[str] = Finder()
        journal.readers["known"] = self._read

    def learn(self, kind: str, value: str, keep: Keep, *, is_code: bool = False) -> bool:
        """Whether the value is new."""
        terms: Iterable[Term] = ()
        if kind == Kind.IP and (written := parse(value)):
            value = _address_text(written.net)
        else:
            terms = code_terms(kind, value) if is_code else name_terms(kind, value, keep)
        if (kind, value) in self._values:
            return False
        new = [term for term in dict.fromkeys(terms) if term[:2] not in self._meanings.get(term.pattern.encode(), ())]
        self._journal.write("known", value, kind=kind, note="\n".join(map(" ".join, new)))
        return True

    def has_address(self, net: Net) -> bool:
        return (Kind.IP, _address_text(net)) in self._values

    def kind_of_place(self, name: str) -> str | None:
        """Whether `name` is known as a city or as a country."""
        return self._places.get(name.casefold())

    def inventory(self) -> Iterator[Candidate]:
        return map(Candidate._make, tuple(self._values))

    def find(self, view: View, claimed: Iterable[tuple[int, int]] = ()) -> Iterator[Span]:
        """Known parts. Words inside `claimed` are passed over."""
        yield from map(Span._make, find_codes(self._codes, view))
        if not self._terms.payloads and not self._unfolded.payloads:
            return
        haystack = bytearray(levelled(view.data))
        for start, end in claimed:
            haystack[start:end] = bytes(end - start)
        yield from self._words(view, haystack)
        yield from self._behind_a_backslash(view, haystack)
        if self._unfolded.payloads and not view.text.isascii():
            found = self._unfolded.find(view.text.encode("utf-32-le"))
            yield from (Span(at // 4, end // 4, kind) for at, end, kind in found if not at % 4 and haystack[at // 4])

    def _words(self, view: View, haystack: bytearray) -> Iterator[Span]:
        reached = 0
        for start, end, pattern in sorted(self._terms.find(bytes(haystack))):
            for reach, kind in self._meanings[pattern]:
                if reach in STANDS and STANDS[reach](view, start, end, kind):
                    yield Span(start, end, kind)
                    if end > reached and kind not in PLACES and kind != Kind.PERSON:
                        first, reached = _identifier_around(view.folded, start, end)
                        yield from self._neighbours(view, haystack, first, reached)

    def _neighbours(self, view: View, haystack: bytearray, start: int, end: int) -> Iterator[Span]:
        """The other known words of an identifier in which a known part stands."""
        for first, last in pieces(view.text[start:end]):
            kinds = self._kinds(bytes(haystack[start + first : start + last]), Reach.BESIDE_ANOTHER)
            yield from (Span(start + first, start + last, kind) for kind in kinds)

    def _behind_a_backslash(self, view: View, haystack: bytearray) -> Iterator[Span]:
        letters = {at: letter for at, letter in view.escaped_letters() if haystack[at]}
        for at, letter in letters.items():
            haystack[at] = ord(letter)
        for start, end, pattern in self._terms.find(bytes(haystack)) if letters else ():
            if start in letters and (end - start >= FOUND_INSIDE or is_edge(view.folded, end)):
                yield from (Span(start + 1, end, kind) for kind in self._kinds(pattern, Reach.ANYWHERE))

    def _kinds(self, pattern: bytes, wanted: Reach) -> Iterator[str]:
        return (kind for reach, kind in self._meanings.get(pattern, ()) if reach == wanted)

    def _read(self, entry: Entry) -> None:
        self._values.add((entry.kind, entry.real))
        if entry.kind in _CITY_OR_COUNTRY:
            self._places.setdefault(entry.real.casefold(), entry.kind)
        for word in () if entry.real.isascii() else _UNFOLDED.findall(entry.real):
            self._unfolded.add(word.encode("utf-32-le"), entry.kind)
        for line in entry.note.split("\n") if entry.note else ():
            reach, kind, text = line.split(" ", 2)
            pattern = text.encode()
            if reach == _CODE:
                self._codes.add(pattern, kind)
                continue
            self._meanings[pattern] = (*self._meanings.get(pattern, ()), (reach, sys.intern(kind)))
            if reach != _BESIDE_ANOTHER:
                self._terms.add(pattern, pattern)


def _address_text(net: Net) -> str:
    is_a_network = net.host_mask and not net.value & net.host_mask
    return str(net) if is_a_network else str(net).partition("/")[0]


def _identifier_around(folded: str, start: int, end: int) -> tuple[int, int]:
    before = _OUTSIDE_AN_IDENTIFIER.split(folded[max(0, start - _LONGEST_IDENTIFIER) : start])[-1]
    after = _OUTSIDE_AN_IDENTIFIER.split(folded[end : end + _LONGEST_IDENTIFIER], maxsplit=1)[0]
    return start - len(before), end + len(after)
