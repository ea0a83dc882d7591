"""Spares a long conversation the work of reading its history again on every turn.

A client sends the same bytes up to some message, turn after turn. That opening is known by its hash, and is cut out of
the body before it is parsed. Its first message stays, since that may name the conversation. No real text is kept.
"""

from collections import deque
from hashlib import sha256
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

import msgspec

if TYPE_CHECKING:
    from doublure_proxy.model_api.parts import Start

MOST_BYTES = 8 * 2**20
"""Of all the openings together: two full context windows."""

_MOST_OPENINGS = 32
# So much is looked at first, to rule out the openings of other conversations.
_GLANCE = 256


class _Body(msgspec.Struct):
    messages: msgspec.Raw


class Opening(NamedTuple):
    start: "Start"
    """Where to cut the rest from. Its `head` is what the opening came to."""
    terms: object
    """What the opening was checked under."""
    list_at: int
    first_end: int
    end: int
    glance: int
    digest: bytes


class Shortened:
    """A body, less the opening that it was found to have."""

    def __init__(self, body: bytes, opening: Opening | None = None) -> None:
        self._body, self.opening = memoryview(body), opening
        self._hash = sha256(self._body[: opening.end if opening else 0])
        self.text = body[: opening.first_end] + body[opening.end :] if opening else body

    def is_sound(self) -> bool:
        """Whether the body has that opening, and its messages are those that the opening began."""
        opening = self.opening
        if opening is None or self._hash.digest() != opening.digest:
            return opening is None
        listed = _messages(self.text)
        return listed is not None and self.text.startswith(listed, opening.list_at)

    def opening_of(self, count: int, start: "Start", terms: object) -> Opening | None:
        """The opening that ends with so many messages of `text`."""
        if (listed := _messages(self.text)) is None:
            return None
        ends = [self.opening.list_at if self.opening else self.text.find(listed)]
        for message in map(bytes, msgspec.json.decode(listed, type=list[msgspec.Raw])[:count]):
            ends.append(self.text.find(message, ends[-1] + 1) + len(message))
        end, whole = ends[-1] + len(self._body) - len(self.text), self._hash.copy()
        whole.update(self._body[self.opening.end if self.opening else 0 : end])
        return Opening(start, terms, ends[0], ends[1], end, _glance(self._body, end), whole.digest())


class Openings:
    def __init__(self) -> None:
        self._known: deque[Opening] = deque(maxlen=_MOST_OPENINGS)
        self._lock = Lock()

    def shorten(self, body: bytes, terms: object) -> Shortened:
        with self._lock:
            likely = [one for one in self._known if one.glance == _glance(body, one.end) and one.terms == terms]
        # Of two that end at the same place, the later.
        shortened = Shortened(body, max(reversed(likely), key=lambda one: one.end, default=None))
        return shortened if shortened.is_sound() else Shortened(body)

    def add(self, opening: Opening, replaced: Opening | None) -> None:
        with self._lock:
            if replaced and replaced in self._known:
                self._known.remove(replaced)
            self._known.append(opening)
            while sum(len(one.start.head.json) for one in self._known if one.start.head) > MOST_BYTES:
                self._known.popleft()

    def clear(self) -> None:
        with self._lock:
            self._known.clear()


def _glance(body: bytes | memoryview, end: int) -> int:
    return crc32(body[max(0, end - _GLANCE) : end])


def _messages(body: bytes) -> bytes | None:
    try:
        return bytes(msgspec.json.decode(body, type=_Body).messages)
    except (ValueError, RecursionError):
        return None
