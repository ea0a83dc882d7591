"""`doublure overrule`."""

import sys
from typing import Annotated

import typer

from doublure.base.textfiles import decode
from doublure_cli.caller import caller_name, reached_project
from doublure_cli.options import PolicyFile, StateDir

app = typer.Typer()


@app.command()
def overrule(
    reference: Annotated[str, typer.Argument(help="What the model saw in its place: withheld_secret_...")],
    take_back: Annotated[bool, typer.Option("--take-back", help="Withhold it again.")] = False,
    state_dir: StateDir = None,
    policy: PolicyFile = None,
) -> None:
    """Let a harmless value pass that was taken for a secret. Give the value on standard input.

    \b
    Examples:
      echo rotate-every-90-days | doublure overrule withheld_secret_3f9a0c41d2b7
      doublure overrule withheld_secret_3f9a0c41d2b7 --take-back < value.txt
    """
    from doublure.project.review import overruling

    with reached_project(state_dir, policy, create=False) as project:
        if sys.stdin.isatty():
            given = typer.prompt("The value", hide_input=True, err=True)
        else:
            given = decode(sys.stdin.buffer.read(), "standard input").text
        (overruling.take_back if take_back else overruling.overrule)(project, reference, given, caller_name())
    if take_back:
        typer.echo("It is withheld again. What the provider has seen already, it still has.")
    else:
        typer.echo("It passes in new text, for the project. Have the agent read the file again. To undo: --take-back")
