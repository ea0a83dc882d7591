"""Serves control calls. A client sends its three standard streams and one line of JSON, and gets an exit code."""

import io
import json
import logging
import os
import select
import socket
import socketserver
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TextIO

from doublure.base.errors import InputError
from doublure_proxy.control.live import Call, Live

logger = logging.getLogger(__name__)

_LARGEST_REQUEST = 1 << 20
_REQUEST_SECONDS = 30
# A restart kills the client too, which must first pass its exit code to `kubectl exec`.
_RESTART_DELAY_SECONDS = 1.0

Runner = Callable[[Call], int]


class _Server(socketserver.ThreadingUnixStreamServer):
    daemon_threads = True

    def __init__(self, path: Path, live: Live, run: Runner) -> None:
        self._path, self._live, self._run = path, live, run
        super().__init__(str(path), socketserver.BaseRequestHandler)

    def server_activate(self) -> None:
        # Before it listens, so that no other user can ever connect.
        self._path.chmod(0o600)
        super().server_activate()

    def finish_request(self, request: socket.socket | tuple[bytes, socket.socket], client_address: object) -> None:
        assert isinstance(request, socket.socket)
        with ExitStack() as streams:
            call = _receive(request, self._live, streams)
            if call is None:
                return
            exit_code = self._run(call)
        with suppress(OSError):
            request.sendall(bytes([exit_code & 0xFF]))
        if call.store_replaced:
            time.sleep(_RESTART_DELAY_SECONDS)
            self._live.restart()

    def handle_error(self, request: object, client_address: object) -> None:
        logger.exception("a control call failed")


def _receive(connection: socket.socket, live: Live, streams: ExitStack) -> Call | None:
    connection.settimeout(_REQUEST_SECONDS)
    _, descriptors, _, _ = socket.recv_fds(connection, 1, 3)
    files = [_stream(descriptor, mode, streams) for descriptor, mode in zip(descriptors, "rww", strict=False)]
    with connection.makefile("rb") as reader:
        line = reader.readline(_LARGEST_REQUEST)
    connection.settimeout(None)
    try:
        caller, *arguments = words = json.loads(line)
        stdin, stdout, stderr = files
    except (ValueError, TypeError):
        return None
    if not (isinstance(words, list) and all(isinstance(word, str) for word in words)):
        return None

    def abandoned() -> bool:
        # The client sends nothing more, so the socket is readable only once it has gone.
        poll = select.poll()
        poll.register(connection, select.POLLIN)
        return bool(poll.poll(0))

    return Call(live, caller, arguments, stdin, stdout, stderr, abandoned)


def _stream(descriptor: int, mode: str, streams: ExitStack) -> TextIO:
    stream = io.TextIOWrapper(
        os.fdopen(descriptor, "rb") if mode == "r" else os.fdopen(descriptor, "wb"),
        encoding="utf-8",
        errors="backslashreplace",
        line_buffering=True,
    )

    @streams.callback
    def close() -> None:
        with suppress(OSError):
            stream.close()

    return stream


@contextmanager
def control_socket(path: Path, live: Live, run: Runner) -> Iterator[None]:
    """Serve calls at `path`, each in a thread. Whoever can connect is trusted to name the caller."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _clear_stale(path)
        server = _Server(path, live, run)
    except OSError as error:
        raise InputError(f"cannot listen on the control socket {path}: {error.strerror or error}") from None
    threading.Thread(target=server.serve_forever, name="control", daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()
        server.server_close()
        path.unlink(missing_ok=True)


def _clear_stale(path: Path) -> None:
    """Remove the socket of a proxy that was killed, but not that of one that is running."""
    if path.is_socket():
        with socket.socket(socket.AF_UNIX) as probe:
            if probe.connect_ex(str(path)):
                path.unlink()
