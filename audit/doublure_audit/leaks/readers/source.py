"""A file as text, however it was saved, read as a stream."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import BinaryIO

from doublure.base.errors import InputError
from doublure.base.textfiles import encoding_of

LONGEST_LINE = 32 << 20

_HEAD_BYTES = 1 << 16
_WIDE = ("utf-16", "utf-32")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\ufffd]")
_FENCE = re.compile(r"\s*```\w*\s*")


class Source:
    """`file` must be seekable. Each call of `text` or `lines` starts again from the top."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self.file = file
        self.name = name
        self.size = file.seek(0, io.SEEK_END)
        file.seek(0)
        self.head = file.read(_HEAD_BYTES)

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.name} {cause}")

    def opening(self) -> str:
        """The start of the text. Refuses what is not text, since a scan of it would find nothing and pass."""
        with self.text() as text:
            opening = text.read(_HEAD_BYTES)
        if len(_CONTROLS.findall(opening)) > max(1, len(opening) / 20):
            raise self.error("is binary, or text in an encoding other than UTF-8, UTF-16, UTF-32 or Windows-1252")
        return opening

    @cached_property
    def _encoding(self) -> str:
        """A file's first accent may come on its last line, so the first part that is not ASCII decides."""
        self.file.seek(0)
        while part := self.file.read(_HEAD_BYTES):
            if b"\0" in part and self.file.tell() <= _HEAD_BYTES:
                return encoding_of(part)
            if not part.isascii():
                return encoding_of(part + self.file.readline(_HEAD_BYTES))
        return "utf-8"

    @contextmanager
    def text(self) -> Iterator[io.TextIOWrapper]:
        encoding = self._encoding
        self.file.seek(0)
        # A stray byte spoils one character. In a wide encoding it would shift all that follows.
        text = io.TextIOWrapper(self.file, encoding, "strict" if encoding.startswith(_WIDE) else "replace")
        try:
            yield text
        except UnicodeDecodeError:
            raise self.error(f"starts as {encoding.upper()} but is cut short or damaged") from None
        finally:
            if not text.closed:
                text.detach()

    def lines(self) -> Iterator[str]:
        """Each line with its end. The fence of a block copied from Markdown counts as an empty line."""
        with self.text() as text:
            while line := text.readline(LONGEST_LINE + 1):
                if len(line) > LONGEST_LINE:
                    raise self.error(f"has a line of over {LONGEST_LINE >> 20} million characters")
                # Padding from a fixed-width export, or UTF-16 appended to a file in UTF-8.
                line = line.replace("\0", "")
                yield "\n" if "`" in line[:8] and _FENCE.fullmatch(line) else line
