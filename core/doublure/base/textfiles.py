"""Bytes as text, for files as people save them: UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a mark."""

from pathlib import Path
from typing import NamedTuple

from doublure.base.errors import InputError

MARKED = ("utf-8-sig", "utf-16", "utf-32")
"""The encodings that start with a byte-order mark, which their codecs drop."""
_ENCODINGS = ("ascii", "utf-8", *MARKED, "utf-16-le", "utf-16-be", "cp1252")


class Decoded(NamedTuple):
    text: str
    encoding: str

    def encode(self, text: str) -> bytes:
        """Write `text` the way that the original was written, or in UTF-8 if that cannot hold it."""
        try:
            return text.encode(self.encoding, "surrogateescape")
        except UnicodeEncodeError:
            return text.encode("utf-8", "surrogateescape")


def encoding_of(data: bytes) -> str:
    """`data` may be only the start of a file. ASCII counts as UTF-8, as does a log in colour, which stumps chardet."""
    # Loading chardet would take longer than a command takes to mask a short text.
    if data.isascii() and b"\0" not in data:
        return "utf-8"
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, compat_names=False, max_bytes=len(data) + 1)["encoding"]
    return found if found and found != "ascii" else "utf-8"


def decode(data: bytes, source: str) -> Decoded:
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding, "surrogateescape")
    except UnicodeDecodeError:
        raise InputError(f"{source} starts as {encoding.upper()} but is cut short or damaged") from None
    if text.count("\0") > len(text) / 1000:
        raise InputError(f"{source} is binary, not text")
    return Decoded(text, encoding)


def read_text(path: Path) -> Decoded:
    try:
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
