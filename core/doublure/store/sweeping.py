"""Drops old scopes, when their time is up or their room is needed. It works in steps that fit on a full volume."""

import logging
import threading
from collections.abc import Callable

from doublure.store.database import Database
from doublure.store.format import Scope
from doublure.store.volume import Room

logger = logging.getLogger(__name__)

# A scope is moved here in one step, so that nothing ever reads a part of it. Its rows are deleted afterwards.
_DROPPED = "dropped"
_SMALLEST_STEP, _LARGEST_STEP = 64 << 10, 2 << 20
# Deleting a row, however short, rewrites pages of two indexes.
_ROW_OVERHEAD = 4096


class Sweeper:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.expendable: str | None = None
        """The collection whose oldest scopes give way when the volume is short of room."""
        self._making_room = threading.Lock()
        self._has_warned = False

    def expire(self, collection: str, older_than: float) -> int:
        self._delete_dropped()

        def is_stale(scope: Scope) -> bool:
            return scope.written < older_than

        return sum(self._drop(scope, is_stale) for scope in self._oldest_first(collection) if is_stale(scope))

    def warning(self) -> str | None:
        return _warning(self._database.volume.room())

    def before_writing(self) -> None:
        volume = self._database.volume
        room = volume.room()
        if room.is_running_short:
            room = self._tidied()
        volume.keep_reserve(room)
        if room.is_running_short and not self._has_warned:
            self._has_warned = True
            logger.warning("%s", _warning(room))
        self._has_warned &= room.free < 3 * room.headroom
        if room.is_short and self._making_room.acquire(blocking=False):
            try:
                self._make_room(room.headroom // 2)
            finally:
                self._making_room.release()

    def _make_room(self, wanted: int) -> None:
        """The file does not shrink: new rows take the place of those deleted."""
        if not self.expendable or self._reusable() >= wanted:
            return
        self._delete_dropped()
        # The last one written is in use.
        for scope in self._oldest_first(self.expendable)[:-1]:
            if self._reusable() >= wanted:
                return
            if self._drop(scope, scope.__eq__):
                logger.warning("the store's volume is nearly full, so its oldest %s was dropped", self.expendable)

    def _drop(self, seen: Scope, is_still_due: Callable[[Scope], bool]) -> bool:
        database = self._database
        self._tidied()
        with database.access(write=True, durable=False, freeing=True):
            scope = database.scope(seen.collection, seen.name)
            if not (scope and is_still_due(scope)):
                return False
            name = b"%d" % scope.id
            database.rename(scope, _DROPPED, name)
        self._delete(name)
        return True

    def _delete_dropped(self) -> None:
        """Finish what a process that died left."""
        for scope in self._oldest_first(_DROPPED):
            self._delete(scope.name)

    def _delete(self, name: bytes) -> None:
        while self._delete_some(name, min(max(self._tidied().free // 8, _SMALLEST_STEP), _LARGEST_STEP)):
            pass

    def _delete_some(self, name: bytes, size: int) -> bool:
        """Whether there is more to delete."""
        database = self._database
        with database.access(write=True, durable=False, freeing=True):
            if not database.scope(_DROPPED, name):
                return False
            scope = database.scope_to_change(_DROPPED, name)
            query = "SELECT sequence, tag, length(sealed) FROM records WHERE scope = ? ORDER BY 1 LIMIT ?"
            rows = database.sql.execute(query, (scope.id, size // _ROW_OVERHEAD)).fetchall()
            if not rows:
                database.drop(scope)
            for sequence, tag, length in rows:
                database.delete_row(sequence, overwrite=length < database.volume.room().free // 2)
                scope.count(tag, sequence, -1)
                if (size := size - length - _ROW_OVERHEAD) < 0:
                    break
        return bool(rows)

    def _tidied(self) -> Room:
        volume = self._database.volume
        if volume.room().is_running_short:
            volume.spend_reserve_if_full()
            self._database.checkpoint_if_possible()
        return volume.room()

    def _reusable(self) -> int:
        with self._database.access():
            return self._database.size_of("freelist_count")

    def _oldest_first(self, collection: str) -> list[Scope]:
        with self._database.access():
            scopes = self._database.all_scopes()
        return sorted((scope for scope in scopes if scope.collection == collection), key=lambda scope: scope.revision)


def _warning(room: Room) -> str | None:
    if not room.is_running_short:
        return None
    return (
        f"the store's volume has {room.free >> 20} MB free. Under {room.headroom >> 20} MB, the oldest conversations' "
        "history makes room: grow the volume, or lower retention.historyDays"
    )
