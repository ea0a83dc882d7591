"""The Secret through which a session's pod is given its tasks. Pure. `seats/chores.sh` reads its files.

UID.order    a running task's settings, as shell. When it goes, the task is stopped
UID.seat     whose task it is, for the proxy's access log
UID.prompt   there only until the pod has taken the task up
kept         the tasks whose results the pod is to keep
"""

import base64
import shlex
from collections.abc import Iterable, Mapping

import msgspec

from doublure.serving.seats import Seat
from doublure_operator import names
from doublure_operator.names import Manifest
from doublure_operator.resources.session import Session, seconds
from doublure_operator.resources.task import Task

# The admission policy lets the operator write no other type of Secret in a team's namespace.
_TYPE = f"{names.GROUP}/orders"
_MOST_RESULTS = 1000


def order_files(session: Session, tasks: Iterable[Task], prompts: Mapping[str, bytes]) -> dict[str, bytes]:
    """`tasks` is all of the session's, oldest first."""
    begun = [task for task in tasks if task.status.start_time]
    running = [task for task in begun if task.status.phase == "Running"]
    kept = dict.fromkeys(task.uid for task in (*begun[-_MOST_RESULTS:], *running))
    files = {"kept": "".join(f"{uid}\n" for uid in kept).encode()}
    for task in running:
        seat = Seat(task.author, task=task.name, task_uid=task.uid)
        files[f"{task.uid}.order"] = _order(session, task, seat).encode()
        files[f"{task.uid}.seat"] = msgspec.json.encode(seat)
        if task.uid in prompts:
            files[f"{task.uid}.prompt"] = prompts[task.uid]
    return files


def orders_secret(session: Session, files: Mapping[str, bytes]) -> Manifest:
    metadata = session.metadata(names.orders_name(session.name))
    data = {name: base64.b64encode(content).decode() for name, content in files.items()}
    return {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "type": _TYPE, "data": data}


def _order(session: Session, task: Task, seat: Seat) -> str:
    spec, repository = task.spec, session.spec.repository
    settings = {
        "title": task.name,
        "mark": seat.mark,
        "deadline": str(seconds(spec.deadline)),
        "fetches": "yes" if repository else "",
        "revision": spec.revision or (repository and repository.branch) or "HEAD",
        "push_branch": task.push_branch,
        "tolerates_denials": "yes" if spec.tolerate_denials else "",
    }
    lines = [f"{name}={shlex.quote(value)}" for name, value in settings.items()]
    identity = shlex.join(f"{name}={value}" for name, value in seat.variables().items())
    lines.append(f'in_seat() {{ env {identity} "$@"; }}')
    lines.append(shlex.join(["set", "--", *(f"--allowedTools={rule}" for rule in spec.allowed_tools)]))
    return "\n".join(lines) + "\n"
