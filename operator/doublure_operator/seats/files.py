"""The files that a pod mounts for its seats. They are scripts, since a team's own image holds nothing of Doublure."""

import json
from pathlib import Path

from doublure.agents.profile import BROKER_PATH, PodSetup
from doublure.serving.seats import PEOPLE_FOLDER, TASKS_FOLDER, WORKTREE_PARAMETER
from doublure_operator.manifests import agent
from doublure_operator.manifests.containers import RUN_DIR

_SCRIPTS = {path.name: path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.sh"))}


def seat_files(setup: PodSetup) -> dict[str, str]:
    """By name. The two in JSON are Claude Code's first state in a new seat, which tells the broker its worktree."""
    state = setup.home_files.get(".claude.json", "{}")
    person = state.replace(f'{BROKER_PATH}"', f'{BROKER_PATH}?{WORKTREE_PARAMETER}=@HERE@"')
    # A task does not trust its folder, so the repository's own settings cannot add to the tools that it is allowed.
    task = json.dumps(json.loads(person) | {"projects": {}})
    return _SCRIPTS | {"person.json": person, "task.json": task}


def places(run_dir: str = RUN_DIR, home: str = agent.HOME, workspace: str = agent.WORKSPACE) -> dict[str, str]:
    """The variables by which the scripts find their folders."""
    return {
        "AGENT_RUN": run_dir,
        "AGENT_WORKSPACE": workspace,
        "AGENT_PEOPLE": f"{home}/{PEOPLE_FOLDER}",
        "AGENT_TASKS": f"{home}/{TASKS_FOLDER}",
    }
