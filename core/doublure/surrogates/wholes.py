"""Surrogates that restore only as a whole: labels, street addresses, encoded text and odd spellings."""

import re
from collections.abc import Callable, Iterable, Iterator

from doublure.surrogates.journal import Entry, Journal
from doublure.text.edits import Edit

# A shape that finds no free surrogate in this many tries has run out.
ATTEMPTS = 200

# A short code restores only as a word of its own, and not as the digits of a decimal number.
_SHORT = "short"
_STARTS_A_WORD = re.compile(rb"(?<![0-9]\.)(?:(?<![a-z0-9])|(?<=\\[nrt]))")
_ENDS_A_WORD = re.compile(rb"(?![a-z0-9]|\.[0-9])")


def lower_bytes(text: str) -> bytes:
    """One byte a character, so that offsets agree."""
    return text.encode("ascii", "replace").lower()


class Wholes:
    """A label keeps only its value's class, and restores to the first spelling that was seen."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._surrogates = journal.table("wholes", dict[str, str])
        self._labels = journal.table("labels", dict[tuple[str, str], str])
        self._label_counts = journal.table("label counts", dict[str, int])
        self._issued = journal.finder("issued wholes", Entry)
        journal.packing_readers |= {"whole": self._read_whole, "label": self._read_label}

    def mask(self, written: str, invent: Callable[[int], str]) -> str | None:
        """The surrogate of exactly this spelling. `invent` is called with each attempt's number."""
        return self._first_free(written, map(invent, range(ATTEMPTS)), "")

    def has_one_with_its_lines(self, written: str) -> bool:
        """Whether it has a surrogate of as many lines. One with a break in place of an escape would spoil a string."""
        return written in self._surrogates and self._surrogates[written].count("\n") == written.count("\n")

    def mask_short(self, written: str, candidates: Iterable[str]) -> str | None:
        return self._first_free(written, candidates, _SHORT)

    def label(self, kind: str, canonical: str, written: str, fixed: str | None = None) -> tuple[str, str]:
        """A value's label, and what that label restores to."""
        key = ("", fixed) if fixed else (kind, canonical)
        if key not in self._labels:
            label = f"[{fixed}]" if fixed else f"[{kind}-{self._label_counts.get(kind, 0) + 1}]"
            self._journal.write("label", written, label, *key)
        label = self._labels[key]
        return label, self._issued.payloads[lower_bytes(label)].real

    def alias(self, surrogate: str, written: str) -> str:
        """Make `surrogate` restore as a label does, and return what it restores to."""
        if (real := self.real(surrogate)) is None:
            self._journal.write("label", written, surrogate, "", surrogate)
        return written if real is None else real

    def real(self, surrogate: str) -> str | None:
        entry = self._issued.payloads.get(lower_bytes(surrogate))
        return entry.real if entry else None

    def find(self, text: str, lowered: bytes) -> Iterator[Edit]:
        for start, end, entry in self._issued.find(lowered):
            if entry.table == "label" or (
                text[start:end] == entry.surrogate and _stands_alone(entry, lowered, start, end)
            ):
                yield Edit(start, end, entry.real)

    def unfinished(self, lowered: bytes, start: int) -> int:
        held = self._issued.unfinished(lowered, start)
        # One more character could make it part of another number or word.
        for at, end, entry in self._issued.find(lowered[start:]) if self._surrogates else ():
            rest = lowered[start + end : start + end + 2]
            ends_in_a_digit = not rest and lowered[-1:].isdigit()
            may_go_on = rest in (b"", b".") if entry.kind == _SHORT else ends_in_a_digit
            if may_go_on:
                held = min(held, start + at)
        return held

    def _first_free(self, written: str, candidates: Iterable[str], kind: str) -> str | None:
        if written not in self._surrogates:
            free = (new for new in candidates if new != written and not self._issued.may_hold(lower_bytes(new)))
            if (surrogate := next(free, None)) is None:
                return None
            self._journal.write("whole", written, surrogate, kind)
        return self._surrogates[written]

    def _read_whole(self, entry: Entry) -> None:
        self._surrogates[entry.real] = entry.surrogate
        self._issued.add(lower_bytes(entry.surrogate), entry)

    def _read_label(self, entry: Entry) -> None:
        self._labels[entry.kind, entry.note] = entry.surrogate
        self._label_counts[entry.kind] = self._label_counts.get(entry.kind, 0) + 1
        self._issued.add(lower_bytes(entry.surrogate), entry)


def _stands_alone(entry: Entry, lowered: bytes, start: int, end: int) -> bool:
    if entry.kind == _SHORT:
        return bool(_STARTS_A_WORD.match(lowered, start) and _ENDS_A_WORD.match(lowered, end))
    return not (_is_inside_a_number(lowered, start) or _is_inside_a_number(lowered, end))


def _is_inside_a_number(lowered: bytes, at: int) -> bool:
    return 0 < at < len(lowered) and lowered[at - 1 : at + 1].isdigit()
