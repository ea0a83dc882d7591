"""A seat is one person's, or one task's, place in a session's pod. What the parts of a pod agree on about seats."""

import hashlib
import re

import msgspec

MARK_PATTERN = re.compile(r"[0-9a-f]{16}")
# Under the agent's home, each with a folder for each seat.
PEOPLE_FOLDER, TASKS_FOLDER = "doublure-people", "doublure-tasks"
WORKTREE_PARAMETER = "worktree"


class Seat(msgspec.Struct, frozen=True):
    person: str
    """As the cluster authenticated them. Empty for a task whose author is not known."""
    git_name: str = ""
    git_email: str = ""
    task: str = ""
    task_uid: str = ""

    @property
    def mark(self) -> str:
        """What its processes carry in their environment. It opens nothing, so it is no secret."""
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:16]

    @property
    def account(self) -> str:
        """The person's name without the prefix of an issuer, a cloud role or a service account."""
        return re.split("[:#/]", self.person)[-1]

    def variables(self) -> dict[str, str]:
        name = self.git_name or self.account or self.task
        email = self.git_email or (self.account if "@" in self.account else "")
        return {
            "DOUBLURE_SEAT": self.mark,
            **dict.fromkeys(("GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"), name),
            **dict.fromkeys(("GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"), email),
        }

    def log_details(self) -> dict[str, str]:
        return {name: value for name, value in (("person", self.person), ("task", self.task)) if value}
