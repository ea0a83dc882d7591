"""Cuts a Responses request into parts, one for each item, and joins their masked forms into a body."""

from typing import Any

from doublure.base.errors import InputError
from doublure_proxy.model_api.calls import place_of_result, reason_refused
from doublure_proxy.model_api.dialects.openai.parts import MessageList, recalled_text, without_breakpoints
from doublure_proxy.model_api.dialects.responses import items, table
from doublure_proxy.model_api.dialects.responses.streaming import ResponsesRestorer
from doublure_proxy.model_api.parts import Part, Sent, Start, json_array, json_list, json_object
from doublure_proxy.model_api.recall import Recall
from doublure_proxy.model_api.restoring import Reply, Restorer
from doublure_proxy.model_api.wire import Json, Verbatim, are_objects, dump, load


def check_shape(request: Json) -> None:
    if not (isinstance(request.get("input"), str | None) or are_objects(request["input"])):
        raise InputError("input: must be a string or a list of objects")
    if not isinstance(request.get("instructions"), str | None):
        raise InputError("instructions: must be a string")
    if not (request.get("tools") is None or are_objects(request["tools"])):
        raise InputError("tools: must be a list of objects")
    if request.get("background") and not request.get("stream"):
        raise InputError("background: needs stream, since a response cannot be fetched later through the proxy")


def opening(request: Json) -> Json | None:
    given = _items(request.get("input"))
    return next((without_breakpoints(item)[0] for item in given if items.role_of(item) != "system"), None)


class ResponsesParts(MessageList):
    def __init__(self, start: Start, request: Json) -> None:
        super().__init__(start)
        fields = dict(request)
        self._instructions, tools, given = (fields.pop(key, None) for key in ("instructions", "tools", "input"))
        self._has_input = given is not None
        self._is_held = fields.get("store") is not False
        self._fields = self.fields(fields, table.REQUEST)
        self._system = self.alone({"text": self._instructions or ""}, table.PART, "system prompt", "system")
        self._tools = self.tools(tools, table.TOOL)
        for item in _items(given):
            self._item(item)

    def join(self, sent: Sent, note: str) -> bytes:
        (instructions,) = load(sent[self._system.key]).values()
        return json_object(
            self._fields,
            sent,
            instructions=dump(f"{instructions}\n\n{note}" if instructions else note),
            tools=json_list(self._tools, sent),
            input=json_array(self.joined(sent)) if self._has_input else None,
        )

    def as_written(self, part: Part, recall: Recall) -> Json | Verbatim:
        item = part.value
        if item.get("type") in items.REASONING:
            sealed = item.get("encrypted_content")
            return recall.leave_out() if sealed and not recall.was_issued(str(sealed)) else item
        if call := items.call_of(item):
            return item | recall.call(part.asked, call)
        if "role" in item:
            return recalled_text(item, recall)
        entry = recall.written(items.whole_key(item))
        return Verbatim(entry.json) if entry else item

    def restorer(self, reply: Reply, sent: Sent) -> Restorer:
        return ResponsesRestorer(reply, self._instructions, self._is_held)

    def _item(self, item: Json) -> None:
        kind, identifier = item.get("type"), item.get("call_id")
        known_by: tuple[Any, ...] | None = () if kind == "reasoning" else None
        if made := items.call_of(item):
            known_by = (identifier,)
            self.calls[str(identifier)] = made
        self.has_tools |= kind == "additional_tools"
        part = self.message(item, table.ITEM, items.role_of(item), known_by)
        if part.role == "user" and "role" not in item:
            # The local shell's output has its call's id as its own.
            call = self.calls.get(str(identifier or item.get("id")))
            part.where, part.result_of = place_of_result(call), call
            if call is None:
                part.answers = identifier, "output"
            elif reason := reason_refused(call):
                part.reason = reason
                part.value = {key: value for key, value in part.value.items() if key != "name"} | {"output": reason}


def _items(given: str | list[Json] | None) -> list[Json]:
    return [{"role": "user", "content": given}] if isinstance(given, str) else given or []
