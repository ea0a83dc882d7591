"""Opens a URL or a body into a JSON value for the engine to read, and writes that value back in the same format.

A form's field becomes `{name: value}`, so that its name is context for its value, as a JSON key is.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from email.message import Message
from typing import Any, NamedTuple
from urllib.parse import quote, quote_plus, unquote, unquote_plus

from doublure.base import exact_json
from doublure.base.errors import InputError
from doublure.base.textfiles import MARKED, encoding_of
from doublure_proxy.net.refusals import Refusal, Why

_BINARY_TYPE = re.compile(r"(audio|video|font|image)/(?!.*\+xml)|application/.*(pdf|zip|tar\b|protobuf|grpc|msgpack)")
# Colour codes and form feeds do occur in logs.
_CONTROL = re.compile(r"[\x00-\x07\x0e-\x1a\x1c-\x1f]")
# Decoding these would change where a path's segments end.
_STRUCTURAL_ESCAPE = re.compile(r"%(?=2[fF5])")
_ENCODED_PART = re.compile(r"^content-(transfer-)?encoding:(?! *([78]bit|binary|identity)\b)", re.IGNORECASE | re.M)
_PART_NAME = re.compile(r'\bname="([^"]*)"')
_ESCAPE = re.compile(r"%[0-9A-Fa-f]{2}")
_DEEPEST_JSON = 128
_ASCII = bytes(range(0x20, 0x7F))


class Opened(NamedTuple):
    value: Any
    write: Callable[[Any], Any]
    record: dict[str, str] | None = None
    """A form's fields together, since one may name another: `key=DB_PASSWORD&value=…`."""


class MediaType(NamedTuple):
    name: str
    charset: str | None
    boundary: str | None

    @classmethod
    def parse(cls, content_type: str) -> "MediaType":
        message = Message()
        message["content-type"] = content_type
        name = message.get_content_type() if content_type else ""
        try:
            return cls(name, message.get_content_charset(), message.get_boundary())
        except (TypeError, ValueError):
            raise unreadable("the Content-Type has a malformed parameter") from None

    @property
    def is_json(self) -> bool:
        return self.name.endswith(("/json", "+json"))


def unreadable(what: str) -> Refusal:
    return Refusal(Why.UNREADABLE, f"{what}, and what cannot be read is refused")


def text_encoding(media: MediaType, data: bytes = b"") -> str:
    """A byte-order mark outranks the charset that the body names."""
    if _BINARY_TYPE.match(media.name):
        raise unreadable("the body is not JSON, a form or text")
    if (marked := encoding_of(data[:4])) in MARKED:
        return marked
    # Whatever it is called, the server may read it as what it is.
    if not data.isascii() and data.decode(errors="ignore").encode() == data:
        return "utf-8"
    with suppress(LookupError, ValueError):
        if _ASCII.decode(encoding := media.charset or "utf-8", "surrogateescape") == _ASCII.decode():
            return encoding
    raise unreadable("the body's charset is unknown, or is not ASCII's kin and has no byte-order mark")


def body_text(data: bytes, encoding: str) -> str:
    with suppress(ValueError):
        if not _CONTROL.search(text := data.decode(encoding)):
            return text
    raise unreadable("the body is binary, or not in the charset that it names")


def parse_json(text: str) -> Any:
    """Raises `InputError`. Of a repeated key the last value stays, so the original must not be sent on."""
    try:
        value = exact_json.loads(text.removeprefix("\ufeff"))
        level = [value]
        for _ in range(_DEEPEST_JSON):
            containers = (each.values() if isinstance(each, dict) else each for each in level if _nests(each))
            if not (level := [child for children in containers for child in children]):
                return value
    except (ValueError, RecursionError):
        pass
    raise InputError("not JSON, or nested too deep")


def _nests(value: Any) -> bool:
    return isinstance(value, dict | list)


def open_body(text: str, media: MediaType, as_form: Callable[[str], Opened] | None = None) -> Opened:
    # `curl -d` calls anything a form, so the text itself is asked first.
    if media.is_json or text.lstrip("\ufeff \t\r\n").startswith(("{", "[")):
        with suppress(InputError):
            return Opened(parse_json(text), exact_json.dumps)
        with suppress(InputError):
            lines = [parse_json(line) for line in text.split("\n") if line.strip()]
            return Opened(lines, lambda values: "".join(exact_json.dumps(value) + "\n" for value in values))
        if media.is_json:
            raise unreadable("the body is not valid JSON, or is nested too deep")
    if media.name == "application/x-www-form-urlencoded":
        return (as_form or open_form)(text)
    if media.name.startswith("multipart/"):
        return _open_multipart(text, media.boundary)
    return Opened(text, str)


def open_path(path: str) -> Opened:
    plain = _unescaped(_STRUCTURAL_ESCAPE.sub("%25", path), unquote)
    return Opened(plain, lambda new: path if new == plain else quote(new, safe="/%:@!$&'()*+,;="))


def open_form(text: str) -> Opened:
    """Also a query. A field that is left as it was keeps its spelling."""
    spelt = text.split("&")
    fields = [_field(raw) for raw in spelt]

    def write(new_fields: list[dict[str, str] | str]) -> str:
        changes = zip(spelt, fields, new_fields, strict=True)
        return "&".join(raw if new == old else _spell(new, raw) for raw, old, new in changes)

    return Opened(fields, write, _together(fields))


def _together(fields: Iterable[Any]) -> dict[str, str]:
    return {name: value for field in fields if isinstance(field, dict) for name, value in field.items()}


def _was_never_escaped(raw: str) -> bool:
    """`curl -d` sends any text as it is, and calls it a form. Where pluses outnumber blanks, they stand for blanks."""
    blanks = len(raw.split()) - 1
    return not _ESCAPE.search(raw) and any(mark in raw for mark in " \t\n<") and raw.count("+") <= blanks


def _field(raw: str) -> dict[str, str] | str:
    name, equals, value = raw.partition("=")
    decode = unquote if _was_never_escaped(raw) else unquote_plus
    name = _unescaped(name, decode)
    # What `curl -d` is given is often prose, or base64 with its padding, and must be read in one piece.
    is_pair = equals and value.strip("=") and re.fullmatch(r"[\w.\[\]-]+", name)
    return {name: _unescaped(value, decode)} if is_pair else _unescaped(raw, decode)


def _spell(field: dict[str, str] | str, raw: str) -> str:
    if _was_never_escaped(raw):
        plain = field if isinstance(field, str) else "=".join(*field.items())
        return plain.replace("&", "%26")
    if isinstance(field, str):
        return quote_plus(field, safe="=")
    return "&".join(f"{quote_plus(name)}={quote_plus(value)}" for name, value in field.items())


def _unescaped(text: str, decode: Callable[..., str]) -> str:
    try:
        return decode(text, errors="strict")
    except UnicodeDecodeError:
        raise unreadable("a percent-escape is not UTF-8") from None


def _open_multipart(text: str, boundary: str | None) -> Opened:
    if not boundary:
        raise unreadable("the multipart body names no boundary")
    delimiter = f"\r\n--{boundary}"
    parts = [part.partition("\r\n\r\n") for part in f"\r\n{text}".split(delimiter)]
    if any(_ENCODED_PART.search(head) for head, _, _ in parts):
        raise unreadable("a part of the body has an encoding of its own")
    value = [[head + gap, {"".join(_PART_NAME.findall(head)[:1]): content}] for head, gap, content in parts]

    def write(new: list[Any]) -> str:
        return delimiter.join(head + "".join(part.values()) for head, part in new)[2:]

    return Opened(value, write, _together(part for _, part in value))
