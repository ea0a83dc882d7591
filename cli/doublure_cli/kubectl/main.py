"""The `kubectl-doublure` command, which kubectl runs for `kubectl doublure`."""

import sys
from collections.abc import Sequence
from functools import partial

import typer

from doublure_cli.kubectl import audit, control, doctor, ports, ssh, status, tasks, working
from doublure_cli.kubectl.client import Kubectl
from doublure_cli.main import run

_HELP = """Work in a DoublureSession, and look after it.

Every command takes kubectl's -n, --context, --kubeconfig and --as.

\b
Examples:
  kubectl doublure status
  kubectl doublure attach ledger -n payments
  kubectl doublure run ledger "Why does the pool run dry?"
"""


def build() -> typer.Typer:
    app = typer.Typer(
        help=_HELP,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for module in (working, tasks, ssh, ports, status, doctor, control, audit):
        app.add_typer(module.app)
    return app


def invoke(arguments: Sequence[str]) -> None:
    kubectl, others = Kubectl.taken_from(arguments)
    build()(others, prog_name="kubectl doublure", obj=kubectl)


def main() -> None:
    run(partial(invoke, sys.argv[1:]))
