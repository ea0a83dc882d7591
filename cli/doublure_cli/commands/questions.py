"""`doublure questions` and `doublure answer`."""

import re
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from doublure.base.errors import InputError
from doublure_cli.caller import caller_name, reached_project
from doublure_cli.options import AsJson, PolicyFile, StateDir

if TYPE_CHECKING:
    from doublure.project.project import Project

app = typer.Typer()

_SESSION_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Action(StrEnum):
    OPEN = "open"
    MASK = "mask"


Class = Annotated[str | None, typer.Option("--class", metavar="CLASS", help="A class of value, such as host or ip.")]
Conversation = Annotated[
    str | None, typer.Option(metavar="ID", help="One conversation only: its id, or `latest`. Default: the project.")
]


@app.command()
def questions(
    kind: Class = None,
    conversation: Conversation = None,
    every_value: Annotated[bool, typer.Option("--all", help="List each value on a line of its own.")] = False,
    answered: Annotated[bool, typer.Option("--answered", help="List the answers instead.")] = False,
    state_dir: StateDir = None,
    policy: PolicyFile = None,
    as_json: AsJson = False,
) -> None:
    """List the values that are masked only because no rule names them. They are shown in clear.

    \b
    Examples:
      doublure questions
      doublure questions --class host --all
      doublure questions --answered
    """
    from doublure.project.review.grouping import grouped, one_by_one
    from doublure_cli import reviewing

    with reached_project(state_dir, policy, create=False) as project:
        if answered:
            reviewing.show_answers(project, as_json)
            return
        pending = reviewing.pending(project, kind, _conversation(project, conversation))
    reviewing.show_questions(one_by_one(pending) if every_value else grouped(pending), as_json, whole=every_value)


@app.command()
def answer(
    action: Annotated[Action | None, typer.Argument(help="Let it pass as it is, or keep it masked.")] = None,
    value: Annotated[str | None, typer.Argument(help="One value, in any spelling.")] = None,
    zone: Annotated[str | None, typer.Option(help="Every host at or under this DNS name.")] = None,
    domain: Annotated[str | None, typer.Option(help="Every e-mail address at or under this domain.")] = None,
    network: Annotated[str | None, typer.Option(help="Every address in this network.")] = None,
    kind: Class = None,
    conversation: Conversation = None,
    take_back: Annotated[int | None, typer.Option(metavar="N", help="Take back answer N.")] = None,
    interactive: Annotated[bool, typer.Option("--interactive", "-i", help="Go through the questions.")] = False,
    state_dir: StateDir = None,
    policy: PolicyFile = None,
) -> None:
    """Open a value, a pattern or a whole class, or keep it masked. It applies at once, to new text only.

    \b
    Examples:
      doublure answer open status.corp.example
      doublure answer open --zone docs.corp.example --conversation latest
      doublure answer mask --class ip
      doublure answer --take-back 2
      doublure answer --interactive
    """
    from doublure.project.review.answering import give, rule_for
    from doublure_cli import reviewing

    patterns = {"value": value, "zone": zone, "domain": domain, "network": network}
    given = [(target, name) for target, name in patterns.items() if name is not None]
    if sum((action is not None, take_back is not None, interactive)) != 1 or (given and not action):
        raise InputError("say `open` or `mask` and what, or else give --take-back N or --interactive")
    if action and (len(given) > 1 or not (given or kind)):
        raise InputError("name one value, --zone, --domain or --network, or else a whole --class")
    target, name = given[0] if given else ("class", None)
    rule = rule_for(action.value, target, name, kind) if action else None
    with reached_project(state_dir, policy, create=rule is not None) as project:
        conversation = _conversation(project, conversation)
        if rule:
            typer.echo(reviewing.confirmation(give(project, rule, caller_name(), conversation)))
        elif take_back is not None:
            project.review.take_back(take_back, caller_name())
            typer.echo(f"Took back answer {take_back}. What the provider has seen already, it still has.")
        else:
            reviewing.review(project, kind, conversation)


def _conversation(project: "Project", name: str | None) -> str | None:
    from doublure.project.sent import COLLECTION

    if name is not None and not name.strip():
        raise InputError("--conversation is empty: give an id, or `latest`")
    # A session's id may be given before it starts.
    if name is None or _SESSION_ID.fullmatch(name):
        return name
    conversations = project.store.scopes(COLLECTION)
    if name in conversations:
        return name
    if name != "latest":
        raise InputError("there is no such conversation: give Claude Code's session id, or `latest`")
    if not conversations:
        raise InputError("the project has had no conversation yet")
    return conversations[-1]
