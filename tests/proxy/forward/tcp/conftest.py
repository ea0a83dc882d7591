import socket
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from dns import message, query, rcode

from doublure_proxy.forward.ledger import read_rows
from tests.support.forward import running_forward
from tests.support.logins import free_port


@pytest.fixture
def pod(tmp_path):
    """A forward proxy as in a pod. `resolve` asks its name server, and `agent_socket` is what ssh signs with."""
    port = free_port(socket.SOCK_DGRAM)

    def resolve(name, kind="A"):
        reply = query.udp(message.make_query(name, kind), "127.0.0.1", 30, port)
        return reply.answer[0][0].address if reply.answer else rcode.to_text(reply.rcode())

    def decisions():
        forward.flush()
        return {(row.destination, row.kind, row.decision): row.count for row in read_rows(forward.project.store)}

    # The path of a socket must be short.
    with (
        TemporaryDirectory() as short,
        running_forward(tmp_path, None, ("127.0.0.1", port), Path(short, "s")) as forward,
    ):
        forward.resolve, forward.decisions, forward.dns_port = resolve, decisions, port
        forward.agent_socket = Path(short, "s")
        yield forward
