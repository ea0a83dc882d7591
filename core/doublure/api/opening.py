"""Where a run keeps its mapping."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from doublure.api.run import Run
from doublure.base.errors import InputError
from doublure.engine.engine import Engine
from doublure.engine.labels import with_labels
from doublure.keys import from_environment
from doublure.keys.memory import MemoryKey
from doublure.policy import load_policy
from doublure.project.accesslog import AccessLog, local_account
from doublure.project.accesslog.restores import Restores
from doublure.store import Store
from doublure.values.detection import Detector


@contextmanager
def open_run(
    policy: Path | str = "triage",
    *,
    detector: Detector | None,
    state_dir: Path | None = None,
    name: str | None = None,
) -> Iterator[Run]:
    """A run with labels of its own, which is erased at the end of the `with`.

    `policy` is a file, or a shipped policy's name. `detector` is the name model, `doublure_detector.embedded.load()`:
    with `None`, people and small towns are found only in fields. A project's `state_dir` adds its inventory as a second
    layer. With a `name` too, the run is kept there, and every process that gives that name shares its labels.
    """
    if name and not state_dir:
        raise InputError("a named run needs a state directory to be kept in")
    rules = with_labels(load_policy(policy))
    with ExitStack() as stack:
        if state_dir:
            store = Store.open(Path(state_dir), from_environment())
        else:
            store = Store.open(Path(stack.enter_context(TemporaryDirectory(prefix="doublure-"))), MemoryKey())
        engine = Engine(stack.enter_context(store), rules, detector)
        scope = scope_of(name or str(uuid4()))
        if not name:
            stack.callback(engine.forget, scope)
        log = stack.enter_context(closing(AccessLog(store)))
        yield Run(engine, scope, partial(Restores, log, actor=local_account()) if state_dir else None)


def scope_of(name: str) -> str:
    """Apart from the ids of the proxy's conversations."""
    return f"run:{name}"
