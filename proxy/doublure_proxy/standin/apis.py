"""Which API a path belongs to, and that API's answer to a request."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from doublure.base.errors import InputError
from doublure_proxy.eventstream import EventReader
from doublure_proxy.standin import chat, gemini, replies, responses, rules
from doublure_proxy.standin.script import Script, Step
from doublure_proxy.standin.transcript import Json

_BYTES_PER_TOKEN = 4
_MODEL = {"type": "model", "id": "claude-stand-in", "display_name": "Stand-in", "created_at": "2026-01-01T00:00:00Z"}
_ERROR_TYPES = {401: "authentication_error", 404: "not_found_error", 429: "rate_limit_error", 529: "overloaded_error"}
_BEDROCK, _VERTEX, _LATEST = "bedrock-2023-05-31", "vertex-2023-10-16", "2026-10-21"
_GEMINI = re.compile(r":(generateContent|streamGenerateContent|countTokens)$")
_OPENAI = re.compile(r"/(responses|chat/completions)\b")


class ScriptedError(Exception):
    def __init__(self, step: Step) -> None:
        self.step = step


class Answer(NamedTuple):
    body: Json
    chunks: Iterator[bytes | Step] | None = None
    media_type: str = "text/event-stream"


def error(path: str, status: int, text: str) -> Json:
    kind = _ERROR_TYPES.get(status, "invalid_request_error" if status < 500 else "api_error")
    if _GEMINI.search(path):
        return {"error": {"code": status, "message": text, "status": "INVALID_ARGUMENT"}}
    if _OPENAI.search(path):
        return {"error": {"message": text, "type": kind, "param": None, "code": None}}
    return (
        {"message": text} if path.startswith("/model/") else {"type": "error", "error": {"type": kind, "message": text}}
    )


def fixed_answer(method: str, path: str, body: str) -> Json | None:
    """For the routes that the script has no part in."""
    tokens = len(body) // _BYTES_PER_TOKEN
    if method != "POST":
        models: dict[str, Json] = {
            "/v1/models": {"data": [_MODEL], "has_more": False},
            f"/v1/models/{_MODEL['id']}": _MODEL,
        }
        return (models | {"/api/hello": {}}).get(path)
    if path.endswith("/count-tokens"):
        return {"inputTokens": len(b64decode(json.loads(body)["input"]["invokeModel"]["body"])) // _BYTES_PER_TOKEN}
    if path.endswith(("/messages/count_tokens", "/count-tokens:rawPredict", "/responses/input_tokens")):
        return {"input_tokens": tokens}
    return {"totalTokens": tokens} if path.endswith(":countTokens") else None


@dataclass
class Model:
    """Answers by a script, and holds the conversations that a client asks it to."""

    held: dict[str, list[Json]] = field(default_factory=dict)

    def answer(self, script: Script, path: str, body: str, cuts: Random) -> Answer | None:
        tokens = len(body) // _BYTES_PER_TOKEN
        if path.endswith("/responses"):
            return self._responses(script, json.loads(body), tokens, cuts)
        if path.endswith("/chat/completions"):
            request = json.loads(body)
            steps = _steps(script, chat.transcript(request))
            reply = chat.completion(steps, request, tokens)
            return Answer(reply, chat.stream(reply, steps, cuts, request) if request.get("stream") else None)
        if action := _GEMINI.search(path):
            steps = _steps(script, gemini.transcript(json.loads(body)))
            reply = gemini.response(steps, tokens)
            return Answer(reply, gemini.stream(reply, steps, cuts) if action[1].startswith("stream") else None)
        if path.startswith("/model/"):
            request = _on_cloud(json.loads(body), _BEDROCK, "model", "stream")
            reply, chunks, _ = self._messages(script, request | {"stream": path.endswith("-stream")}, tokens, cuts)
            return Answer(reply, chunks and _as_frames(chunks), "application/vnd.amazon.eventstream")
        if path.endswith((":rawPredict", ":streamRawPredict")):
            return self._messages(script, _on_cloud(json.loads(body), _VERTEX, "model"), tokens, cuts)
        is_messages = path in ("/v1/messages", "/anthropic/v1/messages")
        return self._messages(script, json.loads(body), tokens, cuts) if is_messages else None

    def _messages(self, script: Script, request: Json, tokens: int, cuts: Random) -> Answer:
        thread = request.get("thread") or {}
        request["messages"][:0] = self._earlier(thread.get("previous_message_id"))
        history = rules.check(request)
        steps = _steps(script, request)
        reply = replies.message(steps, request["model"], history, tokens)
        if thread:
            self.held[reply["id"]] = [*request["messages"], {"role": "assistant", "content": reply["content"]}]
        return Answer(reply, replies.stream(reply, steps, cuts) if request.get("stream") else None)

    def _responses(self, script: Script, request: Json, tokens: int, cuts: Random) -> Answer:
        request["input"] = self._earlier(request.get("previous_response_id")) + responses.items_of(request)
        steps = _steps(script, responses.transcript(request))
        reply = responses.response(steps, request, tokens)
        if request.get("store", True):
            self.held[reply["id"]] = request["input"] + reply["output"]
        return Answer(reply, responses.stream(reply, steps, cuts) if request.get("stream") else None)

    def _earlier(self, reply: str | None) -> list[Json]:
        if reply and reply not in self.held:
            raise InputError("the previous reply was not found")
        return self.held[reply] if reply else []


def _steps(script: Script, transcript: Json) -> list[Step]:
    steps = script.reply(transcript)
    if steps and steps[0].status:
        raise ScriptedError(steps[0])
    return steps


def _on_cloud(request: Json, version: str, *not_permitted: str) -> Json:
    if request.get("anthropic_version") not in (version, _LATEST):
        raise InputError(f"anthropic_version: must be {version} or {_LATEST}")
    if extra := request.keys() & not_permitted:
        raise InputError(f"{min(extra)}: Extra inputs are not permitted")
    return request | {"model": _MODEL["id"]}


def _as_frames(chunks: Iterator[bytes | Step]) -> Iterator[bytes | Step]:
    from doublure_proxy.model_api.awsstream import encode

    reader = EventReader()
    for chunk in chunks:
        if isinstance(chunk, Step):
            yield chunk
        elif frames := b"".join(encode(event) for event in reader.feed(chunk) if event.name != b"ping"):
            yield from (frames[: len(frames) // 2], frames[len(frames) // 2 :])
