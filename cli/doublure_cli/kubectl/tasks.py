"""`task`: waits for a DoublureTask, and gives what its status may not hold."""

import time
from typing import Annotated

import typer

from doublure.base.errors import InputError
from doublure_cli.kubectl.client import Kubectl, Resource
from doublure_cli.kubectl.output import Format, Output, print_json
from doublure_cli.kubectl.results import DENIED_EXIT_CODE, Result
from doublure_cli.kubectl.session import UNSEEN, Session, condition
from doublure_operator import names

app = typer.Typer()

TASKS = f"doubluretasks.{names.GROUP}"
_PRINT = ("sh", "-c", 'exec sh "$AGENT_RUN/scripts/task_result.sh" "$0" "$1"')


@app.command()
def task(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="TASK", help="The DoublureTask.", show_default=False)],
    diff: Annotated[bool, typer.Option("--diff", help="Print what it changed, as a patch for `git apply`.")] = False,
    output: Output = Format.TEXT,
) -> None:
    """Wait for a task to end, and print its answer. Exits 0 only if it is complete.

    Interrupting this leaves the task running. Deleting the task stops it.

    \b
      kubectl doublure task fix-the-pool
      kubectl doublure task fix-the-pool --diff > fix.patch
      kubectl doublure task fix-the-pool -o json
    """
    found = _ended(context.obj, name.rpartition("/")[2])
    status, session = found["status"], Session(context.obj, found["spec"]["session"])
    if status["phase"] == "Failed":
        typer.echo(f"The task failed ({status['reason']}): {_message(found)}", err=True)
    if denied := status.get("deniedTools"):
        typer.echo(f"Denied: {', '.join(denied)}.", err=True)
    if "startTime" in status:
        with session.awake():
            _print(session, found, diff, output)
    elif output is Format.JSON:
        print_json(_summary(found))
    if status["phase"] == "Failed":
        raise typer.Exit(DENIED_EXIT_CODE if status["reason"] == "ToolsDenied" else 1)


def _ended(kubectl: Kubectl, name: str) -> Resource:
    told = None
    while found := kubectl.get(TASKS, name):
        if found.get("status", {}).get("phase") in ("Complete", "Failed"):
            return found
        # The first look says nothing, since most tasks are taken up within a second.
        if told is not None and told != _message(found):
            typer.echo(f"Waiting for {name}: {_message(found)}", err=True)
        told = "" if told is None else _message(found)
        time.sleep(1)
    raise InputError(f"there is no DoublureTask {name} in the namespace {kubectl.namespace()}, or it was deleted")


def _message(found: Resource) -> str:
    """Without its advice to run this very command."""
    return str(condition(found, "Complete").get("message", UNSEEN)).partition(" See `kubectl doublure task ")[0]


def _print(session: Session, found: Resource, diff: bool, output: Format) -> None:
    def command(part: str) -> list[str]:
        return [*_PRINT, found["metadata"]["uid"], part]

    def read(part: str) -> str:
        return session.kubectl.output(*session.exec_arguments(command(part)))

    if found["status"]["phase"] == "Failed":
        typer.echo(read("errors"), err=True, nl=False)
    if output is Format.JSON:
        result = Result.on_line(read("events"))
        print_json(_summary(found) | {"answer": result and result.answer, "diff": read("diff")})
    elif diff:
        # Straight to the output, since a patch need not be UTF-8.
        if code := session.exec(command("diff"), input=b""):
            raise typer.Exit(code)
    elif result := Result.on_line(read("events")):
        typer.echo(result.answer)


def _summary(found: Resource) -> Resource:
    status = found["status"]
    return {
        "name": found["metadata"]["name"],
        "phase": status["phase"],
        "reason": status["reason"],
        "tokens": status.get("tokens"),
        "deniedTools": status.get("deniedTools", []),
        "answer": None,
        "diff": None,
    }
