"""The commands that a developer works with. They reach only the agent's container."""

import os
import posixpath
import sys
from pathlib import PurePosixPath
from typing import Annotated

import typer

from doublure.agents.profiles import PROFILES
from doublure.base.errors import InputError
from doublure_cli.kubectl.output import Format, Output
from doublure_cli.kubectl.session import Name, Session
from doublure_cli.kubectl.staging import staged, staged_job
from doublure_operator.manifests.agent import WORKSPACE

app = typer.Typer()

ClaudeArguments = Annotated[
    list[str] | None, typer.Argument(metavar="[-- ARGUMENTS]", help="For the agent.", show_default=False)
]

# kubectl does not pass TERM on, and the user's own may have no description in the image.
_TERMINAL = ("env", "TERM=xterm-256color")
# -A joins the running one, and -D drops a client that a lost connection left behind. No delay after Escape, which
# interrupts Claude Code.
_TMUX = ("tmux", "-u", "start-server", ";", "set", "-s", "escape-time", "0", ";", "new-session", "-AD", "-s", "claude")
# tmux would wipe the screen before the agent's reason for failing could be read.
_AGENT = ("sh", "-c", '"$0" "$@" || { echo "$0 failed. Press Enter."; read -r _; }')
_KIND_OF = ("sh", "-c", 'pwd; if [ -d "$0" ]; then echo folder; elif [ -e "$0" ]; then echo file; fi')


def _kind(session: Session) -> str:
    return str(session.read().get("spec", {}).get("agent", {}).get("kind", "claude"))


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


@app.command()
def attach(context: typer.Context, name: Name, arguments: ClaudeArguments = None) -> None:
    """Open your own interactive agent, or rejoin it.

    It runs in tmux, so it goes on when the connection is lost. Ctrl-b then d leaves it running.
    ARGUMENTS count only when a new one starts.

    \b
      kubectl doublure attach ledger
      kubectl doublure attach ledger -- --resume
    """
    if not _has_terminal():
        raise InputError("attach needs a terminal: in a script, use `kubectl doublure run`")
    session = Session(context.obj, name)
    with session.awake(attended=True):
        command = staged(session, [*_TERMINAL, *_TMUX, *_AGENT, _kind(session), *(arguments or [])])
        raise typer.Exit(session.exec(command, terminal=True))


@app.command()
def shell(
    context: typer.Context,
    name: Name,
    command: Annotated[list[str] | None, typer.Argument(metavar="[-- COMMAND]", show_default=False)] = None,
) -> None:
    """Open a shell in the agent's container, or run one command.

    \b
      kubectl doublure shell ledger
      kubectl doublure shell ledger -- git status
    """
    session, terminal = Session(context.obj, name), _has_terminal()
    with session.awake(attended=terminal):
        command = staged(session, command or ["sh", "-c", 'exec "$(command -v bash || echo sh)"'])
        raise typer.Exit(session.exec([*(_TERMINAL if terminal else ()), *command], terminal=terminal))


@app.command()
def run(
    context: typer.Context,
    name: Name,
    prompt: Annotated[str, typer.Argument(metavar="PROMPT", help="What to ask, or - for stdin.", show_default=False)],
    arguments: ClaudeArguments = None,
    go_on: Annotated[bool, typer.Option("--continue", "-c", help="Go on with the last conversation.")] = False,
    output: Output = Format.TEXT,
) -> None:
    """Ask the agent once, and print its answer. Interrupting this stops it, and all that it started.

    \b
      kubectl doublure run ledger "Why does the pool run dry?"
      kubectl doublure run ledger -c -o json "Fix it" -- --allowedTools Edit
    """
    text = os.fsdecode(sys.stdin.buffer.read()) if prompt == "-" else prompt
    if not text.strip():
        raise InputError("the prompt is empty")
    session, more = Session(context.obj, name), arguments or []
    if (kind := _kind(session)) == "claude":
        command = ["claude", "--print", f"--output-format={output}", *(["--continue"] if go_on else []), *more]
    elif go_on or output is not Format.TEXT:
        raise InputError(f"--continue and --output are Claude Code's: give {kind} its own flags, after --")
    else:
        command, text = PROFILES[kind].headless(text), ""
        options_end = command.index("--") if "--" in command else len(command)
        command[options_end:options_end] = more
    with session.awake(), session.kubectl.started(*session.exec_arguments(staged_job(session, command, text))) as job:
        raise typer.Exit(job.wait())


@app.command()
def cp(
    context: typer.Context,
    source: Annotated[str, typer.Argument(metavar="SOURCE", show_default=False)],
    destination: Annotated[str, typer.Argument(metavar="DESTINATION", show_default=False)],
) -> None:
    """Copy a file or folder to or from a session.

    One side is NAME:PATH, where a relative PATH is in your worktree.

    \b
      kubectl doublure cp incident.log ledger:
      kubectl doublure cp ledger:reports ./reports
    """
    sides = [source, destination]
    remote = [side for side in sides if ":" in side and "/" not in side.partition(":")[0]]
    if len(remote) != 1:
        raise InputError("exactly one of SOURCE and DESTINATION must be NAME:PATH")
    name, _, path = remote[0].partition(":")
    session = Session(context.obj, name)
    with session.awake():
        found = session.kubectl.output(*session.exec_arguments(staged(session, [*_KIND_OF, path or "."])))
        worktree, _, kind = found.partition("\n")
        # tar warns of a path that starts with a slash.
        place = posixpath.join(worktree, path or ".").removeprefix(f"{WORKSPACE}/") or "."
        sides[sides.index(remote[0])] = f"{session.pod_name}:{place}"
        if source in remote:
            sides[1] = _local_target(session, path, kind.strip(), destination)
        raise typer.Exit(session.kubectl.call("cp", "--container=agent", "--", *sides))


def _local_target(session: Session, path: str, kind: str, destination: str) -> str:
    """`kubectl cp` exits 0 when the source is missing, and cannot copy a file into a folder."""
    if not kind:
        raise InputError(f"{session.name} has no {path}")
    is_into_folder = kind == "file" and os.path.isdir(destination)
    return os.path.join(destination, PurePosixPath(path).name) if is_into_folder else destination
