"""The room on the store's volume. It must never run out altogether, since deleting needs room too.

SQLite writes each change to a log first, and can empty that log only if its file can grow to take the change in.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from doublure.store.sqlite import LOG_BYTES, companions

RESERVE_FILE = "store.reserve"

_MB = 1 << 20
# Growth stops this far from the end, which leaves the log its room.
_FLOOR = LOG_BYTES
# Held in a file, and given back if something else fills the volume.
_RESERVE = 2 * LOG_BYTES
_SMALLEST_STORE_WITH_A_RESERVE = _MB // 4
# What SQLite may hold in its cache, and so not have written yet.
_CACHE = 2 * _MB


class Room(NamedTuple):
    free: int
    used: int
    """By the store and its log."""

    @property
    def headroom(self) -> int:
        """What should stay free for a large request. It goes by the store's size: a shared disk may be of any."""
        return min(max(self.used // 4, 2 * _MB), 128 * _MB)

    @property
    def is_short(self) -> bool:
        return self.free < self.headroom

    @property
    def is_running_short(self) -> bool:
        return self.free < 2 * self.headroom


class Volume:
    def __init__(self, path: Path) -> None:
        self._path, self._log, self._reserve = path, companions(path)[0], path.with_name(RESERVE_FILE)

    def room(self) -> Room:
        return Room(self._free(), _size(self._path) + _size(self._log))

    def can_grow_to(self, size: int) -> bool:
        growth = size - _size(self._path)
        return growth <= 0 or growth + min(growth, _CACHE) + _FLOOR <= self._free()

    def keep_reserve(self, room: Room) -> None:
        is_wanted = room.used >= _SMALLEST_STORE_WITH_A_RESERVE and room.free > 2 * _RESERVE
        if is_wanted and _size(self._reserve) < _RESERVE:
            # Zeros would take no room on a volume that compresses.
            with suppress(OSError):
                self._reserve.touch(0o600)
                self._reserve.write_bytes(os.urandom(_RESERVE))

    def spend_reserve_if_full(self) -> None:
        if self._free() < _FLOOR // 2:
            with suppress(OSError):
                self._reserve.unlink()

    def _free(self) -> int:
        with suppress(OSError):
            if (usage := shutil.disk_usage(self._path.parent)).total:
                return usage.free
        # A volume that does not say is left to SQLite's own errors.
        return 1 << 60


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0
