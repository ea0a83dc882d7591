"""Opens a project for a command that runs on a workstation."""

from pathlib import Path

from doublure.keys import from_environment
from doublure.policy import load_policy
from doublure.project.project import Project, default_state_dir, open_project
from doublure.values.detection import Detector


def local_project(state_dir: Path | None, policy_path: Path | None, *, model: bool = True) -> Project:
    policy = load_policy(policy_path)
    detector = embedded_detector() if model else None
    return open_project(state_dir or default_state_dir(), policy, from_environment(), detector)


def embedded_detector() -> Detector:
    """Loaded only when a text needs the model. A server wants `local_proxy.loaded_detector`."""
    from doublure_detector.embedded import load

    return load()
