"""Text files as people save them: with a byte-order mark, as UTF-16, or in Windows-1252."""

import codecs
from pathlib import Path
from typing import NamedTuple

from doublure.base.errors import InputError

# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Decoded(NamedTuple):
    text: str
    encoding: str
    mark: bytes

    def encode(self, text: str) -> bytes:
        """Write `text` the way that the original was written, or in UTF-8 if that cannot hold it."""
        try:
            return self.mark + text.encode(self.encoding, "surrogateescape")
        except UnicodeEncodeError:
            return text.encode("utf-8", "surrogateescape")


def sniff(head: bytes) -> tuple[str, bytes]:
    """The encoding that a file's first bytes show, and its mark. UTF-8 stands for any single-byte encoding too."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding, mark
    even, odd = head[0:4096:2], head[1:4096:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > len(high) / 2 and 0 not in low:
            return encoding, b""
    return "utf-8", b""


def decode(data: bytes, source: str) -> Decoded:
    encoding, mark = sniff(data)
    try:
        text = data[len(mark) :].decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise InputError(f"{source} starts as {encoding.upper()} but is cut short or damaged") from None
        text = data[len(mark) :].decode(encoding, "surrogateescape")
        # One sound multi-byte character shows UTF-8 with stray bytes, which are then kept as they are.
        if not mark and data.decode(encoding, "ignore").isascii():
            encoding = "cp1252"
            text = data.decode(encoding, "surrogateescape")
        if "\0" in text:
            raise InputError(f"{source} is binary, not text") from None
    return Decoded(text, encoding, mark)


def read_text(path: Path) -> Decoded:
    try:
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
