"""Changes a store's keys while it is in use. Seeds are kept, so no surrogate changes."""

import os
import time
from datetime import UTC, datetime

import msgspec

from doublure.base.errors import KeyAccessError
from doublure.store.database import Database
from doublure.store.format import FORMAT, Cipher, Scope
from doublure.store.sqlite import named_failures
from doublure.store.store import Store


class KeyStatus(msgspec.Struct, rename="camel"):
    key: str
    version: int
    """Of the wrapping key that holds the data key."""
    rotated: datetime
    data_key_made: datetime
    store_format: int = FORMAT


def key_status(store: Store) -> KeyStatus:
    database = store.database
    with database.access():
        version = int(database.wrapped_key.split(":")[1].removeprefix("v"))
        times = (database.header.key_rotated, database.header.data_key_made)
    rotated, made = (datetime.fromtimestamp(int(moment), UTC) for moment in times)
    return KeyStatus(store.keys.name, version, rotated, made)


def rotate_wrapping_key(store: Store) -> None:
    """Add a version of the wrapping key, and wrap the same data key with it."""
    database = store.database
    with store.alone():
        with database.access():
            cipher = database.cipher
        store.keys.rotate()
        wrapped = _wrap(database, cipher)
        with store.transaction():
            database.use_key(cipher, wrapped)
            database.header.key_rotated = time.time()
    _forget_old_pages(database)


def replace_data_key(store: Store) -> None:
    """Seal and tag every row under a new data key, in one transaction. Other writers wait meanwhile."""
    database, new = store.database, Cipher(os.urandom(32))
    with store.alone():
        wrapped = _wrap(database, new)
        with store.transaction():
            old = database.cipher
            for scope in database.use_key(new, wrapped):
                _seal_again(database, scope, old)
            database.header.data_key_made = time.time()
    _forget_old_pages(database)


def _wrap(database: Database, cipher: Cipher) -> str:
    wrapped = database.keys.wrap(cipher.data_key)
    if database.keys.unwrap(wrapped) != cipher.data_key:
        raise KeyAccessError("the wrapped data key does not unwrap, so the store was left as it was")
    return wrapped


def _seal_again(database: Database, scope: Scope, old: Cipher) -> None:
    # The new checksum would vouch for whatever rows are there.
    database.check_rows(scope, again=True)
    for (sequence,) in database.sql.execute("SELECT sequence FROM records WHERE scope = ?", (scope.id,)).fetchall():
        tag, sealed = database.sql.execute("SELECT tag, sealed FROM records WHERE sequence = ?", (sequence,)).fetchone()
        key, value = old.open_record(sequence, scope.id, tag, sealed)
        _, _, new_tag, sealed = database.cipher.seal_record(sequence, scope, key, value)
        database.sql.execute("UPDATE records SET tag = ?, sealed = ? WHERE sequence = ?", (new_tag, sealed, sequence))
        scope.count(tag, sequence, -1)
        scope.count(new_tag, sequence, 1)


def _forget_old_pages(database: Database) -> None:
    with named_failures():
        database.checkpoint()
