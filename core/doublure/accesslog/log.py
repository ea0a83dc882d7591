"""Writes, anchors, ages and verifies the access log."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice, takewhile

import msgspec

from doublure.accesslog.anchors import ANCHOR_FILE, Anchor, FileAnchor
from doublure.accesslog.chain import Entry, Link
from doublure.errors import StoreError
from doublure.store import Store
from doublure.store.format import DamagedError, MissingRowsError

_ENTRIES = "log"
_STATE = "log-state"
_DETAIL_LENGTH = 2048
# Ageing out holds the store's lock for this many entries at a time.
_EXPIRY_BATCH = 1000
_PROBLEMS_SHOWN = 20


class Verification(msgspec.Struct):
    intact: bool
    problems: list[str]
    entries: int
    aged_out: int
    anchor: str
    anchored: int
    """The number of the last anchored entry. Entries after it could be cut off unseen."""
    unanchored: int


class AccessLog:
    """No caller may pass a real value: entries go to log collectors and into the privacy report."""

    def __init__(self, store: Store, anchor: Anchor | None = None) -> None:
        self._store = store
        self._key = store.subkey("access log")
        self.anchor = anchor or FileAnchor(store.state_dir / ANCHOR_FILE)

    def record(self, event: str, actor: str, /, **details: str | int) -> None:
        """Append an entry, durably. Inside a transaction, it stands or falls with the rest."""
        printable = {name: _printable(value) if isinstance(value, str) else value for name, value in details.items()}
        with self._store.transaction():
            head = self._link("head")
            entry = Entry(head.number + 1, _timestamp(), event, _printable(actor), printable).chained(self._key, head)
            self._store.put(_ENTRIES, "", str(entry.number), msgspec.json.encode(entry))
            self._set_link("head", entry.link)

    def entries(self, after: int = 0) -> Iterator[Entry]:
        """Yield each entry still kept whose number is above `after`."""
        for number in range(max(after, self._link("checkpoint").number) + 1, self._link("head").number + 1):
            if entry := self._entry(number):
                yield entry

    def __len__(self) -> int:
        """How many entries were ever written."""
        return self._link("head").number

    def __bool__(self) -> bool:
        return True

    def anchor_head(self) -> None:
        """Write the head to the anchor, unless the log contradicts it: that evidence is never overwritten."""
        anchored, head = self.anchor.read(), self._link("head")
        if problem := self._against_anchor(anchored):
            raise StoreError(f"the access log was not anchored, since {problem}: run `doublure log verify`")
        if head.number and head != anchored:
            self._set_anchor(head)

    def accept_gap(self, actor: str, reason: str) -> None:
        """Start anchoring again after a known loss, such as a restored backup. What the anchor said is logged."""
        anchored = self.anchor.read() or Link()
        self.record("log-reanchored", actor, reason=reason, previous_number=anchored.number, previous=anchored.hash)
        self._set_anchor(self._link("head"))

    def expire(self, days: int) -> int:
        """Drop anchored entries older than `days`, leaving the last one's hash as a checkpoint."""
        limit, dropped = _timestamp(-timedelta(days=days)), 0
        while old := self._older_than(limit):
            with self._store.transaction():
                for entry in old:
                    self._store.delete(_ENTRIES, "", str(entry.number))
                if old[-1].number > self._link("checkpoint").number:
                    self._set_link("checkpoint", old[-1].link)
                    self.record("log-aged-out", "doublure", through=old[-1].number, checkpoint=old[-1].hash, days=days)
            dropped += len(old)
        return dropped

    def verify(self) -> Verification:
        anchored = self.anchor.read()
        try:
            checkpoint, head, remembered = self._link("checkpoint"), self._link("head"), self._link("anchored")
            problems = list(islice(self._breaks(checkpoint, head), _PROBLEMS_SHOWN))
            problems += filter(None, [self._against_anchor(anchored, remembered)])
        except DamagedError:
            checkpoint, head, problems = Link(), Link(), ["the log's head or checkpoint was edited or removed"]
        number = anchored.number if anchored else 0
        kept, unanchored = head.number - checkpoint.number, max(head.number - number, 0)
        return Verification(not problems, problems, kept, checkpoint.number, self.anchor.name, number, unanchored)

    def _breaks(self, checkpoint: Link, head: Link) -> Iterator[str]:
        previous: Link | None = checkpoint
        for number in range(checkpoint.number + 1, head.number + 1):
            entry, fault = self._inspect(number)
            if entry and previous and entry.chained(self._key, previous) != entry:
                fault = "was edited: it does not follow from the entry before it"
            if fault and number > self._link("checkpoint").number:
                yield f"entry {number} {fault}"
            previous = entry.link if entry else None
        if previous and previous != head:
            yield f"entry {head.number} is not the one that the log's head names"

    def _inspect(self, number: int) -> tuple[Entry | None, str]:
        try:
            entry = self._entry(number)
        except MissingRowsError:
            entry = None
        except (DamagedError, msgspec.DecodeError):
            return None, "was edited or reordered"
        if entry and entry.number != number:
            return None, f"was reordered: entry {entry.number} stands in its place"
        return entry, "" if entry else "was removed"

    def _against_anchor(self, anchored: Link | None, remembered: Link | None = None) -> str:
        if anchored is None:
            # The first anchor may have been written since `anchored` was read.
            lost = (remembered or self._link("anchored")).number and not self.anchor.read()
            return "its anchor was removed" if lost else ""
        head, checkpoint = self._link("head"), self._link("checkpoint")
        if anchored.number > head.number:
            return f"the log was cut back: it ends at entry {head.number}, and entry {anchored.number} was anchored"
        if anchored.number < checkpoint.number:
            return f"entries up to {checkpoint.number} were dropped before they were anchored"
        entry = self._inspect(anchored.number)[0]
        if (entry.link if entry else checkpoint) != anchored:
            return f"entry {anchored.number} is not the one that was anchored"
        return ""

    def _older_than(self, limit: str) -> list[Entry]:
        anchored = self._link("anchored").number
        old = takewhile(lambda entry: entry.time < limit and entry.number <= anchored, self.entries())
        return list(islice(old, _EXPIRY_BATCH))

    def _set_anchor(self, head: Link) -> None:
        self.anchor.write(head)
        self._set_link("anchored", head)

    def _entry(self, number: int) -> Entry | None:
        stored = self._store.get(_ENTRIES, "", str(number))
        return None if stored is None else msgspec.json.decode(stored, type=Entry)

    def _link(self, name: str) -> Link:
        return msgspec.json.decode(self._store.get(_STATE, "", name) or b"{}", type=Link)

    def _set_link(self, name: str, link: Link) -> None:
        self._store.put(_STATE, "", name, msgspec.json.encode(link))


def _timestamp(offset: timedelta = timedelta()) -> str:
    return (datetime.now(UTC) + offset).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _printable(text: str) -> str:
    return text[:_DETAIL_LENGTH].encode("utf-8", "replace").decode()
