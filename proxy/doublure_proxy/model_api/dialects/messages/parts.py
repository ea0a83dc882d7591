"""Cuts a Messages request into parts, and joins their masked forms into a body.

What the client changes from turn to turn is no part of a key: `cache_control`, a string in place of one text block,
thinking that it strips.
"""

from itertools import takewhile
from typing import Any, NamedTuple

from doublure.base.errors import InputError
from doublure_proxy.model_api import notices
from doublure_proxy.model_api.calls import REFUSED_TOOL, Call, place_of_result, reason_refused
from doublure_proxy.model_api.dialects.messages import table
from doublure_proxy.model_api.dialects.messages.blocks import is_signed, signed_fields, signed_key, written_keys
from doublure_proxy.model_api.dialects.messages.citations import Documents, holds_document
from doublure_proxy.model_api.dialects.messages.streaming import MessagesRestorer
from doublure_proxy.model_api.parts import MODEL, Head, Part, Parts, Sent, Start, json_array, json_object
from doublure_proxy.model_api.recall import Recall
from doublure_proxy.model_api.restoring import Reply, Restorer
from doublure_proxy.model_api.shapes import Shape
from doublure_proxy.model_api.wire import Json, Verbatim, are_objects, dump, load

_ROLES = ("user", MODEL, "system")
_UNSIGNED = dump({"type": "text", "text": notices.UNSIGNED})

# A part, with its `cache_control`.
_Marked = tuple[Part, Part | None]


class _Message(NamedTuple):
    role: str
    content: list[_Marked] | None
    is_string: bool
    others: list[Part]
    chain: str
    asked: str


def check_shape(request: Json) -> None:
    if not isinstance(request.get("messages"), list):
        raise InputError("messages: must be a list")
    for index, message in enumerate(request["messages"]):
        if not isinstance(message, dict) or message.get("role") not in _ROLES:
            raise InputError(f"messages.{index}: must be an object whose role is one of {', '.join(_ROLES)}")
        content = message.get("content")
        if not (isinstance(content, str) or are_objects(content) or (content is None and message["role"] == "system")):
            raise InputError(f"messages.{index}.content: must be a string or a list of objects")
    if not (isinstance(request.get("system"), str | None) or are_objects(request["system"])):
        raise InputError("system: must be a string or a list of objects")
    if not (request.get("tools") is None or are_objects(request["tools"])):
        raise InputError("tools: must be a list of objects")


def opening(request: Json) -> Json:
    blocks = _blocks(request["messages"][0].get("content", [])) if request["messages"] else []
    return _normalised(blocks[0])[0] if blocks else {}


class MessagesParts(Parts):
    def __init__(self, start: Start, request: Json) -> None:
        super().__init__(start)
        fields = dict(request)
        system, tools, messages = fields.pop("system", None), fields.pop("tools", None), fields.pop("messages")
        self.has_tools, self._is_thread = bool(tools), bool(fields.get("thread"))
        self._fields = self.fields(fields, table.REQUEST)
        self._system = [self._marked(block, table.BLOCK, "system prompt") for block in _blocks(system or [])]
        self._tools = None if tools is None else [self._marked(tool, table.TOOL, "tool definition") for tool in tools]
        self._head = start.head
        self._messages = [self._message(message) for message in (messages[1:] if start.head else messages)]

    def join(self, sent: Sent, note: str) -> bytes:
        return json_object(
            self._fields,
            sent,
            system=json_array([*_with_marks(self._system, sent), dump({"type": "text", "text": note})]),
            tools=None if self._tools is None else json_array(_with_marks(self._tools, sent)),
            messages=json_array(self._joined(self._messages, sent)),
        )

    def settled(self, sent: Sent) -> tuple[int, Head] | None:
        # The model's latest message is the one that a client edits, or drops to ask again.
        answers = [at for at, one in enumerate(self._messages) if one.role == MODEL and one.content][:-1]
        lasting = len(list(takewhile(_is_lasting, self._messages)))
        if not (messages := self._messages[: max((at + 1 for at in answers if at < lasting), default=0)]):
            return None
        blocks = (part.value for one in messages if one.role == MODEL for part, _ in one.content or ())
        calls = {str(block.get("id")): _call_in_brief(block) for block in blocks if block.get("type") == "tool_use"}
        head = Head(
            messages[-1].chain,
            messages[-1].asked,
            {**self._head.calls, **calls} if self._head else calls,
            b",".join(self._joined(messages, sent)),
        )
        return len(messages) + bool(self._head), head

    def as_written(self, part: Part, recall: Recall) -> Json | Verbatim:
        block = part.value
        if is_signed(block):
            return Verbatim.of(signed_fields(block)) if recall.is_marked(signed_key(block)) else recall.leave_out()
        entry = recall.written(*written_keys(block, part.asked))
        return Verbatim(entry.json) if entry else block

    def restorer(self, reply: Reply, sent: Sent) -> Restorer:
        holders = [(part.value, sent[part.key]) for part in self.blocks if holds_document(part.value)]
        return MessagesRestorer(reply, Documents(reply.masker, holders), self._is_thread)

    def _joined(self, messages: list[_Message], sent: Sent) -> list[bytes]:
        joined = [_join_message(message, sent) for message in messages]
        return [self._head.json, *joined] if self._head else joined

    def _mark(self, mark: Any) -> Part | None:
        return None if mark is None else self.alone({"cache_control": mark}, table.CACHE_MARK, "cache mark")

    def _marked(self, block: Json, shape: Shape, where: str) -> _Marked:
        value, mark = _normalised(block)
        return self.alone(value, shape, where, "system"), self._mark(mark)

    def _message(self, message: Json) -> _Message:
        role, content = message["role"], message.get("content")
        blocks = None if content is None else [self._block(block, role) for block in _blocks(content)]
        others = []
        if len(message) > 2 or blocks is None:
            beside = {key: value for key, value in message.items() if key not in ("role", "content")}
            others = self.fields(beside, table.MESSAGE, "message field")
        return _Message(role, blocks, isinstance(content, str), others, self._chain, self.asked)

    def _block(self, block: Json, role: str) -> _Marked:
        kind = block.get("type")
        # Most blocks are plain, and a long history is cut again on every turn.
        is_plain = "cache_control" not in block and not isinstance(block.get("content"), list)
        value, mark = (block, None) if is_plain else _normalised(block)
        known_by: tuple[Any, ...] | None = None
        if role == MODEL and kind == "tool_use":
            self.calls[str(block.get("id"))] = Call(block.get("id"), block.get("name"), block.get("input"))
            known_by = (block.get("id"),)
        elif role == MODEL and is_signed(block):
            known_by = ()
        part = self.block(value, table.BLOCK, role, known_by)
        if kind == "tool_result":
            call = self.calls.get(str(block.get("tool_use_id")))
            part.value, part.where = block if is_plain else _without_marks(block), place_of_result(call)
            part.result_of = call
            if call is None:
                part.answers = block.get("tool_use_id"), "content"
            elif reason := reason_refused(call):
                part.reason = reason
                part.value = part.value | {"content": reason, "is_error": True}
        return part, self._mark(mark)


def _is_lasting(message: _Message) -> bool:
    """A cache mark moves on with each turn, and a reply's citations are restored from the real documents."""
    return not any(mark or holds_document(part.value) for part, mark in message.content or ())


def _call_in_brief(block: Json) -> Call:
    """All that its result needs. The input of a refused call is our own."""
    return Call(block.get("id"), block.get("name"), block.get("input") if block.get("name") == REFUSED_TOOL else None)


def _blocks(content: str | list[Json] | None) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def _without_marks(block: Json) -> Json:
    if "cache_control" in block:
        block = {key: value for key, value in block.items() if key != "cache_control"}
    if block.get("type") == "tool_result" and are_objects(inner := block.get("content")):
        block = block | {"content": [{k: v for k, v in item.items() if k != "cache_control"} for item in inner or ()]}
    return block


def _normalised(block: Json) -> tuple[Json, Any]:
    """A block as its key is made of it, and its cache mark. A mark inside a tool's result moves up to the result."""
    mark, plain = block.get("cache_control"), _without_marks(block)
    if block.get("type") == "tool_result" and are_objects(block.get("content")):
        mark = mark or next((item["cache_control"] for item in block["content"] if "cache_control" in item), None)
        if len(inner := plain["content"]) == 1 and inner[0] == {"type": "text", "text": inner[0].get("text")}:
            plain = plain | {"content": inner[0]["text"]}
    return plain, mark


def _with_marks(parts: list[_Marked], sent: Sent) -> list[bytes]:
    return [
        dump(load(data) | load(sent[mark.key])) if mark else data for part, mark in parts if (data := sent[part.key])
    ]


def _join_message(message: _Message, sent: Sent) -> bytes:
    others = b"".join(b"," + sent[part.key][1:-1] for part in message.others) if message.others else b""
    if message.content is None:
        return b'{"role":"%b"%b}' % (message.role.encode(), others)
    blocks = _with_marks(message.content, sent) or ([_UNSIGNED] if message.content else [])
    content = dump(load(blocks[0])["text"]) if message.is_string else json_array(blocks)
    return b'{"role":"%b","content":%b%b}' % (message.role.encode(), content, others)
