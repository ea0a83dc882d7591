"""Who has a seat in this pod. Only the control socket and the operator can add one, so the agent cannot name anyone."""

import threading
from contextlib import suppress
from pathlib import Path

import msgspec

from doublure.base.files import written_whole
from doublure.project.learning.sifting import Found, Sieve
from doublure.project.project import Project
from doublure.serving.seats import MARK_PATTERN, Seat
from doublure.values.classes import Kind


class Roster:
    """A file for each seat, named by its mark. Like the agent's programs, it outlives a restart of the proxy."""

    def __init__(self, project: Project, pod_dir: Path) -> None:
        self._project = project
        self._folder, self._orders = pod_dir / "seats", pod_dir / "orders"
        self._seating = threading.Lock()

    def add(self, seat: Seat) -> None:
        """The names go into commits, which an agent reads, so they are learnt first."""
        with self._seating:
            if (self._folder / seat.mark).exists():
                return
            found = [Found(Kind.USER, seat.account), Found(Kind.PERSON, seat.git_name)]
            found.append(Found(Kind.EMAIL, seat.git_email))
            self._project.engine.learn([candidate for each in found for candidate in Sieve().sift(each)])
            if seat.task:
                self._project.log.record("task", seat.person or "unknown", task=seat.task, conversation=seat.task_uid)
            else:
                self._project.log.record("enter", seat.person)
            with written_whole(self._folder / seat.mark) as file:
                file.write(msgspec.json.encode(seat))

    def add_tasks(self) -> None:
        """Those that the operator has ordered. It comes before any request of theirs is served."""
        for order in self._orders.glob("*.seat"):
            if seat := _read(order):
                self.add(seat)

    def is_empty(self) -> bool:
        return not any(MARK_PATTERN.fullmatch(path.name) for path in self._folder.iterdir())

    def marked(self, mark: str) -> Seat | None:
        return _read(self._folder / mark) if MARK_PATTERN.fullmatch(mark) else None


def _read(path: Path) -> Seat | None:
    with suppress(FileNotFoundError):
        return msgspec.json.decode(path.read_bytes(), type=Seat)
    return None
