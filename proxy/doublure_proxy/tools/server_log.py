"""What a wrapped server prints that is no message, in pieces that can each be masked alone."""

import re
from collections.abc import Callable

_OPENS_A_KEY = re.compile(rb"BEGIN [A-Z0-9 ]*PRIVATE KEY(?!.*END [A-Z0-9 ]*PRIVATE KEY)")
_ENDS_A_KEY = re.compile(rb"END [A-Z0-9 ]*PRIVATE KEY")
# More than any key has, so that a stray heading holds the log back only so long.
_MOST_LINES = 200


class ServerLog:
    """Passes on each line as it comes, but a private key whole: alone, one of its lines is just base64."""

    def __init__(self, pass_on: Callable[[bytes], None]) -> None:
        self._pass_on = pass_on
        self._key: list[bytes] = []

    def add(self, line: bytes) -> None:
        if not self._key and not _OPENS_A_KEY.search(line):
            self._pass_on(line)
            return
        self._key.append(line)
        if _ENDS_A_KEY.search(line) or len(self._key) >= _MOST_LINES:
            self.flush()

    def flush(self) -> None:
        if self._key:
            self._pass_on(b"".join(self._key))
            self._key.clear()
