"""Writes a scripted turn as a message of the Messages API, and as a stream that is cut at random places."""

import json
from collections.abc import Iterator
from random import Random
from secrets import token_hex

from doublure_proxy.standin.playing import among_faults, deltas, event, sign, written
from doublure_proxy.standin.script import Step
from doublure_proxy.standin.transcript import Json


def message(steps: list[Step], model: str, history: bytes, input_tokens: int) -> Json:
    content = [_block(step, history) for step in written(steps)]
    return {
        "id": f"msg_{token_hex(12)}",
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": content,
        "stop_reason": "tool_use" if any(step.tool for step in steps) else "end_turn",
        "stop_sequence": None,
        "usage": {"input_tokens": input_tokens, "output_tokens": len(json.dumps(content)) // 4},
    }


def stream(reply: Json, steps: list[Step], cuts: Random) -> Iterator[bytes | Step]:
    """The bytes to send, with each fault of the script where it falls."""
    yield _event("message_start", message={**reply, "content": [], "stop_reason": None}) + _event("ping")
    yield from among_faults(steps, (_block_events(*indexed, cuts) for indexed in enumerate(reply["content"])), cuts)
    ending = {"stop_reason": reply["stop_reason"], "stop_sequence": None}
    yield _event("message_delta", delta=ending, usage=reply["usage"]) + _event("message_stop")


def _block(step: Step, history: bytes) -> Json:
    if step.tool:
        return {"type": "tool_use", "id": f"toolu_{token_hex(12)}", "name": step.tool, "input": step.input}
    if step.thinking is not None:
        return {"type": "thinking", "thinking": step.thinking, "signature": sign(history, step.thinking)}
    return {"type": "text", "text": step.text or ""}


def _block_events(index: int, block: Json, cuts: Random) -> Iterator[bytes]:
    kind = block["type"]
    if kind == "tool_use":
        start, delta, field, text = {**block, "input": {}}, "input_json", "partial_json", json.dumps(block["input"])
    else:
        start, delta, field, text = dict.fromkeys(block, "") | {"type": kind}, kind, kind, block[kind]
    yield _event("content_block_start", index=index, content_block=start)
    for piece in deltas(text, cuts):
        yield _event("content_block_delta", index=index, delta={"type": f"{delta}_delta", field: piece})
    if kind == "thinking":
        signature = {"type": "signature_delta", "signature": block["signature"]}
        yield _event("content_block_delta", index=index, delta=signature)
    yield _event("content_block_stop", index=index)


def _event(name: str, **fields: object) -> bytes:
    return event({"type": name, **fields}, name)
