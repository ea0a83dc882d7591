"""Undoes a Content-Encoding a little at a time, so that a small body cannot swell past the limits unseen."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Protocol

import anyio.lowlevel
import brotli
import zstandard

from doublure_proxy.forward.messages import Chunks, Reply, without
from doublure_proxy.net.peer import Headers, header
from doublure_proxy.net.refusals import Refusal, Why

# Of what must be held whole to be read. Anything that is only passed on has no limit.
LARGEST_BODY = 16 * 2**20
_STEP = 2**18
_MOST_CODINGS = 3
# zstandard takes no bound on its output, and 4 bytes of input can give 128 KB.
_ZSTD_INPUT_STEP = 128


class _Decoder(Protocol):
    @property
    def finished(self) -> bool: ...

    def feed(self, data: bytes) -> Iterator[bytes]: ...


class _Zlib:
    """gzip, of one member or several, and deflate with or without its wrapper."""

    def __init__(self) -> None:
        self._member: zlib._Decompress | None = None

    @property
    def finished(self) -> bool:
        return self._member is None

    def feed(self, data: bytes) -> Iterator[bytes]:
        while data:
            wrapped = data[0] == 0x1F or data[0] & 0x0F == zlib.DEFLATED
            member = self._member = self._member or zlib.decompressobj(32 + 15 if wrapped else -15)
            while not member.eof and (plain := member.decompress(data, _STEP)):
                data = member.unconsumed_tail
                yield plain
            data, self._member = (member.unused_data, None) if member.eof else (b"", member)


class _Brotli:
    def __init__(self) -> None:
        self._stream = brotli.Decompressor()

    @property
    def finished(self) -> bool:
        return bool(self._stream.is_finished())

    def feed(self, data: bytes) -> Iterator[bytes]:
        yield self._stream.process(data, output_buffer_limit=_STEP)
        while not self.finished and (plain := self._stream.process(b"", output_buffer_limit=_STEP)):
            yield plain


class _Zstd:
    def __init__(self) -> None:
        self._frame: zstandard.ZstdDecompressionObj | None = None

    @property
    def finished(self) -> bool:
        return self._frame is None

    def feed(self, data: bytes) -> Iterator[bytes]:
        for start in range(0, len(data), _ZSTD_INPUT_STEP):
            step = data[start : start + _ZSTD_INPUT_STEP]
            while step:
                frame = self._frame or zstandard.ZstdDecompressor(max_window_size=LARGEST_BODY).decompressobj()
                yield frame.decompress(step)
                step, self._frame = (frame.unused_data, None) if frame.eof else (b"", frame)


_DECODERS: dict[str, Callable[[], _Decoder]] = {
    "gzip": _Zlib,
    "x-gzip": _Zlib,
    "deflate": _Zlib,
    "br": _Brotli,
    "zstd": _Zstd,
}


def decoded(headers: Headers, body: Chunks) -> Chunks:
    named = (name.strip() for name in header(headers, b"content-encoding").lower().split(","))
    codings = [name for name in named if name not in ("", "identity")]
    if len(codings) > _MOST_CODINGS or not set(codings) <= set(_DECODERS):
        raise Refusal(Why.UNREADABLE, "a body's Content-Encoding must be gzip, deflate, br or zstd")
    for name in reversed(codings):
        body = _through(_DECODERS[name](), body)
    return body


def decoded_reply(reply: Reply) -> Reply:
    if reply.body is None or (body := decoded(reply.headers, reply.body)) is reply.body:
        return reply
    return replace(reply, headers=without(reply.headers, b"content-encoding", b"content-length"), body=body)


async def _through(decoder: _Decoder, body: Chunks) -> Chunks:
    damaged = Refusal(Why.UNREADABLE, "a compressed body is damaged or cut short")
    empty = True
    try:
        async for chunk in body:
            empty = False
            for plain in filter(None, decoder.feed(chunk)):
                yield plain
                await anyio.lowlevel.checkpoint()
    except (zlib.error, brotli.error, zstandard.ZstdError):
        raise damaged from None
    if not (empty or decoder.finished):
        raise damaged


async def whole(body: Chunks, start: bytes = b"") -> bytes:
    held = bytearray(start)
    async for chunk in body:
        held += chunk
        check_size(len(held))
    return bytes(held)


def check_size(size: int) -> None:
    if size > LARGEST_BODY:
        raise Refusal(Why.UNREADABLE, f"a body that has to be read may be {LARGEST_BODY // 2**20} MB at most")
