"""A scope's packed tables in the store, so that a start need not read its entries again.

A segment is one row, and holds what a run of pages came to. The pages stay, and they alone are the stored format:
segments that are missing, or that other code made, are passed over and made again.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from doublure.store import Store
from doublure.surrogates import journal
from doublure.surrogates.journal import Entry, Journal
from doublure.surrogates.packing.pack import Pack

_SEGMENTS, _HEADS = "packed mappings", "packed mappings' heads"

PageReader = Callable[[int], bytes | None]


class Position(NamedTuple):
    """How many pages, and how many entries that are not packed, come before it."""

    pages: int = 0
    others: int = 0


class Segment(msgspec.Struct):
    start: Position
    end: Position
    packs: dict[str, Pack]
    others: bytes


def load(store: Store, name: str, into: Journal, page: PageReader) -> Position:
    packs: defaultdict[str, list[Pack]] = defaultdict(list)
    others: list[Entry] = []
    # Now, since an upgrade may replace the files under a process that goes on running.
    _code()
    with store.snapshot():
        if not (pages := _pages_covered(store, name, page)):
            return Position()
        for _, row in store.scan(_SEGMENTS, name):
            segment = msgspec.msgpack.decode(row, type=Segment)
            for table, pack in segment.packs.items():
                packs[table].append(pack)
            others += journal.decode(segment.others)[len(others) - segment.start.others :]
    into.start_from(packs, others)
    return Position(pages, len(others))


def add(store: Store, name: str, segment: Segment, page: PageReader) -> None:
    """Two processes' segments may overlap, since a table's later value counts. There can be no gap."""
    covered = _pages_covered(store, name, page)
    if segment.start.pages <= covered < segment.end.pages and (head := _head(segment.end.pages, page)):
        if not covered:
            erase(store, name)
        store.put(_SEGMENTS, name, str(segment.end.pages), msgspec.msgpack.encode(segment))
        store.put(_HEADS, name, "", head)


def erase(store: Store, name: str) -> None:
    store.delete(_SEGMENTS, name)
    store.delete(_HEADS, name)


def _pages_covered(store: Store, name: str, page: PageReader) -> int:
    head = store.get(_HEADS, name, "")
    pages = int.from_bytes(head[:8]) if head else 0
    return pages if pages and head == _head(pages, page) else 0


def _head(pages: int, page: PageReader) -> bytes | None:
    """Says how far the segments go, and binds them to those pages and to the code that packed them."""
    last = page(pages - 1)
    return last and pages.to_bytes(8) + sha256(_code() + last).digest()


@cache
def _code() -> bytes:
    """Changes with anything that could change what an entry comes to, so nobody has to remember to say so."""
    here = Path(__file__)
    patterns = ("surrogates/**/*.py", "values/*.py", "text/*.py", "data/**/*.txt")
    sources = [here, *(source for pattern in patterns for source in sorted(here.parents[1].glob(pattern)))]
    return sha256(b"".join(source.read_bytes() for source in sources)).digest()
