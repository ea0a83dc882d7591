"""OpenAI's Chat Completions: its rules for a request, and a scripted turn in its form."""

import json
from collections.abc import Iterator
from random import Random
from secrets import token_hex

from doublure.base.errors import InputError
from doublure_proxy.standin.playing import among_faults, deltas, event, written
from doublure_proxy.standin.responses import TOOL_NAME, text_of
from doublure_proxy.standin.script import Step
from doublure_proxy.standin.transcript import Json, as_request


def transcript(request: Json) -> Json:
    """Refuse what the provider would, and give the rest as the script reads it."""
    names = [tool[tool["type"]]["name"] for tool in request.get("tools") or ()]
    if not all(map(TOOL_NAME.fullmatch, names)):
        raise InputError(f"tools: names must match {TOOL_NAME.pattern}")
    if request.get("stream_options") and not request.get("stream"):
        raise InputError("stream_options: only allowed when stream is true")
    turns: list[tuple[str, str]] = []
    unanswered: set[str] = set()
    for index, message in enumerate(request["messages"]):
        is_result = message["role"] == "tool"
        if is_result and message["tool_call_id"] not in unanswered:
            raise InputError(f"messages.{index}: a tool's message must answer a call of the message before")
        if unanswered and not is_result:
            raise InputError(f"messages.{index}: each tool call must be answered first")
        unanswered |= {call["id"] for call in message.get("tool_calls") or ()}
        unanswered.discard(message.get("tool_call_id"))
        turns.append(("result" if is_result else message["role"], text_of(message.get("content"))))
    return as_request("", names, turns)


def completion(steps: list[Step], request: Json, input_tokens: int) -> Json:
    message: Json = {"role": "assistant", "content": None}
    for step in written(steps):
        if step.tool:
            function = {"name": step.tool, "arguments": json.dumps(step.input)}
            call = {"id": f"call_{token_hex(12)}", "type": "function", "function": function}
            message.setdefault("tool_calls", []).append(call)
        else:
            key, text = _text(step)
            message[key] = (message.get(key) or "") + text
    output_tokens = len(json.dumps(message)) // 4
    ending = "tool_calls" if "tool_calls" in message else "stop"
    return {
        "id": f"chatcmpl-{token_hex(12)}",
        "object": "chat.completion",
        "created": 1,
        "model": request.get("model"),
        "choices": [{"index": 0, "message": message, "finish_reason": ending}],
        "usage": {
            "prompt_tokens": input_tokens,
            "prompt_tokens_details": {"cached_tokens": input_tokens // 2},
            "completion_tokens": output_tokens,
            "total_tokens": input_tokens + output_tokens,
        },
    }


def stream(reply: Json, steps: list[Step], cuts: Random, request: Json) -> Iterator[bytes | Step]:
    (choice,) = reply["choices"]
    head = {key: reply[key] for key in ("id", "created", "model")} | {"object": "chat.completion.chunk"}
    calls = enumerate(choice["message"].get("tool_calls", ()))

    def chunk(delta: Json, ending: str | None = None) -> bytes:
        return event(head | {"choices": [{"index": 0, "delta": delta, "finish_reason": ending}]})

    def chunks(step: Step) -> Iterator[bytes]:
        if step.tool:
            index, call = next(calls)
            yield chunk({"tool_calls": [call | {"index": index, "function": {"name": step.tool, "arguments": ""}}]})
            for delta in deltas(call["function"]["arguments"], cuts):
                yield chunk({"tool_calls": [{"index": index, "function": {"arguments": delta}}]})
        else:
            key, text = _text(step)
            yield from (chunk({key: delta}) for delta in deltas(text, cuts))

    yield chunk({"role": "assistant"})
    yield from among_faults(steps, map(chunks, written(steps)), cuts)
    yield chunk({}, choice["finish_reason"])
    if (request.get("stream_options") or {}).get("include_usage"):
        yield event(head | {"choices": [], "usage": reply["usage"]})
    yield b"data: [DONE]\n\n"


def _text(step: Step) -> tuple[str, str]:
    return ("content", step.text or "") if step.thinking is None else ("reasoning_content", step.thinking)
