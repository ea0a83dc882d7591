"""`doublure log`."""

import time
from typing import TYPE_CHECKING, Annotated

import typer

from doublure_cli.caller import caller_name, control_call, reached_store
from doublure_cli.options import AsJson, StateDir
from doublure_cli.printing import echo_json, printable

if TYPE_CHECKING:
    from doublure.project.accesslog import Entry

app = typer.Typer()
log_app = typer.Typer(no_args_is_help=True, help="Read or verify the access log.")
app.add_typer(log_app, name="log")

_FOLLOW_SECONDS = 0.5


@log_app.command()
def show(
    after: Annotated[int, typer.Option(min=0, metavar="N", help="Start after entry N.")] = 0,
    event: Annotated[str | None, typer.Option(help="Only this kind of entry.")] = None,
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Go on printing new entries.")] = False,
    state_dir: StateDir = None,
    as_json: AsJson = False,
) -> None:
    """Print the entries, oldest first. With --json, one object a line.

    \b
    Examples:
      doublure log show --event answer
      doublure log show --json --follow | logger --tag doublure
    """
    from doublure.project.accesslog import streaming

    call = control_call.get()
    with reached_store(state_dir) as (_, log):
        while True:
            for entry in log.entries(after):
                if event in (None, entry.event):
                    typer.echo(streaming.as_json(entry) if as_json else _line(entry))
                after = entry.number
            if not follow or (call and call.abandoned()):
                return
            time.sleep(_FOLLOW_SECONDS)


@log_app.command()
def verify(state_dir: StateDir = None, as_json: AsJson = False) -> None:
    """Find an edited, removed or reordered entry, or a log cut back past its anchor. Exits 1 if there is one.

    \b
    Example:
      doublure log verify
    """
    with reached_store(state_dir) as (_, log):
        found = log.verify()
    if as_json:
        echo_json(found)
    elif found.intact:
        typer.echo(
            f"The log is intact. Entries: {found.entries} kept, {found.aged_out} aged out, "
            f"{found.unanchored} not yet anchored."
        )
    else:
        typer.echo("\n  ".join(["The log is NOT intact:", *found.problems]))
    if found.erased_before and not as_json:
        typer.echo(f"An earlier project of this name was erased, with its log. Entries: {found.erased_before} lost.")
    raise typer.Exit(0 if found.intact else 1)


@log_app.command()
def reanchor(
    reason: Annotated[str, typer.Option(help="Why the log and its anchor disagree. It goes in the log.")],
    state_dir: StateDir = None,
) -> None:
    """Anchor the log as it now is, after a known loss such as a volume put back from a snapshot.

    \b
    Example:
      doublure log reanchor --reason "the volume was put back from a snapshot"
    """
    with reached_store(state_dir) as (_, log):
        log.reanchor(caller_name(), reason)
    typer.echo("Anchored. The log and the report show that this was done, and what the anchor said before.")


def _line(entry: "Entry") -> str:
    details = " ".join(f"{name}={value}" for name, value in entry.details.items())
    return printable(f"{entry.number:>5}  {entry.time}  {entry.event}  {entry.actor}  {details}".rstrip())
