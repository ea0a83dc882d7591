"""Bounds the work of one request, and so its time and memory, whatever its text is like.

A body's size says little: a megabyte of nothing but addresses costs tens of times what a megabyte of logs does.
Loops that a text can lengthen report here. Outside `allowance`, as for a user's own file, nothing is counted.
"""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from doublure.base.errors import InputError
from doublure.text.spans import Finding, Span

T = TypeVar("T")
S = TypeVar("S", Span, Finding)

# Reading the clock costs as much as a few matches do.
_MATCHES_A_LOOK = 256


class Limits(NamedTuple):
    """Each is several times what a context window full of logs needs."""

    matches: int = 2_000_000
    """Of any pattern: values, keys, table cells and escapes."""
    values: int = 100_000
    """Different ones. Each is stored, and stays in memory."""
    characters: int = 2_000_000
    """Of those values together."""
    seconds: float = 60
    """Of the thread's CPU, so that a busy machine refuses no more than an idle one."""


_UNLIMITED = Limits(sys.maxsize, sys.maxsize, sys.maxsize, float("inf"))

Checkpoint = Callable[[], None]
"""Called often during long work, which it stops by raising."""


class TooMuchWorkError(InputError):
    status = 413

    def __init__(self, excess: str) -> None:
        super().__init__(f"the request's new text {excess}, so nothing was sent: send less of it at a time")


@dataclass(slots=True)
class _Account:
    limits: Limits
    deadline: float
    checkpoint: Checkpoint | None
    matches: int = 0
    next_look: int = 0
    values: set[str] = field(default_factory=set)
    characters: int = 0

    def note(self, text: str, spans: list[S]) -> list[S]:
        new = {text[span.start : span.end] for span in spans} - self.values
        self.values |= new
        self.characters += sum(map(len, new))
        if len(self.values) > self.limits.values:
            raise TooMuchWorkError(f"holds more than {self.limits.values:,} different private values")
        if self.characters > self.limits.characters:
            raise TooMuchWorkError(f"holds more than {self.limits.characters:,} characters of private values")
        return spans

    def look(self) -> None:
        if self.checkpoint:
            self.checkpoint()
        if self.matches > self.limits.matches:
            raise TooMuchWorkError(f"holds more than {self.limits.matches:,} values, keys and escapes")
        if time.thread_time() > self.deadline:
            raise TooMuchWorkError(f"takes more than {self.limits.seconds:g} s to mask")
        self.next_look = min(self.matches + _MATCHES_A_LOOK, self.limits.matches)


_account: ContextVar[_Account | None] = ContextVar("account", default=None)


@contextmanager
def allowance(limits: Limits | None, checkpoint: Checkpoint | None = None) -> Iterator[None]:
    limits = limits or (_UNLIMITED if checkpoint else None)
    token = _account.set(limits and _Account(limits, time.thread_time() + limits.seconds, checkpoint))
    try:
        yield
    finally:
        _account.reset(token)


@contextmanager
def untimed() -> Iterator[None]:
    """For the name model, whose answers are kept, so that a retry gets further."""
    check_time()
    started = time.thread_time()
    try:
        yield
    finally:
        if account := _account.get():
            account.deadline += time.thread_time() - started


def spend(matches: int = 1) -> None:
    if account := _account.get():
        account.matches += matches
        if account.matches > account.next_look:
            account.look()


def counted(matches: Iterable[T]) -> Iterable[T]:
    """The same items, each of which is spent. They are drawn a little ahead."""
    return chain.from_iterable(_in_batches(iter(matches))) if _account.get() else matches


def counted_values(text: str, spans: Iterable[S]) -> Iterable[S]:
    """As `counted`, for values in `text`. Too many different ones are refused before any of them is stored."""
    if not (account := _account.get()):
        return spans
    return chain.from_iterable(account.note(text, batch) for batch in _in_batches(iter(spans)))


def check_time() -> None:
    if account := _account.get():
        account.look()


def _in_batches(matches: Iterator[T]) -> Iterator[list[T]]:
    while batch := list(islice(matches, _MATCHES_A_LOOK)):
        spend(len(batch))
        yield batch
