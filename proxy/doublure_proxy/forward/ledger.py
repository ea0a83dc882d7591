"""What was tried, and what came of it. Hosts are real values: the store holds them, and the access log only an id."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import NamedTuple

import anyio
import msgspec
from anyio.to_thread import run_sync

from doublure.base.errors import DoublureError
from doublure.policy.destinations import presets
from doublure.policy.egress import TCP_CLASSES
from doublure.project.accesslog import AccessLog
from doublure.project.accesslog.attribution import AGENT, acting_for
from doublure.project.counters import Counters
from doublure.serving.seats import Seat
from doublure.store import Store
from doublure.surrogates.draws import keyed_hash

ALLOWED = "allowed"
UNKNOWN = "-"

_COLLECTION = "egress"
_FLUSH_SECONDS = 1
# A scan of made-up names must not fill the disk.
_MOST_ROWS = 5000
_OTHERS = "(others)"

_log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    destination: str
    kind: str
    decision: str
    seat: Seat | None = None


class Row(msgspec.Struct):
    id: str
    destination: str
    kind: str = msgspec.field(name="class")
    decision: str
    count: int = 0
    sent: int = 0
    received: int = 0
    last: str = ""


def read_rows(store: Store) -> list[Row]:
    rows = (msgspec.json.decode(value, type=Row) for _, value in store.scan(_COLLECTION, ""))
    return sorted(rows, key=lambda row: (row.destination, row.kind, row.decision))


class Ledger:
    """Adds up in memory and writes each second, so that a thousand downloads cost one entry and one sync."""

    def __init__(self, store: Store, log: AccessLog) -> None:
        self._store = store
        self._log = log
        self.last_sent_at = time.monotonic()
        self._pending: defaultdict[Outcome, Counter[str]] = defaultdict(Counter)

    def add(self, outcome: Outcome, *, count: int = 0, sent: int = 0, received: int = 0) -> None:
        if count or sent:
            self.last_sent_at = time.monotonic()
        outcome = outcome._replace(seat=outcome.seat or acting_for.get())
        if outcome not in self._pending and len(self._pending) >= _MOST_ROWS:
            outcome = outcome._replace(destination=_OTHERS)
        self._pending[outcome].update(count=count, sent=sent, received=received)

    @asynccontextmanager
    async def kept_written(self) -> AsyncIterator[None]:
        stopping = anyio.Event()
        writer = asyncio.create_task(self._flush_until(stopping))
        try:
            yield
        finally:
            stopping.set()
            with anyio.CancelScope(shield=True):
                await writer

    async def _flush_until(self, stopping: anyio.Event) -> None:
        while not stopping.is_set():
            with anyio.move_on_after(_FLUSH_SECONDS):
                await stopping.wait()
            await self._flush()
        await self._flush()

    async def _flush(self) -> None:
        batch, self._pending = self._pending, defaultdict(Counter)
        try:
            if batch:
                await run_sync(self._write, batch)
        except DoublureError as error:
            _log.warning("egress decisions are not yet recorded: %s", error)
            for outcome, figures in batch.items():
                self.add(outcome, **figures)

    def _write(self, batch: dict[Outcome, Counter[str]]) -> None:
        with self._store.transaction():
            room = _MOST_ROWS - self._store.count(_COLLECTION, "")
            for outcome, figures in batch.items():
                row = self._row(outcome)
                is_new = not row.last
                if is_new:
                    room -= 1
                    if room < 0 and outcome.decision != ALLOWED:
                        row = self._row(outcome._replace(destination=_OTHERS))
                row.count += figures["count"]
                row.sent += figures["sent"]
                row.received += figures["received"]
                row.last = datetime.now(UTC).isoformat(timespec="seconds")
                self._store.put(_COLLECTION, "", f"{row.id} {row.kind} {row.decision}", msgspec.json.encode(row))
                self._announce(row, figures, outcome.seat)

    def _announce(self, row: Row, figures: Counter[str], seat: Seat | None) -> None:
        is_public = any(row.destination.startswith(f"{rule.host}:") for rules in presets().values() for rule in rules)
        details: dict[str, str | int] = {"destination": row.destination if is_public else row.id, "class": row.kind}
        details |= {"decision": ALLOWED} if row.decision == ALLOWED else {"decision": "refused", "reason": row.decision}
        if figures["count"] or figures["sent"]:
            whose = seat.log_details() if seat else {}
            self._log.record("egress", AGENT, **whose, **details, count=figures["count"], bytes=figures["sent"])
        if row.kind in TCP_CLASSES and row.decision == ALLOWED:
            Counters(self._store).add({"unread:tunnel": figures["count"]})

    def _row(self, outcome: Outcome) -> Row:
        identifier = keyed_hash(self._store.subkey("egress"), outcome.destination).hex()[:12]
        stored = self._store.get(_COLLECTION, "", f"{identifier} {outcome.kind} {outcome.decision}")
        return msgspec.json.decode(stored, type=Row) if stored else Row(identifier, *outcome[:3])
