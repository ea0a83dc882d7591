"""Running totals of what was masked, withheld, unread or unrestored. A counter's name never holds a real value."""

from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime

import msgspec

from doublure.store import Store

_COLLECTION = "counters"
_TOTALS = "totals"


class Counters:
    """Names are `masked:CLASS`, `unread:WHAT`, `withheld:WHY`, `unrestored`, `exposed`, `requests` and `bytes-sent`."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, counts: Mapping[str, int]) -> None:
        added = {name: count for name, count in counts.items() if count}
        if not added:
            return
        with self._store.transaction(durable=False):
            self._increase(_TOTALS, added)
            if requests := added.get("requests"):
                now = datetime.now(UTC)
                self._increase("hours", {str(now.hour): requests})

    def totals(self) -> dict[str, int]:
        return self._read(_TOTALS)

    def requests_by_hour(self) -> list[int]:
        """Requests in each hour of the day, in UTC."""
        hours = self._read("hours")
        return [hours.get(str(hour), 0) for hour in range(24)]

    def _read(self, key: str) -> dict[str, int]:
        return msgspec.json.decode(self._store.get(_COLLECTION, "", key) or b"{}", type=dict[str, int])

    def _increase(self, key: str, added: Mapping[str, int]) -> None:
        counts = Counter(self._read(key))
        counts.update(added)
        self._store.put(_COLLECTION, "", key, msgspec.json.encode(dict(counts)))
