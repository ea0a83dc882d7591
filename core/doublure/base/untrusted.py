"""Opens files in a folder that the agent can write, where any name may be a link, a pipe or a device."""

import errno
import os
import stat
from pathlib import Path
from typing import BinaryIO

from doublure.base.errors import InputError


def open_regular(path: Path) -> BinaryIO:
    """Never waits and never follows a last link. No error names the path, which may be private."""
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK | os.O_NOCTTY)
    except OSError as error:
        reason = "is a link" if error.errno == errno.ELOOP else f"cannot be opened: {error.strerror}"
        raise InputError(reason) from None
    if not stat.S_ISREG(os.fstat(descriptor).st_mode):
        os.close(descriptor)
        raise InputError("is not a regular file")
    return os.fdopen(descriptor, "rb")


def read_at_most(file: BinaryIO, limit: int) -> bytes:
    data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"is larger than {limit >> 20} MiB")
    return data


def read_small(path: Path, limit: int = 2**20) -> bytes:
    with open_regular(path) as file:
        return read_at_most(file, limit)
