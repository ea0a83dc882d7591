"""`doublure demo`."""

from pathlib import Path
from typing import Annotated

import typer

from doublure.base.errors import InputError

app = typer.Typer()


@app.command()
def demo(
    keep: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep its project in a new folder, to try other commands on.")
    ] = None,
) -> None:
    """Show a file as it was read, as the provider got it, and the restored answer.

    \b
    Example:
      doublure demo

    It runs the real proxy and detector against a local stand-in for the provider, and needs no API key.
    """
    if keep and keep.exists():
        raise InputError(f"{keep} exists already: --keep takes a new folder, so that the demo adds to no real project")

    from doublure_cli.demonstration import demonstrate

    demonstrate(keep)
