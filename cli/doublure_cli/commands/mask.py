"""`doublure mask` and `doublure restore`."""

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from doublure_cli.options import PolicyFile, StateDir

if TYPE_CHECKING:
    from doublure.base.textfiles import Decoded

app = typer.Typer()

# More than the imports make, so that a short text is masked before Python first looks for garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 250_000

TextFile = Annotated[Path | None, typer.Argument(help="The text to read. Default: standard input.")]
RunName = Annotated[
    str | None,
    typer.Option("--run", metavar="NAME", help="With `scope: conversation`, the run whose surrogates are used."),
]


@app.command()
def mask(
    file: TextFile = None,
    state_dir: StateDir = None,
    policy: PolicyFile = None,
    run: RunName = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON: the masked `text`, and `counts` of values by class.")
    ] = False,
) -> None:
    """Print a text as the provider would get it.

    \b
    Examples:
      doublure mask incident.log
      kubectl get pods -A -o wide | doublure mask
    """
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

    from doublure.base.errors import RefusedError
    from doublure.engine.engine import Piece
    from doublure.project.served import had_a_policy
    from doublure_cli.printing import echo_json
    from doublure_cli.runs import masking_run
    from doublure_cli.wiring import local_project

    source = _read(file)
    with local_project(state_dir, policy) as project:
        (masked,) = masking_run(project, run).mask_all([Piece(source.text, "doublure mask")])
        if policy is None and had_a_policy(project.store):
            typer.echo(
                "Note: this is under the default policy, and not the project's last one: give --policy", err=True
            )
    if masked.withheld:
        raise RefusedError("the text could not be masked in a way that restores exactly, so none of it is shown")
    if as_json:
        echo_json({"text": masked.text, "counts": masked.counts})
    else:
        _write(source.encode(masked.text))


@app.command()
def restore(file: TextFile = None, state_dir: StateDir = None, policy: PolicyFile = None, run: RunName = None) -> None:
    """Put the real values back into a text. Secrets are never restored.

    \b
    Example:
      doublure mask incident.log | doublure restore
    """
    from doublure.policy import load_policy
    from doublure.project.accesslog.restores import Restores
    from doublure_cli.caller import caller_name, no_project
    from doublure_cli.runs import restoring_run
    from doublure_cli.wiring import local_project

    source = _read(file)
    if not run and (absence := no_project(state_dir)):
        load_policy(policy)  # A mistake in it is still an error.
        typer.echo(f"Note: nothing was restored, since {absence}", err=True)
        _write(source.encode(source.text))
        return
    with local_project(state_dir, policy, model=False) as project:
        masker = restoring_run(project, run, has_policy=policy is not None)
        Restores(project.log, masker, caller_name()).note(source.text)
        _write(source.encode(masker.restore(source.text)))


def _read(file: Path | None) -> "Decoded":
    from doublure.base.textfiles import decode, read_text

    return read_text(file) if file and str(file) != "-" else decode(sys.stdin.buffer.read(), "standard input")


def _write(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
