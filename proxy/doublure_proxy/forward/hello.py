"""Reads the server name of a TLS ClientHello. OpenSSL does the parsing, in a handshake that goes no further."""

import ssl
from contextlib import suppress
from functools import partial

from doublure.policy.destinations import Endpoint
from doublure_proxy.net.refusals import Refusal, Why

_HANDSHAKE_RECORD = b"\x16"
_LARGEST_HELLO = 65536


def is_tls(first_bytes: bytes) -> bool:
    return first_bytes.startswith(_HANDSHAKE_RECORD)


class Hello:
    """Takes a connection's first bytes, as they come."""

    def __init__(self) -> None:
        self.data = b""
        self._names: list[str | None] = []
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.sni_callback = partial(_note_and_stop, self._names)
        self._incoming = ssl.MemoryBIO()
        self._handshake = context.wrap_bio(self._incoming, ssl.MemoryBIO(), server_side=True)

    def feed(self, chunk: bytes) -> bool:
        """Whether there is nothing more to wait for."""
        self.data += chunk
        self._incoming.write(chunk)
        with suppress(ssl.SSLError):
            try:
                self._handshake.do_handshake()
            except ssl.SSLWantReadError:
                return len(self.data) > _LARGEST_HELLO
        return True

    def mismatch(self, endpoint: Endpoint) -> Refusal | None:
        """A hello may give no name, as for an address. One that cannot be read might give any."""
        if self._names and (self._names[0] or endpoint.host).lower().removesuffix(".") == endpoint.host:
            return None
        return Refusal(Why.NAME_MISMATCH, "the name in the TLS handshake is not the one in the CONNECT")


def _note_and_stop(names: list[str | None], _connection: object, name: str | None, _context: object) -> int:
    names.append(name)
    return ssl.ALERT_DESCRIPTION_HANDSHAKE_FAILURE
