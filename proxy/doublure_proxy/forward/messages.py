"""A request and a reply as the forward proxy passes them on, without what belongs to one hop."""

import re
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass

import h11

from doublure.base.errors import InputError
from doublure.policy.destinations import Endpoint
from doublure_proxy.net.peer import Headers, header
from doublure_proxy.net.refusals import Refusal, Why

Chunks = AsyncIterator[bytes]

_HOP_BY_HOP = {
    *(b"connection", b"keep-alive", b"proxy-connection", b"proxy-authorization", b"proxy-authenticate"),
    *(b"te", b"trailer", b"transfer-encoding", b"upgrade", b"expect", b"http2-settings", b"alt-svc"),
}
# With these a server would do, or serve, something other than what the rules were checked against.
_OVERRIDES = {
    *(b"host", b"x-http-method-override", b"x-http-method", b"x-method-override"),
    *(b"x-original-url", b"x-rewrite-url", b"x-forwarded-host", b"x-host", b"forwarded"),
}
# Not h2c: it would carry further requests, unread.
_UPGRADES = re.compile(r"websocket|SPDY/3\.1", re.IGNORECASE)
_ABSOLUTE = re.compile(r"(https?)://([^/?#]*)(.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Origin:
    endpoint: Endpoint
    tls: bool

    @property
    def authority(self) -> str:
        return str(self.endpoint).removesuffix(":443" if self.tls else ":80")

    @property
    def url(self) -> str:
        return f"{'https' if self.tls else 'http'}://{self.authority}"


@dataclass(frozen=True)
class Request:
    origin: Origin
    method: str
    target: str
    """The path, with any query."""
    headers: Headers
    body: Chunks | bytes
    """Bytes once it has been read whole; `b""` from the start if there is none."""
    upgrade: str = ""


@dataclass(frozen=True)
class Reply:
    status: int
    reason: bytes
    headers: Headers
    body: Chunks | None


def without(headers: Headers, *names: bytes) -> Headers:
    return [(name, value) for name, value in headers if name.lower() not in names]


def end_to_end(head: h11.Request | h11.Response | h11.InformationalResponse) -> Headers:
    dropped = {*_HOP_BY_HOP, *(name.strip().encode("latin-1") for name in _listed(head.headers, b"connection"))}
    if header(head.headers, b"transfer-encoding"):
        dropped.add(b"content-length")
    return without(head.headers.raw_items(), *dropped)


def _listed(headers: Iterable[tuple[bytes, bytes]], name: bytes) -> list[str]:
    return header(headers, name).lower().split(",")


def locate(head: h11.Request, tunnel: Origin | None) -> tuple[Origin, str]:
    """Where a request is going, and its path there. `tunnel` is the CONNECT that it came in."""
    target = head.target.decode("latin-1")
    origin = tunnel
    if absolute := _ABSOLUTE.fullmatch(target):
        tls = absolute[1].lower() == "https"
        origin = Origin(_endpoint(absolute[2], 443 if tls else 80), tls)
        target = "/" + absolute[3].removeprefix("/")
    if origin is None or not target.startswith("/") or head.method == b"CONNECT":
        raise Refusal(Why.MALFORMED, "this is a proxy: send it a CONNECT, or a whole http:// URL")
    return origin, target


def read_request(head: h11.Request, origin: Origin, target: str, tunnel: Origin | None, body: Chunks) -> Request:
    host = header(head.headers, b"host")
    if (tunnel and origin != tunnel) or (host and _endpoint(host, origin.endpoint.port) != origin.endpoint):
        raise Refusal(Why.NAME_MISMATCH, "the request names another host than the one that it was sent to")
    has_body = header(head.headers, b"transfer-encoding") or int(header(head.headers, b"content-length") or 0)
    upgrade = header(head.headers, b"upgrade")
    return Request(
        origin,
        head.method.decode("ascii"),
        target,
        without(end_to_end(head), *_OVERRIDES),
        body if has_body else b"",
        upgrade if _UPGRADES.fullmatch(upgrade) else "",
    )


def _endpoint(authority: str, default_port: int) -> Endpoint:
    try:
        return Endpoint.parse(authority, default_port)
    except InputError as error:
        raise Refusal(Why.MALFORMED, str(error)) from None


def outgoing(request: Request) -> h11.Request:
    """The head to send, framed for the body as it now is."""
    headers = [(b"Host", request.origin.authority.encode()), *request.headers]
    if isinstance(request.body, bytes):
        headers = without(headers, b"content-length")
        if request.body or request.method in ("POST", "PUT", "PATCH"):
            headers.append((b"Content-Length", b"%d" % len(request.body)))
    elif not header(headers, b"content-length"):
        headers.append((b"Transfer-Encoding", b"chunked"))
    if request.upgrade:
        headers += [(b"Connection", b"Upgrade"), (b"Upgrade", request.upgrade.encode())]
    try:
        return h11.Request(method=request.method, target=request.target, headers=headers)
    except (h11.LocalProtocolError, UnicodeError):
        raise Refusal(Why.UNREADABLE, "the URL or a header is not valid once masked") from None
