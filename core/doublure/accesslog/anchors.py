"""Where the head of the access log is kept, outside the store."""

from pathlib import Path
from typing import Protocol

import msgspec

from doublure.accesslog.chain import Link
from doublure.errors import StoreError
from doublure.files import written_whole

ANCHOR_FILE = "log.anchor"


class Anchor(Protocol):
    """Shows a log that was cut back, or a store that was put back. It is as good as it is hard to overwrite."""

    @property
    def name(self) -> str: ...

    def read(self) -> Link | None: ...

    def write(self, head: Link) -> None: ...


class FileAnchor:
    """Whoever can put back an earlier store can usually put back this file too, unless it is kept elsewhere."""

    name = "file"

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> Link | None:
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=Link)
        except FileNotFoundError:
            return None
        except (OSError, ValueError, msgspec.DecodeError):
            raise StoreError(f"the access log's anchor {self.path} cannot be read") from None

    def write(self, head: Link) -> None:
        try:
            with written_whole(self.path) as file:
                file.write(msgspec.json.encode(head) + b"\n")
        except OSError as error:
            raise StoreError(f"cannot write the access log's anchor {self.path}: {error.strerror}") from None
