"""Who may call, with which rights, and how often."""

import logging
import time
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from doublure.base.errors import InputError
from doublure.base.textfiles import read_text
from doublure.policy.base import Section
from doublure.policy.yaml_files import parse_yaml
from doublure_proxy.redaction.errors import TooManyError, UnauthorisedError

_log = logging.getLogger(__name__)


class Caller(Section):
    name: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]*$", max_length=64)
    """Its runs belong to this name, so a new token keeps them."""
    token_sha256: str = Field(pattern=r"^[0-9a-fA-F]{64}$")
    restore: bool = False
    requests_per_minute: int = Field(600, ge=1)
    open_runs: int = Field(100, ge=1)


class _File(Section):
    callers: tuple[Caller, ...]

    @model_validator(mode="after")
    def _tokens_differ(self) -> Self:
        if len({caller.token_sha256.lower() for caller in self.callers}) < len(self.callers):
            raise ValueError("two callers have the same token")
        return self


class Callers:
    """`admit` is for the event loop's thread alone."""

    def __init__(self, path: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path, self._clock = path, clock
        self._by_digest = self._read()
        self._allowances: dict[str, tuple[float, float]] = {}

    def reload(self) -> None:
        try:
            self._by_digest = self._read()
        except InputError as error:
            _log.error("the callers were refused, and the last good list stays in force: %s", error)

    def admit(self, token: str | None) -> Caller:
        # Only digests are compared, so the time that it takes tells nothing of a token.
        caller = self._by_digest.get(sha256(token.encode()).hexdigest()) if token else None
        if caller is None:
            raise UnauthorisedError("give a caller's token, as `Authorization: Bearer TOKEN`")
        now, most = self._clock(), caller.requests_per_minute
        left, then = self._allowances.get(caller.name, (most, now))
        left = min(most, left + (now - then) * most / 60)
        if left < 1:
            raise TooManyError(f"this caller may make {most} requests a minute", (1 - left) * 60 / most)
        self._allowances[caller.name] = left - 1, now
        return caller

    def _read(self) -> dict[str, Caller]:
        listed = parse_yaml(_File, read_text(self._path).text, str(self._path))
        return {caller.token_sha256.lower(): caller for caller in listed.callers}
