"""Long work that adds to a scope is done in slices, so that other requests get their turn."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import islice
from typing import TypeVar

from doublure.text.allowance import check_time

T = TypeVar("T")

Writing = Callable[[], AbstractContextManager[object]]
"""Held to learn or issue, and never to search a text: one request at a time is inside."""

# Some tens of milliseconds of work.
_SLICE = 1000


def slices(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    while part := list(islice(rest, _SLICE)):
        check_time()
        yield part
        if len(part) == _SLICE:
            # A lock that is released and taken again at once is never handed over.
            time.sleep(0.0005)
