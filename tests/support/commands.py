"""Runs a `doublure` command in this process, with the exit code and message that a user would get."""

from functools import cache, partial

import typer
from typer.testing import CliRunner

from doublure_cli import main


@cache
def _as_a_user():
    outer, inner = typer.Typer(add_completion=False), typer.main.get_command(main.build())

    @outer.command(context_settings={"allow_interspersed_args": False}, add_help_option=False)
    def run(arguments: list[str]):
        main.run(partial(inner.main, arguments, prog_name="doublure"))

    return outer


def doublure(state_dir, *arguments, input=None, env=None, exit_code=0):
    env = {"DOUBLURE_STATE_DIR": str(state_dir)} | (env or {})
    result = CliRunner().invoke(_as_a_user(), list(map(str, arguments)), input=input, env=env, catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result
