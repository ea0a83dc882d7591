"""`doublure hook`: the PreToolUse guard, on one event or as a sidecar."""

import json
import os
import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from doublure_cli.options import PolicyFile, StateDir

app = typer.Typer()


@app.command()
def hook(
    policy: PolicyFile = None,
    state_dir: StateDir = None,
    agent: Annotated[
        Literal["claude", "codex", "opencode", "gemini"], typer.Option(help="Whose event is on stdin.")
    ] = "claude",
    listen: Annotated[
        str | None, typer.Option(envvar="DOUBLURE_LISTEN", help="HOST:PORT. Serve the hook and the tool broker.")
    ] = None,
    workspace: Annotated[
        Path, typer.Option(envvar="DOUBLURE_WORKSPACE", help="The agent's folder, which the broker keeps to.")
    ] = Path(),
    home: Annotated[Path | None, typer.Option(envvar="DOUBLURE_HOME", help="The agent's home, if not ours.")] = None,
    status_listen: Annotated[str | None, typer.Option(envvar="DOUBLURE_STATUS_LISTEN", hidden=True)] = None,
    denials_socket: Annotated[Path | None, typer.Option(envvar="DOUBLURE_DENIALS_SOCKET", hidden=True)] = None,
) -> None:
    """Judge one PreToolUse event from stdin, and print the decision.

    It prints {} for no opinion, or a denial with its reason. Any failure is a denial.

    \b
    Examples:
      echo '{"tool_name": "Bash", "tool_input": {"command": "sudo env"}}' | doublure hook
      doublure hook --listen 127.0.0.1:8081 --policy policy.yaml
    """
    from doublure.agents.profiles import PROFILES
    from doublure.base import logs
    from doublure.serving.denials import send_denial
    from doublure_hooks.guard.guard import Guard
    from doublure_hooks.guard.surroundings import Surroundings
    from doublure_hooks.once import decide_once
    from doublure_hooks.watched_policy import WatchedPolicy

    env = {**os.environ, **({"HOME": str(home)} if home else {})}
    surroundings = Surroundings(workspace.absolute(), env, state_dir, policy)
    on_denial = partial(send_denial, denials_socket) if denials_socket else None
    guard = Guard(WatchedPolicy(policy), surroundings, on_denial)
    if listen:
        from doublure_cli.hook_wiring import sidecar
        from doublure_proxy.listening import run_until_stopped

        logs.set_up()
        run_until_stopped(sidecar(guard, listen, status_listen))
    else:
        typer.echo(json.dumps(decide_once(guard, _read_stdin, PROFILES[agent])))


def _read_stdin(size: int) -> bytes:
    """Unbuffered, since a thread that waits on the buffered stream would abort Python's exit."""
    try:
        data: bytes = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer).read(size)
    except (AttributeError, OSError):
        return b""
    return data
