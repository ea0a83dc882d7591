"""The proxy's own connection to a destination: verified, and kept for the client's next request."""

import select
import ssl
import threading
import time
from collections.abc import Awaitable, Callable
from functools import lru_cache

import anyio
import h11
from anyio.abc import ByteStream, SocketAttribute
from anyio.streams.tls import TLSAttribute
from anyio.to_thread import run_sync

from doublure_proxy.forward.messages import Origin
from doublure_proxy.net.peer import Peer
from doublure_proxy.net.refusals import Refusal, Why
from doublure_proxy.net.streams import BROKEN, start_tls, trusting

# Under the shortest time that common servers keep an idle connection, so that none closes under a request.
_IDLE_SECONDS = 1.5

_loading = threading.Lock()


def client_context(private_ca: str, protocol: str = "http/1.1") -> ssl.SSLContext:
    # The public roots take megabytes to load, and a package manager opens dozens of connections at once.
    with _loading:
        return _cached_context(private_ca, protocol)


@lru_cache(maxsize=16)
def _cached_context(private_ca: str, protocol: str) -> ssl.SSLContext:
    context = trusting(public=True)
    context.set_alpn_protocols([protocol])
    if private_ca:
        context.load_verify_locations(cadata=private_ca)
        context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    return context


async def verified(stream: ByteStream, context: ssl.SSLContext, host: str) -> ByteStream:
    try:
        return await start_tls(stream, context, host)
    except ssl.SSLCertVerificationError as error:
        # OpenSSL's own words quote the name when it is the name that is wrong.
        cause = "it is for another name" if "mismatch" in error.verify_message else error.verify_message
        advice = "a private CA goes in the destination's `ca`"
        raise Refusal(Why.BAD_CERTIFICATE, f"the destination's certificate is refused: {cause}; {advice}") from None
    except BROKEN:
        raise Refusal(Why.UNREACHABLE, "the destination did not complete a TLS handshake") from None


class Upstream:
    def __init__(self) -> None:
        self._peer: Peer | None = None
        self._leads_to: tuple[Origin, str] | None = None
        self._idle_since = 0.0

    async def reach(self, origin: Origin, private_ca: str, dial: Callable[[], Awaitable[ByteStream]]) -> Peer:
        if self._peer and self._leads_to == (origin, private_ca) and self._is_fresh(self._peer):
            return self._peer
        await self.aclose()
        context = await run_sync(client_context, private_ca) if origin.tls else None
        stream = await dial()
        if context:
            stream = await verified(stream, context, origin.endpoint.host)
        self._peer, self._leads_to = Peer(stream, h11.CLIENT), (origin, private_ca)
        return self._peer

    @property
    def certificate(self) -> bytes | None:
        """The destination's, in DER. Without TLS of its own, the stream would show the gateway's."""
        if not (self._peer and self._leads_to and self._leads_to[0].tls):
            return None
        return self._peer.stream.extra(TLSAttribute.peer_certificate_binary)

    async def release(self) -> None:
        self._idle_since = time.monotonic()
        if self._peer and not self._peer.start_next_cycle():
            await self.aclose()

    async def aclose(self) -> None:
        peer, self._peer = self._peer, None
        if peer:
            await anyio.aclose_forcefully(peer.stream)

    def _is_fresh(self, peer: Peer) -> bool:
        descriptor = peer.stream.extra(SocketAttribute.raw_socket).fileno()
        if descriptor < 0 or time.monotonic() - self._idle_since > _IDLE_SECONDS or peer.http.trailing_data[0]:
            return False
        unasked = select.poll()
        unasked.register(descriptor, select.POLLIN)
        return not unasked.poll(0)
