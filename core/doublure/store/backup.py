"""Backup format 1: one consistent copy of a store, as an encrypted stream. Backups exist, so it can never change.

A line that names the format and a line of JSON that names the key come first. Then come frames, each a length and
sealed rows, bound to those lines and to its place. The last frame is empty, so a copy that was cut short shows.
"""

import hashlib
import os
import re
import struct
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import msgspec

from doublure.base.errors import InputError, StoreError
from doublure.base.files import sync_folder
from doublure.keys import KeyProvider
from doublure.store.database import Database, write_empty
from doublure.store.format import FORMAT, Cipher, DamagedError, derive
from doublure.store.rekey import replace_data_key
from doublure.store.sqlite import STORE_FILE, companions, connect, folder_lock, named_failures
from doublure.store.store import Store

BACKUP_FORMAT = 1
MAGIC = b"doublure backup "
DRAFT_PREFIX = ".restoring-"

_LENGTH = struct.Struct(">I")
_FRAME_BYTES = 1 << 20
# One row can be a whole request, of 32 MB, with its escapes.
_LARGEST_FRAME = 512 << 20
_INSERTS = {
    "header": "INSERT INTO header VALUES (?, ?)",
    "scopes": "INSERT INTO scopes VALUES (?, ?, ?)",
    "records": "INSERT INTO records VALUES (?, ?, ?, ?)",
}

Frame = tuple[str, list[tuple[Any, ...]]]
_END: Frame = ("", [])


class Label(msgspec.Struct, rename="camel"):
    """What a backup says in clear."""

    store_format: int
    key: str
    wrapped_key: str
    created: int


class _Frames:
    def __init__(self, data_key: bytes, label_line: bytes) -> None:
        self._cipher = Cipher(derive(data_key, b"backup"))
        self._places = (hashlib.sha256(label_line).digest() + _LENGTH.pack(index) for index in count())

    def write(self, output: BinaryIO, frame: Frame) -> None:
        sealed = self._cipher.seal(msgspec.msgpack.encode(frame), next(self._places))
        output.write(_LENGTH.pack(len(sealed)) + sealed)

    def read(self, source: BinaryIO) -> Frame:
        (length,) = _LENGTH.unpack(source.read(_LENGTH.size).ljust(_LENGTH.size, b"\0"))
        try:
            plain = self._cipher.open(source.read(length if length < _LARGEST_FRAME else 0), next(self._places))
        except DamagedError:
            raise InputError("the backup is damaged or cut short") from None
        return msgspec.msgpack.decode(plain, type=Frame)


def write_backup(store: Store, output: BinaryIO) -> None:
    """Copy the store as it is at this moment, while others go on writing. A damaged store is not copied."""
    with named_failures():
        # A connection of its own reads one snapshot, and shows that the key still unwraps.
        snapshot = Database(store.database.path, store.keys)
    with closing(snapshot), snapshot.access():
        label = Label(FORMAT, store.keys.name, snapshot.wrapped_key, int(time.time()))
        line = msgspec.json.encode(label) + b"\n"
        output.write(b"%b%d\n%b" % (MAGIC, BACKUP_FORMAT, line))
        frames = _Frames(snapshot.cipher.data_key, line)
        for frame in _dump(snapshot):
            frames.write(output, frame)
        frames.write(output, _END)


def _dump(snapshot: Database) -> Iterator[Frame]:
    for scope in snapshot.all_scopes():
        snapshot.check_rows(scope)
    for table in _INSERTS:
        rows, size = [], 0
        for row in snapshot.sql.execute(f"SELECT * FROM {table}"):
            if table == "records":
                snapshot.cipher.open_record(*row)
            rows.append(row)
            size += len(row[-1])
            if size > _FRAME_BYTES:
                yield table, rows
                rows, size = [], 0
        yield table, rows


class Backup:
    """A backup being read. Its label names the key that opens it."""

    def __init__(self, source: BinaryIO) -> None:
        found = re.fullmatch(MAGIC + rb"([1-9][0-9]{0,8})\n", source.readline(32))
        if not found:
            raise InputError("that is not a Doublure backup")
        if int(found[1]) > BACKUP_FORMAT:
            raise InputError(f"the backup has format {int(found[1])}, newer than this Doublure's: upgrade Doublure")
        self._source, self._line = source, source.readline(4096)
        try:
            self.label = msgspec.json.decode(self._line, type=Label)
        except (msgspec.DecodeError, ValueError):
            raise InputError("the backup is damaged or cut short") from None
        if self.label.store_format > FORMAT:
            raise InputError("the backup holds a store of a newer format than this Doublure's: upgrade Doublure")

    def restore(self, state_dir: Path, source_keys: KeyProvider, keys: KeyProvider, *, replace: bool) -> None:
        """Make the backup the store in `state_dir`, under `keys`. What is there stays until the copy is proved whole.

        The copy gets a data key of its own, so that it opens nothing else of the project that it came from.
        """
        path = state_dir / STORE_FILE
        if path.exists() and not replace:
            raise InputError(f"{state_dir} has a store already, which this would erase: add --replace to go on")
        data_key = source_keys.unwrap(self.label.wrapped_key)
        with named_failures():
            state_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            with folder_lock(state_dir), TemporaryDirectory(prefix=DRAFT_PREFIX, dir=state_dir) as folder:
                draft = Path(folder, STORE_FILE)
                keys.prepare()
                self._load(draft, data_key, keys)
                with Store(Database(draft, keys)) as store:
                    with store.transaction():
                        store.database.header.identity = os.urandom(16)
                        store.database.next_sequence()
                    replace_data_key(store)
                if companions(draft)[0].exists():
                    raise StoreError("the restored store could not be written out: the disk is full or failing")
                for stale in companions(path):
                    stale.unlink(missing_ok=True)
                draft.replace(path)
                sync_folder(state_dir)

    def _load(self, draft: Path, data_key: bytes, keys: KeyProvider) -> None:
        frames = _Frames(data_key, self._line)
        write_empty(draft)
        with closing(connect(draft)) as sql:
            sql.execute("BEGIN")
            while (frame := frames.read(self._source)) != _END:
                sql.executemany(_INSERTS[frame[0]], frame[1])
            sql.execute("UPDATE header SET wrapped_key = ?", (keys.wrap(data_key),))
            sql.execute("COMMIT")
