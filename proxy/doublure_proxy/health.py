"""Whether the store and the detector work now. They are tried when someone asks, and never by a request."""

import asyncio
import time
from typing import NamedTuple

from doublure.base.errors import DoublureError, KeyAccessError, StoreError
from doublure.project.counters import Counters
from doublure.store import Store
from doublure.values.detection import Detector

# The kubelet waits a second for an answer.
_PATIENCE_SECONDS = 0.5
_STUCK_SECONDS = 15
# A trial reads few rows, so it does not meet the damaged one that a request met.
_DAMAGE_SECONDS = 60


class Fault(NamedTuple):
    reason: str
    message: str


class Health:
    def __init__(self, store: Store, detector: Detector | None) -> None:
        """`detector` is a remote one. The embedded one lives as long as the proxy does."""
        self._store, self._detector = store, detector
        self._trial: asyncio.Task[None] | None = None
        self._tried_at = self._damaged_at = 0.0
        self._found: Fault | None = None
        self._damage: Fault | None = None

    @property
    def fault(self) -> Fault | None:
        """As last seen."""
        return self._found or (self._damage if time.monotonic() - self._damaged_at < _DAMAGE_SECONDS else None)

    def note(self, error: DoublureError | None) -> None:
        """How a request ended."""
        if error is None:
            self._damage = None
        elif isinstance(error, StoreError):
            self._damage, self._damaged_at = Fault("StoreUnavailable", str(error)), time.monotonic()

    async def check(self) -> None:
        """One trial runs at a time. A slow one goes on, and its finding serves the next caller."""
        if self._trial is None or self._trial.done():
            self._trial, self._tried_at = asyncio.create_task(asyncio.to_thread(self._try)), time.monotonic()
        done, _ = await asyncio.wait([self._trial], timeout=_PATIENCE_SECONDS)
        if not done and time.monotonic() - self._tried_at > _STUCK_SECONDS:
            self._found = self._found or Fault("Unresponsive", "the store or the detector is not answering")

    def _try(self) -> None:
        try:
            Counters(self._store).totals()
            if self._detector:
                self._detector.detect(["Is anyone there?"])
        except KeyAccessError as error:
            self._found = Fault("KeyUnavailable", str(error))
        except StoreError as error:
            self._found = Fault("StoreUnavailable", str(error))
        except DoublureError as error:
            self._found = Fault("DetectorUnavailable", str(error))
        else:
            self._found = None
