"""The `masked` class on the way out: URL, headers and body, in one reading by the engine.

What must stay as it is gets checked when it is written back, by which time the engine has learnt from the rest.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import quote

from doublure.engine.engine import Masker, Piece
from doublure.engine.masking import json_values
from doublure.engine.posts import known_kinds
from doublure.policy.egress import Destination
from doublure.project.counters import Counters
from doublure.values.classes import Kind
from doublure_proxy.forward.checks import header_text, is_protocol, refuse_kinds
from doublure_proxy.forward.contents import (
    MediaType,
    Opened,
    body_text,
    open_body,
    open_form,
    open_path,
    text_encoding,
    unreadable,
)
from doublure_proxy.forward.issued import RETURNED_PARAMETERS, Issued, rpc_messages
from doublure_proxy.forward.messages import Request, without
from doublure_proxy.forward.mirrored import is_mirror, mirrored
from doublure_proxy.forward.urls import split_target
from doublure_proxy.net.peer import Headers, header

# They describe bytes that masking or restoring changes, or would have the reply come in pieces.
_STALE_HEADERS = (b"content-length", b"content-md5", b"digest", b"content-digest", b"range", b"if-range")
# The last two are ids as well: they pair a cancellation or a report of progress with its call.
_ENVELOPE = (("jsonrpc",), ("id",), ("method",), ("params", "requestId"), ("params", "_meta", "progressToken"))
_MAY_HOLD_A_PLUS = (Kind.SECRET, Kind.EMAIL, Kind.CLOUD_ID)
_COOKIE = "Cookie: "


def mask_request(masker: Masker, counters: Counters, issued: Issued, rule: Destination, request: Request) -> Request:
    """`request.body` has been read whole, and decompressed."""
    assert isinstance(request.body, bytes)
    media = MediaType.parse(header(request.headers, b"content-type"))
    encoding = text_encoding(media, request.body) if request.body else "ascii"
    form = partial(_open_form, masker)
    original = body_text(request.body, encoding) if request.body else ""
    body = open_body(original, media, form) if request.body else Opened("", str)
    mirrors = [(name, value) for name, value in request.headers if is_mirror(name)]
    request = replace(request, headers=[each for each in request.headers if each not in mirrors])
    parts = [
        _open_target(masker, issued, rule, request.target),
        _open_headers(masker, issued, request),
        _open_cookies(issued, request.headers),
        _without_envelopes(masker, issued, body),
    ]
    masked = _mask(masker, counters, issued, parts)
    target, headers, cookies, text = (part.write(value) for part, value in zip(parts, masked, strict=True))
    if mirrors:
        headers += mirrored(mirrors, original, text)
    try:
        return replace(request, target=target, headers=headers + cookies, body=text.encode(encoding))
    except UnicodeEncodeError:
        raise unreadable("the body's charset cannot hold its masked text") from None


def _mask(masker: Masker, counters: Counters, issued: Issued, parts: list[Opened]) -> Any:
    value = [part.value for part in parts]
    own = (each for each in json_values.texts(value) if issued.original_field(*each) is None)
    pieces = [Piece(text, "web request", path=keys) for text, keys in own]
    results = masker.mask_all(pieces, [*value, *(part.record for part in parts)])
    if any(result.withheld for result in results):
        raise unreadable("part of the request cannot be masked exactly")
    counters.add(Counter(f"masked:{kind}" for result in results for kind in Counter(result.counts).elements()))
    masked = {(piece.text, piece.path): result.text for piece, result in zip(pieces, results, strict=True)}
    return json_values.rebuilt(
        value, lambda *each: masked[each] if each in masked else issued.original_field(*each) or ""
    )


def _open_form(masker: Masker, text: str) -> Opened:
    """`curl -d` escapes nothing, and reading a value's own `+` or `&` as the form's would cut that value in two."""
    known = masker.known(text) if "+" in text or "&" in text else []
    # Whatever wrote `ask+name%40zone` did escape, so its `+` is a space.
    found = [span for span in (masker.find(text) if "+" in text else ()) if "%40" not in text[span.start : span.end]]
    escaped = {
        at: quote(text[at])
        for marks, spans in (("+", found), ("+&", known))
        for span in spans
        for at in range(span.start, span.end)
        # Between the words of a name or the groups of a number, a plus is a space.
        if text[at] in marks and (text[at] == "&" or at == span.start or span.kind in _MAY_HOLD_A_PLUS)
    }
    return open_form("".join(escaped.get(at, each) for at, each in enumerate(text)) if escaped else text)


def _open_target(masker: Masker, issued: Issued, rule: Destination, target: str) -> Opened:
    if as_issued := issued.original("target", target):
        return Opened(None, lambda _: as_issued)
    written, rest, query = split_target(rule, target)
    path, form = open_path(rest), _open_form(masker, query or "")
    mark = "" if query is None else "?"

    def write(new: list[Any]) -> str:
        return str(written + path.write(new[0]) + mark + form.write(new[1]))

    return Opened([path.value, form.value], write, form.record)


def _open_headers(masker: Masker, issued: Issued, request: Request) -> Opened:
    headers = without(request.headers, b"accept-encoding", b"cookie", *_STALE_HEADERS)
    kept: Headers = [(b"Accept-Encoding", b"gzip")]
    names, fields, unmasked = [], [], [name.decode() for name, _ in headers]
    for name, value in headers:
        text = header_text(value)
        if as_issued := issued.original_header(name.lower().decode(), text):
            kept.append((name, as_issued.encode()))
        elif text == request.origin.url:
            kept.append((name, value))
        elif is_protocol(name, value) and not known_kinds(masker, [text]):
            kept.append((name, value))
            unmasked.append(text)
        else:
            names.append(name)
            fields.append({name.decode(): text})

    def write(masked: list[dict[str, str]]) -> Headers:
        refuse_kinds(known_kinds(masker, unmasked), "a header that cannot be masked")
        return kept + [(name, "".join(field.values()).encode()) for name, field in zip(names, masked, strict=True)]

    return Opened(fields, write)


def _open_cookies(issued: Issued, headers: Headers) -> Opened:
    """The engine knows a session's cookie by the header's name before it. Those that the server set go back to it."""
    lines = (header_text(value) for name, value in headers if name.lower() == b"cookie")
    cookies = [cookie.strip() for line in lines for cookie in line.split(";") if cookie.strip()]
    originals = [issued.original("cookie", cookie) for cookie in cookies]

    def write(masked: list[str]) -> Headers:
        sent = [original or line.removeprefix(_COOKIE) for original, line in zip(originals, masked, strict=True)]
        return [(b"Cookie", "; ".join(sent).encode())] if sent else []

    return Opened(["" if own else _COOKIE + cookie for cookie, own in zip(cookies, originals, strict=True)], write)


def _without_envelopes(masker: Masker, issued: Issued, body: Opened) -> Opened:
    """Hide from the engine what JSON-RPC needs unchanged, and put it back afterwards."""
    held: list[tuple[int, Sequence[str], str | int]] = []
    unmasked: list[str] = []
    for index, message in rpc_messages(body.value):
        for path in _ENVELOPE:
            if isinstance(value := _holder(message, path).get(path[-1]), str | int):
                unmasked.append(str(value))
                held.append((index, path, value))
        for key in RETURNED_PARAMETERS:
            value = _holder(message, ("params", key)).get(key)
            if isinstance(value, str) and (as_issued := issued.original(key, value)):
                held.append((index, ("params", key), as_issued))

    def fill(messages: Any, *, blank: bool) -> Any:
        for index, path, kept in held:
            _holder(messages[index] if isinstance(messages, list) else messages, path)[path[-1]] = (
                None if blank else kept
            )
        return messages

    def write(masked: Any) -> Any:
        refuse_kinds(known_kinds(masker, unmasked), "a JSON-RPC id or method")
        return body.write(fill(masked, blank=False))

    return Opened(fill(body.value, blank=True), write, body.record)


def _holder(message: dict[str, Any], path: Sequence[str]) -> dict[str, Any]:
    """The object that holds the last key of `path`, or an empty one."""
    for key in path[:-1]:
        message = message[key] if isinstance(message.get(key), dict) else {}
    return message
