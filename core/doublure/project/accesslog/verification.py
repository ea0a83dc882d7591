"""Finds an edited, removed or reordered entry, and a log that was cut back past its anchor."""

from collections.abc import Iterator
from itertools import islice

import msgspec

from doublure.project.accesslog.chain import Entry, Link
from doublure.project.accesslog.stored import StoredLog
from doublure.store.format import DamagedError, MissingRowsError

_PROBLEMS_SHOWN = 20
_MARKS_DAMAGED = "the log's head or checkpoint was edited or removed"


class Verification(msgspec.Struct, rename="camel"):
    intact: bool
    problems: list[str]
    entries: int = 0
    aged_out: int = 0
    anchored: int = 0
    """The number of the last anchored entry."""
    unanchored: int = 0
    erased_before: int = 0
    """How many entries the log had of an earlier project of this name, which was erased."""


def verify(log: StoredLog, anchored: Link | None, anchor_problem: str) -> Verification:
    try:
        checkpoint, head, predecessor = log.link("checkpoint"), log.link("head"), log.link("predecessor")
    except DamagedError:
        return Verification(intact=False, problems=[_MARKS_DAMAGED])
    problems = [*islice(_breaks(log, checkpoint, head), _PROBLEMS_SHOWN), *filter(None, [anchor_problem])]
    last = anchored.number if anchored else 0
    kept, unanchored = head.number - checkpoint.number, max(head.number - last, 0)
    return Verification(not problems, problems, kept, checkpoint.number, last, unanchored, predecessor.number)


def against_anchor(log: StoredLog, anchored: Link | None) -> str:
    """How the log contradicts its anchor, if it does."""
    try:
        checkpoint, head, remembered = log.link("checkpoint"), log.link("head"), log.link("anchored")
    except DamagedError:
        return _MARKS_DAMAGED
    if anchored is None:
        return "the anchor was removed" if remembered.number else ""
    if anchored.number < max(remembered.number, 1):
        return "the anchor was overwritten, or put back to an earlier one"
    if anchored.number > head.number:
        return f"the log was cut back: it ends at entry {head.number}, and entry {anchored.number} was anchored"
    entry, _ = _inspect(log, anchored.number)
    if (entry.link if entry else checkpoint) != anchored:
        return f"entry {anchored.number} is not the one that was anchored: the log was cut back or rewritten"
    return ""


def _breaks(log: StoredLog, checkpoint: Link, head: Link) -> Iterator[str]:
    previous: Link | None = checkpoint
    for number in range(checkpoint.number + 1, head.number + 1):
        entry, fault = _inspect(log, number)
        if entry and previous and entry.chained(log.key, previous) != entry:
            fault = "was edited: it does not follow from the entry before it"
        # A running proxy may have aged the entry out since the walk began.
        if fault and number > log.link("checkpoint").number:
            yield f"entry {number} {fault}"
        previous = entry.link if entry else None
    if previous and previous != head:
        yield f"entry {head.number} is not the one that the log's head names"


def _inspect(log: StoredLog, number: int) -> tuple[Entry | None, str]:
    try:
        entry = log.entry(number)
    except MissingRowsError:
        entry = None
    except (DamagedError, msgspec.DecodeError):
        return None, "was edited or reordered"
    if entry and entry.number != number:
        return None, f"was reordered: entry {entry.number} stands in its place"
    return entry, "" if entry else "was removed"
