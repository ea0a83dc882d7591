"""What a running proxy does on a schedule: anchors, streams and ages its log, renews its login, rotates its key."""

import logging
import re
import threading
import time
from collections.abc import Callable
from typing import Self, TextIO

from doublure.base.errors import InputError
from doublure.base.logs import describe
from doublure.policy import Policy
from doublure.project.accesslog.streaming import stream_new
from doublure.project.project import Project
from doublure.project.served import remember_policy
from doublure.store.rekey import key_status, rotate_wrapping_key

logger = logging.getLogger(__name__)

# This is how long an entry can stay unanchored, and so be cut off unseen.
ROUND_SECONDS = 5.0
# A rotation that fails after its first step leaves a spare version of the key, so it is not tried each round.
_ROTATION_RETRY_SECONDS = 600

_UNIT_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
_ACTOR = "doublure"


def parse_interval(text: str) -> float:
    """Seconds in `90`, `45m`, `720h`, `30d` or `1h30m`."""
    if re.fullmatch(r"[0-9]{1,10}|([0-9]{1,10}[smhd])+", text):
        parts = re.findall(r"([0-9]+)([smhd]?)", text)
        if seconds := sum(int(number) * _UNIT_SECONDS[unit] for number, unit in parts):
            return float(seconds)
    raise InputError("an interval is a whole number above zero and a unit, such as 45m, 720h or 30d")


class Upkeep:
    """A chore that fails is logged once and tried again later. None of them holds up a request."""

    def __init__(self, project: Project, rotate_every: float | None = None, stream: TextIO | None = None) -> None:
        self._project, self._rotate_every, self._stream = project, rotate_every, stream
        self._policy: Policy | None = None
        self._failures: dict[str, str] = {}
        self._next_rotation = 0.0
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._work, name="upkeep", daemon=True)

    def __enter__(self) -> Self:
        self._try("record the policy", self._remember_policy)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join(ROUND_SECONDS)
        self._try("stream the access log", self._stream_log)

    def round(self) -> None:
        project = self._project
        self._try("record the policy", self._remember_policy)
        self._try("renew the login to Vault", project.store.keys.keep_alive)
        self._try("rotate the key", self._rotate_if_due)
        self._try("stream the access log", self._stream_log)
        self._try("age the access log", lambda: project.log.expire(project.engine.policy.retention.access_log_days))
        self._try("anchor the access log", project.log.anchor)

    def _work(self) -> None:
        while not self._stop.wait(ROUND_SECONDS):
            self.round()

    def _try(self, chore: str, do: Callable[[], object]) -> None:
        try:
            do()
        except Exception as error:
            if self._failures.get(chore) != describe(error):
                logger.warning("could not %s: %s", chore, error)
            self._failures[chore] = describe(error)
        else:
            if self._failures.pop(chore, None):
                logger.info("could %s again", chore)

    def _remember_policy(self) -> None:
        policy = self._project.engine.policy
        if policy is not self._policy:
            remember_policy(self._project.store, policy)
            self._policy = policy

    def _rotate_if_due(self) -> None:
        store, every = self._project.store, self._rotate_every
        if every and time.time() >= max(key_status(store).rotated.timestamp() + every, self._next_rotation):
            self._next_rotation = time.time() + min(every, _ROTATION_RETRY_SECONDS)
            rotate_wrapping_key(store)
            self._project.log.record("key-rotated", _ACTOR, version=key_status(store).version)

    def _stream_log(self) -> None:
        if self._stream:
            stream_new(self._project.store, self._stream)
