"""Who runs a command, and the project that it reaches: a folder's, or under `doublure control` the proxy's own.

A command that goes through here works the same in both places. Only light modules are imported at the top.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING

from doublure.base.errors import InputError, UnavailableError

if TYPE_CHECKING:
    from doublure.keys import KeyProvider
    from doublure.project.accesslog import AccessLog
    from doublure.project.project import Project
    from doublure.store import Store
    from doublure_proxy.control.live import Call

control_call: ContextVar["Call | None"] = ContextVar("control_call", default=None)


def caller_name() -> str:
    """The cluster's user under `doublure control`, else the account that this process runs as."""
    from doublure.project.accesslog import local_account

    call = control_call.get()
    return call.caller if call else local_account()


def reached_folder(state_dir: Path | None) -> tuple[Path, "KeyProvider"]:
    """The state directory and its keys, without opening the store."""
    from doublure.keys import KeyFile, from_environment
    from doublure.keys.keyfile import KEY_FILE
    from doublure.project.project import default_state_dir

    call = control_call.get()
    folder = call.live.state_dir if call else state_dir or default_state_dir()
    return folder, (call.live.keys if call else from_environment()) or KeyFile(folder / KEY_FILE)


def existing_folder(state_dir: Path | None) -> tuple[Path, "KeyProvider"]:
    """For a command that only reads: a mistyped folder must not become a new project, which knows nothing."""
    if absence := no_project(state_dir):
        raise InputError(absence)
    return reached_folder(state_dir)


def no_project(state_dir: Path | None) -> str | None:
    """What to tell the caller, if the folder holds no store."""
    from doublure.project.project import default_state_dir
    from doublure.store.sqlite import STORE_FILE

    if control_call.get() or ((folder := state_dir or default_state_dir()) / STORE_FILE).exists():
        return None
    return f"there is no project in {folder}: run this in the project's folder, or give --state-dir"


@contextmanager
def reached_store(state_dir: Path | None) -> Iterator[tuple["Store", "AccessLog"]]:
    """A store that exists already, with its log."""
    from doublure.project.accesslog import AccessLog
    from doublure.store import Store

    if call := control_call.get():
        project = _live_project(call)
        yield project.store, project.log
        return
    folder, keys = existing_folder(state_dir)
    with Store.open(folder, keys) as store, closing(AccessLog(store)) as log:
        yield store, log


@contextmanager
def reached_project(state_dir: Path | None, policy: Path | None = None, *, create: bool = True) -> Iterator["Project"]:
    """The project, with no name model. With no policy given, it has the one that a proxy last served it with."""
    from doublure.policy import load_policy
    from doublure.project.project import open_project
    from doublure.project.served import served_policy
    from doublure.store import Store

    if call := control_call.get():
        yield _live_project(call)
        return
    folder, keys = reached_folder(state_dir) if create else existing_folder(state_dir)
    if policy:
        in_force = load_policy(policy)
    else:
        with Store.open(folder, keys) as store:
            in_force = served_policy(store)
    with open_project(folder, in_force, keys=keys) as project:
        yield project


def _live_project(call: "Call") -> "Project":
    project = call.live.project()
    if project is None:
        raise UnavailableError(f"the proxy has not opened the project: {call.live.status().get('message')}")
    return project
