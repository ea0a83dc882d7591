"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

StateDir = Annotated[
    Path | None,
    typer.Option(
        envvar="DOUBLURE_STATE_DIR",
        help="The project's store and key. Default: a folder for this project under your data folder.",
    ),
]
PolicyFile = Annotated[
    Path | None,
    typer.Option("--policy", envvar="DOUBLURE_POLICY", help="A policy file, or a shipped policy's name (triage)."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
