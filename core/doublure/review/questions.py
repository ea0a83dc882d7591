"""The queue of questions: each value that was masked only because no rule names it."""

import json
import os
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from doublure.spans import Kind
from doublure.store import Store

_PENDING = "sightings"
_QUESTIONS = "questions"
# A request writes one row however many values it holds. Rows are merged by value when this many have gathered.
_PENDING_ROWS = 128


class Question(NamedTuple):
    kind: str
    value: str
    where: str
    """Where it was first seen."""
    times: int
    first_seen: float
    conversation: str | None
    """The last one that it was seen in."""


class Queue:
    # Rows are written with `json`, since a value can hold a lone surrogate, which msgspec refuses.

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, sightings: Iterable[tuple[str, str, str, int]], conversation: str | None) -> None:
        batch = [sighting for sighting in sightings if sighting[0] != Kind.SECRET]
        if not batch:
            return
        with self._store.transaction():
            if self._store.count(_PENDING, "") >= _PENDING_ROWS:
                self._merge()
            self._store.put(_PENDING, "", os.urandom(12).hex(), json.dumps([time.time(), conversation, batch]).encode())

    def size(self) -> int:
        """How many values were ever asked about, answered or not."""
        if self._store.count(_PENDING, ""):
            self._merge()
        return self._store.count(_QUESTIONS, "")

    def __iter__(self) -> Iterator[Question]:
        self.size()
        # A question that is seen again during the scan comes twice, and the later one is right.
        stored = (Question(*json.loads(row)) for _, row in self._store.scan(_QUESTIONS, ""))
        return iter({(question.kind, question.value): question for question in stored}.values())

    def _merge(self) -> None:
        merged: dict[str, Question] = {}
        with self._store.transaction():
            for _, row in self._store.scan(_PENDING, ""):
                seen, conversation, batch = json.loads(row)
                for kind, value, where, times in batch:
                    key = f"{kind}:{value}"
                    known = merged.get(key) or self._stored(key) or Question(kind, value, where, 0, seen, None)
                    merged[key] = known._replace(times=known.times + times, conversation=conversation)
            self._store.put_many(_QUESTIONS, "", ((key, json.dumps(one).encode()) for key, one in merged.items()))
            self._store.delete(_PENDING, "")

    def _stored(self, key: str) -> Question | None:
        row = self._store.get(_QUESTIONS, "", key)
        return Question(*json.loads(row)) if row else None
