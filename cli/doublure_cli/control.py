"""Runs an ordinary command inside the proxy, for a caller of the control socket."""

import logging
import sys
import threading
from collections.abc import Callable
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any, TextIO

import typer

from doublure.base.errors import InputError
from doublure.base.logs import describe
from doublure_cli import main
from doublure_cli.caller import control_call
from doublure_proxy.control.live import Call

logger = logging.getLogger(__name__)

# Each is also the subresource of DoublureSession that a caller needs the right to create.
VERBS = (
    *("agent", "questions", "answer", "overrule", "explain", "show", "audit", "egress", "learn"),
    *("log", "report", "keys", "backup", "restore-backup", "destroy"),
)

_setting_up = threading.Lock()


def run_verb(call: Call) -> int:
    with _setting_up:
        commands = _commands()
        for name in ("stdin", "stdout", "stderr"):
            if not hasattr(getattr(sys, name), "routes_to_caller"):
                setattr(sys, name, _CallersStream(name, getattr(sys, name)))
    token = control_call.set(call)
    try:
        main.run(lambda: _dispatch(commands, call.arguments))
    except SystemExit as ended:
        return ended.code if isinstance(ended.code, int) else 0
    except Exception as error:
        logger.exception("a control command failed")
        print(f"doublure: the command failed with {describe(error)}; see the proxy's log", file=call.stderr)
        return 1
    finally:
        control_call.reset(token)
    return 0


class _CallersStream:
    """The caller's stream inside a control call, and the process's own everywhere else."""

    routes_to_caller = True
    # Fixed, since typer would otherwise wrap the first buffer that it saw, and keep that for every later caller.
    encoding, errors = "utf-8", "backslashreplace"

    def __init__(self, name: str, own: TextIO) -> None:
        self._name, self._own = name, own

    def __getattr__(self, attribute: str) -> object:
        call = control_call.get()
        return getattr(getattr(call, self._name) if call else self._own, attribute)

    def __iter__(self) -> object:
        return iter(self.__getattr__("readline"), "")  # type: ignore[call-overload]


def _dispatch(commands: dict[str, Any], arguments: list[str]) -> None:
    if not arguments or arguments[0] not in commands:
        raise InputError(f"the control socket serves only these commands: {', '.join(commands)}")
    commands[arguments[0]].main(arguments[1:], prog_name=f"kubectl doublure {arguments[0]}")


@cache
def _commands() -> dict[str, Any]:
    root: Any = typer.main.get_command(main.build())
    return {verb: _without_paths(root.commands[verb]) for verb in VERBS if verb in root.commands}


def _without_paths(command: Any) -> Any:
    """A path would name a file in the proxy's container, such as the provider's credential."""
    for parameter in command.params:
        parameter.callback = _refusing_paths(parameter.callback)
    for subcommand in getattr(command, "commands", {}).values():
        _without_paths(subcommand)
    return command


def _refusing_paths(then: Callable[..., object] | None) -> Callable[..., object]:
    def check(context: typer.Context, parameter: typer.CallbackParam, value: object) -> object:
        source = context.get_parameter_source(parameter.name or "")
        if (source is None or source.name == "COMMANDLINE") and not _is_plain(value):
            raise typer.BadParameter("a session takes no path; use standard input and output")
        return then(context, parameter, value) if then else value

    return check


def _is_plain(value: object) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    return value is None or isinstance(value, str | int | float | Enum) or value == Path("-")
