"""`doublure`, under a memory cap and with a clock that is set forward. A file holds by how many seconds."""

import mmap
import resource
import sys
import time
from datetime import datetime

MEMORY_CAP = 1 << 30


class Clock:
    def __init__(self, path):
        with open(path, "r+b") as file:
            self._ahead = memoryview(mmap.mmap(file.fileno(), 8)).cast("d")
        self._real = time.time

    def __call__(self):
        return self._real() + self._ahead[0]

    def set_ahead(self, seconds):
        self._ahead[0] = seconds


class _Aged(datetime):
    @classmethod
    def now(cls, tz=None):
        return datetime.fromtimestamp(time.time(), tz)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    # Before any import, since some keep the function itself.
    time.time = Clock(sys.argv.pop(1))

    from doublure.project.accesslog import log
    from doublure_cli.main import main
    from doublure_proxy import server

    log.datetime = _Aged
    assert server._EXPIRY_SECONDS
    server._EXPIRY_SECONDS = 2
    main()
