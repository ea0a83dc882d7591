"""Carries the hook's denials to the access log. The hook has no store, so in a pod they cross a Unix socket."""

import logging
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec

from doublure.base.errors import DoublureError

_Label = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9-]{1,32}$")]
_log = logging.getLogger(__name__)


class Denial(msgspec.Struct, frozen=True):
    """Holds nothing of the call itself. Every MCP tool is `mcp`, since its name can be private."""

    tool: _Label
    rule: _Label
    ports: tuple[int, int] | None = None
    """The agent's and the hook's, by which the proxy finds whose agent it was."""


def send_denial(path: Path, denial: Denial) -> None:
    """Never raises: a denial stands whether or not it can be recorded."""
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
            sender.settimeout(0.2)
            sender.sendto(msgspec.json.encode(denial), str(path))
    except OSError:
        _log.warning("a denial did not reach the access log", extra={"rule": denial.rule})


@contextmanager
def receiving_denials(path: Path, record: Callable[[Denial], object]) -> Iterator[None]:
    """Call `record`, from a thread, for each denial. The socket's folder must be out of the agent's reach."""
    path.unlink(missing_ok=True)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as receiver:
        receiver.bind(str(path))
        # The hook runs as another user.
        path.chmod(0o666)
        thread = threading.Thread(target=_receive, args=(receiver, record), daemon=True)
        thread.start()
        try:
            yield
        finally:
            receiver.sendto(b"", str(path))
            thread.join()


def _receive(receiver: socket.socket, record: Callable[[Denial], object]) -> None:
    while message := receiver.recv(256):
        try:
            record(msgspec.json.decode(message, type=Denial))
        except (msgspec.DecodeError, DoublureError):
            _log.warning("a denial was not recorded", exc_info=True)
