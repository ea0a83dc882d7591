"""The files by which a pod's steps tell each other how its fence stands. The agent can only read them."""

import json
from contextlib import suppress
from pathlib import Path

from doublure.base.files import written_whole
from doublure_proxy.pod.proof import Proof

_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


class Marks:
    def __init__(self, folder: Path) -> None:
        # After a node's restart the pod has a new network, and its old files.
        boot = _BOOT_ID.read_text(encoding="ascii").strip() if _BOOT_ID.exists() else ""
        self.inner_fence = folder / "inner"
        self.armed = folder / f"armed-{boot}"
        """The pod has been seen isolated, so from now on any answer is a breach."""
        self.proof = folder / f"proof-{boot}"
        """The guard's, until the step that holds back the agent takes it."""
        self.breach = folder / "breach"

    @property
    def isolated(self) -> bool | None:
        if self.breach.exists():
            return False
        return True if self.armed.exists() else None


def leave(mark: Path, found: Proof) -> None:
    with written_whole(mark) as file:
        file.write(found.as_json().encode())


def read(mark: Path) -> Proof | None:
    with suppress(FileNotFoundError):
        return Proof(**json.loads(mark.read_bytes()))
    return None
