"""Writes, anchors and ages the access log."""

import os
import pwd
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import islice, takewhile

from doublure.base.errors import StoreError, UnavailableError
from doublure.project.accesslog.attribution import AGENT, acting_for
from doublure.project.accesslog.chain import Entry, Link
from doublure.project.accesslog.stored import StoredLog
from doublure.project.accesslog.verification import Verification, against_anchor, verify
from doublure.store import Store
from doublure.store.format import DamagedError

_DETAIL_LENGTH = 2048
# Ageing out holds the store's lock for this many entries at a time.
_EXPIRY_BATCH = 1000


class AccessLog:
    """No caller may pass a real value: entries go to log collectors and into the privacy report.

    The head is anchored with the holder of the store's key. Entries after the last anchor could be cut off unseen.
    """

    def __init__(self, store: Store) -> None:
        self._store, self._stored = store, StoredLog(store)
        self._wrote = False

    def record(self, event: str, actor: str, /, **details: str | int) -> None:
        """Append an entry, durably. Inside a transaction, it stands or falls with the rest."""
        if actor == AGENT and (seat := acting_for.get()):
            details = {**seat.log_details(), **details}
        printable = {name: _printable(value) if isinstance(value, str) else value for name, value in details.items()}
        with self._store.transaction():
            head = self._stored.link("head")
            entry = Entry(head.number + 1, _timestamp(), event, _printable(actor), printable)
            self._stored.append(entry.chained(self._stored.key, head))
        self._wrote = True

    def entries(self, after: int = 0) -> Iterator[Entry]:
        """Yield each entry whose number is above `after`, less those that have aged out."""
        first, last = max(after, self._stored.link("checkpoint").number) + 1, self._stored.link("head").number
        return filter(None, map(self._stored.entry, range(first, last + 1)))

    def verify(self) -> Verification:
        with self._store.alone():
            self._follow_erased_project()
            anchored = self._read_anchor()
            problem = against_anchor(self._stored, anchored)
        return verify(self._stored, anchored, problem)

    def anchor(self) -> None:
        """Write the head to the anchor, unless the log contradicts it: that evidence is never overwritten."""
        if self._stored.link("head") == self._stored.link("anchored"):
            return
        with self._store.alone():
            self._follow_erased_project()
            if problem := against_anchor(self._stored, self._read_anchor()):
                raise StoreError(f"the access log is no longer anchored, since {problem}: run `doublure log verify`")
            self._write_anchor()

    def reanchor(self, actor: str, reason: str) -> None:
        """Anchor the log as it is after a known loss, such as a restored backup. What the anchor said is logged."""
        with self._store.alone():
            self.record("log-reanchored", actor, reason=reason, previous_anchor=str(self._read_anchor() or "none"))
            self._write_anchor()

    def close(self) -> None:
        """Anchor what this process wrote. If that fails, `verify` shows the entries as not anchored."""
        if self._wrote:
            with suppress(UnavailableError):
                self.anchor()

    def expire(self, days: int) -> int:
        """Drop anchored entries older than `days`, leaving the last one's hash as a checkpoint."""
        limit, dropped = _timestamp(-timedelta(days=min(days, 36_500))), 0
        while old := self._anchored_before(limit):
            with self._store.transaction():
                # Another process may have dropped these meanwhile.
                if old[0].number > self._stored.link("checkpoint").number:
                    self._stored.drop_through(old)
                    self.record("log-aged-out", "doublure", checkpoint=str(old[-1].link), days=days)
                    dropped += len(old)
        return dropped

    def _anchored_before(self, limit: str) -> list[Entry]:
        """Stops at a break in the chain, so that ageing never clears away the signs of one."""
        anchored, previous, old = self._stored.link("anchored").number, self._stored.link("checkpoint"), []
        due = takewhile(lambda entry: entry.time < limit and entry.number <= anchored, self.entries())
        for entry in islice(due, _EXPIRY_BATCH):
            if entry.chained(self._stored.key, previous) != entry:
                break
            old.append(entry)
            previous = entry.link
        return old

    def _follow_erased_project(self) -> None:
        """Take over the anchor that an erased project of this name has left, and keep the fact for good."""
        with suppress(DamagedError):
            last = None if self._stored.link("anchored").number else self._read_anchor()
            if last and self._store.keys.anchor_outlived_its_key():
                with self._store.transaction():
                    self.record("earlier-project-erased", "doublure", entries=last.number, last_anchor=str(last))
                    self._stored.set_link("predecessor", last)
                self._write_anchor()

    def _read_anchor(self) -> Link | None:
        text = self._store.keys.read_anchor()
        return None if text is None else Link.parse(text)

    def _write_anchor(self) -> None:
        head = self._stored.link("head")
        self._store.keys.write_anchor(str(head))
        self._stored.set_link("anchored", head)


def local_account() -> str:
    """The actor off a cluster. It comes from the process's id, since anyone can set `$USER`."""
    try:
        return pwd.getpwuid(os.getuid()).pw_name
    except KeyError:
        return f"uid {os.getuid()}"


def _timestamp(offset: timedelta = timedelta()) -> str:
    return (datetime.now(UTC) + offset).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _printable(text: str) -> str:
    return text[:_DETAIL_LENGTH].encode("utf-8", "replace").decode()
