"""The commands that a developer works with. They reach only the agent's container."""

import io
import os
import posixpath
import subprocess
import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import PurePosixPath
from typing import Annotated

import typer

from doublure.agents.profiles import PROFILES
from doublure.base.errors import InputError
from doublure_cli.kubectl.results import DENIED_EXIT_CODE, Result
from doublure_cli.kubectl.session import Name, Session
from doublure_cli.kubectl.staging import staged, staged_job
from doublure_operator.manifests.agent import WORKSPACE

app = typer.Typer()

AgentArguments = Annotated[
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


class RunFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    STREAM = "stream-json"


# A result in JSON says which calls were denied, so text is made from that.
_CLAUDES_FLAGS = {
    RunFormat.TEXT: ["--output-format=json"],
    RunFormat.JSON: ["--output-format=json"],
    RunFormat.STREAM: ["--output-format=stream-json", "--verbose"],
}


def _kind(session: Session) -> str:
    return str(session.read().get("spec", {}).get("agent", {}).get("kind", "claude"))


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


@app.command()
def attach(context: typer.Context, name: Name, arguments: AgentArguments = None) -> None:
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
    arguments: AgentArguments = None,
    go_on: Annotated[bool, typer.Option("--continue", "-c", help="Go on with the last conversation.")] = False,
    output: Annotated[RunFormat, typer.Option("--output", "-o", help="How to print.")] = RunFormat.TEXT,
) -> None:
    """Ask the agent once, and print its answer. Interrupting this stops it, and all that it started.

    Exits 4 if a tool call of Claude Code's was denied.

    \b
      kubectl doublure run ledger "Why does the pool run dry?"
      kubectl doublure run ledger -c -o json "Fix it" -- --allowedTools Edit
      kubectl doublure run ledger -o stream-json "Run the tests" -- --allowedTools "Bash(make test)"
    """
    text = os.fsdecode(sys.stdin.buffer.read()) if prompt == "-" else prompt
    if not text.strip():
        raise InputError("the prompt is empty")
    session, more = Session(context.obj, name), arguments or []
    if (kind := _kind(session)) == "claude":
        command = ["claude", "--print", *_CLAUDES_FLAGS[output], *(["--continue"] if go_on else []), *more]
    elif go_on or output is not RunFormat.TEXT:
        raise InputError(f"--continue and --output are Claude Code's: give {kind} its own flags, after --")
    else:
        command, text = PROFILES[kind].headless(text), ""
        options_end = command.index("--") if "--" in command else len(command)
        command[options_end:options_end] = more
    has_own_format = any(argument.startswith("--output-format") for argument in more)
    as_text = output is RunFormat.TEXT and kind == "claude" and not has_own_format
    with session.awake():
        started = session.exec_arguments(staged_job(session, command, text))
        with session.kubectl.started(*started, stdout=subprocess.PIPE) as job:
            assert isinstance(job.stdout, io.FileIO)
            denied, code = pass_on(io.BufferedReader(job.stdout), as_text), job.wait()
    if denied:
        advice = "Allow a tool with `-- --allowedTools`, unless it was Doublure's hook that denied the call."
        typer.echo(f"The work may be incomplete, as these were denied: {', '.join(denied)}. {advice}", err=True)
    raise typer.Exit(code or (DENIED_EXIT_CODE if denied else 0))


def pass_on(lines: Iterable[bytes], as_text: bool) -> list[str]:
    """Print each line as it comes, and give the tools that were denied."""
    denied = []
    for line in lines:
        if result := Result.on_line(line):
            denied += result.denied_tools
        typer.echo(f"{result.answer}\n".encode(errors="replace") if result and as_text else line, nl=False)
    return denied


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
