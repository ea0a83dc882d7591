"""Secrets that were withheld, kept only as keyed hashes and a length, so that they can be found again."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from doublure.allowance import counted
from doublure.draws import keyed_hash
from doublure.finder import Finder
from doublure.lexicon import is_common, words
from doublure.references import reference
from doublure.spans import Kind, Span
from doublure.surrogates.journal import Entry, Journal
from doublure.view import View

# A shorter secret turns up by chance, and is withheld only where its context shows it.
_SHORTEST = 6
# A secret cannot be searched for by its hash alone. Two bytes of a hash of its opening say where to try.
_OPENING = 4
_OPENINGS = re.compile(rf"(?<![A-Za-z0-9])(?=(\S{{{_OPENING}}}))")
_SPACED_OPENINGS = re.compile(rf"(?s)(?<![A-Za-z0-9])(?=(.{{{_OPENING}}}))")
_WINDOW = 250_000


class Secrets:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._hashes: set[str] = set()
        self._lengths: dict[str, set[int]] = defaultdict(set)
        self._opens_with_a_space = False
        self._hint = lru_cache(maxsize=65536)(self._hash_opening)
        journal.readers["secret"] = self._read

    def reference(self, secret: str) -> str:
        return reference(self._hash(secret))

    def remember(self, secret: str) -> None:
        ordinary = is_common(secret.lower()) or secret.lower() in words("placeholders")
        if len(secret) >= _SHORTEST and not ordinary and (digest := self._hash(secret).hex()) not in self._hashes:
            note = f"{len(secret)} {self._hint(secret[:_OPENING])} {int(not _OPENINGS.match(secret))}"
            self._journal.write("secret", "", digest, note=note)

    def find(self, view: View) -> Iterator[Span]:
        if not self._hashes:
            return
        text = view.text
        openings: set[str] = set()
        # A window at a time, since a regular expression keeps every other thread waiting.
        for at in range(0, len(text), _WINDOW):
            window = text[max(0, at - _OPENING - 1) : at + _WINDOW]
            if self._opens_with_a_space:
                openings.update(_SPACED_OPENINGS.findall(window))
            else:
                openings.update(_OPENINGS.findall(" ".join(set(window.split()))))
        suspects = Finder[None]()
        for opening in openings:
            if self._hint(opening) in self._lengths:
                suspects.add(opening.encode("ascii", "replace"), None)
        for start, end, _ in suspects.find(text.encode("ascii", "replace")) if suspects.payloads else ():
            lengths = self._lengths.get(self._hint(text[start:end]), ()) if text[start:end] in openings else ()
            for length in counted(tuple(lengths)):
                if self._hash(text[start : start + length]).hex() in self._hashes:
                    yield Span(start, start + length, Kind.SECRET)

    def _hash(self, secret: str) -> bytes:
        return keyed_hash(self._journal.seed, "secret", secret)

    def _hash_opening(self, opening: str) -> str:
        return keyed_hash(self._journal.seed, "opening", opening, size=2).hex()

    def _read(self, entry: Entry) -> None:
        length, hint, spaced = entry.note.split()
        self._hashes.add(entry.surrogate)
        self._lengths[hint].add(int(length))
        self._opens_with_a_space |= spaced == "1"
