"""Keeps a tool call that holds a secret's reference from running."""

from doublure.values.references import holds_reference
from doublure_proxy.model_api import notices
from doublure_proxy.model_api.wire import Json, dump

# No client has a tool of this name, so it runs nothing, reports an error and lets the model go on.
# In the next request the call goes back as the model wrote it, and that error gives way to the reason.
REFUSED_TOOL = "doublure_refused"

# These only look, or pass words between agents and people.
_MAY_MENTION_A_SECRET = frozenset({
    "Agent", "AskUserQuestion", "ExitPlanMode", "Glob", "Grep", "Read", "SendMessage", "StructuredOutput", "Task",
    "TaskCreate", "TaskUpdate", "TodoWrite", "ToolSearch",
})  # fmt: skip


def refusal(call: Json) -> Json | None:
    """What the client is given in place of `call`, if it must not run."""
    if call.get("type") != "tool_use" or str(call.get("name")) in _MAY_MENTION_A_SECRET:
        return None
    if not holds_reference(dump(call.get("input")).decode()):
        return None
    return call | {"name": REFUSED_TOOL, "input": {"reason": notices.REFUSED_CALL}}
