"""Gemini's `generateContent`: its rules for a request, and a scripted turn in its form."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator
from random import Random
from secrets import token_hex
from typing import Any

from doublure.base.errors import InputError
from doublure_proxy.standin.playing import among_faults, deltas, event, sign, written
from doublure_proxy.standin.script import Step
from doublure_proxy.standin.transcript import Json, as_request

_TOOL_NAME = re.compile(r"[a-zA-Z_][a-zA-Z0-9_.:-]{0,127}")
_NO_SIGNATURE = "skip_thought_signature_validator"


def transcript(request: Json) -> Json:
    """Refuse what the provider would, and give the rest as the script reads it."""
    names = [one["name"] for tool in request.get("tools") or () for one in tool.get("functionDeclarations", ())]
    if not all(map(_TOOL_NAME.fullmatch, names)):
        raise InputError(f"tools: names must match {_TOOL_NAME.pattern}")
    turns: list[tuple[str, str]] = []
    called: list[str] = []
    for index, content in enumerate(request["contents"]):
        parts = content["parts"]
        if not parts:
            raise InputError(f"contents.{index}.parts: must not be empty")
        if [part["functionResponse"]["name"] for part in parts if "functionResponse" in part] != called:
            raise InputError(f"contents.{index}: function responses must match the calls of the turn before")
        calls = [part for part in parts if "functionCall" in part]
        if calls and not _is_signed(calls[0]):
            raise InputError(f"contents.{index}: the first function call has no valid thought signature")
        called = [part["functionCall"]["name"] for part in calls]
        for part in parts:
            if "functionResponse" in part:
                turns.append(("result", "\n".join(_strings(part["functionResponse"]["response"]))))
            else:
                turns.append(("assistant" if content.get("role") == "model" else "user", part.get("text", "")))
    return as_request("\n".join(_strings(request.get("systemInstruction"))), names, turns)


def response(steps: list[Step], input_tokens: int) -> Json:
    parts = list(map(_part, written(steps)))
    if first := next((part for part in parts if "functionCall" in part), None):
        first["thoughtSignature"] = _signature(first["functionCall"])
    output_tokens = len(json.dumps(parts)) // 4
    return {
        "candidates": [{"index": 0, "content": {"role": "model", "parts": parts}, "finishReason": "STOP"}],
        "modelVersion": "gemini-stand-in",
        "responseId": token_hex(12),
        "usageMetadata": {
            "promptTokenCount": input_tokens,
            "cachedContentTokenCount": input_tokens // 2,
            "candidatesTokenCount": output_tokens,
            "totalTokenCount": input_tokens + output_tokens,
        },
    }


def stream(reply: Json, steps: list[Step], cuts: Random) -> Iterator[bytes | Step]:
    parts = reply["candidates"][0]["content"]["parts"]

    def chunks(part: Json) -> Iterator[bytes]:
        *pieces, last = [{"text": delta} for delta in deltas(part["text"], cuts)] if part.keys() == {"text"} else [part]
        for piece in (*pieces, last):
            candidate = {"index": 0, "content": {"role": "model", "parts": [piece]}}
            if piece is last and part is parts[-1]:
                yield event(reply | {"candidates": [candidate | {"finishReason": "STOP"}]})
            else:
                yield event({"candidates": [candidate], "responseId": reply["responseId"]})

    yield from among_faults(steps, map(chunks, parts), cuts)


def _part(step: Step) -> Json:
    if step.tool:
        return {"functionCall": {"name": step.tool, "args": step.input}}
    return {"text": step.text or " "} if step.thinking is None else {"text": step.thinking, "thought": True}


def _signature(call: Json) -> str:
    return sign(b"", json.dumps([call["name"], call.get("args") or {}], sort_keys=True))


def _is_signed(part: Json) -> bool:
    given = part.get("thoughtSignature", "")
    return given == _NO_SIGNATURE or b64decode(given, altchars=b"-_") == b64decode(_signature(part["functionCall"]))


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
    elif isinstance(value, str):
        yield value
