"""Finds the mark of the process that holds a loopback connection.

The proxy shares the agent's network but cannot see its processes. So it looks up the socket's inode, and asks a script
in the agent's container through two named pipes. They lie in a folder that the agent cannot write, so neither can
become a link. An answer is only the agent's container's word.
"""

import os
import select
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

_TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))
_LONGEST_ANSWER = 64


class SocketOwners:
    """One question at a time."""

    def __init__(self, folder: Path) -> None:
        self._questions, self._answers = folder / "questions", folder / "answers"
        for pipe in (self._questions, self._answers):
            with suppress(FileExistsError):
                os.mkfifo(pipe)
            pipe.chmod(0o666)

    def mark_of(self, client_port: int, server_port: int, deadline: float) -> str | None:
        """None if the process has gone or has no mark, or if no answer has come by `deadline`."""
        with suppress(OSError), ExitStack() as pipes:
            # This fails at once if the script is not running.
            questions = pipes.enter_context(open(os.open(self._questions, os.O_WRONLY | os.O_NONBLOCK), "wb", 0))
            answers = os.open(self._answers, os.O_RDWR | os.O_NONBLOCK)
            pipes.callback(os.close, answers)
            if time.monotonic() < deadline and (inode := _inode(client_port, server_port)):
                questions.write(f"{inode}\n".encode())
                # An answer that came too late for an earlier question may still be in the pipe.
                said = (line.partition(" ") for line in _lines(answers, deadline))
                return next((mark for about, _, mark in said if about == inode), None)
        return None


def _inode(client_port: int, server_port: int) -> str | None:
    ports = f":{client_port:04X}", f":{server_port:04X}"
    for table in filter(Path.exists, _TABLES):
        with table.open(encoding="ascii") as rows:
            for _, local, remote, *others in map(str.split, rows):
                # A closed socket lingers, with the inode 0.
                if (local[-5:], remote[-5:]) == ports and others[6] != "0":
                    return others[6]
    return None


def _lines(pipe: int, deadline: float) -> Iterator[str]:
    poll, unfinished = select.poll(), ""
    poll.register(pipe, select.POLLIN)
    while (left := deadline - time.monotonic()) > 0 and poll.poll(left * 1000):
        *lines, unfinished = (unfinished[-_LONGEST_ANSWER:] + os.read(pipe, 4096).decode("latin-1")).split("\n")
        yield from lines
