"""The `tunnel` class: bytes are relayed and counted. Only the name in a TLS handshake is looked at."""

from collections.abc import Callable

import anyio
from anyio.abc import ByteStream

from doublure.policy.destinations import Endpoint
from doublure_proxy.forward.hello import Hello, is_tls
from doublure_proxy.net.refusals import Refusal
from doublure_proxy.net.streams import relay


async def relay_tunnel(client: ByteStream, server: ByteStream, endpoint: Endpoint, meter: Callable[..., None]) -> None:
    """Another name in the handshake would reach another site behind the same front, so it ends the tunnel."""
    hello: Hello | None = Hello()
    mismatch: Refusal | None = None

    def outward(chunk: bytes) -> bytes:
        nonlocal hello, mismatch
        if hello and is_tls(hello.data or chunk):
            if not hello.feed(chunk):
                return b""
            if mismatch := hello.mismatch(endpoint):
                raise anyio.BrokenResourceError
            chunk = hello.data
        hello = None
        meter(sent=len(chunk))
        return chunk

    def inward(chunk: bytes) -> bytes:
        meter(received=len(chunk))
        return chunk

    meter(count=1)
    await relay(client, server, outward, inward)
    if mismatch:
        raise mismatch
