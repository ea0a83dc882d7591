"""The `masked` class on the way back: headers, then JSON, events or text, as soon as each piece is whole."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

from anyio.to_thread import run_sync

from doublure.base import exact_json
from doublure.base.errors import InputError
from doublure.engine.engine import Masker
from doublure.project.accesslog.restores import Restores
from doublure_proxy.forward.checks import header_text
from doublure_proxy.forward.codings import check_size, decoded_reply, whole
from doublure_proxy.forward.contents import MediaType, body_text, open_body, parse_json, text_encoding
from doublure_proxy.forward.issued import Issued, rpc_messages
from doublure_proxy.forward.messages import Chunks, Reply, without
from doublure_proxy.net.peer import Headers, header

_STALE_HEADERS = (b"content-length", b"content-md5", b"digest", b"content-digest", b"repr-digest", b"accept-ranges")
_LINKED = re.compile(r"<([^<>]*)>")
_JSON_LINES = re.compile(r".*(nd-?json|jsonl|jsonlines)")
# A last `\r` may be half of a line's end.
_EVENT_END = re.compile(r"(?>\r\n|\n|\r(?!\Z)){2}")
_JSON_LINE_END = re.compile(r"\n")
_LINE_END = re.compile(r"\r\n|\n|\r")
# Longer than a host name, so that the log sees a surrogate that two chunks share.
_OVERLAP = 256


class Restorer:
    def __init__(self, masker: Masker, issued: Issued, restores: Restores) -> None:
        self._masker = masker
        self._issued = issued
        self._restores = restores

    async def reply(self, reply: Reply) -> Reply:
        reply = decoded_reply(reply)
        reply = replace(reply, headers=await run_sync(self._headers, without(reply.headers, *_STALE_HEADERS)))
        if reply.body is None:
            return reply
        media = MediaType.parse(header(reply.headers, b"content-type"))
        if media.name == "text/event-stream":
            return replace(reply, body=_by_piece(reply.body, _EVENT_END, self._event))
        if _JSON_LINES.match(media.name):
            return replace(reply, body=_by_piece(reply.body, _JSON_LINE_END, self._json_or_text))
        # In these charsets, only the body's own first bytes tell the order of the others.
        is_wide = media.charset in ("utf-16", "utf-32")
        if media.name.startswith("text/") and not (media.is_json or is_wide):
            return replace(reply, body=self._streamed_text(reply.body, text_encoding(media)))
        data = await run_sync(self._whole, await whole(reply.body), media)
        return replace(reply, headers=[*reply.headers, (b"Content-Length", b"%d" % len(data))], body=_once(data))

    def _headers(self, headers: Headers) -> Headers:
        return [(name, self._header(name.lower(), value)) for name, value in headers]

    def _header(self, name: bytes, value: bytes) -> bytes:
        original = header_text(value)
        shown = original if name in (b"content-type", b"mcp-session-id") else self._restore(original)
        match name:
            case b"location":
                self._issued.note_url(original, shown)
            case b"link":
                for ours, theirs in zip(_LINKED.findall(original), _LINKED.findall(shown), strict=False):
                    self._issued.note_url(ours, theirs)
            case b"set-cookie":
                self._issued.note("cookie", original.partition(";")[0], shown.partition(";")[0])
            case b"etag":
                self._issued.note("etag", original, shown)
            case b"mcp-session-id":
                self._issued.note("header mcp-session-id", original, shown)
        return value if shown == original else " ".join(shown.split()).encode()

    def _whole(self, data: bytes, media: MediaType) -> bytes:
        if not data:
            return data
        encoding = text_encoding(media, data)
        text = body_text(data, encoding)
        if media.name == "application/x-www-form-urlencoded":
            form = open_body(text, media)
            return str(form.write(self._restore(form.value))).encode(encoding, "replace")
        return self._json_or_text(text).encode(encoding, "xmlcharrefreplace")

    def _json_or_text(self, text: str) -> str:
        with suppress(InputError):
            original = parse_json(text)
            restored = self._json(original)
            return text if restored == original else exact_json.dumps(restored) + text[len(text.rstrip()) :]
        return str(self._restore(text))

    def _restore(self, original: Any) -> Any:
        restored = self._masker.restore_json(original)
        if restored != original:
            self._restores.note(original)
        return restored

    def _json(self, original: Any) -> Any:
        restored = self._restore(original)
        self._issued.note_fields(original, restored)
        for index, message in rpc_messages(original):
            shown = restored[index] if isinstance(restored, list) else restored
            shown.update({key: message[key] for key in ("id", "method") if key in message})
            self._issued.note_result(message.get("result"), shown.get("result"))
        return restored

    def _event(self, event: str) -> str:
        """Only an event's data is restored: its name, id and comments stay."""
        fields = [(line, *_field(line)) for line in _LINE_END.split(event) if line]
        data = "\n".join(value for _, name, value in fields if name == "data")
        restored = self._json_or_text(data)
        for _, name, value in fields:
            if name == "id":
                self._issued.note("header last-event-id", value, value)
            elif (name, value) == ("event", "endpoint"):
                self._issued.note_url(data, restored)
        if restored == data:
            return event
        others = [line for line, name, _ in fields if name != "data"]
        ending = event[len(event.rstrip("\r\n")) :]
        return "\n".join([*others, *(f"data: {line}" for line in _LINE_END.split(restored))]) + ending

    async def _streamed_text(self, body: Chunks, encoding: str) -> Chunks:
        # A page often has a stray byte, which goes through as it came.
        decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
        stream, recent = self._masker.stream(), ""

        def feed(text: str) -> str:
            nonlocal recent
            recent = recent[-_OVERLAP:] + text
            self._restores.note(recent)
            return stream.feed(text)

        async for chunk in body:
            yield _encode(encoding, await run_sync(feed, decoder.decode(chunk)))
        yield _encode(encoding, await run_sync(lambda: feed(decoder.decode(b"", final=True)) + stream.close()))


def _encode(encoding: str, text: str) -> bytes:
    try:
        return text.encode(encoding, "surrogateescape")
    except UnicodeEncodeError:
        return text.encode(encoding, "xmlcharrefreplace")


def _field(line: str) -> tuple[str, str]:
    name, _, value = line.removeprefix("\ufeff").partition(":")
    return name, value.removeprefix(" ")


async def _once(data: bytes) -> Chunks:
    yield data


async def _by_piece(body: Chunks, end: re.Pattern[str], restore: Callable[[str], str]) -> Chunks:
    """Restore each event or line, with its ending, as soon as that ending comes."""

    def restore_all(pieces: list[str]) -> bytes:
        return "".join(map(restore, pieces)).encode("utf-8", "surrogateescape")

    decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    pending = ""
    async for chunk in body:
        # An ending is four characters at most, so what came earlier need not be searched again.
        searched = max(0, len(pending) - 3)
        pending += decoder.decode(chunk)
        if cuts := [found.end() for found in end.finditer(pending, searched)]:
            yield await run_sync(restore_all, [pending[start:stop] for start, stop in pairwise([0, *cuts])])
            pending = pending[cuts[-1] :]
        check_size(len(pending))
    if pending := pending + decoder.decode(b"", final=True):
        yield await run_sync(restore_all, [pending])
