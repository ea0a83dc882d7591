"""`doublure mcp`."""

import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command(context_settings={"allow_interspersed_args": False})
def mcp(
    command: Annotated[list[str], typer.Argument(metavar="-- COMMAND...", help="The MCP server to start, on stdio.")],
    policy: Annotated[
        Path, typer.Option(envvar="DOUBLURE_POLICY", help="A policy file, or a shipped policy's name.")
    ] = Path("triage"),
    state_dir: Annotated[
        Path | None,
        typer.Option(
            envvar="DOUBLURE_STATE_DIR",
            help="A project, whose inventory is then looked for too. Default: a store that only this process can read.",
        ),
    ] = None,
    run: Annotated[
        str | None,
        typer.Option(metavar="NAME", envvar="DOUBLURE_RUN", help="Share labels with others that give this name."),
    ] = None,
) -> None:
    """Wrap an MCP server, so that its tools take and return labels.

    \b
    Examples:
      doublure mcp -- python siem_server.py
      doublure mcp --run alert-4711 --policy policy.yaml -- npx okta-mcp
    """
    from doublure.api import open_run
    from doublure.base import logs
    from doublure.project.project import default_state_dir
    from doublure_cli.wiring import embedded_detector
    from doublure_proxy.tools.relay import relay

    logs.set_up()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    state_dir = state_dir or (default_state_dir() if run else None)
    # A thread may still be waiting on it at the exit, which `sys.stdin` does not survive.
    incoming = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    with open_run(policy, detector=embedded_detector(), state_dir=state_dir, name=run) as opened:
        raise typer.Exit(relay(opened, command, incoming, sys.stdout.buffer, sys.stderr.buffer))
