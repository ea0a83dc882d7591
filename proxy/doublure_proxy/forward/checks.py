"""The classes that change nothing and may refuse: `fetch` and `guarded`."""

import json
import re
from dataclasses import replace
from typing import get_args
from urllib.parse import unquote

from doublure.engine.engine import Engine, Masker, Piece
from doublure.engine.masking import json_values
from doublure.engine.posts import found_kinds, known_kinds, recognised_kinds
from doublure.policy.egress import Destination, Method
from doublure.values.classes import Kind
from doublure_proxy.forward.contents import MediaType, body_text, open_body, open_form, text_encoding
from doublure_proxy.forward.issued import Issued
from doublure_proxy.forward.messages import Request
from doublure_proxy.forward.urls import chosen_labels, split_target
from doublure_proxy.net.peer import Headers, header
from doublure_proxy.net.refusals import Refusal, Why

# What a download needs. npm, for one, also sends the project's scope and the command that was typed.
_FETCH_HEADERS = {
    *(b"accept", b"accept-encoding", b"accept-language", b"user-agent", b"authorization", b"git-protocol"),
    *(b"range", b"if-range", b"if-match", b"if-none-match", b"if-modified-since", b"if-unmodified-since"),
    *(b"cache-control", b"pragma"),
}
_PROTOCOL_HEADERS = {
    *(b"accept", b"accept-encoding", b"accept-language", b"content-type", b"content-length", b"content-encoding"),
    *(b"cache-control", b"if-modified-since", b"git-protocol", b"mcp-protocol-version", b"mcp-method"),
}
# What their grammar allows that masking would take for a name: `application/vnd.api+json` is no host.
_GRAMMAR = re.compile(
    r"\b(?:application|text|image|audio|video|font|multipart)/[\w.+*-]+|\bq=[01]\.\d{1,3}(?![\w.])|\bboundary=[^;]*"
)
_NAME_LIKE = re.compile(r"[.@%]|::")
# What a path's shape alone suggests, and the destination's own names for things.
_OWN_NAMES = {Kind.REPOSITORY, Kind.PROJECT, Kind.USER, Kind.IMAGE}


def refuse_kinds(kinds: set[str], where: str) -> None:
    if kinds:
        raise Refusal(
            Why.REAL_VALUE, f"{where} holds a real value (class {', '.join(sorted(kinds))}); nothing was sent"
        )


def is_protocol(name: bytes, value: bytes) -> bool:
    """Whether a header holds only HTTP's or MCP's own words. With anything more, it is content like any other."""
    return name.lower() in _PROTOCOL_HEADERS and not _NAME_LIKE.search(_GRAMMAR.sub("", header_text(value)))


def check_host_and_method(masker: Masker, rule: Destination, request: Request) -> None:
    """Neither can be masked."""
    refuse_kinds(known_kinds(masker, [chosen_labels(rule, request.origin.endpoint.host)]), "the host's name")
    if not request.method.isalpha():
        raise Refusal(Why.METHOD_OR_PATH, "a method must be one word, of letters only")
    if request.method not in get_args(Method):
        refuse_kinds(known_kinds(masker, [request.method]), "the method")


def check_fetch(masker: Masker, rule: Destination, request: Request) -> Request:
    if request.body:
        raise Refusal(Why.METHOD_OR_PATH, "a fetch destination takes no request body")
    _, path, query = split_target(rule, request.target)
    refuse_kinds(known_kinds(masker, [path, query or ""]), "the URL")
    needed = [(name, value) for name, value in request.headers if name.lower() in _FETCH_HEADERS]
    return replace(request, headers=[each for each in needed if not known_kinds(masker, _lines([each]))])


def check_guarded(engine: Engine, issued: Issued, rule: Destination, request: Request) -> Request:
    """`request.body` has been read whole, and decompressed."""
    masker = engine.masker()
    _, path, query = split_target(rule, request.target)
    # A webhook's path is its password. Where the rule lists paths, a secret under one of them is taken for that.
    kinds = (found_kinds(masker, [Piece(unquote(path))]) - _OWN_NAMES) | known_kinds(masker, [path])
    kinds -= {Kind.SECRET} if rule.paths else set()
    own = [(name, _foreign(issued, value) if name.lower() == b"cookie" else value) for name, value in request.headers]
    headers = [(name, value) for name, value in own if not is_protocol(name, value)]
    pieces = [Piece(line) for line in _lines(headers)]
    opened = [open_form(query or "")]
    if isinstance(request.body, bytes) and request.body:
        media = MediaType.parse(header(request.headers, b"content-type"))
        text = body_text(request.body, text_encoding(media, request.body))
        # The text as well as its value, which has lost any repeated key.
        pieces.append(Piece(text))
        opened.append(open_body(text, media))
    posted = [one.value for one in opened]
    pieces += [Piece(json.dumps(one.record, ensure_ascii=False)) for one in opened if one.record]
    pieces += [Piece(text, typed=True, path=keys) for text, keys in json_values.texts(posted)]
    kinds |= found_kinds(masker, pieces)
    kinds |= known_kinds(masker, [*_lines(own), *(piece.text for piece in pieces)])
    if rule.forbid and engine.rules().decider.opens_something:
        # Opening a whole class to the provider does not undo a rule that forbids that class here.
        chosen = [Piece(unquote(path)), *pieces]
        kinds |= recognised_kinds(engine, chosen, lambda kind, decision: kind in rule.forbid and decision.by_class)
    refuse_kinds(kinds & {Kind.SECRET, *rule.forbid} if rule.forbid else kinds, "the post")
    return request


def _foreign(issued: Issued, cookies: bytes) -> bytes:
    """Less those that are as the server set them. One that was restored holds real values, which it has not seen."""
    given = ((one, one.strip().decode("latin-1")) for one in cookies.split(b";"))
    return b";".join(one for one, cookie in given if issued.original("cookie", cookie) != cookie)


def _lines(headers: Headers) -> list[str]:
    return [header_text(name + b": " + value) for name, value in headers]


def header_text(raw: bytes) -> str:
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("latin-1")
