"""A request as the parts that are replayed. Each dialect has a subclass, which cuts it and joins it again.

A block of the conversation is known by all the blocks before it; any other part by its content.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from doublure_proxy.model_api.calls import Call
from doublure_proxy.model_api.identity import digest
from doublure_proxy.model_api.recall import Recall
from doublure_proxy.model_api.restoring import Reply, Restorer
from doublure_proxy.model_api.shapes import Shape
from doublure_proxy.model_api.wire import Json, Verbatim

Sent = Mapping[str, bytes]
"""The JSON to send for each key. A block whose JSON is empty is left out."""

MODEL = "assistant"
_PLACES = {"user": "prompt", MODEL: "reply", "system": "system message"}


class Head(NamedTuple):
    """What a conversation's first messages came to. It holds no real text."""

    chain: str
    asked: str
    calls: Mapping[str, Call]
    json: bytes


class Start(NamedTuple):
    conversation: str
    after: str = ""
    """The reply that the request goes on from, when the provider holds the history."""
    rejoin: tuple[int, str] | None = None
    """For a client that has dropped old turns: the index of the first block after the gap, and the key it had."""
    head: Head | None = None
    """Stands for the request's first message, and for those that were cut out after it."""


@dataclass(slots=True)
class Part:
    key: str
    value: Json
    shape: Shape
    where: str
    role: str = ""
    asked: str = ""
    """For a block of the model's: the key of the history that it answered."""
    is_reasoning: bool = False
    reason: str | None = None
    """For the result of a refused call: what stands in its place, which may quote the model."""
    answers: tuple[Any, str] | None = None
    """For a result whose call only the provider holds: that call's id, and the key of the result's text."""
    result_of: Call | None = None


class Parts:
    """As it stands, a request with no body."""

    def __init__(self, start: Start) -> None:
        self._seed = digest("conversation", start.conversation)
        self._chain = self.asked = digest(self._seed, start.after) if start.after else self._seed
        self._rejoin = start.rejoin or (-1, "")
        self.all: dict[str, Part] = {}
        self.blocks: list[Part] = []
        self.calls: dict[str, Call] = {}
        self.has_tools = False
        if start.head:
            self._chain, self.asked, self.calls = start.head.chain, start.head.asked, dict(start.head.calls)

    def join(self, sent: Sent, note: str) -> bytes:
        """The body, with `note` added to the system prompt."""
        return b""

    def as_written(self, part: Part, recall: Recall) -> Json | Verbatim:
        """A block of the model's, with whatever is known to be its own words put back as it wrote them."""
        return part.value

    def restorer(self, reply: Reply, sent: Sent) -> Restorer:
        return Restorer(reply)

    def settled(self, sent: Sent) -> tuple[int, Head] | None:
        """How many of the request's messages the client is likely to send again as they are, and what they came to."""
        return None

    def last_turn(self) -> list[str]:
        """The keys of the blocks since the model last spoke."""
        first = len(self.blocks)
        while first and self.blocks[first - 1].role != MODEL:
            first -= 1
        return [part.key for part in self.blocks[first:]]

    def alone(self, value: Json, shape: Shape, where: str, role: str = "") -> Part:
        key = digest(self._seed, where, value)
        return self.all.setdefault(key, Part(key, value, shape, where, role))

    def fields(self, fields: Json, shape: Shape, where: str = "request field") -> list[Part]:
        return [self.alone({key: value}, shape, where) for key, value in fields.items()]

    def tools(self, tools: list[Json] | None, shape: Shape) -> list[Part] | None:
        self.has_tools = bool(tools)
        return None if tools is None else [self.alone(tool, shape, "tool definition", "system") for tool in tools]

    def block(self, value: Json, shape: Shape, role: str, known_by: tuple[Any, ...] | None = None) -> Part:
        """The next block of the conversation.

        Clients edit the model's blocks, so later keys depend only on what one is `known_by`: a call by its id, and
        reasoning, which they strip, by nothing.
        """
        index, key = self._rejoin
        if index != len(self.blocks):
            key = digest(self._chain, role, value)
        part = Part(key, value, shape, _PLACES[role], role, self.asked, known_by == ())
        if role != MODEL:
            self._chain = self.asked = key
        elif known_by is None:
            self._chain = key
        elif known_by:
            self._chain = digest(self._chain, *known_by)
        self.blocks.append(part)
        self.all.setdefault(key, part)
        return part


def json_array(items: Iterable[bytes]) -> bytes:
    """Joined in one step, as an object is, since an item may be a whole history."""
    pieces = [piece for item in items if item for piece in (b",", item)]
    return b"".join([b"[", *pieces[1:], b"]"])


def json_object(fields: Iterable[Part], sent: Sent, **others: bytes | None) -> bytes:
    """An object of those parts, each of which is one member, and of the `others` that are not None."""
    pieces = [piece for part in fields for piece in (b",", sent[part.key][1:-1])]
    for key, value in others.items():
        pieces += () if value is None else (b",", b'"%b":' % key.encode(), value)
    return b"".join([b"{", *pieces[1:], b"}"])


def json_list(parts: Iterable[Part] | None, sent: Sent) -> bytes | None:
    return None if parts is None else json_array(sent[part.key] for part in parts)
