"""What a request shows the model."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_CLIENT_NOTES = (
    "<system-reminder>",
    "<available-deferred-tools>",
    "Tool loaded.",
    "<environment_context>",
    "<session_context>",
)


def as_request(system: str, tools: list[str], turns: list[tuple[str, str]]) -> Json:
    """Another API's conversation as a Messages request. Each turn is a role, or `result`, and a text."""
    messages: list[Json] = []
    for role, text in turns:
        block = {"type": "tool_result", "content": text} if role == "result" else {"type": "text", "text": text}
        role = "user" if role == "result" else role
        if not messages or messages[-1]["role"] != role:
            messages.append({"role": role, "content": []})
        messages[-1]["content"].append(block)
    return {"system": system, "tools": [{"name": name} for name in tools], "messages": messages}


def blocks(content: Any) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else list(content or ())


def text_of(content: Any) -> str:
    return "\n".join(_texts(content))


def _texts(content: Any) -> Iterator[str]:
    for block in blocks(content):
        if block["type"] == "tool_result":
            yield from _texts(block.get("content"))
        elif block["type"] == "document":
            yield block["source"].get("data", "")
        elif text := block.get("text") or block.get("tool_name"):
            yield text


def typed_text(message: Json) -> str:
    """The text of a user's message, less what the client adds to it."""
    texts = (block["text"] for block in blocks(message.get("content")) if block["type"] == "text")
    return "\n".join(text for text in texts if message["role"] == "user" and not text.startswith(_CLIENT_NOTES))


def last_prompt(messages: list[Json]) -> tuple[str, int]:
    """The last thing typed, and how many turns the model has taken since."""
    turns = 0
    for message in reversed(messages):
        if prompt := typed_text(message):
            return prompt, turns
        turns += message["role"] == "assistant"
    return "", turns


def last_results(messages: list[Json]) -> str:
    last: Json = next((message for message in reversed(messages) if message["role"] == "user"), {"content": []})
    return text_of([block for block in blocks(last["content"]) if block["type"] == "tool_result"])


def shown(request: Json) -> Iterator[str]:
    """Every text that the model did not write itself, the newest first."""
    for message in reversed(request["messages"]):
        if message["role"] != "assistant":
            yield text_of(message.get("content"))
    yield text_of(request.get("system"))
    yield "\n".join(tool.get("name", "") for tool in request.get("tools") or ())
