"""One project's store, engine, access log and questions, opened together."""

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Self

from platformdirs import user_data_path

from doublure.engine.engine import Engine
from doublure.keys import KeyProvider
from doublure.policy import Policy
from doublure.project import sent
from doublure.project.accesslog import AccessLog
from doublure.project.review import Review
from doublure.store import Store
from doublure.values.detection import Detector


@dataclass(frozen=True)
class Project:
    store: Store
    engine: Engine
    log: AccessLog
    review: Review

    def close(self) -> None:
        try:
            self.log.close()
        finally:
            self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_project(
    state_dir: Path, policy: Policy, keys: KeyProvider | None = None, detector: Detector | None = None
) -> Project:
    """With no `keys`, a key file in `state_dir` is used. With no `detector`, no name model reads the text."""
    store = Store.open(state_dir, keys)
    try:
        store.make_room_from(sent.COLLECTION)
        log = AccessLog(store)
        review = Review(store, log)
        return Project(store, Engine(store, policy, detector, review), log, review)
    except BaseException:
        store.close()
        raise


def default_state_dir(workspace: Path | None = None) -> Path:
    """A folder for this repository, or else this directory, under the user's data folder: never in the workspace."""
    here = (workspace or Path.cwd()).resolve()
    root = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    return user_data_path("doublure") / "projects" / f"{root.name[:40]}-{sha256(bytes(root)).hexdigest()[:12]}"
