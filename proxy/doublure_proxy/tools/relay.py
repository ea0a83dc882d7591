"""Starts the server, and carries lines between it and the client."""

import os
import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from threading import Lock, Thread
from typing import IO, Any

from doublure.api import Run
from doublure.base import exact_json
from doublure.base.errors import InputError
from doublure.base.logs import describe
from doublure_proxy.tools.messages import Exchange, Routed
from doublure_proxy.tools.server_log import ServerLog

# How long a server has to finish once its input has ended, and then to obey SIGTERM.
_GRACE_SECONDS = 10


class _Lines:
    """An output that several threads write whole lines to. A reader that has gone is no fault."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._lock = stream, Lock()

    def write(self, line: str) -> None:
        with self._lock, suppress(OSError, ValueError):
            self._stream.write(line.encode("utf-8", "replace") + b"\n")
            self._stream.flush()

    def close(self) -> None:
        with self._lock, suppress(OSError):
            self._stream.close()


def relay(run: Run, command: Sequence[str], incoming: IO[bytes], outgoing: IO[bytes], log: IO[bytes]) -> int:
    """Serve until the server ends, and return its exit status. What it prints to its log is masked too."""
    server = _start(command)
    assert server.stdin and server.stdout and server.stderr
    exchange = Exchange(run)
    to_client, to_server, to_log = _Lines(outgoing), _Lines(server.stdin), _Lines(log)

    def send(routed: Routed) -> None:
        for lines, message in zip((to_client, to_server), routed, strict=True):
            if message:
                lines.write(exact_json.dumps(message))

    def read_client() -> None:
        for line in filter(bytes.strip, incoming):
            send(exchange.from_client(_parsed(line)))
        to_server.close()
        _stop(server, _GRACE_SECONDS)

    def note(line: bytes) -> None:
        try:
            to_log.write(run.mask(line.decode("utf-8", "replace").rstrip()))
        except Exception as error:
            to_log.write(f"[Doublure withheld a line: {describe(error)}]")

    _in_background(read_client)
    logging = _in_background(partial(_read_log, server.stderr, ServerLog(note)))
    stray = ServerLog(note)
    try:
        for line in filter(bytes.strip, server.stdout):
            if isinstance(message := _parsed(line), dict) and "jsonrpc" in message:
                send(exchange.from_server(message))
            else:
                stray.add(line)
        stray.flush()
        _stop(server, _GRACE_SECONDS)
        logging.join(_GRACE_SECONDS)
    finally:
        _stop(server, 0)
    return server.returncode if server.returncode >= 0 else 128 - server.returncode


def _start(command: Sequence[str]) -> subprocess.Popen[bytes]:
    # The server has no use for the way to the project's key.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DOUBLURE_")}
    try:
        pipe = subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
    except OSError as error:
        raise InputError(f"cannot start {command[0]}: {error.strerror}") from None


def _stop(server: subprocess.Popen[bytes], patience: float) -> None:
    for seconds, insist in ((patience, server.terminate), (_GRACE_SECONDS, server.kill)):
        try:
            server.wait(seconds)
        except subprocess.TimeoutExpired:
            insist()
    server.wait()


def _parsed(line: bytes) -> Any:
    try:
        return exact_json.loads(line.decode("utf-8", "replace"))
    except (ValueError, RecursionError):
        return None


def _read_log(stream: IO[bytes], log: ServerLog) -> None:
    for line in stream:
        log.add(line)
    log.flush()


def _in_background(work: Callable[[], object]) -> Thread:
    thread = Thread(target=work, daemon=True)
    thread.start()
    return thread
