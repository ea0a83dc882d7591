"""The runs that are open. Each is one caller's, outlives a restart, and is erased when it closes or expires."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from secrets import token_hex
from threading import Lock
from typing import Any, NamedTuple

import msgspec

from doublure.api import Run
from doublure.api.opening import scope_of
from doublure.project.accesslog.restores import Restores
from doublure.project.project import Project
from doublure_proxy.redaction.callers import Caller
from doublure_proxy.redaction.errors import ForbiddenError, NoSuchRunError, TooManyError

_COLLECTION = "open-runs"


class Lease(msgspec.Struct):
    id: str
    caller: str
    expires: float


class _Open(NamedTuple):
    lease: Lease
    in_use: Lock


class Runs:
    """Safe across threads. A run serves one request at a time, so that none writes to it after it is erased."""

    def __init__(self, project: Project, longest_seconds: int, clock: Callable[[], float] = time.time) -> None:
        self._project, self._longest, self._clock = project, longest_seconds, clock
        leases = (msgspec.json.decode(row, type=Lease) for _, row in project.store.scan(_COLLECTION, ""))
        self._open = {lease.id: _Open(lease, Lock()) for lease in leases}

    def open(self, caller: Caller, seconds: int | None) -> Lease:
        now, store = self._clock(), self._project.store
        lease = Lease(token_hex(16), caller.name, now + min(seconds or self._longest, self._longest))
        with store.transaction():
            held = (other for other, _ in list(self._open.values()) if other.caller == caller.name)
            left = [other.expires - now for other in held if other.expires > now]
            if len(left) >= caller.open_runs:
                raise TooManyError(f"this caller may have {caller.open_runs} runs open: close one", min(left))
            store.put(_COLLECTION, "", lease.id, msgspec.json.encode(lease))
            self._open[lease.id] = _Open(lease, Lock())
        return lease

    @contextmanager
    def using(self, caller: Caller, run_id: str) -> Iterator[Run]:
        found = self._open.get(run_id)
        if found and found.lease.caller == caller.name:
            with found.in_use:
                if run_id in self._open and found.lease.expires > self._clock():
                    restores = partial(Restores, self._project.log, actor=caller.name, run=run_id)
                    yield Run(self._project.engine, scope_of(run_id), restores)
                    return
        # Another caller's run must look like none at all.
        raise NoSuchRunError("this caller has no such run: it may have expired")

    def restore(self, caller: Caller, run_id: str, value: Any) -> Any:
        with self.using(caller, run_id) as run:
            if not caller.restore:
                self._project.log.record("restore-refused", caller.name, run=run_id)
                raise ForbiddenError("this caller does not have the right to restore")
            return run.restore(value)

    def close(self, caller: Caller, run_id: str) -> None:
        with self.using(caller, run_id):
            self._erase(run_id)

    def erase_expired(self) -> None:
        for lease, in_use in list(self._open.values()):
            if lease.expires <= self._clock():
                with in_use:
                    self._erase(lease.id)

    def _erase(self, run_id: str) -> None:
        with self._project.store.transaction():
            self._project.engine.forget(scope_of(run_id))
            self._project.store.delete(_COLLECTION, "", run_id)
        self._open.pop(run_id, None)
