"""A scope's known values, and the search for their terms."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from doublure.policy.masking import Keep
from doublure.surrogates.atoms import pieces
from doublure.surrogates.journal import Entry, Journal
from doublure.surrogates.known.reach import IN_WORDS, RUN_PROGRAMS, Reach
from doublure.surrogates.known.standing import FOUND_INSIDE, STANDS, in_another_script, in_any_grouping, is_edge
from doublure.surrogates.known.terms import (
    Term,
    code_terms,
    in_other_scripts,
    levelled,
    name_terms,
    own_terms,
    pattern_of,
    reaches_too_far,
)
from doublure.surrogates.known.workspace import Workspace
from doublure.text.compact import find_codes
from doublure.text.edits import Coverage
from doublure.text.finder import Finder
from doublure.text.lexicon import is_everyday
from doublure.text.spans import Candidate, Evidence, Span
from doublure.text.view import View
from doublure.values.classes import NAMES, OWN, PLACES, PROGRAM, STANDINGS, TERM, Kind
from doublure.values.networks import Net
from doublure.values.notation import parse

_OUTSIDE_A_PATH = re.compile(r"[^A-Za-z0-9_./-]")
_SEGMENT_ENDS = re.compile(r"[./]")
_LABELS_BACKWARDS = re.compile(rb"(?:\.[a-z0-9-]*[a-z0-9])+")
_LONGEST_PATH, _LONGEST_HOST = 80, 253
# Looking up an enum's member is slow, and a start does it for every stored value.
_CITY_OR_COUNTRY, _CODE, _BESIDE_ANOTHER = (Kind.CITY, Kind.COUNTRY), Reach.CODE, Reach.BESIDE_ANOTHER
_DOMAIN = Reach.DOMAIN
# Code is named after a company or a system, but seldom after these.
_NAME_NO_CODE = PLACES | {Kind.PERSON, Kind.USER}
# What format 1 stored, which has none.
_NO_EVIDENCE = 0


Range = tuple[int, int]


class Meaning(NamedTuple):
    reach: str
    kind: str
    evidence: int


class Known:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.workspace = Workspace(journal)
        self._values = journal.table("known values", dict[tuple[str, str], int])
        """The strongest evidence for each."""
        self._terms = journal.finder("terms", bytes, streams=False)
        self._meanings = journal.table("meanings", dict[bytes, tuple[Meaning, ...]])
        self._places = journal.table("places", dict[str, str])
        self._codes = journal.finder("known codes", str)
        self._unfolded = journal.finder("unfolded terms", str)
        journal.packing_readers["known"] = self._read

    def learn(self, kind: str, value: str, evidence: Evidence, keep: Keep, *, is_code: bool = False) -> bool:
        """Whether the value is new. One that is known already reaches farther if its evidence is now stronger."""
        if kind in STANDINGS:
            return self._note_standing(kind, value, evidence)
        if evidence is Evidence.TAUGHT and self.workspace.runs(value):
            self.workspace.forget(value)
        terms: Iterable[Term] = ()
        if kind == Kind.IP and (written := parse(value)):
            value = _address_text(written.net)
        else:
            terms = code_terms(kind, value) if is_code else name_terms(kind, value, evidence, keep)
        before = self._values.get((kind, value))
        if before is None or before < evidence:
            self._write(kind, value, evidence, terms)
        return before is None

    def _note_standing(self, standing: str, name: str, evidence: Evidence) -> bool:
        """A name that has been given by itself is private, though a public program has it too."""
        if standing == PROGRAM and self._was_given(name):
            return False
        # The agent may have named files after a person whom it knows by a surrogate.
        if standing == TERM and pattern_of(name).encode() in self._meanings:
            return False
        is_news = self.workspace.note(standing, name)
        if is_news and standing == OWN:
            self._write(Kind.HOST if "." in name else Kind.ORGANISATION, name, evidence, own_terms(name.lower()))
        return is_news

    def _was_given(self, name: str) -> bool:
        spellings = product(NAMES, (name, name.title(), name.upper()))
        return any(self._values.get(spelt) == Evidence.TAUGHT for spelt in spellings)

    def has_address(self, net: Net) -> bool:
        return (Kind.IP, _address_text(net)) in self._values

    def kind_of_place(self, name: str) -> str | None:
        """Whether `name` is known as a city or as a country."""
        return self._places.get(name.casefold())

    def inventory(self) -> Iterator[Candidate]:
        return map(Candidate._make, tuple(self._values))

    def reaches(self, word: str) -> dict[str, str]:
        """For each class that a word is known as, where it is masked, in words. Nothing stands for everywhere."""
        found: dict[str, list[str]] = {}
        for reach, kind, _ in self._meanings_of(pattern_of(word).encode()):
            found.setdefault(kind, []).append(IN_WORDS.get(Reach(reach), ""))
        return {kind: f"only {', or '.join(dict.fromkeys(where))}" * all(where) for kind, where in found.items()}

    def kinds_anywhere(self, word: str) -> list[str]:
        """The classes as which a word is masked wherever it stands, on the word of `learn` or a rule."""
        meanings = self._meanings_of(pattern_of(word).encode())
        return [kind for reach, kind, evidence in meanings if reach == Reach.ANYWHERE and evidence == Evidence.TAUGHT]

    def has_its_domain(self, host: str) -> bool:
        labels = pattern_of(host).encode().split(b".")
        return any(any(self._kinds(b".".join(labels[at:]), Reach.DOMAIN)) for at in range(len(labels) - 1))

    def companions(self) -> Finder[None]:
        """The terms that count only beside another, which `find` passes over where they stand alone."""
        finder = Finder[None](streams=False)
        for pattern, meanings in self._meanings.items():
            if any(meaning.reach == _BESIDE_ANOTHER for meaning in meanings):
                finder.add(pattern, None)
        return finder

    def find(self, view: View, claimed: Iterable[Range] = (), public: Iterable[Range] = ()) -> Iterator[Span]:
        """Known parts. None is sought inside `claimed`, and in a `public` name only those that reach anywhere."""
        yield from map(Span._make, find_codes(self._codes, view, in_any_grouping))
        if not self._terms.payloads and not self._unfolded.payloads:
            return
        haystack = bytearray(levelled(view.data))
        for start, end in claimed:
            haystack[start:end] = bytes(end - start)
        yield from self._words(view, haystack, Coverage(public))
        yield from self._behind_a_backslash(view, haystack)
        if self._unfolded.payloads and not view.text.isascii():
            found = self._unfolded.find(_wide(view.text))
            spans = (Span(at // 4, end // 4, kind) for at, end, kind in found if not at % 4 and haystack[at // 4])
            yield from filter(None, (in_another_script(view.text, span) for span in spans))

    def _words(self, view: View, haystack: bytearray, public: Coverage) -> Iterator[Span]:
        reached, meanings_of = 0, cache(self._meanings_of)
        for start, end, pattern in sorted(self._terms.find(bytes(haystack))):
            for reach, kind, evidence in meanings_of(pattern):
                if reach in STANDS and STANDS[reach](view, start, end, kind, evidence):
                    if reach != Reach.ANYWHERE and public.covers(start, end):
                        continue
                    if reach == _DOMAIN:
                        yield Span(_first_label(haystack, start), end, kind)
                        continue
                    yield Span(start, end, kind)
                    if end > reached and kind not in PLACES and kind != Kind.PERSON:
                        first, reached = _path_around(view.folded, start, end)
                        yield from self._neighbours(view, haystack, range(first, reached), start)

    def _neighbours(self, view: View, haystack: bytearray, path: range, known_at: int) -> Iterator[Span]:
        """The other known words of the name that holds a known part. In the rest of its path, the uncommon ones."""
        for start, end in pieces(view.text[path.start : path.stop]):
            start, end = path.start + start, path.start + end
            is_apart = _SEGMENT_ENDS.search(view.folded, min(start, known_at), max(start, known_at))
            if not (is_apart and (end - start < 3 or is_everyday(view.lower[start:end]))):
                kinds = self._kinds(bytes(haystack[start:end]), Reach.BESIDE_ANOTHER)
                yield from (Span(start, end, kind) for kind in kinds)

    def _behind_a_backslash(self, view: View, haystack: bytearray) -> Iterator[Span]:
        letters = {at: letter for at, letter in view.escaped_letters() if haystack[at]}
        for at, letter in letters.items():
            haystack[at] = ord(letter)
        for start, end, pattern in self._terms.find(bytes(haystack)) if letters else ():
            if start in letters and (end - start >= FOUND_INSIDE or is_edge(view.folded, end)):
                yield from (Span(start + 1, end, kind) for kind in self._kinds(pattern, Reach.ANYWHERE))

    def _kinds(self, pattern: bytes, wanted: Reach) -> Iterator[str]:
        return (kind for reach, kind, _ in self._meanings_of(pattern) if reach == wanted)

    def _meanings_of(self, pattern: bytes) -> list[Meaning]:
        """Less what was learnt too eagerly: by an earlier release, or of a package's name or a program's word."""
        word = pattern.decode()
        return [
            Meaning(reach, kind, evidence)
            for reach, kind, evidence in self._meanings.get(pattern, ())
            if not (evidence == _NO_EVIDENCE and reaches_too_far(Term(reach, kind, word)))
            and not (evidence == Evidence.POSITION and self.workspace.shows_as_public(word))
            and not (evidence == Evidence.POSITION and kind in _NAME_NO_CODE and self.workspace.has_as_a_term(word))
            and not (kind in RUN_PROGRAMS and self.workspace.runs(word))
        ]

    def _write(self, kind: str, value: str, evidence: Evidence, terms: Iterable[Term]) -> None:
        new = (term for term in dict.fromkeys(terms) if not self._has(term, evidence))
        self._journal.write("known", value, str(int(evidence)), kind, "\n".join(map(" ".join, new)))

    def _has(self, term: Term, evidence: Evidence) -> bool:
        meanings = self._meanings.get(term.pattern.encode(), ())
        return any(meaning[:2] == term[:2] and meaning[2] >= evidence for meaning in meanings)

    def _read(self, entry: Entry) -> None:
        evidence = int(entry.surrogate or _NO_EVIDENCE)
        self._values[entry.kind, entry.real] = evidence
        if entry.kind in _CITY_OR_COUNTRY:
            self._places.setdefault(entry.real.casefold(), entry.kind)
        for word in () if entry.real.isascii() else in_other_scripts(entry.kind, entry.real, evidence):
            self._unfolded.add(_wide(word), entry.kind)
        for line in entry.note.split("\n") if entry.note else ():
            reach, kind, text = line.split(" ", 2)
            pattern = text.encode()
            if reach == _CODE:
                self._codes.add(pattern, kind)
                continue
            others = (meaning for meaning in self._meanings.get(pattern, ()) if meaning[:2] != (reach, kind))
            self._meanings[pattern] = (*others, Meaning(reach, sys.intern(kind), evidence))
            if reach != _BESIDE_ANOTHER:
                self._terms.add(pattern, pattern)


def _wide(text: str) -> bytes:
    """Four bytes a character, so that offsets agree."""
    return text.encode("utf-32-le")


def _address_text(net: Net) -> str:
    is_a_network = net.host_mask and not net.value & net.host_mask
    return str(net) if is_a_network else str(net).partition("/")[0]


def _first_label(haystack: bytearray, domain_at: int) -> int:
    """Where the host starts whose domain is here."""
    labels = _LABELS_BACKWARDS.match(haystack[max(0, domain_at - _LONGEST_HOST) : domain_at][::-1])
    return domain_at - (labels.end() if labels else 0)


def _path_around(folded: str, start: int, end: int) -> tuple[int, int]:
    before = _OUTSIDE_A_PATH.split(folded[max(0, start - _LONGEST_PATH) : start])[-1]
    after = _OUTSIDE_A_PATH.split(folded[end : end + _LONGEST_PATH], maxsplit=1)[0]
    return start - len(before), end + len(after)
