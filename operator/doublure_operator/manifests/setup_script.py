"""Runs `spec.agent.setup` in the agent's own container, where a hole in the fence stops it as it stops the agent."""

import shlex
from pathlib import Path

from doublure_operator import names
from doublure_operator.manifests.agent import HOME
from doublure_operator.manifests.containers import RUN_DIR
from doublure_operator.resources.session import Agent

FOLDER = f"{HOME}/.doublure/setup"
MINUTES = 30
# The exit code of `timeout`.
TIMED_OUT = 124

_RUNNER = (Path(__file__).parent / "setup_script.sh").read_text(encoding="utf-8")


def starting(agent: Agent, folder: str = FOLDER, outcome: str = f"{RUN_DIR}/work/setup") -> str:
    """The lines of shell that start it in the background, or none."""
    if not agent.setup:
        return ""
    script = agent.setup.removeprefix("\ufeff").replace("\r\n", "\n")
    return (
        shlex.join(["sh", "-c", _RUNNER, "sh", script, names.digest(script), folder, outcome, f"{MINUTES}m"]) + " &\n"
    )
