"""One budget for the text that the whole process works on at once, and so for its memory.

Masking takes some tens of times a text's size. Threads share one interpreter, so taking turns costs no throughput.
"""

import gc
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field

LARGE = 256 << 10
"""A text over this size waits behind the other large ones, and never holds up a smaller one."""

# The number of threads bounds these.
_NEGLIGIBLE = 16 << 10
_SECONDS_BETWEEN_LOOKS = 0.25
# The work on such a text makes millions of objects that live until it ends, and Python would walk each several times.
_HUGE, _OBJECTS_BETWEEN_COLLECTIONS = 1 << 20, 500_000


@dataclass(eq=False)
class _Claim:
    size: int
    granted: Future[None] = field(default_factory=Future)


class _Lane:
    """First come, first served. A text larger than the lane has it to itself."""

    def __init__(self, capacity: int) -> None:
        self.capacity = self._free = capacity
        self._waiting: deque[_Claim] = deque()
        self._lock = threading.Lock()

    @contextmanager
    def claim(self, size: int) -> Iterator[Future[None]]:
        claim = _Claim(min(size, self.capacity))
        # So that a waiter who gives up cannot cancel it while it is being granted.
        claim.granted.set_running_or_notify_cancel()
        with self._lock:
            self._waiting.append(claim)
            self._grant()
        try:
            yield claim.granted
        finally:
            with self._lock:
                if claim.granted.done():
                    self._free += claim.size
                else:
                    self._waiting.remove(claim)
                self._grant()

    def _grant(self) -> None:
        while self._waiting and self._waiting[0].size <= self._free:
            claim = self._waiting.popleft()
            self._free -= claim.size
            claim.granted.set_result(None)


_SMALL_TEXTS, _LARGE_TEXTS = _Lane(1 << 20), _Lane(4 << 20)
_held: ContextVar[int] = ContextVar("the capacity of the widest lane held", default=0)


@contextmanager
def claim(size: int) -> Iterator[Future[None] | None]:
    """A place in the queue, with what to wait for. Work inside, on any thread that shares the context, is covered."""
    lane = _LARGE_TEXTS if size > LARGE else _SMALL_TEXTS
    if size <= _NEGLIGIBLE or _held.get() >= lane.capacity:
        yield None
        return
    token = _held.set(lane.capacity)
    try:
        with lane.claim(size) as granted:
            yield granted
    finally:
        _held.reset(token)


@contextmanager
def room_for(size: int, check: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Wait until there is room to work on that many characters. `check` is called meanwhile, and may raise."""
    with claim(size) as granted:
        while granted and wait([granted], _SECONDS_BETWEEN_LOOKS).not_done:
            check()
        with _collecting_seldom() if size > _HUGE else nullcontext():
            yield


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Of those that overlap, only the first changes the threshold, so that it always comes back."""
    usual = gc.get_threshold()[0]
    if not 0 < usual < _OBJECTS_BETWEEN_COLLECTIONS:
        yield
        return
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(usual)
