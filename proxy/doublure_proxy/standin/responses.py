"""OpenAI's Responses API: its rules for a request, and a scripted turn in its form."""

import json
import re
from collections.abc import Iterator
from random import Random
from secrets import token_hex
from typing import Any

from doublure.base.errors import InputError
from doublure_proxy.standin.playing import among_faults, deltas, event, sign, written
from doublure_proxy.standin.script import Step
from doublure_proxy.standin.transcript import Json, as_request

TOOL_NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")
_CALLS = {"function_call": "arguments", "custom_tool_call": "input"}


def items_of(request: Json) -> list[Json]:
    given = request.get("input") or []
    return [{"role": "user", "content": given}] if isinstance(given, str) else given


def text_of(content: Any) -> str:
    return content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content or ())


def transcript(request: Json) -> Json:
    """Refuse what the provider would, and give the rest as the script reads it."""
    items, turns, unanswered, ids = items_of(request), [], set(), set()
    names = [tool["name"] for tool in _tools(request, *items) if "name" in tool]
    if not all(map(TOOL_NAME.fullmatch, names)):
        raise InputError(f"tools: names must match {TOOL_NAME.pattern}")
    for index, item in enumerate(items):
        kind = item.get("type", "message")
        if item.get("id") in ids:
            raise InputError(f"input.{index}: Duplicate item found")
        ids |= {item.get("id")} - {None}
        if kind == "reasoning" and not _is_sealed(item.get("encrypted_content") or ""):
            raise InputError(f"input.{index}: The encrypted content could not be verified")
        if kind in _CALLS:
            unanswered.add((f"{kind}_output", item["call_id"]))
        if kind.removesuffix("_output") in _CALLS and kind not in _CALLS:
            if (kind, item["call_id"]) not in unanswered:
                raise InputError(f"input.{index}: No tool call found for this output")
            unanswered.remove((kind, item["call_id"]))
            turns.append(("result", text_of(item["output"])))
        else:
            turns.append((item.get("role", "assistant" if kind in _CALLS else "system"), text_of(item.get("content"))))
    if unanswered:
        raise InputError("input: No tool output found for a call")
    return as_request(request.get("instructions") or "", names, turns)


def response(steps: list[Step], request: Json, input_tokens: int) -> Json:
    output = list(map(_item, written(steps)))
    output_tokens = len(json.dumps(output)) // 4
    return {
        "id": f"resp_{token_hex(12)}",
        "object": "response",
        "created_at": 1,
        "status": "completed",
        **{key: request.get(key) for key in ("model", "instructions", "previous_response_id")},
        "tools": request.get("tools") or [],
        "output": output,
        "usage": {
            "input_tokens": input_tokens,
            "input_tokens_details": {"cached_tokens": input_tokens // 2},
            "output_tokens": output_tokens,
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": input_tokens + output_tokens,
        },
    }


def stream(reply: Json, steps: list[Step], cuts: Random) -> Iterator[bytes | Step]:
    yield _event("created", response=reply | {"status": "in_progress", "output": [], "usage": None})
    yield from among_faults(steps, (_item_events(*indexed, cuts) for indexed in enumerate(reply["output"])), cuts)
    yield _event("completed", response=reply)


def _tools(*holders: Json) -> Iterator[Json]:
    for holder in holders:
        for tool in holder.get("tools") or ():
            yield from (tool, *_tools(tool))


def _is_sealed(content: str) -> bool:
    nonce, _, signature = content.partition(".")
    return signature == sign(b"", nonce)


def _item(step: Step) -> Json:
    nonce = token_hex(12)
    if step.tool:
        call = {"call_id": f"call_{nonce}", "name": step.tool, "status": "completed"}
        call |= {"namespace": step.namespace} if step.namespace else {}
        if isinstance(step.input, str):
            return {"type": "custom_tool_call", "id": f"ctc_{nonce}", **call, "input": step.input}
        return {"type": "function_call", "id": f"fc_{nonce}", **call, "arguments": json.dumps(step.input)}
    if step.thinking is not None:
        summary, sealed = [{"type": "summary_text", "text": step.thinking}], f"{nonce}.{sign(b'', nonce)}"
        return {"type": "reasoning", "id": f"rs_{nonce}", "summary": summary, "encrypted_content": sealed}
    content = [{"type": "output_text", "text": step.text or "", "annotations": []}]
    return {"type": "message", "id": f"msg_{nonce}", "role": "assistant", "status": "completed", "content": content}


def _item_events(index: int, item: Json, cuts: Random) -> Iterator[bytes]:
    kind, place = item["type"], {"output_index": index, "item_id": item["id"]}
    if kind in _CALLS:
        key = _CALLS[kind]
        yield _event("output_item.added", output_index=index, item=item | {key: ""})
        yield from (_event(f"{kind}_{key}.delta", **place, delta=delta) for delta in deltas(item[key], cuts))
        yield _event(f"{kind}_{key}.done", **place, **{key: item[key]})
    else:
        is_message = kind == "message"
        key = "content" if is_message else "summary"
        names = ("content_part", "output_text") if is_message else ("reasoning_summary_part", "reasoning_summary_text")
        (part,) = item[key]
        place[f"{key}_index"] = 0
        yield _event("output_item.added", output_index=index, item=item | {key: []})
        yield _event(f"{names[0]}.added", **place, part=part | {"text": ""})
        for delta in deltas(part["text"], cuts):
            yield _event(f"{names[1]}.delta", **place, delta=delta, logprobs=[])
        yield _event(f"{names[1]}.done", **place, text=part["text"], logprobs=[])
        yield _event(f"{names[0]}.done", **place, part=part)
    yield _event("output_item.done", output_index=index, item=item)


def _event(name: str, /, **fields: object) -> bytes:
    return event({"type": f"response.{name}", **fields}, f"response.{name}")
