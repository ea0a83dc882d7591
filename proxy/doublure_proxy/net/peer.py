"""One end of an HTTP/1.1 connection: h11's state machine on a byte stream."""

import json
from collections.abc import AsyncIterator, Iterable
from http import HTTPStatus

import anyio
import h11
from anyio.abc import ByteStream

from doublure.base.errors import InputError
from doublure.policy.destinations import Endpoint
from doublure_proxy.net.refusals import Refusal, Why
from doublure_proxy.net.streams import BROKEN, Prefixed, linger

Headers = list[tuple[bytes, bytes]]

DECISION_HEADER = b"doublure-decision"
_LARGEST_HEAD = 128 * 1024
_LONGEST_MESSAGE = 1024


def header(headers: Iterable[tuple[bytes, bytes]], name: bytes) -> str:
    """Every value of a header, joined as HTTP joins them. `name` is in lower case."""
    return ", ".join(value.decode("latin-1") for key, value in headers if key.lower() == name)


class Peer:
    """Raises one of `BROKEN` when the other end has gone, and `h11.RemoteProtocolError` when it speaks no HTTP."""

    def __init__(self, stream: ByteStream, role: type[h11.CLIENT] | type[h11.SERVER]) -> None:
        self.stream = stream
        self.http = h11.Connection(role, max_incomplete_event_size=_LARGEST_HEAD)
        self._request: h11.Request | None = None

    async def receive(self) -> h11.Event:
        while (event := self.http.next_event()) is h11.NEED_DATA:
            await self.read_more()
        if not isinstance(event, h11.Event) or isinstance(event, h11.ConnectionClosed):
            raise anyio.EndOfStream
        if isinstance(event, h11.Request):
            self._request = event
        return event

    async def read_more(self) -> bool:
        """Take in what comes next, unparsed. False once the other end has finished sending."""
        try:
            data = await self.stream.receive()
        except anyio.EndOfStream:
            data = b""
        self.http.receive_data(data)
        return bool(data)

    async def request(self) -> h11.Request:
        try:
            request = await self.receive()
        except h11.RemoteProtocolError:
            raise Refusal(Why.MALFORMED, "the request is not valid HTTP/1.1") from None
        assert isinstance(request, h11.Request)
        return request

    async def response(self) -> h11.Response | h11.InformationalResponse:
        """The final response, or the one that switches protocols."""
        while True:
            head = await self.receive()
            assert isinstance(head, h11.Response | h11.InformationalResponse)
            if head.status_code >= HTTPStatus.OK or head.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
                return head

    async def body(self) -> AsyncIterator[bytes]:
        """The rest of the current message. Trailers are dropped, since nothing here would read them."""
        if self.http.they_are_waiting_for_100_continue:
            await self.send(h11.InformationalResponse(status_code=100, headers=[], reason=b"Continue"))
        while isinstance(event := await self.receive(), h11.Data):
            yield bytes(event.data)

    async def send(self, *events: h11.Event) -> None:
        if data := b"".join(self.http.send(event) or b"" for event in events):
            await self.stream.send(data)

    async def answer(
        self, status: int, body: bytes, headers: Iterable[tuple[bytes, bytes]] = (), reason: str | None = None
    ) -> None:
        """Send a last, whole response, unless another has begun."""
        if self.http.our_state not in (h11.IDLE, h11.SEND_RESPONSE):
            return
        framing = [(b"content-length", b"%d" % len(body)), (b"connection", b"close")]
        phrase = (reason or HTTPStatus(status).phrase).encode("ascii", "replace")
        head = h11.Response(status_code=status, headers=[*headers, *framing], reason=phrase)
        answers_head = self._request and self._request.method == b"HEAD"
        await self.send(head, h11.Data(b"" if answers_head else body), h11.EndOfMessage())
        await self.linger()

    async def linger(self) -> None:
        await linger(self.stream)

    async def refuse(self, refusal: Refusal, advice: str = "") -> None:
        """Many clients show only the status line, so it carries the message too."""
        message = " ".join(f"Doublure: {refusal}. {advice}".split())
        body, media = f"{message}\n", b"text/plain; charset=utf-8"
        if self._request and header(self._request.headers, b"user-agent").startswith("kubectl"):
            # `kubectl exec` shows a refusal only if it is a Status.
            status = {"kind": "Status", "apiVersion": "v1", "status": "Failure", "code": refusal.status}
            body, media = json.dumps({**status, "message": message}), b"application/json"
        headers = [(b"content-type", media), (DECISION_HEADER, refusal.why.encode())]
        await self.answer(refusal.status, body.encode(), headers, message)

    async def accept_tunnel(self) -> ByteStream:
        await self.send(h11.Response(status_code=200, headers=[], reason=b"Connection established"))
        return self.detached()

    def detached(self) -> ByteStream:
        """The stream itself, once it carries HTTP no longer."""
        return Prefixed(bytes(self.http.trailing_data[0]), self.stream)

    def start_next_cycle(self) -> bool:
        """Make ready for another request, if the connection can take one."""
        reusable = self.http.our_state is h11.DONE and self.http.their_state is h11.DONE
        if reusable:
            self.http.start_next_cycle()
            self._request = None
        return reusable


async def connect_target(client: Peer, request: h11.Request) -> Endpoint:
    """Read the rest of a CONNECT, and return where it asks to go."""
    if header(request.headers, b"content-length") not in ("", "0") or header(request.headers, b"transfer-encoding"):
        raise Refusal(Why.MALFORMED, "a CONNECT takes no body")
    await client.receive()
    try:
        return Endpoint.parse(request.target.decode("ascii"))
    except InputError as error:
        raise Refusal(Why.MALFORMED, str(error)) from None


def connect_request(endpoint: Endpoint, headers: Headers) -> h11.Request:
    return h11.Request(method="CONNECT", target=str(endpoint), headers=[(b"host", str(endpoint).encode()), *headers])


def refusal_of(response: h11.Response | h11.InformationalResponse, relay: str) -> Refusal:
    """What a relay's answer to a CONNECT means. Only the gateway's own words are kept: others may name the host."""
    why = header(response.headers, DECISION_HEADER)
    if why not in set(Why):
        return Refusal(Why.UNREACHABLE, f"{relay} answered {response.status_code}")
    said = response.reason[:_LONGEST_MESSAGE].decode("ascii", "replace").removeprefix("Doublure: ").removesuffix(".")
    # The agent's tools would take a 407 for a question to them.
    return Refusal(Why.UNAVAILABLE if why == Why.UNAUTHENTICATED else Why(why), f"{relay} says: {said}")


async def open_tunnel(stream: ByteStream, endpoint: Endpoint, headers: Headers, relay: str) -> ByteStream:
    """Ask a relay for a tunnel. A failure closes the stream."""
    peer = Peer(stream, h11.CLIENT)
    try:
        await peer.send(connect_request(endpoint, headers), h11.EndOfMessage())
        response = await peer.response()
        if peer.http.their_state is not h11.SWITCHED_PROTOCOL:
            raise refusal_of(response, relay)
    except BaseException as error:
        await anyio.aclose_forcefully(stream)
        if isinstance(error, (*BROKEN, h11.RemoteProtocolError)):
            raise Refusal(Why.UNREACHABLE, f"{relay} gave no answer") from None
        raise
    return peer.detached()
