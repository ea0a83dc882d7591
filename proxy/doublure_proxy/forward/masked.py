"""The `masked` class on the way out: URL, headers and body, in one reading by the engine."""

from dataclasses import replace
from typing import Any

from doublure.engine import Masker

from doublure.policy.egress import Destination
from doublure_proxy.forward.checks import PROTOCOL_HEADERS, header_text, known_kinds, refuse_kinds
from doublure_proxy.forward.contents import (
    MediaType,
    Opened,
    body_text,
    open_body,
    open_form,
    open_path,
    strings,
    text_encoding,
    unreadable,
)
from doublure_proxy.forward.issued import RETURNED_PARAMETERS, Issued, rpc_messages
from doublure_proxy.forward.messages import Request, without
from doublure_proxy.forward.urls import split_target
from doublure_proxy.net.peer import Headers, header

# They describe bytes that masking or restoring changes, or would have the reply come in pieces.
_STALE_HEADERS = (b"content-length", b"content-md5", b"digest", b"content-digest", b"range", b"if-range")


def mask_request(masker: Masker, issued: Issued, rule: Destination, request: Request) -> Request:
    """`request.body` has been read whole, and decompressed."""
    assert isinstance(request.body, bytes)
    media = MediaType.parse(header(request.headers, b"content-type"))
    encoding = text_encoding(media, request.body) if request.body else "ascii"
    body = open_body(body_text(request.body, encoding), media) if request.body else Opened("", str)
    parts = [
        _open_target(issued, rule, request.target),
        _open_headers(masker, issued, without(request.headers, b"accept-encoding", *_STALE_HEADERS)),
        _without_envelopes(masker, issued, body),
    ]
    masked = masker.mask_json([part.value for part in parts], where="a request to a masked destination")
    target, headers, text = (part.write(value) for part, value in zip(parts, masked, strict=True))
    try:
        return replace(request, target=target, headers=headers, body=text.encode(encoding))
    except UnicodeEncodeError:
        raise unreadable("the body's charset cannot hold its masked text") from None


def _open_target(issued: Issued, rule: Destination, target: str) -> Opened:
    if as_issued := issued.original("target", target):
        return Opened(None, lambda _: as_issued)
    written, rest, query = split_target(rule, target)
    path, form = open_path(rest), open_form(query or "")
    mark = "" if query is None else "?"
    return Opened([path.value, form.value], lambda new: written + path.write(new[0]) + mark + form.write(new[1]))


def _open_headers(masker: Masker, issued: Issued, headers: Headers) -> Opened:
    refuse_kinds(known_kinds(masker, (name.decode() for name, _ in headers)), "a header's name")
    kept: Headers = [(b"Accept-Encoding", b"gzip")]
    names, fields = [], []
    for name, value in headers:
        text = header_text(value)
        if as_issued := issued.original_header(name.lower().decode(), text):
            kept.append((name, as_issued.encode()))
        elif name.lower() in PROTOCOL_HEADERS and not known_kinds(masker, [text]):
            kept.append((name, value))
        else:
            names.append(name)
            fields.append({name.decode(): text})

    def write(masked: list[dict[str, str]]) -> Headers:
        return kept + [(name, "".join(field.values()).encode()) for name, field in zip(names, masked, strict=True)]

    return Opened(fields, write)


def _without_envelopes(masker: Masker, issued: Issued, body: Opened) -> Opened:
    """Hide from the engine what JSON-RPC needs unchanged, and put it back afterwards."""
    held: list[tuple[int, str | None, str, Any]] = []
    for index, message in rpc_messages(body.value):
        for key in ("jsonrpc", "id", "method"):
            if isinstance(message.get(key), str | int):
                refuse_kinds(known_kinds(masker, (text for _, text in strings(message[key]))), f"a JSON-RPC {key}")
                held.append((index, None, key, message[key]))
                message[key] = None
        parameters = message.get("params")
        for key in RETURNED_PARAMETERS if isinstance(parameters, dict) else ():
            if isinstance(parameters.get(key), str) and (as_issued := issued.original(key, parameters[key])):
                held.append((index, "params", key, as_issued))
                parameters[key] = None

    def write(value: Any) -> Any:
        for index, inside, key, kept in held:
            message = value[index] if isinstance(value, list) else value
            (message.get(inside, {}) if inside else message)[key] = kept
        return body.write(value)

    return Opened(body.value, write)
