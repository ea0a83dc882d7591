"""The Messages API's rules for a request: its shape, and thinking that is bound to all that came before it."""

import hashlib
import json
import re
from typing import Any

from doublure.base.errors import InputError
from doublure_proxy.standin.playing import sign
from doublure_proxy.standin.transcript import Json, blocks

_TOOL_NAME = re.compile(r"[a-zA-Z0-9_-]{1,128}")
_PARAMETER = re.compile(r"[a-zA-Z0-9_.-]{1,64}")
# The client's billing line changes with each request, and is no part of the prompt.
_BILLING_LINE = "x-anthropic-billing-header:"


def check(request: Json) -> bytes:
    """Refuse what the provider would, and return the digest of the history, to sign new thinking with."""
    tools = request.get("tools") or []
    names = [tool["name"] for tool in tools if "name" in tool]
    if len(set(names)) < len(names) or not all(map(_TOOL_NAME.fullmatch, names)):
        raise InputError(f"tools: names must be unique and match {_TOOL_NAME.pattern}")
    if not all(
        _PARAMETER.fullmatch(key) for tool in tools for key in tool.get("input_schema", {}).get("properties", ())
    ):
        raise InputError(f"tools: property keys must match {_PARAMETER.pattern}")
    system = [block for block in blocks(request.get("system")) if not block["text"].startswith(_BILLING_LINE)]
    # A deferred tool enters the prompt where a `tool_reference` names it, so a search may add one.
    history = _digest(b"", [system, [tool for tool in tools if not tool.get("defer_loading")]])
    calls: set[str] = set()
    for index, message in enumerate(request["messages"]):
        content = blocks(message.get("content"))
        for block in content:
            if fault := _fault(block, history, calls, names):
                raise InputError(f"messages.{index}: {fault}")
        calls |= {block["id"] for block in content if block["type"] == "tool_use"}
        history = _digest(history, [message["role"], content])
    return history


def _fault(block: Json, history: bytes, calls: set[str], tools: list[str]) -> str | None:
    if block["type"] == "thinking" and block.get("signature") != sign(history, block["thinking"]):
        return "Invalid `signature` in `thinking` block: the block, or the conversation before it, has changed"
    if block["type"] == "text" and not block["text"]:
        return "text content blocks must be non-empty"
    if block["type"] == "tool_result":
        if block["tool_use_id"] not in calls:
            return "a `tool_result` has no `tool_use` before it"
        if any(part["tool_name"] not in tools for part in blocks(block.get("content")) if "tool_name" in part):
            return "a `tool_reference` names no tool of this request"
    return None


def _digest(before: bytes, value: Any) -> bytes:
    return hashlib.sha256(before + json.dumps(_without_cache_marks(value), sort_keys=True).encode()).digest()


def _without_cache_marks(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_cache_marks(item) for key, item in value.items() if key != "cache_control"}
    return [_without_cache_marks(item) for item in value] if isinstance(value, list) else value
