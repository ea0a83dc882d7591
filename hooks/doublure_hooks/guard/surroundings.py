"""Where the agent works, and which folders there are Doublure's own."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from platformdirs import user_data_path

_IN_A_POD = (
    "/var/lib/doublure",
    *(f"/run/doublure/{name}" for name in ("control", "tokens", "provider", "credentials")),
)
_PATH_VARIABLES = ("DOUBLURE_", "XDG_", "KUBECONFIG", "TMPDIR")


@dataclass(frozen=True)
class Surroundings:
    workspace: Path
    env: Mapping[str, str]
    """The agent's environment."""
    state_dir: Path | None = None
    policy_file: Path | None = None

    @cached_property
    def home(self) -> str:
        return self.env.get("HOME") or os.path.expanduser("~")

    @cached_property
    def variables(self) -> dict[str, str]:
        """The variables that say where things are. No other is looked at."""
        known = {name: value for name, value in self.env.items() if name.startswith(_PATH_VARIABLES)}
        return {"DOUBLURE_STATE_DIR": str(self.state_dir or _IN_A_POD[0]), **known, "HOME": self.home}

    @cached_property
    def stores(self) -> frozenset[str]:
        """This project's state, and the default place of every other's."""
        data = self.env.get("XDG_DATA_HOME") or f"{self.home}/.local/share"
        folders = (self.state_dir, self.env.get("DOUBLURE_STATE_DIR"), f"{data}/doublure", user_data_path("doublure"))
        return spellings(*(str(folder) for folder in folders if folder), *_IN_A_POD)

    @cached_property
    def policy_paths(self) -> frozenset[str]:
        return spellings(self.policy_file) if self.policy_file else frozenset()


def spellings(*paths: Path | str) -> frozenset[str]:
    """Each path as it is written, less any `..`, and as the file system resolves it."""
    return frozenset(resolve(path) for path in paths for resolve in (os.path.abspath, os.path.realpath))
