"""Bedrock's binary event stream, as the same events that a Messages stream has."""

import struct
from base64 import b64decode, b64encode
from zlib import crc32

from botocore.eventstream import EventStreamBuffer, EventStreamMessage, ParserError

from doublure.base.errors import InputError
from doublure_proxy.eventstream import Event
from doublure_proxy.model_api.errors import ProviderError
from doublure_proxy.model_api.wire import dump, load, member

_EXCEPTION = b"exception:"
_STRING = 7


class FrameReader:
    def __init__(self) -> None:
        self._buffer = EventStreamBuffer()

    def feed(self, chunk: bytes) -> list[Event]:
        self._buffer.add_data(chunk)
        try:
            return list(map(_event, self._buffer))
        except (ParserError, InputError, ValueError, TypeError, LookupError, struct.error):
            raise ProviderError("the provider's event stream is damaged") from None


def encode(event: Event) -> bytes:
    if event.name == b"error":
        event = Event(_EXCEPTION + b"modelStreamErrorException", dump({"message": _message(event.data)}))
    if event.name.startswith(_EXCEPTION):
        kind, name, payload = b"exception", event.name.removeprefix(_EXCEPTION), event.data
    else:
        kind, name, payload = b"event", b"chunk", b'{"bytes":"%b"}' % b64encode(event.data)
    named = {b":%b-type" % kind: name, b":content-type": b"application/json", b":message-type": kind}
    headers = b"".join(
        struct.pack(f">B{len(key)}sBH", len(key), key, _STRING, len(value)) + value for key, value in named.items()
    )
    prelude = struct.pack(">II", len(headers) + len(payload) + 16, len(headers))
    return _with_checksum(_with_checksum(prelude) + headers + payload)


def _event(frame: EventStreamMessage) -> Event:
    headers = frame.headers
    if headers.get(":message-type") == "event":
        return Event(b"", b64decode(load(frame.payload)["bytes"]))
    name = headers.get(":exception-type") or headers.get(":error-code") or "modelStreamErrorException"
    return Event(_EXCEPTION + name.encode(), frame.payload or dump({"message": headers.get(":error-message")}))


def _message(error: bytes) -> object:
    body = load(error)
    return member(body, "error", "message") or member(body, "message")


def _with_checksum(data: bytes) -> bytes:
    return data + struct.pack(">I", crc32(data))
