"""`doublure demo`."""

import typer

app = typer.Typer()


@app.command()
def demo() -> None:
    """Show a file as it was read, as the provider got it, and the restored answer.

    \b
    Example:
      doublure demo

    It runs the real proxy and detector against a local stand-in for the provider, and needs no API key.
    """
    from doublure_cli.demonstration import demonstrate

    demonstrate()
