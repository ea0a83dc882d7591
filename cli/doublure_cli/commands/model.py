"""`doublure model`: fetch the named-entity model ahead of its first use."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from doublure_cli.options import ModelName

app = typer.Typer()
model_app = typer.Typer(no_args_is_help=True, help="Manage the model that finds people, organisations and places.")
app.add_typer(model_app, name="model")


class Target(StrEnum):
    CPU = "cpu"
    GPU = "gpu"


@model_app.command()
def fetch(
    model: ModelName = None,
    device: Annotated[Target, typer.Option(help="What to convert it for. No GPU is needed to convert.")] = Target.CPU,
    output: Annotated[
        Path | None, typer.Option(help="Write a folder to name in DOUBLURE_MODEL, and leave the cache alone.")
    ] = None,
) -> None:
    """Download and convert the model, unless that is done, and print its folder.

    \b
    Examples:
      doublure model fetch
      doublure model fetch --output /opt/model
    """
    from doublure_detector.model import files

    if output:
        typer.echo(files.export(model, device is Target.GPU, output).folder)
        return
    ready = files.obtain(model, device is Target.GPU)
    files.keep_in_environment(ready)
    typer.echo(ready.folder)
