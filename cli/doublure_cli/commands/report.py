"""`doublure report`."""

import re
import socket
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from doublure_cli.caller import caller_name, control_call, reached_folder, reached_project
from doublure_cli.options import PolicyFile, StateDir

app = typer.Typer()


class Format(StrEnum):
    MARKDOWN = "markdown"
    JSON = "json"
    HTML = "html"


_BY_SUFFIX = {".json": Format.JSON, ".html": Format.HTML, ".htm": Format.HTML}


@app.command()
def report(
    form: Annotated[
        Format | None, typer.Option("--format", help="Default: what the output's name suggests, else markdown.")
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="A file. Default: standard output.")] = Path("-"),
    name: Annotated[
        str | None, typer.Option("--project", help="What to call it. Default: its folder's or its pod's name.")
    ] = None,
    state_dir: StateDir = None,
    policy: PolicyFile = None,
) -> None:
    """Write the re-identification analysis for a data protection officer. It holds no real value.

    \b
    Examples:
      doublure report
      doublure report --output report.html
      doublure report --format json | jq '.risks[] | select(.status == "open")'
    """
    from doublure_audit.report.facts import gather
    from doublure_audit.report.formats import render

    call = control_call.get()
    with reached_project(state_dir, policy, create=False) as project:
        folder = re.sub(r"-[0-9a-f]{12}$", "", reached_folder(state_dir)[0].resolve().name)
        name = name or (socket.gethostname() if call else folder)
        facts = gather(project, call.live.status().get("isolated") if call else None, name)
        project.log.record("report", caller_name())
    text = render(facts, form or _BY_SUFFIX.get(output.suffix.lower(), Format.MARKDOWN))
    if output == Path("-"):
        typer.echo(text.encode(), nl=False)
    else:
        output.write_text(text, encoding="utf-8")
