"""A bounded queue in which sessions take turns, a passage at a time, and share the model's batches."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from doublure.base.errors import DetectorError
from doublure_detector.passages import Name

Found = list[list[Name]]

# A session may add to what it holds while that is under a third of the free room. Alone, it gets a
# quarter of the queue; however many are busy, some room is left for one that is not.
_FREE_FOR_EACH_HELD = 3


class QueueFullError(DetectorError):
    status = 429


@dataclass(eq=False)
class _Job:
    passages: Sequence[str]
    result: asyncio.Future[Found]
    taken: int = 0
    found: Found = field(default_factory=list)


class FairQueue:
    """A short request waits for the batch in progress, never for another session's backlog."""

    def __init__(self, read: Callable[[Sequence[str]], Found], size: int, batch_characters: int) -> None:
        self._read = read
        self._size = size
        self._batch_characters = batch_characters
        self._held: Counter[str] = Counter()
        # In order of turn.
        self._waiting: dict[str, deque[_Job]] = {}
        self._wanted = asyncio.Event()

    @property
    def depth(self) -> int:
        return self._held.total()

    @contextmanager
    def room(self, session: str, places: int) -> Iterator[None]:
        """Hold places for one request, from before its body is read until it is answered."""
        places = min(places, self._size)
        free = self._size - self.depth
        if places > free or self._held[session] * _FREE_FOR_EACH_HELD >= free:
            raise QueueFullError("the detector's queue is full: try again shortly")
        self._held += Counter({session: places})
        try:
            yield
        finally:
            self._held -= Counter({session: places})

    async def read(self, session: str, passages: Sequence[str]) -> Found:
        """Cancelling this drops the passages that are still unread."""
        if not passages:
            return []
        job = _Job(passages, asyncio.get_running_loop().create_future())
        self._waiting.setdefault(session, deque()).append(job)
        self._wanted.set()
        return await job.result

    async def work(self) -> None:
        while await self._wanted.wait():
            if batch := self._next_batch():
                await self._run(batch)
            else:
                self._wanted.clear()

    def _next_batch(self) -> list[tuple[_Job, str]]:
        batch = []
        characters = 0
        while self._waiting and characters < self._batch_characters:
            session = next(iter(self._waiting))
            jobs = self._waiting.pop(session)
            job = jobs.popleft()
            if not job.result.done():
                batch.append((job, job.passages[job.taken]))
                characters += len(job.passages[job.taken])
                job.taken += 1
                if job.taken < len(job.passages):
                    jobs.append(job)
            if jobs:
                self._waiting[session] = jobs
        return batch

    async def _run(self, batch: Sequence[tuple[_Job, str]]) -> None:
        try:
            found = await asyncio.to_thread(self._read, [passage for _, passage in batch])
        # The worker must outlive any failure, or every later request would hang.
        except Exception as error:
            for job, _ in batch:
                if not job.result.done():
                    job.result.set_exception(error)
            return
        for (job, _), names in zip(batch, found, strict=True):
            job.found.append(names)
            if len(job.found) == len(job.passages) and not job.result.done():
                job.result.set_result(job.found)
