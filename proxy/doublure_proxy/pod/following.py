"""Keeps a proxy in step with its pod: the guard's finding, the agent's work, and the installer's settings."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from doublure_proxy.pod.marks import Marks
from doublure_proxy.status import Status

_log = logging.getLogger(__name__)

_LOOK_SECONDS = 1
# A restart cuts the agent's downloads, so it waits for a pause in them, though not for ever.
_LONGEST_WAIT_SECONDS = 60


async def follow_pod(pod_dir: Path, settings_digest: str | None, status: Status, restart: Callable[[], object]) -> None:
    """Runs until the settings that the proxy started with are out of date. The kubelet starts it with the new ones."""
    status.settings_digest = settings_digest
    status.work_dir = pod_dir / "work"
    status.workless_seconds = lambda: _age(pod_dir / "work" / "seen")
    status.setup_exit_code = lambda: _exit_code(pod_dir / "work" / "setup")
    marks, outdated_since = Marks(pod_dir / "fence"), None
    while True:
        status.isolated = marks.isolated
        with suppress(OSError):
            is_current = (pod_dir / "settings" / "digest").read_text(encoding="ascii") == settings_digest
            outdated_since = None if is_current else outdated_since or time.monotonic()
        if outdated_since and (status.idle_seconds or time.monotonic() - outdated_since > _LONGEST_WAIT_SECONDS):
            _log.info("the installer's settings changed, so the proxy restarts")
            restart()
            return
        await asyncio.sleep(_LOOK_SECONDS)


def _age(mark: Path) -> float:
    """The agent can write in this folder, so a link is not followed and nothing is read."""
    try:
        return max(time.time() - mark.lstat().st_mtime, 0)
    except OSError:
        return 0


def _exit_code(link: Path) -> int | None:
    """It is the target of a link, since reading that cannot block. Nothing but such a number may reach the status."""
    try:
        return int(str(link.readlink())) % 256
    except (OSError, ValueError):
        return None
