"""The key file that stands in for Vault off a cluster: one version of the wrapping key a line, in hex."""

import os
import re
from base64 import b64decode, b64encode
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from doublure.base.errors import KeyAccessError
from doublure.base.files import written_whole

KEY_FILE = "store.key"
ANCHOR_FILE = "log.anchor"

_PURPOSE = b"doublure data key"
_NONCE_BYTES = 12
_WRAPPED = re.compile(r"file:v([1-9][0-9]{0,8}):([A-Za-z0-9+/]{80})")


class KeyFile:
    """Protects a copy of the store made without this file. Whoever reads both has every real value.

    The anchor is a file beside the key, so whoever can put back an earlier store can put back its anchor too.
    """

    name = "file"

    def __init__(self, path: Path) -> None:
        self.path = path
        self._anchor = path.with_name(ANCHOR_FILE)

    def prepare(self) -> None:
        if not self.path.exists():
            self._write([os.urandom(32)])

    def wrap(self, data_key: bytes) -> str:
        versions, nonce = self._read(), os.urandom(_NONCE_BYTES)
        sealed = nonce + AESGCM(versions[-1]).encrypt(nonce, data_key, _PURPOSE)
        return f"file:v{len(versions)}:{b64encode(sealed).decode()}"

    def unwrap(self, wrapped: str) -> bytes:
        if wrapped.startswith("vault:"):
            raise KeyAccessError("this store's key is in Vault, not in a key file: set DOUBLURE_VAULT_ADDR")
        versions, found = self._read(), _WRAPPED.fullmatch(wrapped)
        if not found:
            raise KeyAccessError("the store's wrapped data key is damaged; restore a backup")
        sealed = b64decode(found[2])
        try:
            return AESGCM(versions[int(found[1]) - 1]).decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], _PURPOSE)
        except (InvalidTag, IndexError):
            raise KeyAccessError(f"wrong key: {self.path} does not open this store, or one is damaged") from None

    def rotate(self) -> None:
        self._write([*self._read(), os.urandom(32)])

    def destroy(self) -> bool:
        try:
            self._anchor.unlink(missing_ok=True)
            with self.path.open("r+b") as file:
                file.write(bytes(self.path.stat().st_size))
                file.flush()
                os.fsync(file.fileno())
            self.path.unlink()
        except FileNotFoundError:
            return False
        except OSError as error:
            raise KeyAccessError(f"cannot delete the key file {self.path}: {error.strerror}") from None
        return True

    def read_anchor(self) -> str | None:
        try:
            return self._anchor.read_text(errors="replace").strip()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise KeyAccessError(f"cannot read the access log's anchor {self._anchor}: {error.strerror}") from None

    def anchor_outlived_its_key(self) -> bool:
        return False

    def write_anchor(self, head: str) -> None:
        _write_lines(self._anchor, [head])

    def keep_alive(self) -> None:
        pass

    def _read(self) -> list[bytes]:
        try:
            mode, lines = self.path.stat().st_mode, self.path.read_bytes().split()
        except FileNotFoundError:
            raise KeyAccessError(
                f"the key file {self.path} is missing, and the store cannot be read without it: "
                "put it back, or start afresh in another state directory"
            ) from None
        except OSError as error:
            raise KeyAccessError(f"cannot read the key file {self.path}: {error.strerror}") from None
        if mode & 0o077:
            raise KeyAccessError(f"the key file's permissions let other users reach it: run chmod 600 {self.path}")
        if not lines or not all(re.fullmatch(rb"[0-9a-f]{64}", line) for line in lines):
            raise KeyAccessError(f"the key file {self.path} is damaged: each line must be 64 hex digits")
        return [bytes.fromhex(line.decode()) for line in lines]

    def _write(self, versions: list[bytes]) -> None:
        _write_lines(self.path, [version.hex() for version in versions])


def _write_lines(path: Path, lines: list[str]) -> None:
    try:
        with written_whole(path) as file:
            file.writelines(f"{line}\n".encode() for line in lines)
    except OSError as error:
        raise KeyAccessError(f"cannot write {path}: {error.strerror}") from None
