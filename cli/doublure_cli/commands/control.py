"""`doublure control`: what `kubectl doublure` runs in the proxy's container."""

import json
import os
import socket
from typing import Annotated

import typer

from doublure.base.errors import InputError, UnavailableError

app = typer.Typer()

ARGUMENTS_ON_STDIN = "--arguments-on-stdin"


# Options end at the verb, so that nothing after it can override --caller.
@app.command(hidden=True, context_settings={"allow_interspersed_args": False})
def control(
    caller: Annotated[list[str], typer.Option(help="The cluster's user. The admission policy checks that it is.")],
    command: Annotated[list[str], typer.Argument(help="A command and its arguments.")],
) -> None:
    """Run a command inside the proxy whose socket is $DOUBLURE_CONTROL_SOCKET."""
    path = os.environ.get("DOUBLURE_CONTROL_SOCKET")
    if not path:
        raise InputError("DOUBLURE_CONTROL_SOCKET is not set: this command runs in the proxy's container")
    if len(caller) != 1 or not caller[0].strip():
        raise InputError("give --caller once, with a name")
    if command[1:] == [ARGUMENTS_ON_STDIN]:
        command = [command[0], *_read_arguments()]
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            connection.connect(path)
            socket.send_fds(connection, [b"\0"], [0, 1, 2])
            connection.sendall(json.dumps([*caller, *command]).encode() + b"\n")
            exit_code = connection.recv(1)
        except OSError as error:
            raise UnavailableError(f"the proxy does not answer on {path}: {error.strerror or error}") from None
    if "-" in command and not os.isatty(0):
        # `kubectl exec` never returns if a command that was refused early leaves a long input unread.
        while os.read(0, 65536):
            pass
    if not exit_code:
        raise UnavailableError("the proxy stopped before the command ended")
    raise typer.Exit(exit_code[0])


def _read_arguments() -> list[str]:
    """One line of JSON. It is read unbuffered, since what follows it is the command's own input."""
    import msgspec

    with open(0, "rb", buffering=0, closefd=False) as stdin:
        line = stdin.readline()
    try:
        return msgspec.json.decode(line, type=list[str])
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise InputError(f"with {ARGUMENTS_ON_STDIN}, the first line must be a JSON list of strings") from None
