"""The `doublure` command."""

import atexit
import ctypes
import gc
import io
import os
import pkgutil
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Annotated

import typer

from doublure.base.errors import DoublureError
from doublure_cli import commands
from doublure_cli.ending import leaving_threads_behind

_HELP = """Keep hosts, addresses, people and secrets from a model provider.

\b
Examples:
  doublure demo
  doublure run -- claude
  kubectl get pods -o wide | doublure mask
  doublure audit users.csv --spec spec.yaml
"""
# The `local` extra holds every other library.
_EXTRAS: dict[str | None, str] = {"kopf": "operator", "kubernetes": "cluster"}
_INTERRUPTED = 130
# Imports make objects that all live for good, and Python would look through them again after every 700.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
# Options of glibc's `mallopt`.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"doublure {version('doublure')}")
        raise typer.Exit


def build(command: str | None = None) -> typer.Typer:
    """Only that command, if a module is named for it: setting all of them up takes longer than some take to run."""
    # Rich's help costs a tenth of a second, and its tracebacks would print local variables.
    app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)

    @app.callback(help=_HELP, context_settings={"help_option_names": ["-h", "--help"]})
    def root(
        version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
    ) -> None: ...

    modules = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [command] if command in modules else modules:
        app.add_typer(import_module(f"{commands.__name__}.{name}").app)
    return app


def run(app: Callable[[], object]) -> None:
    """Run a command, and turn an ordinary mistake into one message and an exit code."""
    try:
        app()
    except DoublureError as error:
        _fail(str(error), error.exit_code)
    except ModuleNotFoundError as error:
        extra = _EXTRAS.get(error.name, "local")
        _fail(f"this command needs {error.name}: install Doublure with its `{extra}` extra", 2)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error), 2)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def _fail(message: str, exit_code: int) -> None:
    typer.echo(f"doublure: {message}", err=True)
    sys.exit(exit_code)


def _set_up_streams() -> None:
    """Python gives None for a stream that is closed, and fails on a name that the terminal's encoding lacks."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _give_large_texts_back() -> None:
    """glibc would keep what each thread has freed, so large requests would add up even when they take turns."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_MMAP_THRESHOLD, 2 << 20)
        mallopt(_M_TRIM_THRESHOLD, 4 << 20)


def _heed_sigterm() -> None:
    """A container's first process ignores it unless it has a handler, and its pod would wait out the grace period."""
    if os.getpid() == 1:
        signal.signal(signal.SIGTERM, lambda number, _: os._exit(128 + number))


def main() -> None:
    _heed_sigterm()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _give_large_texts_back()
    _set_up_streams()
    # At exit, Python would look through every object once more.
    atexit.register(gc.freeze)
    with leaving_threads_behind():
        run(lambda: build(*sys.argv[1:2])())
