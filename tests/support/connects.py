"""Feeds arbitrary bytes to the forward proxy's handling of one connection, with no socket on either side."""

import logging
import re
from contextlib import suppress
from ipaddress import ip_address

import anyio
from anyio.abc import ByteStream

from doublure.policy import Policy
from doublure_proxy.forward.authority import Authority
from doublure_proxy.forward.classes import Classes
from doublure_proxy.forward.connection import Connection, Parts
from doublure_proxy.forward.credentials import Credentials
from doublure_proxy.forward.ledger import Ledger
from doublure_proxy.forward.routes import Routes
from doublure_proxy.forward.tcp.carrier import Carrier
from doublure_proxy.forward.tcp.signer import Signer
from doublure_proxy.net.dialer import Dialer
from doublure_proxy.net.streams import BROKEN
from doublure_proxy.outbound import Outbound

KINDS = ("internal", "masked", "fetch", "guarded", "tunnel")
POLICY = Policy.model_validate(
    {"egress": {"destinations": [{"host": f"{kind}.test", "class": kind} for kind in KINDS]}}
)


class Scripted(ByteStream):
    def __init__(self, data, step):
        self._data, self._step = data, step
        self.sent = b""

    async def receive(self, max_bytes=65536):
        await anyio.lowlevel.checkpoint()
        if not self._data:
            raise anyio.EndOfStream
        size = min(self._step, max_bytes)
        chunk, self._data = self._data[:size], self._data[size:]
        return chunk

    async def send(self, item):
        self.sent += item

    async def send_eof(self):
        pass

    async def aclose(self):
        pass


class Harness(logging.Handler):
    def __init__(self, project):
        super().__init__(logging.ERROR)
        self._project, self._authority = project, Authority(project.store)
        self.lookups, self._failures = [], []

    def emit(self, record):
        self._failures.append(record.exc_info[1])

    async def _resolve(self, host):
        self.lookups.append(host)
        return [ip_address("192.0.2.1")]

    async def _connect(self, _address, _port):
        return Scripted(b"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 2\r\n\r\nok", 65536)

    async def feed(self, data, step=65536):
        """Check what must hold of any input, and give the statuses that the client saw."""
        project, client, self.lookups, self._failures = self._project, Scripted(data, step), [], []
        outbound = Outbound(Dialer(resolver=self._resolve, connector=self._connect))
        routes, credentials = Routes(lambda: POLICY.egress, outbound, [], []), Credentials(None, None, print)
        ledger = Ledger(project.store, project.log)
        carrier = Carrier(routes, self._authority, credentials, Signer(routes, credentials, ledger), ledger)
        parts = Parts(routes, self._authority, Classes(project), credentials, ledger, carrier)
        logging.getLogger("doublure_proxy").addHandler(self)
        try:
            with anyio.fail_after(60), suppress(*BROKEN):
                await Connection(parts, client).serve()
        finally:
            logging.getLogger("doublure_proxy").removeHandler(self)
        if self._failures:
            raise self._failures[0]
        assert set(self.lookups) <= {f"{kind}.test" for kind in KINDS}
        assert client.sent == b"" or client.sent.startswith(b"HTTP/1.1 ")
        return [int(status) for status in re.findall(rb"HTTP/1\.1 (\d{3}) ", client.sent)]
