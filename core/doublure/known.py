"""Values already seen or learnt, and finding their parts again where no recogniser would.

A distinctive word is found wherever it stands. A dictionary word is found only inside an identifier, or
capitalised if it is someone's name, so that the plain word in prose and code stays.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import pairwise

from doublure.compact import SHORTEST_CODE, compact, find_codes
from doublure.finder import Finder
from doublure.lexicon import is_common, is_distinctive, is_technical, words
from doublure.networks import Net
from doublure.notation import parse
from doublure.policy.masking import Keep
from doublure.spans import Candidate, Kind, Span
from doublure.surrogates.atoms import PROPER_NOUNS, Atom, atoms, pieces
from doublure.surrogates.journal import Entry, Journal
from doublure.view import View, fold

# Separators and indexes vary between the spellings of a name, and between its siblings.
_LEVELLED = bytes.maketrans(b"_123456789\n\t", b"-000000000  ")
_IDENTIFIER_BEFORE = re.compile(r"[A-Za-z0-9_./-]{0,80}\Z")
_IDENTIFIER_AFTER = re.compile(r"[A-Za-z0-9_./-]{0,80}")
_LETTERS = re.compile(r"[A-Za-z]{0,30}")
_NEXT_WORD = re.compile(r"-(?![a-z]*(?:ed|ing|ly|specific|like|wide|aware|free|only|side|level)\b)[A-Za-z0-9]")
_TIME_ZONES = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Pacific/")
_PLACES = frozenset({Kind.PLACE, Kind.CITY, Kind.COUNTRY})
# From this length on, a distinctive word is found even when it is run into others.
_FOUND_INSIDE = 6
_LONGEST_TERM = 200


class Reach(StrEnum):
    """Where a term is looked for. The letters are stored."""

    ANYWHERE = "a"
    CAPITALISED = "c"
    HYPHENATED = "h"
    BESIDE_ANOTHER = "b"
    WHOLE = "w"
    CODE = "n"


def levelled(folded: str) -> bytes:
    return folded.encode("ascii").lower().translate(_LEVELLED)


def starts_a_word(folded: str, at: int) -> bool:
    """Whether `at` is an edge between words, in `camelCase` too."""
    if not 0 < at < len(folded):
        return True
    before, after = folded[at - 1], folded[at]
    if before.isalpha() and after.isalpha():
        return after.isupper() and (before.islower() or folded[at + 1 : at + 2].islower())
    return not (before.isdigit() and after.isdigit())


class Known:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.values: set[tuple[str, str]] = set()
        self._terms: Finder[tuple[str, str]] = Finder()
        self._words: dict[bytes, str] = {}
        self._codes: Finder[str] = Finder()
        self._seen_terms: set[str] = set()
        self._reaches: dict[bytes, str] = {}
        journal.readers["known"] = self._read

    def learn(self, kind: str, value: str, keep: Keep, *, is_code: bool = False) -> bool:
        if kind == Kind.IP and (written := parse(value)):
            net = written.net
            value = str(net).partition("/")[0] if net.value & net.host_mask or not net.host_mask else str(net)
        if (kind, value) in self.values:
            return False
        if kind == Kind.IP:
            terms = []
        elif is_code:
            terms = _code_terms(kind, value)
        else:
            terms = [term for term in _terms(kind, value, keep) if term not in self._seen_terms]
        self._journal.write("known", value, kind=kind, note="\n".join(dict.fromkeys(terms)))
        return True

    def has_address(self, net: Net) -> bool:
        return (Kind.IP, str(net)) in self.values or (Kind.IP, str(net).partition("/")[0]) in self.values

    def inventory(self) -> Iterator[Candidate]:
        return (Candidate(*value) for value in tuple(self.values))

    def find(self, view: View, claimed: Iterable[tuple[int, int, *tuple[object, ...]]] = ()) -> Iterator[Span]:
        """Known parts that stand outside `claimed`."""
        yield from (Span(*hit) for hit in find_codes(self._codes, view))
        if not self._terms.payloads:
            return
        haystack = bytearray(view.data.lower().translate(_LEVELLED))
        for span in claimed:
            haystack[span[0] : span[1]] = bytes(span[1] - span[0])
        folded, reached = view.folded, 0
        for start, end, (kind, pattern) in sorted(self._terms.find(bytes(haystack))):
            reaches = self._reaches[pattern.encode()]
            if any(_STANDS[reach](view, start, end, kind) for reach in reaches):
                yield Span(start, end, kind)
                if end > reached and kind not in _PLACES and Reach.CAPITALISED not in reaches:
                    reached = _IDENTIFIER_AFTER.match(folded, end).end()  # type: ignore[union-attr]
                    yield from self._neighbours(view, haystack, start, reached)

    def _neighbours(self, view: View, haystack: bytearray, start: int, end: int) -> Iterator[Span]:
        """The other known words of the identifier in which a known part stands."""
        first = start - len(_IDENTIFIER_BEFORE.search(view.folded[max(0, start - 80) : start])[0])  # type: ignore[index]
        for piece_start, piece_end in pieces(view.text[first:end]):
            at, until = first + piece_start, first + piece_end
            if kind := self._words.get(bytes(haystack[at:until])):
                yield Span(at, until, kind)

    def _read(self, entry: Entry) -> None:
        self.values.add((entry.kind, entry.real))
        for term in entry.note.split("\n") if entry.note else ():
            self._seen_terms.add(term)
            reach, kind, pattern = term.split(" ", 2)
            key = pattern.encode()
            if reach == Reach.CODE:
                self._codes.add(key, kind)
                continue
            if reach != Reach.WHOLE:
                self._words.setdefault(key, kind)
            if reach != Reach.BESIDE_ANOTHER:
                self._reaches[key] = self._reaches.get(key, "") + reach
                self._terms.add(key, (kind, pattern))


def _code_terms(kind: str, value: str) -> list[str]:
    code = compact(fold(value)).lower()
    return [f"{Reach.CODE} {kind} {code}"] if SHORTEST_CODE <= len(code) <= _LONGEST_TERM else []


def _terms(kind: str, value: str, keep: Keep) -> Iterator[str]:
    """Each as `reach kind pattern`."""
    folded, found = fold(value), atoms(kind, value, keep)
    if "~" in folded or not found or len(value) > _LONGEST_TERM * 2:
        found = tuple(atom for atom in found[:40] if "~" not in folded[atom.start : atom.end])
    elif " " in value and kind != Kind.EMAIL:
        yield f"{Reach.WHOLE} {kind} {levelled(folded).decode()}"
    at = folded.rfind("@") if kind == Kind.EMAIL else -1
    for atom in found:
        part_kind = kind if at < 0 else Kind.USER if atom.start < at else Kind.HOST
        word = folded[atom.start : atom.end].lower()
        pattern = levelled(word).decode()
        # With its digits levelled, an id that is mostly digits would match any number of its length.
        if not word.isalpha() and len(word) >= SHORTEST_CODE:
            yield from _code_terms(part_kind, word)
        elif word[0].isalpha() and 1 < len(word) <= _LONGEST_TERM:
            yield from (f"{reach} {part_kind} {pattern}" for reach in _reaches(kind, word, atom, at))
    if kind not in PROPER_NOUNS:
        yield from (f"{Reach.WHOLE} {kind if at < 0 else Kind.RESOURCE} {pair}" for pair in _pairs(value, found))


def _reaches(kind: str, word: str, atom: Atom, at: int) -> Iterator[Reach]:
    if is_distinctive(word):
        yield Reach.ANYWHERE
        return
    if word in words("roles") or word in words("products") or word in words("placeholders"):
        return
    yield Reach.BESIDE_ANOTHER
    if len(word) < 3:
        return
    a_name = word in words("name-words") or not is_common(word)
    if kind == Kind.PERSON or (a_name and (kind in PROPER_NOUNS or atom.start < at)):
        yield Reach.CAPITALISED
    if not is_technical(word) and kind not in _PLACES and kind != Kind.PERSON and len(word) > 3:
        yield Reach.HYPHENATED
        if atom.suffix_end or kind in PROPER_NOUNS:
            yield from [Reach.CAPITALISED] if atom.suffix_end or atom.start == 0 else []


def _pairs(value: str, found: Sequence[Atom]) -> Iterator[str]:
    """Two words side by side are distinctive where neither is alone: `pg-main`, `web-01`."""
    folded, masked = fold(value), {atom.start for atom in found}
    for (start, middle), (second, end) in pairwise(pieces(value[:_LONGEST_TERM])):
        one, other = folded[start:middle].lower(), folded[second:end].lower()
        joined = folded[middle:second] in ("-", "_") or (middle == second and other.isdigit())
        if joined and masked & {start, second} and not one.isdigit() and end - start >= 4:
            # `user-data` and `node-1` are everyone's.
            everyday = is_technical(one) and (len(other) == 1 or (other in words("code-words") and len(one) > 2))
            if not (is_distinctive(one) or is_distinctive(other) or (everyday and other not in words("environments"))):
                yield levelled(folded[start:end]).decode()


def _stands_whole(view: View, start: int, end: int, kind: str) -> bool:
    if kind in PROPER_NOUNS and view.text[start].islower() and all(map(is_common, view.lower[start:end].split())):
        return False
    return starts_a_word(view.folded, start) and starts_a_word(view.folded, end)


def _stands_anywhere(view: View, start: int, end: int, kind: str) -> bool:
    folded = view.folded
    if kind in _PLACES and folded.endswith(_TIME_ZONES, 0, start):
        return False
    if starts_a_word(folded, start) and starts_a_word(folded, end):
        return True
    if end - start < _FOUND_INSIDE or kind in _PLACES:
        return False
    before = _LETTERS.match(folded[max(0, start - 30) : start][::-1])[0][::-1]  # type: ignore[index]
    return not is_common((before + folded[start:end] + _LETTERS.match(folded, end)[0]).lower())  # type: ignore[index]


def _stands_capitalised(view: View, start: int, end: int, kind: str) -> bool:
    folded = view.folded
    before, after = folded[max(0, start - 2) : start], folded[end : end + 1]
    if not folded[start:end].istitle() or before[-1:].isalnum() or after.isalnum() or after in ("_", "("):
        return False
    opens_a_sentence = not before.strip() or not (before[-1] == " " and (before[0].isalnum() or before[0] in ",:"))
    ordinary = is_technical(view.lower[start:end]) or (
        kind != Kind.PERSON and view.lower[start:end] not in words("name-words")
    )
    return not (ordinary and opens_a_sentence)


def _stands_hyphenated(view: View, start: int, end: int, kind: str) -> bool:
    before = view.folded[max(0, start - 2) : start]
    joined = _NEXT_WORD.match(view.folded, end) or (before[-1:] == "-" and before[0].isalnum())
    return bool(joined) and not before[-1:].isalnum() and not view.folded[end : end + 1].isalnum()


_STANDS = {
    Reach.ANYWHERE.value: _stands_anywhere,
    Reach.CAPITALISED.value: _stands_capitalised,
    Reach.HYPHENATED.value: _stands_hyphenated,
    Reach.WHOLE.value: _stands_whole,
}
