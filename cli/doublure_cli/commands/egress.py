"""`doublure egress`."""

import typer

from doublure_cli.options import AsJson, StateDir

app = typer.Typer()

_COLUMNS = ("DESTINATION", "CLASS", "DECISION", "COUNT", "SENT", "RECEIVED")


@app.command()
def egress(state_dir: StateDir = None, as_json: AsJson = False) -> None:
    """List each destination that the agent tried, with its class, decision, count and bytes.

    \b
    Examples:
      doublure egress
      doublure egress --json | jq '.[] | select(.decision == "undeclared") | .destination'
    """
    from doublure_cli.caller import caller_name, reached_store
    from doublure_cli.printing import echo_json, table
    from doublure_proxy.forward.ledger import read_rows

    with reached_store(state_dir) as (store, log):
        if rows := read_rows(store):
            log.record("reveal", caller_name(), what="egress")
    if as_json:
        echo_json(rows)
    elif not rows:
        typer.echo("The agent has tried no destination but the model provider.")
    else:
        cells = [(row.destination, row.kind, row.decision, row.count, row.sent, row.received) for row in rows]
        typer.echo(table(_COLUMNS, cells))
