"""`kubectl doublure audit`. The proxy hands over what it sent, the scan runs here, and the proxy logs the verdict."""

import tempfile
from typing import IO, Annotated

import typer

from doublure.base.errors import InputError
from doublure_cli.commands.audit import Model, Output, audit_exported, no_verdict_on_failure, print_report, summary
from doublure_cli.kubectl.session import Name, Session, control_command

app = typer.Typer()


@app.command()
def audit(
    context: typer.Context,
    name: Name,
    output: Annotated[Output, typer.Option("--format", "-o", case_sensitive=False)] = Output.MARKDOWN,
    model: Model = True,
) -> None:
    """Audit all that the session sent to the provider.

    It needs Doublure's `audit` extra on this machine. Exits as `doublure audit --sent` does.

    \b
      kubectl doublure audit ledger
    """
    session = Session(context.obj, name)
    with no_verdict_on_failure(), tempfile.TemporaryFile() as exported:
        _in_the_proxy(session, "--export", stdout=exported)
        exported.seek(0)
        report = audit_exported(exported, model)
    try:
        _in_the_proxy(session, "--record", summary(report))
    finally:
        print_report(report, output)
    raise typer.Exit(1 if report["verdict"] == "block" else 0)


def _in_the_proxy(session: Session, *arguments: str, stdout: IO[bytes] | None = None) -> None:
    command = control_command(session.kubectl.user(), "audit", *arguments)
    with session.awake(until=session.has_proxy):
        if session.exec(command, "proxy", input=b"", stdout=stdout):
            raise InputError("the session's proxy refused, for the reason above")
