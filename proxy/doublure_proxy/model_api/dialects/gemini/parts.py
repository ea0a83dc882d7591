"""Cuts a Gemini request into parts, and joins their masked forms into a body."""

from collections import deque
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from doublure.base.errors import InputError
from doublure_proxy.model_api.calls import REFUSED_TOOL, Call, place_of_result, reason_refused
from doublure_proxy.model_api.dialects.gemini import table
from doublure_proxy.model_api.dialects.gemini.restoring import GeminiRestorer, call_of, is_text, whole_key
from doublure_proxy.model_api.dialects.gemini.spelling import in_camel_case, listed
from doublure_proxy.model_api.parts import MODEL, Part, Parts, Sent, Start, json_array, json_list, json_object
from doublure_proxy.model_api.recall import Recall
from doublure_proxy.model_api.restoring import Reply, Restorer
from doublure_proxy.model_api.wire import Json, Verbatim, are_objects, dump, member

_ROLES = ("user", "model", "function", "tool", "", None)


def check_shape(request: Json) -> None:
    contents = listed(request.get("contents"))
    if not (contents and are_objects(contents)):
        raise InputError("contents: must be a list of objects")
    for index, content in enumerate(contents):
        if content.get("role") not in _ROLES or not are_objects(listed(content.get("parts"))):
            raise InputError(f"contents.{index}: must have the role user or model, and a list of parts")
    system = in_camel_case(request).get("systemInstruction")
    if not (isinstance(system, dict | None) and are_objects(listed(member(system, "parts")))):
        raise InputError("systemInstruction: must be an object with a list of parts")
    if not are_objects(listed(request.get("tools"))):
        raise InputError("tools: must be a list of objects")


def opening(request: Json) -> Any:
    return next((listed(content.get("parts"))[:1] for content in listed(request.get("contents"))), None)


class GeminiParts(Parts):
    def __init__(self, start: Start, request: Json) -> None:
        super().__init__(start)
        fields = _with_whole_calls(in_camel_case(request))
        system, tools, contents = (fields.pop(key, None) for key in ("systemInstruction", "tools", "contents"))
        # A cache holds its own instruction, and the request may then have none.
        self._takes_note = not fields.get("cachedContent")
        self._refused: deque[Call] = deque()
        self._unanswered: deque[Call] = deque()
        self._fields = self.fields(fields, table.REQUEST)
        instructions = map(in_camel_case, listed(member(system, "parts")))
        self._system = [self.alone(part, table.PART, "system prompt", "system") for part in instructions]
        self._tools = self.tools(tools and listed(tools), table.TOOL)
        self._contents = [
            (role, [self._part(part, role) for part in parts]) for role, parts in _turns(listed(contents))
        ]

    def join(self, sent: Sent, note: str) -> bytes:
        system = [sent[part.key] for part in self._system]
        if self._takes_note:
            system.append(dump({"text": note}))
        contents = (
            b'{"role":%b,"parts":%b}' % (dump(role), json_array(sent[part.key] for part in parts))
            for role, parts in self._contents
        )
        return json_object(
            self._fields,
            sent,
            systemInstruction=b'{"parts":%b}' % json_array(system) if system else None,
            tools=json_list(self._tools, sent),
            contents=json_array(contents),
        )

    def as_written(self, part: Part, recall: Recall) -> Json | Verbatim:
        value = part.value
        if call := call_of(value):
            return value | {"functionCall": value["functionCall"] | recall.call(part.asked, call)}
        if is_text(value):
            return value | {"text": recall.text(value["text"])}
        if isinstance(text := value.get("text"), str):
            return value | {"text": Verbatim.of(text)} if recall.was_issued(text) else value
        entry = recall.written(whole_key(value))
        return Verbatim(entry.json) if entry else value

    def restorer(self, reply: Reply, sent: Sent) -> Restorer:
        return GeminiRestorer(reply)

    def _part(self, value: Json, role: str) -> Part:
        if role == "model":
            if self.blocks and self.blocks[-1].role != MODEL:
                self._unanswered.clear()
            if call := call_of(value):
                self._unanswered.append(call)
            if call and call.name == REFUSED_TOOL:
                self._refused.append(call)
            # Clients strip thoughts and signatures.
            known_by = () if value.get("thought") else (value.get("text"), call)
            return self.block(value, table.PART, MODEL, known_by)
        part = self.block(value, table.PART, "user")
        if isinstance(result := value.get("functionResponse"), dict):
            part.where = place_of_result(Call(None, result.get("name"), None))
            # Results come in the order of their calls.
            part.result_of = self._unanswered.popleft() if self._unanswered else None
            if result.get("name") == REFUSED_TOOL and self._refused:
                call = self._refused.popleft()
                part.reason = reason_refused(call)
                told = {"name": member(call.input, "tool"), "response": {"error": part.reason}}
                part.value = value | {"functionResponse": result | told}
        return part


def _with_whole_calls(fields: Json) -> Json:
    """A call is restored whole, so the provider is not asked to stream its arguments."""
    config = in_camel_case(fields.get("toolConfig"))
    calling = in_camel_case(config.get("functionCallingConfig"))
    if not calling.pop("streamFunctionCallArguments", None):
        return fields
    return fields | {"toolConfig": config | {"functionCallingConfig": calling}}


def _turns(contents: list[Json]) -> list[tuple[str, list[Json]]]:
    """Google's SDKs keep each chunk of a streamed reply apart, and a value may be cut between two. They are joined."""
    turns: list[tuple[str, list[Json]]] = []
    for content in contents:
        role = content.get("role") or "user"
        if not (role == "model" and turns and turns[-1][0] == role):
            turns.append((role, []))
        turns[-1][1].extend(map(in_camel_case, listed(content.get("parts"))))
    return [(role, list(_with_texts_joined(parts)) if role == "model" else parts) for role, parts in turns]


def _with_texts_joined(parts: list[Json]) -> Iterator[Json]:
    for are_texts, group in groupby(parts, is_text):
        if are_texts:
            run = list(group)
            members = {key: value for part in reversed(run) for key, value in part.items()}
            yield members | {"text": "".join(part["text"] for part in run)}
        else:
            yield from group
