"""MCP's `Mcp-Param-*` and `Mcp-Name` headers, which copy a value of the body for a router to read.

A server refuses a request whose copy differs from the body, so each is written again from the masked body.
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from doublure_proxy.forward.checks import header_text
from doublure_proxy.forward.contents import parse_json, unreadable
from doublure_proxy.net.peer import Headers

_PARAMETER = b"mcp-param-"
_WRAPPED = re.compile(r"=\?base64\?(.*)\?=")
_PLAIN = re.compile(r"(?! )[\x20-\x7e]*(?<! )")


def is_mirror(name: bytes) -> bool:
    return name.lower().startswith(_PARAMETER) or name.lower() == b"mcp-name"


def mirrored(headers: Headers, body: str, masked_body: str) -> Headers:
    """Masking keeps a body's order, so the two bodies' values pair up by place even where a key was masked."""
    before, after = (_parameters(parse_json(text)) for text in (body, masked_body))
    written = []
    for name, value in headers:
        fields = ("arguments",) if name.lower().startswith(_PARAMETER) else ("name", "uri")
        pairs = (pair for field in fields for pair in _pairs(before.get(field), after.get(field), field))
        copied = _unwrapped(header_text(value))
        matches = [(key, new) for key, old, new in pairs if old == copied]
        if not matches:
            raise unreadable("an MCP header copies no value of the body")
        # Two arguments may hold the same text and be masked differently. A header is mostly named after its own.
        own = (new for key, new in matches if _letters(key) == _letters(name[len(_PARAMETER) :].decode()))
        written.append((name, _wrapped(next(own, matches[0][1]))))
    return written


def _parameters(message: Any) -> dict[str, Any]:
    parameters = message.get("params") if isinstance(message, dict) else None
    return parameters if isinstance(parameters, dict) else {}


def _pairs(old: Any, new: Any, key: str) -> Iterator[tuple[str, str, str]]:
    """Each plain value's key, and its text before and after masking."""
    if isinstance(old, dict) and isinstance(new, dict) and len(old) == len(new):
        for (name, old_value), new_value in zip(old.items(), new.values(), strict=True):
            yield from _pairs(old_value, new_value, name)
    elif isinstance(old, str | int | float) and isinstance(new, str | int | float):
        yield key, _as_text(old), _as_text(new)


def _as_text(value: str | float) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def _unwrapped(text: str) -> str:
    if wrapped := _WRAPPED.fullmatch(text):
        with suppress(ValueError):
            return b64decode(wrapped[1], validate=True).decode()
    return text


def _wrapped(text: str) -> bytes:
    if _PLAIN.fullmatch(text) and not _WRAPPED.fullmatch(text):
        return text.encode()
    return b"=?base64?" + b64encode(text.encode(errors="replace")) + b"?="
