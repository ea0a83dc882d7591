"""`doublure policy` and `doublure explain`."""

from pathlib import Path
from typing import Annotated

import typer

from doublure_cli.options import AsJson, PolicyFile, StateDir

app = typer.Typer()
policy_commands = typer.Typer(help="Check a policy, or print its JSON Schema.", no_args_is_help=True)
app.add_typer(policy_commands, name="policy")

_OUTCOMES = {
    "mask": "is replaced by a surrogate",
    "label": "is replaced by a label",
    "withhold": "is replaced by a reference, and never restored",
    "open": "is sent as it is",
}


@policy_commands.command()
def check(
    file: Annotated[Path, typer.Argument(help="A policy file, or a DoublurePolicy resource.")],
    state_dir: Annotated[Path | None, typer.Option(help="Also check it against what this project has issued.")] = None,
) -> None:
    """Name the line and the cause of each mistake. Exits 2 if there is one.

    \b
    Example:
      doublure policy check policy.yaml
    """
    from doublure.policy import load_policy
    from doublure.policy.decisions import Decider

    for rule, earlier in Decider(load_policy(file)).overruled():
        typer.echo(f"Note: {rule} masks nothing, since {earlier} opens it first: change their order", err=True)
    if state_dir:
        from doublure_cli.wiring import local_project

        local_project(state_dir, file, model=False).close()
    typer.echo(f"{file} is a valid policy")


@policy_commands.command()
def schema() -> None:
    """Print the JSON Schema of a policy, for an editor.

    \b
    Example:
      doublure policy schema > policy.schema.json
    """
    from doublure.policy import Policy
    from doublure_cli.printing import echo_json

    echo_json({"$schema": "https://json-schema.org/draft/2020-12/schema", **Policy.model_json_schema()})


@app.command()
def explain(
    value: Annotated[str, typer.Argument(help="A host, an address, a name or any other value.")],
    kind: Annotated[str | None, typer.Option("--class", help="Take the value to be of this class.")] = None,
    conversation: Annotated[str | None, typer.Option(help="Apply this conversation's answers too.")] = None,
    state_dir: StateDir = None,
    policy: PolicyFile = None,
    as_json: AsJson = False,
) -> None:
    """Say what happens to a value, and by which rule. Nothing is learnt or issued.

    \b
    Examples:
      doublure explain 10.42.7.15
      doublure explain billing --class namespace
    """
    from doublure_cli.caller import reached_project
    from doublure_cli.printing import echo_json

    with reached_project(state_dir, policy) as project:
        explanations = project.engine.explain(value, conversation, kind)
    if as_json:
        echo_json([dict(zip(("class", "action", "rule", "reach"), found, strict=True)) for found in explanations])
        return
    for found in explanations:
        outcome = f"{_OUTCOMES[found.action]}, but {found.reach}" if found.reach else _OUTCOMES[found.action]
        typer.echo(f"As class {found.kind}, it {outcome}. Rule: {found.rule}.")
    if not explanations:
        typer.echo(
            "On its own it is sent as it is: it is public, or has no shape that is masked and is not known.\n"
            "Its position or the name model may still give it away. To be sure, add a rule or run `doublure learn`."
        )
