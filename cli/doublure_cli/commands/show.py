"""`doublure show`."""

import json
from typing import Annotated, Any

import typer

from doublure_cli.options import AsJson, PolicyFile, StateDir

app = typer.Typer()


@app.command()
def show(
    conversation: Annotated[str | None, typer.Option(metavar="ID", help="Default: the last one active.")] = None,
    state_dir: StateDir = None,
    policy: PolicyFile = None,
    as_json: AsJson = False,
) -> None:
    """Display the latest turn as the provider saw it, beside the real one.

    \b
    Examples:
      doublure show
      doublure show --json | jq -r '.blocks[].provider'

    Long runs of unchanged lines are folded; --json has them all.
    A secret shows as its reference on both sides: Doublure does not keep it.
    """
    from doublure.base.errors import InputError
    from doublure.project.sent import latest_turn
    from doublure_cli.caller import caller_name, no_project, reached_project
    from doublure_cli.printing import echo_json
    from doublure_cli.side_by_side import side_by_side

    if absence := no_project(state_dir):
        raise InputError(f"no turn to show, since {absence}")
    with reached_project(state_dir, policy) as project:
        turn = latest_turn(project.store, conversation)
        if turn is None:
            raise InputError(f"this project has no turn to show{' in that conversation' if conversation else ' yet'}")
        conversation, entries = turn
        project.log.record("reveal", caller_name(), what="turn", conversation=conversation)
        masker = project.engine.masker(conversation)
        seen = [(entry.where, _readable(entry.value())) for entry in entries if entry.json]
        blocks = [{"where": where, "real": masker.restore(text), "provider": text} for where, text in seen]
    if as_json:
        echo_json({"conversation": conversation, "blocks": blocks})
        return
    typer.echo(f"Conversation {conversation}\n")
    rows = ((f"[{b['where']}]\n{b['real']}", f"[{b['where']}]\n{b['provider']}") for b in blocks)
    side_by_side(("Real", "As the provider saw it"), rows)


def _readable(block: Any) -> str:
    match block:
        case str(text) | {"text": str(text)} | {"source": {"type": "text", "data": str(text)}}:
            return text
        case list():
            return "\n".join(map(_readable, block))
        case {"type": "tool_result", "content": inner} | {"role": _, "content": inner} | {"output": inner}:
            return _readable(inner)
        case {"functionResponse": {"response": inner}}:
            return _readable(inner)
        case {"name": name, "input": given} | {"name": name, "arguments": given} | {"name": name, "args": given}:
            return f"{name} {given if isinstance(given, str) else json.dumps(given, indent=2, ensure_ascii=False)}"
        case {"inlineData": _} | {"image_url": _} | {"file_data": _} | {"file": _}:
            return "(an attachment, passed unread)"
        case {"type": kind, "source": {"type": "base64"}}:
            return f"({kind}, passed unread)"
    return json.dumps(block, ensure_ascii=False)
