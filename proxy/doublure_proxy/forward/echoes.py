"""Blanks a credential that a server sends back. The blank has the same length, so no framing is disturbed."""

import json
from base64 import b64encode, urlsafe_b64encode
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from html import escape
from math import ceil
from urllib.parse import quote, quote_plus

from doublure_proxy.forward.codings import decoded_reply
from doublure_proxy.forward.messages import Chunks, Reply, Request, without

# Shorter base64 would turn up by chance.
_SHORTEST_ENCODED = 8


@lru_cache(maxsize=64)
def _spellings(token: str) -> frozenset[bytes]:
    in_json = json.dumps(token)[1:-1]
    as_go_writes = in_json.replace("&", r"\u0026").replace("<", r"\u003c").replace(">", r"\u003e")
    texts = {token, token.lower(), token.upper(), quote(token), quote(token, safe=""), quote_plus(token), escape(token)}
    texts |= {in_json, in_json.replace("/", r"\/"), as_go_writes, token.encode().hex()}
    return frozenset({*map(str.encode, texts), *_in_base64(token.encode())})


def _in_base64(token: bytes) -> Iterator[bytes]:
    """The characters that only the token decides, at each of the three places where it can start."""
    for offset in range(3):
        # Three bytes make four characters. Those at either end also hold bits of the token's neighbours.
        start, end = ceil(offset * 4 / 3), (offset + len(token)) * 4 // 3
        for encode in (b64encode, urlsafe_b64encode):
            own = encode(bytes(offset) + token)[start:end]
            if len(own) >= _SHORTEST_ENCODED:
                yield own


class Scrubber:
    """For one reply. `shortest_held` is the shortest start of a token that waits for the next chunk."""

    def __init__(self, tokens: Iterable[str], shortest_held: int = 1) -> None:
        self._spellings = sorted({spelling for token in tokens for spelling in _spellings(token)}, key=len)[::-1]
        self._shortest_held = shortest_held
        self._tail = b""
        self._already_passed = 0

    def scrub(self, data: bytes) -> bytes:
        for spelling in self._spellings:
            data = data.replace(spelling, b"*" * len(spelling))
        return data

    def feed(self, chunk: bytes) -> bytes:
        """What may be passed on now. An empty chunk ends the stream."""
        data = self.scrub(self._tail + chunk)
        unsure = max((_overlap(data, spelling) for spelling in self._spellings), default=0) if chunk else 0
        start = self._already_passed
        end = max(start, len(data) - (unsure if unsure >= self._shortest_held else 0))
        self._tail = data[len(data) - unsure :]
        self._already_passed = end - (len(data) - unsure)
        return data[start:end]

    def reply(self, reply: Reply) -> Reply:
        reply = decoded_reply(reply)
        headers = [(self.scrub(name), self.scrub(value)) for name, value in reply.headers]
        return Reply(reply.status, self.scrub(reply.reason), headers, reply.body and self._body(reply.body))

    async def _body(self, body: Chunks) -> Chunks:
        async for chunk in body:
            if chunk:
                yield self.feed(chunk)
        yield self.feed(b"")


def _overlap(data: bytes, spelling: bytes) -> int:
    """The length of the longest end of `data` that starts `spelling`."""
    at = data.find(spelling[0], max(0, len(data) - len(spelling) + 1))
    while at >= 0 and not spelling.startswith(data[at:]):
        at = data.find(spelling[0], at + 1)
    return len(data) - at if at >= 0 else 0


def with_readable_reply(request: Request) -> Request:
    """Ask for no reply in which an echo would be compressed, or cut into ranges."""
    headers = without(request.headers, b"accept-encoding", b"range", b"if-range", b"sec-websocket-extensions")
    return replace(request, headers=[*headers, (b"Accept-Encoding", b"identity")])
