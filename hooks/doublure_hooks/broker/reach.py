"""What a tool may read: what the agent's own tools could, and of files only those in the workspace."""

import gzip
import io
import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from doublure.base.errors import InputError, RefusedError
from doublure.base.textfiles import encoding_of
from doublure.base.untrusted import open_regular, read_at_most
from doublure_hooks.deadline import Deadline
from doublure_hooks.guard.guard import Guard

# Under the minute that MCP clients wait.
SECONDS = 50
MAX_DOCUMENT_BYTES = 16 * 2**20
_MAX_LINE = 256 * 1024


class Arguments(BaseModel):
    """A tool's arguments. The docstring of a subclass is the description that the model reads."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, str_max_length=4096)


class Reach:
    """Serves one call."""

    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self.surroundings = guard.surroundings
        self.min_group_size = guard.policy().hook.broker.min_group_size
        self.deadline = Deadline(SECONDS)

    def path(self, written: str) -> Path:
        if not written.isprintable():
            raise InputError("is not a path")
        workspace = os.path.realpath(self.surroundings.workspace)
        path = Path(os.path.realpath(os.path.join(workspace, written)))
        if not path.is_relative_to(workspace):
            raise InputError("is outside the workspace")
        self.allow("Read", file_path=written)
        return path

    def allow(self, tool: str, **given: Any) -> None:
        """Refuse what the hook would deny to the agent."""
        if (objection := self._guard.judge(tool, given)) and objection.denies:
            raise RefusedError(f"is out of reach. {objection.reason} {objection.instead}")

    def document(self, written: str) -> bytes:
        with open_regular(self.path(written)) as file:
            return read_at_most(file, MAX_DOCUMENT_BYTES)

    def lines(self, written: str, *, whole: bool = False) -> Iterator[str]:
        """With their line ends. A gzip file is unpacked. A very long line is cut, or is an error if needed `whole`."""
        with open_regular(self.path(written)) as file:
            try:
                stream = gzip.GzipFile(fileobj=file) if written.endswith(".gz") else file
                encoding = _encoding(stream.read(_MAX_LINE))
                stream.seek(0)
                text, starts_a_line = io.TextIOWrapper(stream, encoding, "replace", newline=""), True
                while piece := text.readline(_MAX_LINE):
                    self.deadline.check()
                    if starts_a_line:
                        yield piece
                    elif whole:
                        raise InputError(f"has a line longer than {_MAX_LINE:,} characters")
                    starts_a_line = piece[-1] in "\r\n"
            except (OSError, EOFError, zlib.error):
                raise InputError("is damaged or cut short") from None


def _encoding(head: bytes) -> str:
    encoding = encoding_of(head)
    if "\0" in head[:4096].decode(encoding, "ignore"):
        raise InputError("is not text")
    return encoding
