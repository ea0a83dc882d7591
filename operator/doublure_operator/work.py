"""A queue of jobs in which repeated requests for one job merge, and no job runs twice at once."""

import heapq
import itertools
import logging
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from doublure_operator import metrics

log = logging.getLogger(__name__)

# Short enough that everything has recovered within a minute of a fault's end.
_LONGEST_BACKOFF_SECONDS = 10
URGENT = -float("inf")


class Job(NamedTuple):
    kind: str
    namespace: str = ""
    name: str = ""


class WorkQueue:
    """`perform` returns the seconds after which its job should run again, or None. A job that raises is retried."""

    def __init__(self, perform: Callable[[Job], float | None]) -> None:
        self._perform = perform
        self._changed = threading.Condition()
        self._due: dict[Job, float] = {}
        self._heap: list[tuple[float, int, Job]] = []
        self._order = itertools.count()
        self._running: set[Job] = set()
        self._failures: dict[Job, int] = {}

    def add(self, job: Job, delay: float = 0) -> None:
        """Run `job` after at most `delay`. `URGENT` goes ahead of any backlog."""
        due = time.monotonic() + delay
        with self._changed:
            if due < self._due.get(job, float("inf")):
                self._due[job] = due
                self._schedule(job)

    def start(self, workers: int) -> None:
        for _ in range(workers):
            threading.Thread(target=self._work, daemon=True).start()

    def run_next(self) -> None:
        """Wait for the next job, and run it."""
        job = self._take()
        try:
            with metrics.JOB_SECONDS.labels(job.kind).time():
                again = self._perform(job)
            self._failures.pop(job, None)
        except Exception as error:
            failures = self._failures[job] = self._failures.get(job, 0) + 1
            again = min(failures, _LONGEST_BACKOFF_SECONDS)
            metrics.JOB_FAILURES.labels(job.kind).inc()
            log.warning("a job failed and will be retried", exc_info=error, extra={"job": "/".join(filter(None, job))})
        with self._changed:
            self._running.remove(job)
            if job in self._due:
                self._schedule(job)
        if again is not None:
            self.add(job, again)

    def _work(self) -> None:
        while True:
            self.run_next()

    def _schedule(self, job: Job) -> None:
        heapq.heappush(self._heap, (self._due[job], next(self._order), job))
        self._changed.notify_all()

    def _take(self) -> Job:
        with self._changed:
            while True:
                wait = self._heap[0][0] - time.monotonic() if self._heap else None
                if wait is None or wait > 0:
                    self._changed.wait(wait)
                    continue
                due, _, job = heapq.heappop(self._heap)
                # An entry is stale once its job was brought forward. A running job is scheduled again when it ends.
                if self._due.get(job) == due and job not in self._running:
                    del self._due[job]
                    self._running.add(job)
                    return job
