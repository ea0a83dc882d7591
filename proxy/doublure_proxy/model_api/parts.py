"""Cuts a request into the parts that are replayed, and joins their masked forms into a body.

A message's block is known by all the blocks before it; any other part by its content. What the client changes from
turn to turn is no part of a key: `cache_control`, a string in place of one text block, thinking that it strips.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from doublure.base.errors import InputError
from doublure.project.sent import TOOLLESS_TURN_KEY, TURN_KEY, Entry
from doublure_proxy.model_api import notices, table
from doublure_proxy.model_api.calls import REFUSED_TOOL
from doublure_proxy.model_api.identity import digest, is_signed
from doublure_proxy.model_api.shapes import Shape
from doublure_proxy.model_api.wire import Json, dump, load

_ROLES = ("user", "assistant", "system")
_WHERE = {"user": "prompt", "assistant": "reply", "system": "system message"}
# Any other tool's name could itself be private.
_NAMEABLE_TOOLS = ("Agent", "Bash", "Edit", "Glob", "Grep", "Read", "WebFetch", "Write")
_NOTE = dump({"type": "text", "text": notices.SYSTEM_NOTE})
_UNSIGNED = dump({"type": "text", "text": notices.UNSIGNED})


@dataclass(slots=True)
class Part:
    key: str
    value: Json
    shape: Shape
    where: str
    role: str = ""
    asked: str = ""
    """For a block of the model's: the key of the history that it answered."""
    mark: "Part | None" = None
    """Its `cache_control`."""


@dataclass(frozen=True)
class Turn:
    """The keys of the blocks since the model last spoke, and then of its reply, for `doublure show`."""

    key: str
    blocks: list[str]

    def entries(self) -> dict[str, Entry]:
        return {self.key: Entry("note", dump(self.blocks))}


@dataclass(slots=True)
class _Message:
    role: str
    blocks: list[Part]
    is_string: bool
    others: list[Part] = field(default_factory=list)


def check_shape(request: Json) -> None:
    """Refuse a request that cannot be cut into parts."""
    if not isinstance(request.get("messages"), list):
        raise InputError("messages: must be a list")
    for index, message in enumerate(request["messages"]):
        if not isinstance(message, dict) or message.get("role") not in _ROLES:
            raise InputError(f"messages.{index}: must be an object whose role is one of {', '.join(_ROLES)}")
        if not (isinstance(message.get("content"), str) or _are_objects(message.get("content"))):
            raise InputError(f"messages.{index}.content: must be a string or a list of objects")
    if not (isinstance(request.get("system"), str | None) or _are_objects(request["system"])):
        raise InputError("system: must be a string or a list of objects")
    if not (request.get("tools") is None or _are_objects(request["tools"])):
        raise InputError("tools: must be a list of objects")


def opening(request: Json) -> Json:
    """The first block of the first message, which every later turn of a conversation repeats."""
    blocks = _blocks(request["messages"][0]["content"]) if request["messages"] else []
    return _normalised(blocks[0])[0] if blocks else {}


class Parts:
    def __init__(self, conversation: str, envelope: Json, request: Json | None) -> None:
        self._seed = self.asked = digest("conversation", conversation)
        self._chain = self._seed
        self._tools_called: dict[str, Any] = {}
        self.all: dict[str, Part] = {}
        self.envelope = self._alone(envelope, table.ENVELOPE, "headers")
        fields = dict(request or {})
        system, tools, messages = fields.pop("system", None), fields.pop("tools", None), fields.pop("messages", ())
        self._fields = [self._alone({key: value}, table.REQUEST, "request field") for key, value in fields.items()]
        self._system = [self._marked(block, table.BLOCK, "system prompt") for block in _blocks(system or [])]
        self._tools = None if tools is None else [self._marked(tool, table.TOOL, "tool definition") for tool in tools]
        self._messages = [self._message(message) for message in messages]

    def last_turn(self) -> Turn:
        keys: list[str] = []
        for message in reversed(self._messages):
            if message.role == "assistant":
                break
            keys[:0] = (part.key for part in message.blocks)
        return Turn(TURN_KEY if self._tools else TOOLLESS_TURN_KEY, keys)

    def join(self, sent: Mapping[str, bytes]) -> bytes:
        """The body, given the JSON to send for each key. A block whose JSON is empty is left out."""
        members = [sent[part.key][1:-1] for part in self._fields]
        members.append(b'"system":' + _array([*_with_marks(self._system, sent), _NOTE]))
        if self._tools is not None:
            members.append(b'"tools":' + _array(_with_marks(self._tools, sent)))
        members.append(b'"messages":' + _array(_join_message(message, sent) for message in self._messages))
        return b"{%b}" % b",".join(members)

    def _add(self, part: Part) -> Part:
        self.all.setdefault(part.key, part)
        return part

    def _alone(self, value: Json, shape: Shape, where: str) -> Part:
        return self._add(Part(digest(self._seed, where, value), value, shape, where))

    def _mark(self, mark: Any) -> Part | None:
        return None if mark is None else self._alone({"cache_control": mark}, table.CACHE_MARK, "cache mark")

    def _marked(self, block: Json, shape: Shape, where: str) -> Part:
        value, mark = _normalised(block)
        return self._add(Part(digest(self._seed, where, value), value, shape, where, "system", mark=self._mark(mark)))

    def _message(self, message: Json) -> _Message:
        role, content = message["role"], message["content"]
        parts = _Message(role, [self._block(block, role) for block in _blocks(content)], isinstance(content, str))
        for key in message if len(message) > 2 else ():
            if key not in ("role", "content"):
                parts.others.append(self._alone({key: message[key]}, table.MESSAGE, "message field"))
        return parts

    def _block(self, block: Json, role: str) -> Part:
        value, mark = _normalised(block)
        key = digest(self._chain, role, value)
        part = Part(key, _without_marks(block), table.BLOCK, _WHERE[role], role, self.asked, self._mark(mark))
        if role != "assistant":
            self._chain = self.asked = key
        elif block.get("type") == "tool_use":
            self._tools_called[str(block.get("id"))] = block.get("name")
            self._chain = digest(self._chain, block.get("id"))
        elif not is_signed(block):
            self._chain = key
        if block.get("type") == "tool_result":
            tool = self._tools_called.get(str(block.get("tool_use_id")))
            part.where = f"{tool if tool in _NAMEABLE_TOOLS else 'tool'} result"
            if tool == REFUSED_TOOL:
                part.value = part.value | {"content": notices.REFUSED_CALL, "is_error": True}
        return self._add(part)


def _are_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _blocks(content: str | list[Json]) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _without_marks(block: Json) -> Json:
    if "cache_control" in block:
        block = {key: value for key, value in block.items() if key != "cache_control"}
    if block.get("type") == "tool_result" and _are_objects(inner := block.get("content")):
        block = block | {"content": [{k: v for k, v in item.items() if k != "cache_control"} for item in inner or ()]}
    return block


def _normalised(block: Json) -> tuple[Json, Any]:
    """A block as its key is made of it, and its cache mark. A mark inside a tool's result moves up to the result."""
    mark, plain = block.get("cache_control"), _without_marks(block)
    if block.get("type") == "tool_result" and _are_objects(block.get("content")):
        mark = mark or next((item["cache_control"] for item in block["content"] if "cache_control" in item), None)
        if len(inner := plain["content"]) == 1 and inner[0] == {"type": "text", "text": inner[0].get("text")}:
            plain = plain | {"content": inner[0]["text"]}
    return plain, mark


def _array(items: Iterable[bytes]) -> bytes:
    return b"[%b]" % b",".join(items)


def _with_marks(parts: list[Part], sent: Mapping[str, bytes]) -> list[bytes]:
    return [
        dump(load(data) | load(sent[part.mark.key])) if part.mark else data
        for part in parts
        if (data := sent[part.key])
    ]


def _join_message(message: _Message, sent: Mapping[str, bytes]) -> bytes:
    blocks = _with_marks(message.blocks, sent) or ([_UNSIGNED] if message.blocks else [])
    content = dump(load(blocks[0])["text"]) if message.is_string else _array(blocks)
    others = b"".join(b"," + sent[part.key][1:-1] for part in message.others)
    return b'{"role":"%b","content":%b%b}' % (message.role.encode(), content, others)
