"""Runs in the agent's container, on any Python 3: joins stdin and stdout to a port that the agent's user listens on.

The sidecars share the pod's network, and each has a user of its own. Usage: port_relay.py check|relay PORT
"""

from __future__ import annotations

import os
import socket
import sys
import threading
from contextlib import suppress

_LISTENING = "0A"
_TABLES = {socket.AF_INET: "/proc/net/tcp", socket.AF_INET6: "/proc/net/tcp6"}
_ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_CHUNK = 65536


def listeners(port: int) -> list[tuple[str, int]]:
    """The address and the user of each."""
    found = []
    for family, table in _TABLES.items():
        with suppress(FileNotFoundError), open(table, encoding="ascii") as rows:
            for _, local, _, state, _, _, _, user, *_ in map(str.split, rows):
                if state == _LISTENING and local.endswith(f":{port:04X}"):
                    # The kernel prints an address as 32-bit numbers, in the machine's own order of bytes.
                    numbers = (int(local[start : start + 8], 16) for start in range(0, local.index(":"), 8))
                    packed = b"".join(number.to_bytes(4, sys.byteorder) for number in numbers)
                    found.append((socket.inet_ntop(family, packed), int(user)))
    return found


def own_addresses(found: list[tuple[str, int]], me: int) -> list[str]:
    own = [_ANY_ADDRESS.get(address, address) for address, user in found if user == me]
    # A pod may have no ::1, and a listener on every address of IPv6 mostly takes IPv4 too.
    return [*own, "127.0.0.1"] if found == [("::", me)] else own


def relay(server: socket.socket) -> None:
    def outward() -> None:
        with suppress(OSError):
            for chunk in iter(lambda: os.read(0, _CHUNK), b""):
                server.sendall(chunk)
            server.shutdown(socket.SHUT_WR)

    threading.Thread(target=outward, daemon=True).start()
    with suppress(OSError):
        for chunk in iter(lambda: server.recv(_CHUNK), b""):
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()


def main(verb: str, port: int) -> str | None:
    """Gives what went wrong."""
    found = listeners(port)
    addresses = own_addresses(found, os.getuid())
    if not addresses and any(not address.startswith("127.") or address == "127.0.0.1" for address, _ in found):
        return f"Port {port} is one of Doublure's own, and only the agent's ports can be forwarded."
    if verb == "check":
        return None
    for address in addresses:
        with suppress(OSError), socket.create_connection((address, port)) as server:
            server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            relay(server)
            return None
    return f"No program of the agent's listens on port {port}."


if __name__ == "__main__":
    if problem := main(sys.argv[1], int(sys.argv[2])):
        print(problem, file=sys.stderr)
        sys.exit(2)
