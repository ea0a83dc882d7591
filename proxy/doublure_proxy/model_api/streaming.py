"""Restores a streamed reply. It takes events and returns events, with no socket.

Text streams, less what could still be a surrogate. A tool call is held until its block closes, and what follows
it waits its turn. Thinking is never touched.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from doublure.base.errors import InputError
from doublure_proxy.eventstream import Event
from doublure_proxy.model_api.identity import is_signed
from doublure_proxy.model_api.restoring import Reply
from doublure_proxy.model_api.wire import Json, dump, load

_ENDINGS = ("message_delta", "message_stop", "error")


@dataclass
class _Place:
    """A place in the order of events. One that is not ready holds back all that come after it."""

    events: list[Event] = field(default_factory=list)
    ready: bool = True


class _Block:
    """A block that passes as it comes, and is put together only to be kept."""

    def __init__(self, reply: Reply, start: Json) -> None:
        self._reply, self._start, self._block = reply, start, start["content_block"]
        self._pieces: defaultdict[str, list[str]] = defaultdict(list)

    def open(self) -> _Place:
        shown = self._block if is_signed(self._block) else self._reply.restore_fields(self._block)
        return _Place([_event(self._start | {"content_block": shown})])

    def add(self, data: Json, event: Event) -> list[Event]:
        for key, piece in data["delta"].items():
            if key != "type" and isinstance(piece, str):
                self._pieces[key].append(piece)
        return [event]

    def close(self, stop: Event) -> list[Event]:
        self._reply.restore_block(self._written())
        return [stop]

    def abandon(self) -> list[Event]:
        return []

    def _written(self) -> Json:
        joined = {key: str(self._block.get(key) or "") + "".join(pieces) for key, pieces in self._pieces.items()}
        return dict(self._block) | joined


class _Text(_Block):
    def __init__(self, reply: Reply, start: Json) -> None:
        super().__init__(reply, start)
        self._stream = reply.masker.stream()
        self._shown: list[str] = []
        self._citations: list[Any] = []

    def open(self) -> _Place:
        block = self._reply.restore_fields(self._block | {"text": ""})
        first = self._show(self._stream.feed(str(self._block.get("text") or "")))
        return _Place([_event(self._start | {"content_block": block}), *first])

    def add(self, data: Json, event: Event) -> list[Event]:
        if isinstance(text := data["delta"].get("text"), str):
            self._pieces["text"].append(text)
            return self._show(self._stream.feed(text))
        if "citation" in data["delta"]:
            self._citations.append(data["delta"]["citation"])
        return [_event(self._reply.restore_fields(data))]

    def close(self, stop: Event) -> list[Event]:
        last = self.abandon()
        written = self._written() | ({"citations": self._citations} if self._citations else {})
        self._reply.keep(written, {"type": "text", "text": "".join(self._shown)})
        return [*last, stop]

    def abandon(self) -> list[Event]:
        return self._show(self._stream.close())

    def _show(self, text: str) -> list[Event]:
        self._shown.append(text)
        return [_delta(self._start["index"], {"type": "text_delta", "text": text})] if text else []


class _Call(_Block):
    def open(self) -> _Place:
        self._place = _Place(ready=False)
        return self._place

    def add(self, data: Json, event: Event) -> list[Event]:
        super().add(data, event)
        return []

    def close(self, stop: Event) -> list[Event]:
        given = "".join(self._pieces["partial_json"])
        try:
            block = self._reply.restore_block(
                {"input": {}} | self._block | ({"input": load(given.encode())} if given else {})
            )
            shown = dump(block["input"]).decode()
        except (InputError, UnicodeEncodeError):
            # The model ran out of tokens, and the client must find the input as broken as it came.
            block = self._reply.restore_block(self._block | {"input": given})
            shown = block["input"] if isinstance(block["input"], str) else dump(block["input"]).decode()
            self._reply.keep(self._block | {"input": {}}, block | {"input": {}})
        start = _event(self._start | {"content_block": block | {"input": {}}})
        delta = _delta(self._start["index"], {"type": "input_json_delta", "partial_json": shown})
        self._place.events = [start, delta, stop]
        return self.abandon()

    def abandon(self) -> list[Event]:
        self._place.ready = True
        return []


class StreamRestorer:
    def __init__(self, reply: Reply) -> None:
        self._reply = reply
        self._blocks: dict[int, _Block] = {}
        self._order: deque[_Place] = deque()

    def feed(self, event: Event) -> list[Event]:
        try:
            data = load(event.data)
        except InputError:
            return [event]
        if not isinstance(data, dict) or data.get("type") == "ping":
            return [event]
        self._order.extend(self._read(data, event))
        return self._release()

    def close(self) -> list[Event]:
        """The rest of a stream that has ended early. A call that was never finished is left out."""
        self._order.append(self._abandon())
        return self._release()

    def _read(self, data: Json, event: Event) -> Iterator[_Place]:
        kind, index = data.get("type"), data.get("index")
        block = self._blocks.get(index) if isinstance(index, int) else None
        if kind == "content_block_start" and isinstance(index, int) and isinstance(data.get("content_block"), dict):
            yield _Place(block.abandon() if block else [])
            self._blocks[index] = _kind_of(data["content_block"])(self._reply, data)
            yield self._blocks[index].open()
        elif kind == "content_block_delta" and block and isinstance(data.get("delta"), dict):
            yield _Place(block.add(data, event))
        elif kind == "content_block_stop" and block:
            del self._blocks[data["index"]]
            yield _Place(block.close(event))
        elif kind == "message_start":
            yield _Place([_event(data | {"message": self._reply.restore_message(data.get("message"))})])
        else:
            if kind in _ENDINGS:
                yield self._abandon()
            yield _Place([Event(event.name, dump(self._reply.restore_fields(data)))])

    def _abandon(self) -> _Place:
        blocks, self._blocks = self._blocks, {}
        return _Place([event for block in blocks.values() for event in block.abandon()])

    def _release(self) -> list[Event]:
        events: list[Event] = []
        while self._order and self._order[0].ready:
            events += self._order.popleft().events
        return events


def _kind_of(block: Json) -> type[_Block]:
    if block.get("type") == "text":
        return _Text
    return _Call if "input" in block or block.get("type") == "tool_use" else _Block


def _event(data: Json) -> Event:
    return Event(data["type"].encode(), dump(data))


def _delta(index: int, delta: Json) -> Event:
    return _event({"type": "content_block_delta", "index": index, "delta": delta})
