"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer


def option(metavar: str, text: str, **limits: Any) -> Any:
    return typer.Option(metavar=metavar, help=text, **limits)


def env_flag(name: str, text: str) -> Any:
    """`--some-name`, which can also be given as DOUBLURE_SOME_NAME."""
    return typer.Option(f"--{name}", envvar="DOUBLURE_" + name.upper().replace("-", "_"), help=text)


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
ModelName = Annotated[
    str | None, typer.Option(envvar="DOUBLURE_MODEL", help="A hub name or a folder. Default: doublure-multilingual.")
]
DetectorUrl = Annotated[str | None, option("URL", "A detector service. Default: embed the detector.")]
DetectorToken = Annotated[Path | None, option("FILE", "The token for it.")]
DetectorCa = Annotated[Path | None, option("FILE", "The CA of its certificate.")]
