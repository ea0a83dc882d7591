"""Reads and writes server-sent events, with no I/O. Bytes may be cut anywhere."""

import re
from typing import NamedTuple

from doublure.base.errors import InputError

MAX_EVENT_BYTES = 32 * 2**20

_LINE_END = re.compile(rb"\r\n|\r|\n")
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class Event(NamedTuple):
    name: bytes
    data: bytes

    def encode(self) -> bytes:
        name = b"event: " + self.name + b"\n" if self.name else b""
        return name + b"data: " + self.data.replace(b"\n", b"\ndata: ") + b"\n\n"


class EventReader:
    """Keeps each event's name and data. Comments, ids and an event that is never finished are dropped."""

    def __init__(self) -> None:
        self._line = bytearray()
        self._name = b""
        self._data: list[bytes] = []
        self._size = 0
        self._after_carriage_return = False

    def feed(self, chunk: bytes) -> list[Event]:
        if not chunk:
            return []
        finishes_line_end = self._after_carriage_return and chunk.startswith(b"\n")
        self._after_carriage_return = chunk.endswith(b"\r")
        *lines, rest = _LINE_END.split(chunk[1:] if finishes_line_end else chunk)
        if lines:
            lines[0] = bytes(self._line) + lines[0]
            self._line.clear()
        self._line += rest
        events = [event for line in lines if (event := self._read(line))]
        if self._size + len(self._line) > MAX_EVENT_BYTES:
            raise InputError(f"an event is larger than {MAX_EVENT_BYTES // 2**20} MB")
        return events

    def _read(self, line: bytes) -> Event | None:
        if not line:
            event = Event(self._name, b"\n".join(self._data)) if self._data else None
            self._name, self._data, self._size = b"", [], 0
            return event
        field, _, value = line.removeprefix(_BYTE_ORDER_MARK).partition(b":")
        if field == b"event":
            self._name = value.removeprefix(b" ")
        elif field == b"data":
            self._data.append(value.removeprefix(b" "))
            self._size += len(line)
        return None
