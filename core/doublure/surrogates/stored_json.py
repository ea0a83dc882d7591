"""JSON that can hold any string. msgspec is several times quicker than `json`, but refuses a lone surrogate."""

import json
from typing import TypeVar

import msgspec

T = TypeVar("T")


def encode(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        # JSON's own escapes would join two lone surrogates into one character.
        text = json.dumps(msgspec.to_builtins(value), ensure_ascii=False, separators=(",", ":"))
        return text.encode("utf-8", "surrogatepass")


def decode(data: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except ValueError:
        return msgspec.convert(json.loads(data.decode("utf-8", "surrogatepass")), shape)
