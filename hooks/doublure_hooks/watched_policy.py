"""The policy in force, from a file that may change."""

import logging
from contextlib import suppress
from pathlib import Path

from doublure.base.errors import InputError
from doublure.base.textfiles import read_text
from doublure.policy import Policy, load_policy

_log = logging.getLogger(__name__)


class WatchedPolicy:
    """Call it for the policy. A bad file leaves the last good one in force, and raises only if there is none."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._loaded: tuple[object, Policy] | None = None

    def __call__(self) -> Policy:
        version, loaded = self._version(), self._loaded
        if loaded is None or loaded[0] != version:
            try:
                # A file that is being saved is empty for a moment, and that must not pass for the default policy.
                if loaded and self._is_empty():
                    raise InputError("the policy file is empty")
                policy = load_policy(self._path)
            except InputError:
                if loaded is None:
                    raise
                _log.warning("the policy file is not valid, so the last good one stays in force")
                policy = loaded[1]
            loaded = self._loaded = version, policy
        return loaded[1]

    def _is_empty(self) -> bool:
        return self._path is not None and not read_text(self._path).text

    def _version(self) -> object:
        with suppress(OSError):
            status = self._path and self._path.stat()
            return status and (status.st_ino, status.st_ctime_ns, status.st_size)
        return None
