"""Keyed rows, in collections and scopes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Self

from doublure.base.errors import StoreError
from doublure.keys import KeyFile, KeyProvider
from doublure.keys.keyfile import KEY_FILE
from doublure.store.database import Database, create
from doublure.store.format import DamagedError, Scope, derive, to_bytes, to_text
from doublure.store.sqlite import STORE_FILE, folder_lock, named_failures
from doublure.store.sweeping import Sweeper

# A scan holds the lock, and memory, for one page at a time.
_PAGE_ROWS = 2000
_PAGE_BYTES = 4 << 20


class Store:
    """Safe across threads, and across processes that share the folder. A scope is `""` (the project) or any name.

    A changed, moved or removed row raises `StoreError`, and never gives a wrong value. Putting back an earlier copy
    of the whole file is not seen here; the access log's anchor shows it.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        self._sweeper = Sweeper(database)

    @classmethod
    def open(cls, state_dir: Path, keys: KeyProvider | None = None) -> Self:
        """Open the project's store, making the folder, the store and the key file if there is none."""
        path, keys = state_dir / STORE_FILE, keys or KeyFile(state_dir / KEY_FILE)
        with named_failures():
            if state_dir.is_file():
                raise StoreError(f"the store needs a folder, and {state_dir} is a file")
            state_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            with folder_lock(state_dir):
                if not path.exists():
                    create(path, keys)
                return cls(Database(path, keys))

    @property
    def state_dir(self) -> Path:
        return self.database.path.parent

    @property
    def keys(self) -> KeyProvider:
        return self.database.keys

    @property
    def created(self) -> float:
        return self.database.header.created

    @property
    def is_held(self) -> bool:
        """Whether this thread is inside a transaction or a snapshot."""
        return self.database.is_held

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def transaction(self, *, durable: bool = True) -> AbstractContextManager[None]:
        """Keep every other writer out. Re-entrant: the outermost commits, or rolls back on an exception.

        What is not `durable` survives the death of the process, but perhaps not a power cut.
        """
        if not self.is_held:
            self._sweeper.before_writing()
        return self.database.access(write=True, durable=durable)

    def on_rollback(self, tell: Callable[[], None]) -> None:
        """Call this if the open transaction fails, before any other thread can use the store."""
        self.database.on_rollback.append(tell)

    def snapshot(self) -> AbstractContextManager[None]:
        """Read one moment's rows. Other processes go on writing; this one's threads wait."""
        return self.database.access()

    def alone(self) -> AbstractContextManager[None]:
        """Take turns at work on the key or the anchor, without holding up reads and writes. Not re-entrant."""
        return folder_lock(self.state_dir)

    def seed(self, scope: str) -> bytes:
        """32 bytes that never change, whatever happens to the keys. One scope's tell nothing of another's."""
        return derive(self.database.header.root, b"seed", to_bytes(scope))

    def subkey(self, purpose: str) -> bytes:
        """A permanent key for something other than surrogates."""
        return derive(self.database.header.root, b"subkey", to_bytes(purpose))

    def get(self, collection: str, scope: str, key: str) -> bytes | None:
        database = self.database
        with database.access():
            found = database.scope(collection, to_bytes(scope))
            if found is None:
                return None
            tag = database.cipher.tag(collection, found.name, to_bytes(key))
            query = "SELECT sequence, sealed FROM records WHERE scope = ? AND tag = ?"
            if row := database.sql.execute(query, (found.id, tag)).fetchone():
                return database.cipher.open_record(row[0], found.id, tag, row[1])[1]
            database.check_rows(found)
            return None

    def put(self, collection: str, scope: str, key: str, value: bytes) -> None:
        self.put_many(collection, scope, [(key, value)])

    def put_many(self, collection: str, scope: str, items: Iterable[tuple[str, bytes]]) -> None:
        database, rows = self.database, list(items)
        if not rows:
            return
        with self.transaction():
            found = database.scope_to_change(collection, to_bytes(scope))
            for key, value in rows:
                record = database.cipher.seal_record(database.next_sequence(), found, to_bytes(key), value)
                sequence, _, tag, _ = record
                self._remove(found, tag)
                database.sql.execute("INSERT INTO records VALUES (?, ?, ?, ?)", record)
                found.count(tag, sequence, 1)

    def delete(self, collection: str, scope: str, key: str | None = None) -> None:
        """Delete one row or, with no key, the whole scope."""
        database = self.database
        with self.transaction():
            found = database.scope(collection, to_bytes(scope))
            if found and key is None:
                database.drop(found)
            elif found and key is not None:
                tag = database.cipher.tag(collection, found.name, to_bytes(key))
                self._remove(database.scope_to_change(collection, found.name), tag)

    def scan(self, collection: str, scope: str, after: int = 0) -> Iterator[tuple[int, bytes]]:
        """Yield `(sequence, value)` in the order written. A row that is put again moves to the end."""
        name = to_bytes(scope)
        while page := self._page(collection, name, after):
            if page[0][0] <= after:
                raise DamagedError("its index is out of order")
            yield from page
            after = page[-1][0]

    def revision(self, collection: str, scope: str) -> int:
        """A number that differs after any process has changed the scope."""
        with self.database.access():
            found = self.database.scope(collection, to_bytes(scope))
            return found.revision if found else 0

    def count(self, collection: str, scope: str) -> int:
        with self.database.access():
            found = self.database.scope(collection, to_bytes(scope))
            return found.rows if found else 0

    def scopes(self, collection: str) -> list[str]:
        """The collection's scopes, the one written last at the end."""
        with self.database.access():
            scopes = sorted(self.database.all_scopes(), key=lambda scope: scope.revision)
        return [to_text(scope.name) for scope in scopes if scope.collection == collection]

    def expire(self, collection: str, older_than: float) -> int:
        """Drop each scope that nothing was written to since that Unix time, and return how many.

        This takes many small transactions, so it is not called inside one.
        """
        return self._sweeper.expire(collection, older_than)

    def make_room_from(self, collection: str) -> None:
        """From now on, this collection's oldest scopes are dropped when the volume is short of room."""
        self._sweeper.expendable = collection

    def room_warning(self) -> str | None:
        return self._sweeper.warning()

    def _remove(self, scope: Scope, tag: bytes) -> None:
        sql = self.database.sql
        if row := sql.execute("SELECT sequence FROM records WHERE scope = ? AND tag = ?", (scope.id, tag)).fetchone():
            sql.execute("DELETE FROM records WHERE sequence = ?", row)
            scope.count(tag, row[0], -1)

    def _page(self, collection: str, name: bytes, after: int) -> list[tuple[int, bytes]]:
        database, page, size = self.database, [], 0
        with database.access():
            scope = database.scope(collection, name)
            if scope is None:
                return []
            if not after:
                database.check_rows(scope, again=True)
            query = "SELECT sequence, tag, sealed FROM records WHERE scope = ? AND sequence > ? ORDER BY 1 LIMIT ?"
            rows = database.sql.execute(query, (scope.id, after, _PAGE_ROWS))
            for sequence, tag, sealed in rows:
                page.append((sequence, database.cipher.open_record(sequence, scope.id, tag, sealed)[1]))
                size += len(sealed)
                if size > _PAGE_BYTES:
                    break
            rows.close()
        return page
