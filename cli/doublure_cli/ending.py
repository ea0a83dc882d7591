"""Ends the process while threads are still at work."""

import atexit
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def leaving_threads_behind() -> Iterator[None]:
    """Python ends a daemon thread by unwinding it, and that aborts the process if it is inside a native library.

    So while one lives, the process ends before the interpreter is taken down: after the other threads have been
    waited for, and with the exit code that it would have had.
    """
    exit_code = 1

    @atexit.register
    def end() -> None:
        if any(thread.daemon for thread in threading.enumerate()):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(exit_code)

    try:
        yield
    except SystemExit as ending:
        exit_code = 1 if isinstance(ending.code, str) else ending.code or 0
        raise
    else:
        exit_code = 0
