"""Files that may change while the proxy runs: its policy, its credential, and what the workspace taught."""

import logging
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any

import yaml

from doublure.base.errors import InputError, UnavailableError
from doublure.base.textfiles import read_text
from doublure.engine.engine import Engine
from doublure.policy import Policy, load_policy, parse_policy
from doublure.project.accesslog.policies import record_policy
from doublure.project.learning.handover import read_candidates
from doublure.project.project import Project
from doublure.project.served import remember_policy

_log = logging.getLogger(__name__)


class Watched:
    """Calls `read` once for each version of a file. It follows links, as a mounted ConfigMap needs."""

    def __init__(self, path: Path, read: Callable[[], object]) -> None:
        self._path, self._read = path, read
        self._seen: tuple[int, ...] | None = None
        self._lock = Lock()

    def refresh(self) -> None:
        with self._lock:
            try:
                stat = self._path.stat()
            except OSError:
                return
            if (version := (stat.st_ino, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size)) != self._seen:
                self._read()
                self._seen = version


class PolicyFile:
    """A version that is refused leaves the last good one in force."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._digest: str | None = None
        self._generation: int | None = None
        self.error: str | None = None

    def report(self) -> dict[str, Any]:
        return {"digest": self._digest, "generation": self._generation, "error": self.error}

    def load(self) -> Policy:
        return load_policy(self._path)

    def watch(self, project: Project) -> list[Watched]:
        """A shipped policy never changes, and a pipe can be read only once."""
        path = self._path
        return [Watched(path, lambda: self._apply(path, project))] if path and path.is_file() else []

    def _apply(self, path: Path, project: Project) -> None:
        try:
            file = read_text(path)
            # A file that is being saved is empty for a moment, and that must not pass for the default policy.
            if self._digest and not file.text:
                raise InputError(f"{path} is empty")
            policy = parse_policy(file.text, str(path))
            if policy != project.engine.policy:
                project.engine.set_policy(policy)
                remember_policy(project.store, policy)
        except InputError as error:
            self.error = str(error)
            _log.error("the policy was refused, and the last good one stays in force: %s", error)
            return
        metadata = _metadata(file.text)
        record_policy(project.store, project.log, policy, metadata)
        self._digest, self._generation = sha256(file.encode(file.text)).hexdigest(), metadata.get("generation")
        self.error = None
        _log.info("the policy is in force", extra={"digest": self._digest, "generation": self._generation})


def watch_candidates(path: Path, engine: Engine) -> Watched:
    def learn() -> None:
        try:
            _log.info("learnt from the workspace", extra={"values": engine.learn(read_candidates(path))})
        except (InputError, OSError) as error:
            _log.error("what was learnt from the workspace cannot be read: %s", error)

    return Watched(path, learn)


def read_credential(path: Path, header: str) -> dict[str, str]:
    """The header to send. The file is read for each request, so that it can rotate."""
    try:
        credential = path.read_bytes().strip().decode("latin-1")
    except OSError as error:
        raise UnavailableError(f"the provider's credential cannot be read from {path}: {error.strerror}") from None
    if not (credential and credential.isascii() and credential.isprintable()):
        raise UnavailableError(f"{path} must hold the provider's credential, on one line")
    return {header: f"Bearer {credential}" if header == "authorization" else credential}


def _metadata(text: str) -> dict[str, Any]:
    match yaml.safe_load(text):
        case {"metadata": dict(metadata)}:
            return metadata if isinstance(metadata.get("generation", 0), int) else {}
    return {}
