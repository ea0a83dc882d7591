"""Format 1 of the store. Stores in this format exist, so nothing here may change: a change is a new format.

Only the wrapped data key, sequence numbers, sizes and which rows share a scope are in clear. Every other byte is a
keyed tag, or is sealed with AES-256-GCM and bound to the place where it is stored.
"""

import hmac
import os
import struct

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from doublure.base.errors import StoreError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Dblr")
SCHEMA = (
    "CREATE TABLE header (wrapped_key TEXT NOT NULL, sealed BLOB NOT NULL)",
    "CREATE TABLE scopes (id INTEGER PRIMARY KEY, tag BLOB NOT NULL UNIQUE, sealed BLOB NOT NULL)",
    "CREATE TABLE records"
    " (sequence INTEGER PRIMARY KEY, scope INTEGER NOT NULL, tag BLOB NOT NULL, sealed BLOB NOT NULL)",
    "CREATE UNIQUE INDEX records_by_tag ON records (scope, tag)",
    "CREATE INDEX records_in_order ON records (scope)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)

_NONCE_BYTES = 12
_TAG_BYTES = 16
_PLACE = struct.Struct(">QQ")
_LENGTH = struct.Struct(">I")
# The largest prime under 2^64, which is as much as MessagePack holds.
_CHECKSUM_MODULUS = 2**64 - 59


class DamagedError(StoreError):
    """Stored bytes are not what was written."""

    def __init__(self, what: str = "a row was changed or moved") -> None:
        super().__init__(f"the store is damaged: {what}; restore a backup")


class MissingRowsError(DamagedError):
    def __init__(self) -> None:
        super().__init__("rows were removed or replaced")


class Header(msgspec.Struct):
    root: bytes
    """Every seed comes from this. It never changes."""
    identity: bytes
    """Changes when a backup is restored, which tells other processes that what they remember is stale."""
    created: float
    data_key_made: float
    key_rotated: float
    sequence: int = 0
    scopes: int = 0


class Scope(msgspec.Struct):
    """One collection's rows for the project, or for one conversation."""

    id: int
    collection: str
    name: bytes
    written: float = 0.0
    revision: int = 0
    rows: int = 0
    checksum: int = 0
    """Over each row's tag and sequence, so that a missing row is told from one that was never written."""

    def count(self, tag: bytes, sequence: int, change: int) -> None:
        self.rows += change
        self.checksum = (self.checksum + change * int.from_bytes(tag) * sequence) % _CHECKSUM_MODULUS


def to_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def to_text(data: bytes) -> str:
    return data.decode("utf-8", "surrogatepass")


def derive(key: bytes, *parts: bytes) -> bytes:
    return hmac.digest(key, b"".join(_LENGTH.pack(len(part)) + part for part in parts), "sha256")


class Cipher:
    """Tags and seals under one data key."""

    def __init__(self, data_key: bytes) -> None:
        self.data_key = data_key
        self._tag_key = derive(data_key, b"tags")
        self._aead = AESGCM(derive(data_key, b"seals"))

    def tag(self, collection: str, *names: bytes) -> bytes:
        """What a scope is found by, or with a key after the scope's name, a row."""
        return derive(self._tag_key, collection.encode(), *names)[:_TAG_BYTES]

    def seal_header(self, header: Header) -> bytes:
        return self.seal(msgspec.msgpack.encode(header), b"header")

    def open_header(self, sealed: bytes) -> Header:
        return msgspec.msgpack.decode(self.open(sealed, b"header"), type=Header)

    def seal_scope(self, scope: Scope) -> tuple[int, bytes, bytes]:
        tag = self.tag(scope.collection, scope.name)
        return scope.id, tag, self.seal(msgspec.msgpack.encode(scope), b"scope%d:%b" % (scope.id, tag))

    def open_scope(self, number: int, tag: bytes, sealed: bytes) -> Scope:
        if not (isinstance(number, int) and isinstance(tag, bytes)):
            raise DamagedError
        return msgspec.msgpack.decode(self.open(sealed, b"scope%d:%b" % (number, tag)), type=Scope)

    def seal_record(self, sequence: int, scope: Scope, key: bytes, value: bytes) -> tuple[int, int, bytes, bytes]:
        # The key is sealed with the value so that a new data key can tag the row again.
        tag = self.tag(scope.collection, scope.name, key)
        sealed = self.seal(_LENGTH.pack(len(key)) + key + value, _PLACE.pack(sequence, scope.id) + tag)
        return sequence, scope.id, tag, sealed

    def open_record(self, sequence: int, scope: int, tag: bytes, sealed: bytes) -> tuple[bytes, bytes]:
        try:
            plain = self.open(sealed, _PLACE.pack(sequence, scope) + tag)
        except (TypeError, struct.error):
            raise DamagedError from None
        end = _LENGTH.size + _LENGTH.unpack_from(plain)[0]
        return plain[_LENGTH.size : end], plain[end:]

    def seal(self, plain: bytes, place: bytes) -> bytes:
        nonce = os.urandom(_NONCE_BYTES)
        return nonce + self._aead.encrypt(nonce, plain, place)

    def open(self, sealed: bytes, place: bytes) -> bytes:
        try:
            return self._aead.decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], place)
        except (InvalidTag, TypeError, ValueError):
            raise DamagedError from None
