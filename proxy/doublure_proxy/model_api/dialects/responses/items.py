"""The kinds of item in a conversation, and how each of the model's is known again."""

from typing import Any

from doublure_proxy.model_api.calls import Call
from doublure_proxy.model_api.dialects.openai.calls import read_call
from doublure_proxy.model_api.identity import digest
from doublure_proxy.model_api.parts import MODEL
from doublure_proxy.model_api.wire import Json, member

_SUMMARIES = ("compaction", "compaction_summary")
REASONING = ("reasoning", *_SUMMARIES)
NAMED_CALLS = ("function_call", "custom_tool_call")
# The client runs these too. They have no name, and their input is an object under one of `_ACTION_KEYS`.
ACTIONS = ("local_shell_call", "shell_call", "apply_patch_call", "computer_call", "tool_search_call")

_ACTION_KEYS = ("action", "actions", "operation", "arguments")
_SETTINGS = ("additional_tools", "configuration_update", "compaction_trigger")
_ROLES = {"user": "user", "assistant": MODEL, "system": "system", "developer": "system"}


def role_of(item: Json) -> str:
    kind = str(item.get("type") or "message")
    if kind == "message":
        return _ROLES.get(str(item.get("role")), "user")
    if kind in _SETTINGS:
        return "system"
    return "user" if kind.endswith(("_output", "_response")) else MODEL


def call_of(item: Json) -> Call | None:
    kind = item.get("type")
    if kind in NAMED_CALLS:
        return read_call(item.get("call_id"), item)
    if kind in ACTIONS:
        action = {key: item[key] for key in _ACTION_KEYS if item.get(key) is not None}
        return Call(item.get("call_id"), str(kind).removesuffix("_call"), action)
    return None


def whole_key(item: Json) -> str:
    """Where an item that the provider ran itself is kept, given as the client has it."""
    return digest("written", {key: value for key, value in item.items() if value is not None})


def summary_in(item: Any) -> Any:
    """What stands for the turns that the provider has compacted, if the item is that."""
    return member(item, "encrypted_content") if member(item, "type") in _SUMMARIES else None
