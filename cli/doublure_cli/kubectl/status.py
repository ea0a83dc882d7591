"""`status`: where each session stands."""

from typing import Annotated

import typer

from doublure_cli.kubectl.client import Kubectl, KubectlError, Resource
from doublure_cli.kubectl.output import Format, Output, print_json, print_table
from doublure_cli.kubectl.session import SESSIONS, Session, condition
from doublure_operator import names

app = typer.Typer()

CANNOT_VOUCH = (
    "The operator is not seen to run, so nothing vouches for a session: its status is only the last one written."
)

OptionalName = Annotated[
    str | None, typer.Argument(metavar="[NAME]", help="One DoublureSession. Default: all here.", show_default=False)
]


@app.command()
def status(context: typer.Context, name: OptionalName = None, output: Output = Format.TEXT) -> None:
    """List the sessions, or show one with its conditions.

    \b
      kubectl doublure status
      kubectl doublure status ledger -o json
    """
    sessions = [Session(context.obj, name).read()] if name else context.obj.get_all(SESSIONS)
    is_current = operator_runs(context.obj, sessions)
    summaries = [_summary(session if is_current else _unvouched(session)) for session in sessions]
    if not is_current:
        typer.echo(CANNOT_VOUCH, err=True)
    if output is Format.JSON:
        print_json(summaries[0] if name else summaries)
    elif not summaries:
        typer.echo(f"There is no DoublureSession in the namespace {context.obj.namespace()}.", err=True)
    else:
        columns = ("name", "phase", "isolated", "policy", "questions")
        print_table(
            [[column.upper() for column in columns], *([row[column] for column in columns] for row in summaries)]
        )
        if name and (tokens := summaries[0]["tokens"]):
            typer.echo("\nTokens: {input:,} in, {output:,} out, {cached:,} from the cache.".format_map(tokens))
        if name and (conditions := summaries[0]["conditions"]):
            typer.echo()
            rows = [[found.get(field) for field in ("type", "status", "reason", "message")] for found in conditions]
            print_table([["CONDITION", "STATUS", "REASON", "MESSAGE"], *rows])


def operator_runs(kubectl: Kubectl, sessions: list[Resource]) -> bool:
    """A session that it has not yet seen has no status to doubt."""
    namespaces = {session.get("status", {}).get("operatorNamespace") for session in sessions} - {None}
    try:
        budgets = [kubectl.get("poddisruptionbudget", names.OPERATOR, "--namespace", name) for name in namespaces]
    except KubectlError:
        return False
    return all(budget and budget["status"]["currentHealthy"] for budget in budgets)


def _unvouched(session: Resource) -> Resource:
    reported = session.get("status", {})
    conditions = [
        found | {"status": "Unknown", "reason": "OperatorDown", "message": f"Last seen: {found['reason']}."}
        for found in reported.get("conditions", [])
    ]
    return session | {"status": reported | {"phase": "Unknown", "fences": None, "conditions": conditions}}


def _summary(session: Resource) -> Resource:
    reported = session.get("status", {})
    return {
        "name": session["metadata"]["name"],
        "namespace": session["metadata"]["namespace"],
        "phase": reported.get("phase", "Pending"),
        "isolated": {"True": True, "False": False}.get(condition(session, "Isolated").get("status", "")),
        "fences": reported.get("fences"),
        "policy": reported.get("policy"),
        "policyGeneration": reported.get("policyGeneration"),
        "questions": reported.get("questions"),
        "tokens": reported.get("tokens"),
        "pod": reported.get("podName"),
        "conditions": reported.get("conditions", []),
    }
