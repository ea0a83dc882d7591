"""Text hidden in base64, hex, gzip, zlib or a dump, which is masked like any other and then encoded again."""

import base64
import binascii
import gzip
import re
import string
import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

from doublure.reading import dumps
from doublure.recognisers.codes import certificates
from doublure.text.allowance import spend
from doublure.text.edits import Coverage
from doublure.text.scanning import Scanner
from doublure.text.view import View

_ALPHABET = "[A-Za-z0-9+/]"
# Encoded text always has a capital near its start, which rules out hashes and most paths at no cost.
_BASE64 = Scanner(rf"{_ALPHABET}*[A-Z]{_ALPHABET}{{9,}}=?=?")
# Only printable ASCII and the NULs between arguments, which no hash of this length is by chance.
_HEX = Scanner(r"(?:\b|[0\\]x|_)((?:[2-6][0-9a-fA-F]|7[0-9a-eA-E]|0[09aAdD]){7,})\b")
_SPACED_HEX = Scanner(r"\b(?:(?:[2-6][0-9a-fA-F]|7[0-9a-eA-E]|0[9aAdD]) ){7,}(?:[2-6][0-9a-fA-F]|7[0-9a-eA-E]|0[aA])\b")
# A byte that is no UTF-8 is often what the dump was asked for. It is kept as a character that has no meaning.
_STRAY_BYTES = {0xDC00 + byte: 0xF700 + byte for byte in range(128, 256)}
_STRAY_BYTES_BACK = {kept: stray for stray, kept in _STRAY_BYTES.items()}
_NEXT_LINE = re.compile(rf"\r?\n[ \t]*({_ALPHABET}+=?=?)(?=[\r\n\"']|$)")
# The alphabet for URLs has two other signs.
_GOES_ON_FOR_URLS = re.compile(r"(?<!=)[_-][A-Za-z0-9_-]++=?=?")
_FROM_URLS, _TO_URLS = str.maketrans("-_", "+/"), str.maketrans("+/", "-_")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\x7f]")
_SHORTEST = 12
_WRAPPED_WIDTHS = range(60, 81, 4)
_GZIP, _ZLIB, _GZIP_OR_ZLIB = b"\x1f\x8b\x08", (b"x\x01", b"x^", b"x\x9c", b"x\xda"), 32 + zlib.MAX_WBITS
_PRINTABLE = string.printable.encode()
# Of random bytes, six in ten are. One place in ten million opens such a string.
_MOST_UNPRINTABLE, _A_STRING = 0.55, re.compile(rb"[\w.@:/ -]{12}")
# What unpacks to more than this, or to this many times its size, is not read.
_LARGEST_UNPACKED, _BEST_RATIO = 8 * 2**20, 50
_BYTES_A_MATCH = 20
_STEP_OF_A_PATH = re.compile(rf"[^/]{{{_SHORTEST},}}")

_Decoded = tuple[str | None, Callable[[str], str]]


class Encoded(NamedTuple):
    start: int
    end: int
    text: str | None
    """`None` for what holds text that cannot be read, and so must be withheld."""
    encode: Callable[[str], str]
    is_a_dump: bool = False
    """Its groups of digits are then no phone's or card's number."""


def find(view: View) -> Iterator[Encoded]:
    dumped = list(map(_of_a_dump, dumps.find(view)))
    # A certificate has strings in clear too, but all of it is masked.
    inside = Coverage([*(one[:2] for one in dumped), *(line[:2] for line in certificates.find(view))])
    yield from dumped
    yield from (one for one in chain(_in_base64(view), _in_hex(view)) if not inside.touches(one.start, one.end))


def _of_a_dump(dump: dumps.Dump) -> Encoded:
    return Encoded(dump.start, dump.end, _with_stray_bytes(dump.data), partial(_rendered, dump.render), dump.is_certain)


def _with_stray_bytes(data: bytes) -> str:
    return data.decode(errors="surrogateescape").translate(_STRAY_BYTES)


def _rendered(render: Callable[[bytes], str], text: str) -> str:
    return render(text.translate(_STRAY_BYTES_BACK).encode(errors="surrogateescape"))


def _in_hex(view: View) -> Iterator[Encoded]:
    for start, end in _SPACED_HEX.ranges(view.data):
        if not (digits := view.folded[start:end]).replace(" ", "").isdigit():
            yield Encoded(start, end, bytes.fromhex(digits).decode(), _as_spaced_hex)
    for start, end in _HEX.ranges(view.data):
        digits = view.folded[start:end]
        if not digits.isdigit() and digits.count("00") * 8 < len(digits):
            yield Encoded(start, end, bytes.fromhex(digits).decode(), _as_upper_hex if digits.isupper() else _as_hex)


def _in_base64(view: View) -> Iterator[Encoded]:
    folded, done, tried_for_urls = view.folded, 0, 0
    for start, end in _BASE64.ranges(view.data):
        if start < done:
            continue
        if start >= tried_for_urls and (goes_on := _GOES_ON_FOR_URLS.match(folded, end)):
            tried_for_urls = goes_on.end()
            if decoded := _decode(folded[start:tried_for_urls].translate(_FROM_URLS), _as_text):
                done = tried_for_urls
                yield Encoded(start, done, decoded[0], partial(_for_urls, decoded[1]))
                continue
        lines = [folded[start:end]]
        while len(lines[-1]) in _WRAPPED_WIDTHS and (line := _NEXT_LINE.match(folded, end)):
            lines.append(line[1])
            end = line.end()
        done = end
        yield from _in_a_run(start, end, lines)


def _in_a_run(start: int, end: int, lines: list[str]) -> list[Encoded]:
    run = "".join(lines)
    if decoded := _decode(run, _as_text):
        return [Encoded(start, end, *decoded)]
    # Two texts with a slash between them are mostly text too, but the second is then out of step.
    steps = _STEP_OF_A_PATH.finditer(lines[0]) if "/" in lines[0] else ()
    parts = [Encoded(start + s.start(), start + s.end(), *inner) for s in steps if (inner := _decode(s[0], _as_text))]
    if 2 * sum(part.end - part.start for part in parts) < len(run) and (decoded := _decode(run, _as_mostly_text)):
        return [Encoded(start, end, *decoded)]
    return parts


def decode(run: str) -> str | None:
    """The text that a run of base64 holds."""
    return decoded[0] if (decoded := _decode(run, _as_text) or _decode(run, _as_mostly_text)) else None


def _decode(run: str, read: Callable[[bytes], _Decoded | None]) -> _Decoded | None:
    return _decode_short(run, read) if len(run) < 100 else _decode_any(run, read)


def _decode_any(run: str, read: Callable[[bytes], _Decoded | None]) -> _Decoded | None:
    bare = run.rstrip("=")
    # What was cut off in mid-character is read as far as it goes.
    bare = bare[:-1] if len(bare) % 4 == 1 else bare
    try:
        data = base64.b64decode(bare + "==") if len(run) >= _SHORTEST else b""
    except binascii.Error:
        return None
    if data.startswith(_GZIP):
        return _unpacked(data), _as_packed_base64
    # Any data may open as zlib's does, so what does not unpack is not held back.
    if data.startswith(_ZLIB) and (unpacked := _unpacked(data)):
        return unpacked, _as_deflated_base64
    return read(data)


def _as_text(data: bytes) -> tuple[str, Callable[[str], str]] | None:
    # PowerShell encodes its commands so.
    is_wide = len(data) > _SHORTEST and not any(data[1::2])
    try:
        text = data.decode("utf-16-le" if is_wide else "utf-8")
    except UnicodeDecodeError:
        return None
    return (text, _as_wide_base64 if is_wide else _as_base64) if text and not _CONTROL.search(text) else None


def _as_mostly_text(data: bytes) -> tuple[str, Callable[[str], str]] | None:
    """A pickle, a message of protobuf's or a letter in Latin-1 has its strings in clear among other bytes."""
    unprintable = len(data.translate(None, _PRINTABLE))
    if unprintable > _MOST_UNPRINTABLE * len(data) or not _A_STRING.search(data):
        return None
    return _with_stray_bytes(data), partial(_rendered, lambda changed: base64.b64encode(changed).decode())


_decode_short = lru_cache(maxsize=8192)(_decode_any)


def _unpacked(data: bytes) -> str | None:
    """An archive, or a stream that is damaged or too large, may hold anything."""
    stream = zlib.decompressobj(wbits=_GZIP_OR_ZLIB)
    try:
        text = stream.decompress(data, min(_LARGEST_UNPACKED, _BEST_RATIO * len(data))).decode()
    except (zlib.error, UnicodeDecodeError):
        return None
    spend(len(text) // _BYTES_A_MATCH)
    return None if stream.unconsumed_tail or stream.unused_data or _CONTROL.search(text) else text


def _as_base64(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


def _as_wide_base64(text: str) -> str:
    return base64.b64encode(text.encode("utf-16-le")).decode()


def _as_packed_base64(text: str) -> str:
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def _as_deflated_base64(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode())).decode()


def _for_urls(encode: Callable[[str], str], text: str) -> str:
    return encode(text).translate(_TO_URLS)


def _as_hex(text: str) -> str:
    return text.encode().hex()


def _as_spaced_hex(text: str) -> str:
    return text.encode().hex(" ")


def _as_upper_hex(text: str) -> str:
    return text.encode().hex().upper()
