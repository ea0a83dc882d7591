"""What a try of the pod's fence found."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Proof(NamedTuple):
    isolated: bool
    reason: str
    message: str
    inner_fence: bool = False
    routes: Sequence[str] = ()
    """The side routes that were found open and are not accepted."""

    def as_json(self) -> str:
        return json.dumps(self._asdict())

    def write(self, termination_log: Path) -> None:
        """Leave it for the operator. Outside a container there is no such file, and nobody to read it."""
        with suppress(OSError), termination_log.open("r+") as file:
            file.truncate()
            file.write(self.as_json())
