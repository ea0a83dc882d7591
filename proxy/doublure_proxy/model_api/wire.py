"""Bodies as they travel: compression, JSON, and the limits on both."""

import json
import math
import re
import zlib
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

import msgspec
import zstandard

from doublure.base.errors import InputError

Json = dict[str, Any]

MAX_BODY_BYTES = 32 * 2**20  # The provider's own limit.
MAX_DEPTH = 128
# A value of a few bytes takes about 2 KB of memory while it is masked. A full context window has a tenth as many.
MAX_VALUES = 200_000

_STRING_OR_MARK = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[,\[{]', re.DOTALL)
_ANY_ZLIB_HEADER = zlib.MAX_WBITS | 32
_is_object = dict.__instancecheck__
_encode = msgspec.json.Encoder().encode
_encode_sorted = msgspec.json.Encoder(order="sorted").encode


class TooLargeError(InputError):
    status = 413

    def __init__(self, message: str = f"the request is larger than {MAX_BODY_BYTES // 2**20} MB") -> None:
        super().__init__(message)


class TooDeepError(InputError):
    def __init__(self) -> None:
        super().__init__(f"the JSON is nested more than {MAX_DEPTH} levels deep")


class EncodingError(InputError):
    status = 415


@dataclass(frozen=True, slots=True)
class Verbatim:
    """JSON that is sent as it is: the model's own words, the proxy's, or what the policy lets pass unread."""

    json: bytes

    @classmethod
    def of(cls, value: Any) -> Self:
        return cls(dump(value))


def are_objects(value: Any) -> bool:
    return isinstance(value, list) and all(map(_is_object, value))


def objects(value: Any) -> list[Json]:
    """The objects in what should be a list of them."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def member(value: Any, *keys: str) -> Any:
    """What stands under these keys, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def read_request(body: bytes) -> Json:
    if _holds_too_many_values(body):
        raise TooLargeError(f"the request holds more than {MAX_VALUES:,} JSON values")
    request = load(body)
    if not isinstance(request, dict):
        raise InputError("the request must be a JSON object")
    return request


def load(data: bytes) -> Any:
    try:
        try:
            return msgspec.json.decode(data)
        except ValueError:
            # msgspec rejects a lone surrogate, which a client sends when it cuts an emoji.
            return json.loads(data.decode(), parse_constant=_finite, parse_float=_finite)
    except UnicodeDecodeError as error:
        raise InputError(f"the body is not valid UTF-8 at byte {error.start}") from None
    except json.JSONDecodeError as error:
        raise InputError(f"the body is not valid JSON: {error.msg} at character {error.pos}") from None
    except ValueError:
        raise InputError("the body holds an integer with too many digits") from None
    except RecursionError:
        raise TooDeepError from None


def load_text(text: str) -> Any:
    """JSON that stood in a string, where a lone surrogate stands only inside a string of its own."""
    return load(text.encode("utf-8", "backslashreplace"))


def dump(value: Any, *, canonical: bool = False) -> bytes:
    try:
        try:
            return _encode_sorted(value) if canonical else _encode(value)
        except UnicodeEncodeError:
            return json.dumps(value, separators=(",", ":"), sort_keys=canonical).encode()
    except RecursionError:
        raise TooDeepError from None


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise InputError("the body is not valid JSON: it holds NaN, Infinity or a number out of range")
    return value


def decompress(body: bytes, encoding: str) -> bytes:
    encoding = encoding.strip().lower()
    if encoding in ("", "identity"):
        return body
    if encoding == "zstd":
        return _from_zstd(body)
    if encoding not in ("gzip", "x-gzip", "deflate"):
        raise EncodingError("the Content-Encoding must be gzip, deflate, zstd or none")
    stream = zlib.decompressobj(_ANY_ZLIB_HEADER)
    try:
        plain = stream.decompress(body, MAX_BODY_BYTES + 1)
    except zlib.error:
        raise InputError(f"the body is not valid {encoding}") from None
    if len(plain) > MAX_BODY_BYTES:
        raise TooLargeError
    if not stream.eof or stream.unused_data:
        raise InputError(f"the body is not one whole {encoding} stream")
    return plain


def _from_zstd(body: bytes) -> bytes:
    try:
        plain = zstandard.ZstdDecompressor().stream_reader(body, read_across_frames=True).read(MAX_BODY_BYTES + 1)
    except zstandard.ZstdError:
        raise InputError("the body is not valid zstd") from None
    if len(plain) > MAX_BODY_BYTES:
        raise TooLargeError
    return plain


def _holds_too_many_values(body: bytes) -> bool:
    if len(body) <= 2 * MAX_VALUES or len(body) - len(body.translate(None, b",[{")) <= MAX_VALUES:
        return False
    marks = (match for match in _STRING_OR_MARK.finditer(body) if match[0] in b",[{")
    return next(islice(marks, MAX_VALUES, None), None) is not None
