"""`doublure agent`: gives the caller a seat in a session's pod. The plugin runs it, through `doublure control`.

A control command needs the right of its own name, and this one is for whoever may use the agent's container.
"""

from typing import Annotated

import typer

from doublure.base.errors import InputError

app = typer.Typer()


@app.command(hidden=True)
def agent(git_name: Annotated[str, typer.Option()] = "", git_email: Annotated[str, typer.Option()] = "") -> None:
    """Let the access log name the caller for what their agent does, and mask the names in their commits."""
    from doublure.serving.seats import Seat
    from doublure_cli.caller import control_call

    call = control_call.get()
    if not (call and (roster := call.live.roster())):
        raise InputError("only the proxy of a session's pod has seats, once it is serving")
    roster.add(Seat(call.caller, git_name, git_email))
