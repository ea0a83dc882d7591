"""Cuts a Chat Completions request into parts, one for each message, and joins their masked forms into a body."""

from typing import Any

from doublure.base.errors import InputError
from doublure_proxy.model_api.calls import place_of_result, reason_refused
from doublure_proxy.model_api.dialects.chat import table
from doublure_proxy.model_api.dialects.chat.restoring import call_key
from doublure_proxy.model_api.dialects.chat.streaming import ChatRestorer
from doublure_proxy.model_api.dialects.openai.calls import read_call
from doublure_proxy.model_api.dialects.openai.parts import MessageList, recalled_text, without_breakpoints
from doublure_proxy.model_api.parts import MODEL, Part, Sent, Start, json_array, json_list, json_object
from doublure_proxy.model_api.recall import Recall
from doublure_proxy.model_api.restoring import Reply, Restorer
from doublure_proxy.model_api.wire import Json, are_objects, dump, load, member, objects

_SYSTEM = ("system", "developer")
_RESULTS = ("tool", "function")
_ROLES = (*_SYSTEM, "user", MODEL, *_RESULTS)


def check_shape(request: Json) -> None:
    if not isinstance(request.get("messages"), list):
        raise InputError("messages: must be a list")
    for index, message in enumerate(request["messages"]):
        if not isinstance(message, dict) or message.get("role") not in _ROLES:
            raise InputError(f"messages.{index}: must be an object whose role is one of {', '.join(_ROLES)}")
        if not (isinstance(message.get("content"), str | None) or are_objects(message["content"])):
            raise InputError(f"messages.{index}.content: must be a string or a list of objects")
    if not (request.get("tools") is None or are_objects(request["tools"])):
        raise InputError("tools: must be a list of objects")


def opening(request: Json) -> Json | None:
    messages = request["messages"]
    return next((without_breakpoints(message)[0] for message in messages if message["role"] not in _SYSTEM), None)


class ChatParts(MessageList):
    def __init__(self, start: Start, request: Json) -> None:
        super().__init__(start)
        fields = dict(request)
        tools, messages = fields.pop("tools", None), fields.pop("messages")
        # A stream reports its tokens only if it is asked to.
        options = fields.get("stream_options") or {}
        self._hides_usage = (
            bool(fields.get("stream")) and isinstance(options, dict) and not options.get("include_usage")
        )
        if self._hides_usage:
            fields["stream_options"] = options | {"include_usage": True}
        self._has_system = bool(messages) and messages[0]["role"] in _SYSTEM
        self._fields = self.fields(fields, table.REQUEST)
        self._tools = self.tools(tools, table.TOOL)
        for message in messages:
            self._message(message)

    def join(self, sent: Sent, note: str) -> bytes:
        messages = self.joined(sent)
        # Some models' templates take only one system message.
        system = load(messages.pop(0)) if self._has_system else {"role": "system"}
        if isinstance(content := system.get("content"), list):
            system["content"] = [*content, {"type": "text", "text": note}]
        else:
            system["content"] = f"{content}\n\n{note}" if content else note
        joined = json_array([dump(system), *messages])
        return json_object(self._fields, sent, tools=json_list(self._tools, sent), messages=joined)

    def as_written(self, part: Part, recall: Recall) -> Json:
        def recalled(identifier: Any, members: Json) -> Json:
            return members | recall.call(part.asked, read_call(identifier, members))

        message = recalled_text(part.value, recall)
        if isinstance(message.get("function_call"), dict):
            message["function_call"] = recalled(None, message["function_call"])
        if are_objects(message.get("tool_calls")):
            message["tool_calls"] = [
                call | {key: recalled(call.get("id"), call[key])} if (key := call_key(call)) else call
                for call in message["tool_calls"]
            ]
        return message

    def restorer(self, reply: Reply, sent: Sent) -> Restorer:
        return ChatRestorer(reply, self._hides_usage)

    def _message(self, message: Json) -> None:
        role = message["role"]
        if role == MODEL:
            calls = objects(message.get("tool_calls"))
            for call in calls:
                self.calls[str(call.get("id"))] = read_call(call.get("id"), member(call, call_key(call)) or {})
            known_by = message.get("content") or "", [call.get("id") for call in calls]
            self.message(message, table.MESSAGE, MODEL, known_by)
        elif role in _RESULTS:
            part = self.message(message, table.RESULT, "user")
            answered = self.calls.get(str(message.get("tool_call_id")))
            part.where, part.result_of = place_of_result(answered), answered
            if reason := reason_refused(answered):
                part.reason = reason
                part.value = {key: value for key, value in part.value.items() if key != "name"} | {"content": reason}
        else:
            self.message(message, table.MESSAGE, "system" if role in _SYSTEM else role)
