"""A wrapping key that dies with its process, for a store that nothing else may ever read."""

import os
from pathlib import Path

from doublure.keys.keyfile import KeyFile


class MemoryKey(KeyFile):
    """A key file that is never written. Whatever a crash leaves of the store is unreadable."""

    def __init__(self) -> None:
        super().__init__(Path(os.devnull))
        self._versions = [os.urandom(32)]
        self._head: str | None = None

    def prepare(self) -> None:
        pass

    def destroy(self) -> bool:
        self._versions, self._head = [], None
        return True

    def read_anchor(self) -> str | None:
        return self._head

    def write_anchor(self, head: str) -> None:
        self._head = head

    def _read(self) -> list[bytes]:
        return self._versions

    def _write(self, versions: list[bytes]) -> None:
        self._versions = versions
