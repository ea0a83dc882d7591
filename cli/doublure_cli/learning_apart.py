"""Learns from a workspace in a process of its own, since the caller holds the keys and the agent writes the files."""

import json
import os
import subprocess
import sys
from pathlib import Path

from doublure.base.errors import UnavailableError
from doublure.text.spans import Candidate

# No credential is passed on. `-P` keeps the workspace's own modules off the import path.
_PASSED_ON = ("PATH", "HOME", "TMPDIR", "LANG", "LC_ALL")
_COMMAND = (sys.executable, "-P", "-c", "from doublure_cli.main import main; main()", "learn", "--dry-run", "--json")
_SECONDS = 120


def workspace_candidates(workspace: Path) -> list[Candidate]:
    """Notes on what was skipped go to stderr."""
    env = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    try:
        found = subprocess.check_output(
            [*_COMMAND, "."], cwd=workspace, env=env, stdin=subprocess.DEVNULL, timeout=_SECONDS
        )
    except subprocess.SubprocessError:
        raise UnavailableError("learning from the workspace failed: `doublure learn --dry-run .` shows why") from None
    return [Candidate(row["class"], row["value"]) for row in json.loads(found)]
