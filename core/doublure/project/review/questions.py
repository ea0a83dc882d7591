"""The queue of questions: each value that was masked only because no rule names it."""

import heapq
import json
import os
import time
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from doublure.store import Store
from doublure.values.classes import Kind

_COLLECTION = "questions"
# A request adds one row however many values it holds. Rows are merged by value when this many have gathered.
_MOST_ROWS = 1024
_VALUES_A_ROW = 10_000
# No person reads more, and a value that is dropped stays masked. It is asked about again when it is next seen.
_MOST_QUESTIONS = 20_000


class Question(NamedTuple):
    kind: str
    value: str
    where: str
    """Where it was first seen."""
    times: int
    first_seen: int
    conversation: str | None
    """The last one that it was seen in."""


class Queue:
    """Answered values stay, so that taking an answer back brings its questions back."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, sightings: Iterable[tuple[str, str, str, int]], conversation: str | None) -> None:
        now = int(time.time())
        batch = [(*sighting, now, conversation) for sighting in sightings if sighting[0] != Kind.SECRET]
        if not batch:
            return
        with self._store.transaction(durable=False):
            if self._store.count(_COLLECTION, "") >= _MOST_ROWS:
                merged = _most_pressing(self.questions())
                self._store.delete(_COLLECTION, "")
                for start in range(0, len(merged), _VALUES_A_ROW):
                    self._write(merged[start : start + _VALUES_A_ROW])
            self._write(batch)

    def questions(self) -> list[Question]:
        """One for each value, in the order first seen."""
        merged: dict[tuple[str, str], Question] = {}
        # In one snapshot, or a merge by another process would count some twice.
        with self._store.snapshot():
            rows = [row for _, row in self._store.scan(_COLLECTION, "")]
        for seen in chain.from_iterable(map(_decode, rows)):
            if first := merged.get(seen[:2]):
                seen = first._replace(times=first.times + seen.times, conversation=seen.conversation)
            merged[seen.kind, seen.value] = seen
        return list(merged.values())

    def sightings(self, after: int) -> Iterator[tuple[int, Question]]:
        """What was written since that sequence. After a merge, that is everything again."""
        return ((sequence, seen) for sequence, row in self._store.scan(_COLLECTION, "", after) for seen in _decode(row))

    def _write(self, batch: object) -> None:
        # A value can hold a lone surrogate, which msgspec refuses.
        self._store.put(_COLLECTION, "", os.urandom(12).hex(), json.dumps(batch).encode())


def _most_pressing(questions: list[Question]) -> list[Question]:
    """Those seen most often, and of those the newest, still in their order."""
    ranks = heapq.nlargest(_MOST_QUESTIONS, range(len(questions)), key=lambda at: (questions[at].times, at))
    return [questions[at] for at in sorted(ranks)]


def _decode(row: bytes) -> Iterator[Question]:
    return map(Question._make, json.loads(row))
