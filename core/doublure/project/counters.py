"""Running totals of what was masked, withheld, unread or unrestored. A counter's name never holds a real value."""

from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime
from weakref import WeakKeyDictionary

import msgspec

from doublure.store import Store

_COLLECTION = "counters"
_TOTALS = "totals"
# These are kept in the row of totals too, so that a request writes one row.
_DAY, _HOUR = "day:", "hour:"

_own: WeakKeyDictionary[Store, Counter[str]] = WeakKeyDictionary()


class Counters:
    """The names: `masked:CLASS`, `unread:WHAT`, `withheld:WHY`, `tokens:KIND`, `provider:NAME`, `unrestored`,
    `exposed`, `requests` and `bytes-sent`.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, counts: Mapping[str, int], spent: int = 0) -> None:
        """`spent` is added to a figure that starts again each day."""
        added = {name: count for name, count in counts.items() if count}
        if not added:
            return
        with self._store.transaction(durable=False):
            now = datetime.now(UTC)
            today, totals = f"{_DAY}{now.date()}", self._read(_TOTALS)
            current = {name: count for name, count in totals.items() if name == today or not name.startswith(_DAY)}
            for name, count in (added | {today: spent, f"{_HOUR}{now.hour}": added.get("requests", 0)}).items():
                current[name] = current.get(name, 0) + count
            self._store.put(_COLLECTION, "", _TOTALS, msgspec.json.encode(current))
            _own.setdefault(self._store, Counter()).update(added)

    def totals(self) -> dict[str, int]:
        return {name: count for name, count in self._read(_TOTALS).items() if not name.startswith((_DAY, _HOUR))}

    def own_totals(self) -> dict[str, int]:
        """What was added since this store was opened, less what other processes added."""
        return dict(_own.get(self._store, {}))

    def spent_today(self) -> int:
        """Since midnight UTC."""
        return self._read(_TOTALS).get(f"{_DAY}{datetime.now(UTC).date()}", 0)

    def requests_by_hour(self) -> list[int]:
        """Requests in each hour of the day, in UTC."""
        # Format 1 first kept them in a row of their own.
        earlier, totals = self._read("hours"), self._read(_TOTALS)
        return [earlier.get(str(hour), 0) + totals.get(f"{_HOUR}{hour}", 0) for hour in range(24)]

    def _read(self, key: str) -> dict[str, int]:
        return msgspec.json.decode(self._store.get(_COLLECTION, "", key) or b"{}", type=dict[str, int])
