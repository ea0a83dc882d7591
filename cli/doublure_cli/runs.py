"""What a conversation is for `mask` and `restore`, when the policy gives each one surrogates of its own.

Each `mask` starts afresh, and `restore` goes with the latest, unless both name a run.
"""

from uuid import uuid4

from doublure.base.errors import InputError
from doublure.engine.engine import Masker
from doublure.project.project import Project

_LATEST = ("runs", "", "latest")


def masking_run(project: Project, name: str | None) -> Masker:
    is_own = project.engine.policy.scope == "conversation"
    if name:
        if not is_own:
            raise InputError("--run needs a policy with `scope: conversation`")
        return project.engine.masker(_scope_of(name))
    run = str(uuid4()) if is_own else ""
    if (previous := _latest(project)) or run:
        with project.store.transaction():
            project.engine.forget(previous)
            project.store.put(*_LATEST, run.encode())
    return project.engine.masker(run or None)


def restoring_run(project: Project, name: str | None, *, has_policy: bool) -> Masker:
    if name:
        run = _scope_of(name)
        if run not in project.engine.scopes.names():
            raise InputError("nothing was masked under that --run in this project")
    elif has_policy and project.engine.policy.scope == "project":
        run = ""
    else:
        run = _latest(project)
    return project.engine.masker(run or None, isolated=bool(run))


def _scope_of(name: str) -> str:
    # The public module brings asyncio with it, which a plain `mask` need not wait for.
    from doublure.api.opening import scope_of

    return scope_of(name)


def _latest(project: Project) -> str:
    return (project.store.get(*_LATEST) or b"").decode()
