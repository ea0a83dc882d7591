"""Keeps a stream's events in order while a tool call among them is held until it is whole."""

from collections import deque
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass
class Place(Generic[T]):
    """One that is not ready holds back all that come after it."""

    events: list[T] = field(default_factory=list)
    ready: bool = True


def release(order: deque[Place[T]]) -> list[T]:
    events: list[T] = []
    while order and order[0].ready:
        events += order.popleft().events
    return events
