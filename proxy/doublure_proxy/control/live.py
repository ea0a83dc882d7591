"""What a control call can reach of the running proxy."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from doublure.keys import KeyProvider
from doublure.project.project import Project
from doublure_proxy.seats.roster import Roster


@dataclass(frozen=True)
class Live:
    state_dir: Path
    keys: KeyProvider | None
    """`None` is the key file."""
    project: Callable[[], Project | None]
    """`None` while the store cannot be opened."""
    status: Callable[[], Mapping[str, Any]]
    restart: Callable[[], object]
    """Ends the process cleanly, from any thread. Its supervisor starts it again."""
    roster: Callable[[], Roster | None] = lambda: None
    """`None` outside a pod."""


@dataclass
class Call:
    """One command, run for `caller` on that caller's own standard streams."""

    live: Live
    caller: str
    arguments: list[str]
    stdin: TextIO
    stdout: TextIO
    stderr: TextIO
    abandoned: Callable[[], bool]
    store_replaced: bool = False
    """Set by a command after which all that the proxy remembers is stale."""
