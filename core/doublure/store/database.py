"""One process's hold on a store: its connection, data key and transactions, kept in step with other processes."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal

from doublure.base.errors import StoreError
from doublure.base.files import written_whole
from doublure.keys import KeyProvider
from doublure.store.format import SCHEMA, Cipher, DamagedError, Header, MissingRowsError, Scope
from doublure.store.sqlite import BUSY_SECONDS, FAILURES, FULL, check_format, companions, connect, named
from doublure.store.volume import Volume

# Scopes are read again on demand, so this only bounds memory in a process that serves many conversations.
_REMEMBERED_SCOPES = 4096
_IMPATIENT_SECONDS = 0.25


def create(path: Path, keys: KeyProvider) -> None:
    """The file appears whole, so an empty one is always damage and never a new project."""
    keys.prepare()
    cipher, now = Cipher(os.urandom(32)), time.time()
    header = Header(root=os.urandom(32), identity=os.urandom(16), created=now, data_key_made=now, key_rotated=now)
    for stale in companions(path):
        stale.unlink(missing_ok=True)
    write_empty(path, header=(keys.wrap(cipher.data_key), cipher.seal_header(header)))


def write_empty(path: Path, header: tuple[str, bytes] | None = None) -> None:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as draft:
        for statement in SCHEMA:
            draft.execute(statement)
        if header:
            draft.execute("INSERT INTO header VALUES (?, ?)", header)
        with written_whole(path) as file:
            file.write(draft.serialize())


class Database:
    """Everything here but `access`, `is_held`, the checkpoints and `close` may be used only inside `access`."""

    header: Header
    cipher: Cipher
    wrapped_key: str

    def __init__(self, path: Path, keys: KeyProvider) -> None:
        self.path, self.keys = path, keys
        self._lock = threading.RLock()
        self._scopes: dict[tuple[str, bytes], Scope] = {}
        self._changed: dict[int, Scope] = {}
        self._checked: set[int] = set()
        self._failure: StoreError | None = None
        self._identity: bytes | None = None
        self._seen: int | None = None
        self._first_sequence = 0
        self._inside = self._closed = self._impatient = False
        self._inode = path.stat().st_ino
        self._holder: int | None = None
        self.on_rollback: list[Callable[[], None]] = []
        self.volume = Volume(path)
        self.volume.spend_reserve_if_full()
        self.sql = connect(path)
        try:
            with self.access():
                self._check_scopes()
        except BaseException:
            self.sql.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self.sql.close()

    def checkpoint(self) -> None:
        """Empty the write-ahead log, unless a reader such as a backup still needs it."""
        with self._lock:
            self._wait_at_most(0)
            try:
                self.sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                self._wait_at_most(BUSY_SECONDS)

    def checkpoint_if_possible(self) -> None:
        with suppress(*FAILURES):
            self.checkpoint()

    @property
    def is_held(self) -> bool:
        """Whether this thread has a transaction open."""
        return self._holder == threading.get_ident()

    @contextmanager
    def access(self, *, write: bool = False, durable: bool = True, freeing: bool = False) -> Iterator[None]:
        """A transaction, or a part of the one that this thread has open. One `freeing` room may use the last of it."""
        with self._lock:
            outermost = not self._inside
            try:
                if outermost:
                    self._begin(write, durable)
                elif self._failure:
                    raise self._failure
                yield
                if outermost:
                    self._commit(freeing)
            except FAILURES as error:
                # SQLite may have rolled back already, so a caller that catches this must not write on.
                self._failure = named(error)
                raise self._failure from None
            finally:
                if outermost:
                    self._end()

    def scope(self, collection: str, name: bytes) -> Scope | None:
        scope = self._scopes.get((collection, name))
        if scope is None:
            tag = self.cipher.tag(collection, name)
            if row := self.sql.execute("SELECT id, tag, sealed FROM scopes WHERE tag = ?", (tag,)).fetchone():
                scope = self._scopes[collection, name] = self.cipher.open_scope(*row)
        return scope

    def scope_to_change(self, collection: str, name: bytes) -> Scope:
        scope = self.scope(collection, name)
        if scope is None:
            scope = self._scopes[collection, name] = Scope(self.next_sequence(), collection, name)
            self.header.scopes += 1
        scope.written, scope.revision = time.time(), self.next_sequence()
        self._changed[scope.id] = scope
        return scope

    def all_scopes(self) -> list[Scope]:
        stored = (self.cipher.open_scope(*row) for row in self.sql.execute("SELECT id, tag, sealed FROM scopes"))
        return list(({scope.id: scope for scope in stored} | self._changed).values())

    def drop(self, scope: Scope) -> None:
        self.sql.execute("DELETE FROM records WHERE scope = ?", (scope.id,))
        self.sql.execute("DELETE FROM scopes WHERE id = ?", (scope.id,))
        self._scopes.pop((scope.collection, scope.name), None)
        self._changed.pop(scope.id, None)
        self.header.scopes -= 1
        self.next_sequence()

    def rename(self, scope: Scope, collection: str, name: bytes) -> None:
        """Its rows can no longer be found by key."""
        del self._scopes[scope.collection, scope.name]
        scope.collection, scope.name, scope.revision = collection, name, self.next_sequence()
        self._scopes[collection, name] = self._changed[scope.id] = scope

    def delete_row(self, sequence: int, *, overwrite: bool) -> None:
        """To overwrite a row takes as much room as it has. One that is not overwritten stays sealed until reused."""
        self.sql.execute("PRAGMA secure_delete = ON" if overwrite else "PRAGMA secure_delete = FAST")
        try:
            self.sql.execute("DELETE FROM records WHERE sequence = ?", (sequence,))
        finally:
            self.sql.execute("PRAGMA secure_delete = ON")

    def size_of(self, pages: Literal["page_count", "freelist_count"]) -> int:
        (count,), (size,) = (self.sql.execute(f"PRAGMA {name}").fetchone() for name in (pages, "page_size"))
        return int(count * size)

    def next_sequence(self) -> int:
        self.header.sequence += 1
        return self.header.sequence

    def check_rows(self, scope: Scope, *, again: bool = False) -> None:
        """Raise unless both indexes list the scope's rows, all of them and no others."""
        if scope.id in self._checked and not again:
            return
        found, sequences = Scope(scope.id, scope.collection, scope.name), []
        for tag, sequence in self.sql.execute("SELECT tag, sequence FROM records WHERE scope = ?", (scope.id,)):
            if not (isinstance(tag, bytes) and isinstance(sequence, int)):
                raise DamagedError
            found.count(tag, sequence, 1)
            sequences.append(sequence)
        query = "SELECT sequence FROM records INDEXED BY records_in_order WHERE scope = ? AND sequence > 0 ORDER BY 1"
        in_order = [sequence for (sequence,) in self.sql.execute(query, (scope.id,))]
        if (found.rows, found.checksum, in_order) != (scope.rows, scope.checksum, sorted(sequences)):
            raise MissingRowsError
        self._checked.add(scope.id)

    def use_key(self, cipher: Cipher, wrapped_key: str) -> list[Scope]:
        """Seal the header and scopes with `cipher` from now on. Returns the scopes, whose rows the caller sees to."""
        self._changed = {scope.id: scope for scope in self.all_scopes()}
        self._scopes = {(scope.collection, scope.name): scope for scope in self._changed.values()}
        self.cipher, self.wrapped_key = cipher, wrapped_key
        self.next_sequence()
        return list(self._changed.values())

    def _begin(self, write: bool, durable: bool) -> None:
        if self._closed:
            raise StoreError("the store is closed")
        self._follow_file()
        if write:
            self._begin_writing(durable)
        else:
            self.sql.execute("BEGIN")
        (version,) = self.sql.execute("PRAGMA data_version").fetchone()
        if version != self._seen:
            self._reload()
            self._seen = version
        self._inside, self._first_sequence = True, self.header.sequence
        self._holder = threading.get_ident()

    def _begin_writing(self, durable: bool) -> None:
        """Threads wait in turn, so after one has timed out the others are told quickly."""
        self.sql.execute("PRAGMA synchronous = FULL" if durable else "PRAGMA synchronous = NORMAL")
        try:
            self.sql.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            self._impatient = True
            self._wait_at_most(_IMPATIENT_SECONDS)
            raise
        if self._impatient:
            self._impatient = False
            self._wait_at_most(BUSY_SECONDS)

    def _wait_at_most(self, seconds: float) -> None:
        self.sql.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")

    def _follow_file(self) -> None:
        """SQLite would go on writing to a deleted file, and call that durable."""
        try:
            inode = self.path.stat().st_ino
        except OSError as error:
            raise StoreError(f"the store {self.path} cannot be reached: {error.strerror}") from None
        if inode != self._inode:
            self.sql.close()
            self.sql, self._inode, self._seen = connect(self.path), inode, None

    def _reload(self) -> None:
        check_format(self.sql)
        self._scopes.clear()
        rows = self.sql.execute("SELECT wrapped_key, sealed FROM header").fetchall()
        if len(rows) != 1 or not isinstance(rows[0][0], str):
            raise DamagedError("its header is missing")
        ((self.wrapped_key, sealed),) = rows
        header = None
        if self._identity:
            # The key in hand serves unless it was replaced, so a running process does not depend on Vault.
            with suppress(DamagedError):
                header = self.cipher.open_header(sealed)
        if header is None:
            self.cipher = Cipher(self.keys.unwrap(self.wrapped_key))
            header = self.cipher.open_header(sealed)
        if self._identity not in (None, header.identity):
            raise StoreError("the store was replaced while this process had it open: restart the process")
        self.header, self._identity = header, header.identity

    def _check_scopes(self) -> None:
        scopes = self.all_scopes()
        if len(scopes) != self.header.scopes or any(self.scope(one.collection, one.name) != one for one in scopes):
            raise MissingRowsError

    def _commit(self, freeing: bool) -> None:
        if self._failure:
            raise self._failure
        if self.header.sequence != self._first_sequence:
            scopes = map(self.cipher.seal_scope, self._changed.values())
            self.sql.executemany("INSERT OR REPLACE INTO scopes VALUES (?, ?, ?)", scopes)
            sealed = self.cipher.seal_header(self.header)
            self.sql.execute("UPDATE header SET wrapped_key = ?, sealed = ?", (self.wrapped_key, sealed))
            if not (freeing or self.volume.can_grow_to(self.size_of("page_count"))):
                raise StoreError(FULL)
        self.sql.execute("COMMIT")
        self._inside = False

    def _end(self) -> None:
        with suppress(sqlite3.Error):
            if self.sql.in_transaction:
                self.sql.execute("ROLLBACK")
        if self._inside:
            self._seen = None
            for tell in self.on_rollback:
                tell()
        self.on_rollback.clear()
        if len(self._scopes) > _REMEMBERED_SCOPES:
            self._scopes.clear()
            self._checked.clear()
        self._changed.clear()
        self._inside, self._failure, self._holder = False, None, None
