"""The tokens that the provider reports, for the project, for the day and for each conversation."""

from typing import Any, NamedTuple, Self

import msgspec

from doublure.project.counters import Counters
from doublure.project.sent import COLLECTION, Entry, read_entry
from doublure.store import Store

# In a conversation's history, so that it expires with it.
_KEY = "usage"
_LISTED_CONVERSATIONS = 20


class Tokens(NamedTuple):
    input: int = 0
    """All that were not read from the provider's cache."""
    output: int = 0
    """Reasoning included."""
    cached: int = 0

    @classmethod
    def reported(cls, input: list[Any], output: list[Any], cached: Any, *, input_has_cached: bool) -> Self:
        """From the figures of a reply, any of which may be missing."""
        uncached = sum(map(_count, input)) - input_has_cached * _count(cached)
        return cls(max(uncached, 0), sum(map(_count, output)), _count(cached))


class Usage:
    def __init__(self, store: Store) -> None:
        self._store, self._counters = store, Counters(store)

    def add(self, conversation: str, tokens: Tokens) -> None:
        if not any(tokens):
            return
        with self._store.transaction(durable=False):
            total = [before + added for before, added in zip(self.of(conversation), tokens, strict=True)]
            self._store.put(COLLECTION, conversation, _KEY, Entry("note", msgspec.json.encode(total)).encode())
            counts = {f"tokens:{kind}": count for kind, count in tokens._asdict().items()}
            self._counters.add(counts, spent=tokens.input + tokens.output)

    def of(self, conversation: str) -> Tokens:
        entry = read_entry(self._store, conversation, _KEY)
        return Tokens(*entry.value()) if entry else Tokens()

    def spent_today(self) -> int:
        """What counts against a daily budget: all but the cached tokens, since midnight UTC."""
        return self._counters.spent_today()

    def report(self) -> dict[str, Any]:
        totals = self._counters.totals()
        latest = reversed(self._store.scopes(COLLECTION)[-_LISTED_CONVERSATIONS:])
        return {
            "project": {kind: totals.get(f"tokens:{kind}", 0) for kind in Tokens._fields},
            "spentToday": self.spent_today(),
            "conversations": {name: tokens._asdict() for name in latest if any(tokens := self.of(name))},
        }


def _count(figure: Any) -> int:
    return figure if isinstance(figure, int) and 0 < figure < 2**40 else 0
