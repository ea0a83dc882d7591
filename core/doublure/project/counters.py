"""Running totals of what was masked, withheld, unread or unrestored. A counter's name never holds a real value."""

from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime
from weakref import WeakKeyDictionary

import msgspec

from doublure.store import Store

_COLLECTION = "counters"
_TOTALS = "totals"
_DAY = "day"

_own: WeakKeyDictionary[Store, Counter[str]] = WeakKeyDictionary()


class Counters:
    """The names: `masked:CLASS`, `unread:WHAT`, `withheld:WHY`, `tokens:KIND`, `provider:NAME`, `unrestored`,
    `exposed`, `requests` and `bytes-sent`.
    """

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
            _own.setdefault(self._store, Counter()).update(added)

    def totals(self) -> dict[str, int]:
        return self._read(_TOTALS)

    def own_totals(self) -> dict[str, int]:
        """What was added since this store was opened, less what other processes added."""
        return dict(_own.get(self._store, {}))

    def add_to_day(self, day: str, count: int) -> None:
        """One figure, which starts again each day."""
        with self._store.transaction(durable=False):
            self._store.put(_COLLECTION, "", _DAY, msgspec.json.encode({day: self.of_day(day) + count}))

    def of_day(self, day: str) -> int:
        return self._read(_DAY).get(day, 0)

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
