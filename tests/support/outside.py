"""The host outside the cluster. A test runs its server on loopback, and `expose` makes it answer there."""

import asyncio
import ctypes
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from urllib.parse import urlsplit

from anyio.from_thread import start_blocking_portal

from doublure_operator.shared.certificates import KeyPair, current_authority, current_server
from tests.support.cluster import STATE, facts

_CLONE_NEWNET = 0x40000000


class Outside:
    """`address` is its IP address, and every name under `.test` resolves to it. `ca` signs its certificates."""

    def __init__(self, portal):
        self.address = facts()["outside"]
        self.connections = []
        self._portal = portal
        self._authority = _lasting_authority()
        self.ca = self._authority.cert.decode()

    def expose(self, url, host, port=0, tls=True):
        """Relay to the server at `url` on loopback, adding TLS unless told not to. Gives the URL that pods use."""
        target = urlsplit(url)
        assert target.hostname == "127.0.0.1"
        listener = self.listen(port)
        port = listener.getsockname()[1]

        async def relay(reader, writer):
            self.connections.append((host, writer.get_extra_info("peername")[0]))
            with suppress(OSError, asyncio.CancelledError):  # cancelled when the tests end
                far_reader, far_writer = await asyncio.open_connection(target.hostname, target.port)
                await asyncio.gather(_pipe(reader, far_writer), _pipe(far_reader, writer))
                far_writer.close()
            writer.close()

        context = self._server_context(host) if tls else None
        self._portal.call(lambda: asyncio.start_server(relay, sock=listener, ssl=context))
        return f"{'https' if tls else 'http'}://{host}:{port}"

    def listen(self, port=0):
        """A listening socket on the outside host."""

        def bind():
            if network := facts()["network"]:
                with open(network) as namespace:
                    assert ctypes.CDLL(None).setns(namespace.fileno(), _CLONE_NEWNET) == 0
            return socket.create_server((self.address, port))

        with ThreadPoolExecutor(1) as thread:  # only this thread changes its network, and it ends here
            return thread.submit(bind).result()

    def _server_context(self, host):
        file = STATE / f"{host}.pem"
        file.write_bytes(b"".join(current_server(None, self._authority, [host], datetime.now(UTC))))
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(file)
        return context


def _lasting_authority():
    """One for the cluster's life, so that a second run has nothing to change in the release."""
    files = [STATE / "outside-ca.crt", STATE / "outside-ca.key"]
    held = KeyPair(*(file.read_bytes() for file in files)) if files[1].exists() else None
    authority = current_authority(held, datetime.now(UTC))
    for file, content in zip(files, authority, strict=True):
        file.write_bytes(content)
    return authority


async def _pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
        if writer.can_write_eof():
            writer.write_eof()
            return
    writer.close()


@contextmanager
def outside_host():
    with start_blocking_portal() as portal:
        yield Outside(portal)
