"""Opens the store's SQLite file, and gives each of its failures a name."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from doublure.base.errors import StoreError
from doublure.store.format import APPLICATION_ID, FORMAT, DamagedError

STORE_FILE = "store.sqlite"

# Long enough for another process to write its largest request, and short enough for a client to be told.
BUSY_SECONDS = 15.0

# The write-ahead log is emptied into the file at about this size.
LOG_BYTES = 1 << 20
FULL = "the store cannot be written: the disk is full"

_PRAGMAS = (
    "journal_mode = WAL",
    "secure_delete = ON",
    "cell_size_check = ON",
    "temp_store = MEMORY",
    f"wal_autocheckpoint = {LOG_BYTES // 4096}",
    f"journal_size_limit = {2 * LOG_BYTES}",
)
_CAUSES = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: "the store cannot be read or written: the disk is full or failing",
    sqlite3.SQLITE_BUSY: "the store is locked by another process",
    sqlite3.SQLITE_PROTOCOL: "the store is locked by another process",
    sqlite3.SQLITE_READONLY: "the store cannot be written: its file or disk is read-only",
    sqlite3.SQLITE_CANTOPEN: "the store cannot be opened: check its folder's permissions and free space",
    sqlite3.SQLITE_TOOBIG: "the store cannot hold a value of that size",
}

# A damaged schema or header shows as text that cannot be decoded, or as an impossible size.
FAILURES = (sqlite3.Error, UnicodeDecodeError, MemoryError)


def named(error: Exception) -> StoreError:
    """SQLite's own message is dropped, since it can quote stored bytes."""
    if isinstance(error, MemoryError):
        return StoreError("the store cannot be read: out of memory, or its file is damaged")
    cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    return StoreError(cause) if cause else DamagedError("SQLite cannot read its file")


@contextmanager
def named_failures() -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        raise named(error) from None
    except OSError as error:
        raise StoreError(f"the store cannot use {error.filename or 'its disk'}: {error.strerror}") from None


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """Keeps two threads or processes from making or changing a store's key at the same moment."""
    with named_failures():
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def companions(path: Path) -> list[Path]:
    return [path.with_name(path.name + suffix) for suffix in ("-wal", "-shm", "-journal")]


def connect(path: Path) -> sqlite3.Connection:
    """Open an existing store. One that this version cannot use is refused before anything is written."""
    uri = path.absolute().as_uri()
    # An ordinary connection would make a write-ahead log, or fold the one that is there into the file.
    look = "mode=ro" if companions(path)[0].exists() else "immutable=1"
    with suppress(*FAILURES), closing(sqlite3.connect(f"{uri}?{look}", uri=True, timeout=BUSY_SECONDS)) as probe:
        check_format(probe)
    connection = sqlite3.connect(
        f"{uri}?mode=rw", uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        check_format(connection)
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
    except BaseException:
        connection.close()
        raise
    return connection


def check_format(connection: sqlite3.Connection) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise StoreError(f"the store has format {version}, newer than this Doublure's {FORMAT}: upgrade Doublure")
    if version < 1 or connection.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
        raise DamagedError(f"{STORE_FILE} is empty, or is not a Doublure store")
