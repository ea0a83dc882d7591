"""Issued phone numbers, cards and other codes. A surrogate keeps the grouping, and restores in any other."""

from collections.abc import Iterator

from doublure.surrogates import codes
from doublure.surrogates.draws import Draw
from doublure.surrogates.journal import Entry, Journal
from doublure.surrogates.wholes import ATTEMPTS
from doublure.surrogates.words import spelling
from doublure.text.compact import LONGEST_SPELLING, compact, find_codes, spread, unfinished_code
from doublure.text.edits import Edit, keeping_escapes
from doublure.text.view import View, fold


class CodeTable:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._surrogates = journal.table("codes", dict[str, str])
        self._reals = journal.table("real codes", dict[str, str])
        self._issued = journal.finder("issued codes", str)
        journal.packing_readers["code"] = self._read

    def mask(self, kind: str, written: str) -> str | None:
        """`written` is ASCII. There is no surrogate if it is too long, or once every one of its form is taken."""
        real = compact(written)
        if (surrogate := self._surrogates.get(real)) is not None:
            return spread(surrogate, written)
        for attempt in range(ATTEMPTS if len(written) <= LONGEST_SPELLING else 0):
            new = self.invent(kind, written, attempt)
            surrogate = compact(fold(new))
            # A small range fills up, and it is far quicker to pass over what may be taken than to make sure.
            if not self._reals.may_hold(surrogate) and self._issue(kind, real, surrogate):
                for real_form, new_form in codes.respellings(kind, written, new):
                    self._issue(kind, compact(fold(real_form)), compact(fold(new_form)))
                return spread(surrogate, written)
        return None

    def invent(self, kind: str, written: str, attempt: int) -> str:
        draw = Draw(self._journal.seed, kind, str(attempt), compact(fold(written)).lower())
        return codes.invent(kind, written, draw, attempt=attempt)

    def find(self, view: View) -> Iterator[Edit]:
        for start, end, issued in find_codes(self._issued, view):
            written = compact(view.folded[start:end])
            real = self._reals.get(written) or spelling(written)[1](self._reals[issued].lower())
            if view.text[start:end].isascii() and (
                edit := keeping_escapes(view, start, end, spread(real, view.text[start:end]))
            ):
                yield edit

    def unfinished(self, folded: str, start: int) -> int:
        return unfinished_code(self._issued, folded, start)

    def _issue(self, kind: str, real: str, new: str) -> bool:
        issued = self._issued.payloads.get(new.lower().encode())
        # Two spellings of one value may share a surrogate's letters, as long as its case tells them apart.
        free = issued is None or (new not in self._reals and self._reals[issued].lower() == real.lower())
        if free and real not in self._surrogates and len(new) == len(real) and new.lower() != real.lower():
            self._journal.write("code", real, new, kind)
            return True
        return False

    def _read(self, entry: Entry) -> None:
        self._surrogates[entry.real] = entry.surrogate
        self._reals[entry.surrogate] = entry.real
        self._issued.add(entry.surrogate.lower().encode(), entry.surrogate)
