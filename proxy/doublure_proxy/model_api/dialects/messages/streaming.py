"""Restores a streamed message.

Text streams, less what could still be a surrogate. A tool call is held until its block closes, and what follows
it waits its turn. Thinking is never touched.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

from doublure.base.errors import InputError
from doublure_proxy.eventstream import Event
from doublure_proxy.model_api.dialects.messages.blocks import is_signed
from doublure_proxy.model_api.dialects.messages.citations import Documents
from doublure_proxy.model_api.dialects.messages.restoring import Blocks
from doublure_proxy.model_api.ordering import Place, release
from doublure_proxy.model_api.restoring import Reply
from doublure_proxy.model_api.wire import Json, dump, load_text

_ENDINGS = ("message_delta", "message_stop", "error")


class _Block:
    """A block that passes as it comes, and is put together only to be kept."""

    def __init__(self, blocks: Blocks, start: Json) -> None:
        self._blocks, self._start, self._block = blocks, start, start["content_block"]
        self._pieces: defaultdict[str, list[str]] = defaultdict(list)

    def open(self) -> Place[Event]:
        shown = self._block if is_signed(self._block) else self._blocks.fields(self._block)
        return Place([_event(self._start | {"content_block": shown})])

    def add(self, data: Json, event: Event) -> list[Event]:
        for key, piece in data["delta"].items():
            if key != "type" and isinstance(piece, str):
                self._pieces[key].append(piece)
        return [event]

    def close(self, stop: Event) -> list[Event]:
        self._blocks.block(self._written())
        return [stop]

    def abandon(self) -> list[Event]:
        return []

    def _written(self) -> Json:
        joined = {key: str(self._block.get(key) or "") + "".join(pieces) for key, pieces in self._pieces.items()}
        return dict(self._block) | joined

    def _delta(self, delta: Json, replayed: bool) -> Event:
        """A delta is `replayed` if the reply that this one resumes has already shown it."""
        event = {"type": "content_block_delta", "index": self._start["index"], "delta": delta}
        return _event(event | {"replayed": True} if replayed else event)


class _Text(_Block):
    def __init__(self, blocks: Blocks, start: Json) -> None:
        super().__init__(blocks, start)
        self._stream = blocks.reply.masker.stream()
        self._shown: list[str] = []
        self._citations: list[Any] = []
        self._is_replaying = False
        self._replay_held = ""

    def open(self) -> Place[Event]:
        block = self._blocks.fields(self._block | {"text": ""})
        first = self._show(self._stream.feed(str(self._block.get("text") or "")))
        return Place([_event(self._start | {"content_block": block}), *first])

    def add(self, data: Json, event: Event) -> list[Event]:
        if isinstance(text := data["delta"].get("text"), str):
            if self._is_replaying and not data.get("replayed"):
                replayed = self._blocks.reply.masker.restore(self._written()["text"])
                self._replay_held = replayed[sum(map(len, self._shown)) :]
            self._is_replaying = bool(data.get("replayed"))
            self._pieces["text"].append(text)
            return self._show(self._stream.feed(text))
        if "citation" not in data["delta"]:
            return [_event(self._blocks.fields(data))]
        self._citations.append(citation := data["delta"]["citation"])
        return [_event(data | {"delta": data["delta"] | {"citation": self._blocks.citation(citation)}})]

    def close(self, stop: Event) -> list[Event]:
        last = self.abandon()
        written = self._written() | ({"citations": self._citations} if self._citations else {})
        self._blocks.keep(written, {"type": "text", "text": "".join(self._shown)})
        return [*last, stop]

    def abandon(self) -> list[Event]:
        return self._show(self._stream.close())

    def _show(self, text: str) -> list[Event]:
        if not text:
            return []
        self._shown.append(text)
        # The end of a replay may have been held back as a possible surrogate. It still counts as replayed.
        held = self._replay_held
        if not (text.startswith(held) or held.startswith(text)):
            held = ""
        old = len(text) if self._is_replaying else len(held)
        self._replay_held = held[len(text) :]
        pieces = (text[:old], True), (text[old:], False)
        return [self._delta({"type": "text_delta", "text": piece}, replayed) for piece, replayed in pieces if piece]


class _Call(_Block):
    def open(self) -> Place[Event]:
        self._place: Place[Event] = Place(ready=False)
        self._replayed: set[bool] = set()
        return self._place

    def add(self, data: Json, event: Event) -> list[Event]:
        super().add(data, event)
        self._replayed.add(bool(data.get("replayed")))
        return []

    def close(self, stop: Event) -> list[Event]:
        given = "".join(self._pieces["partial_json"])
        try:
            block = self._blocks.block({"input": {}} | self._block | ({"input": load_text(given)} if given else {}))
            shown = dump(block["input"]).decode()
        except InputError:
            # The model ran out of tokens, and the client must find the input as broken as it came.
            block = self._blocks.block(self._block | {"input": given})
            shown = block["input"] if isinstance(block["input"], str) else dump(block["input"]).decode()
            self._blocks.keep(self._block | {"input": {}}, block | {"input": {}})
        start = _event(self._start | {"content_block": block | {"input": {}}})
        delta = self._delta({"type": "input_json_delta", "partial_json": shown}, self._replayed == {True})
        self._place.events = [start, delta, stop]
        return self.abandon()

    def abandon(self) -> list[Event]:
        self._place.ready = True
        return []


class MessagesRestorer(Blocks):
    def __init__(self, reply: Reply, documents: Documents, is_thread: bool) -> None:
        super().__init__(reply, documents, is_thread)
        self._open: dict[int, _Block] = {}
        self._order: deque[Place[Event]] = deque()

    def event(self, data: Json, event: Event) -> list[Event]:
        if data.get("type") == "ping":
            return [event]
        self._order.extend(self._read(data, event))
        return release(self._order)

    def close(self) -> list[Event]:
        self._order.append(self._abandon())
        return release(self._order)

    def ping(self) -> list[Event]:
        return [_event({"type": "ping"})]

    def failure(self, body: Json) -> Event:
        return Event(b"error", dump(body))

    def _read(self, data: Json, event: Event) -> Iterator[Place[Event]]:
        kind, index = data.get("type"), data.get("index")
        block = self._open.get(index) if isinstance(index, int) else None
        if kind == "content_block_start" and isinstance(index, int) and isinstance(data.get("content_block"), dict):
            yield Place(block.abandon() if block else [])
            self._open[index] = _kind_of(data["content_block"])(self, data)
            yield self._open[index].open()
        elif kind == "content_block_delta" and block and isinstance(data.get("delta"), dict):
            yield Place(block.add(data, event))
        elif kind == "content_block_stop" and block:
            del self._open[data["index"]]
            yield Place(block.close(event))
        elif kind == "message_start":
            yield Place([_event(data | {"message": self.body(data.get("message"))})])
        else:
            if kind in _ENDINGS:
                self.reply.has_ended |= kind != "message_delta"
                self.count(data.get("usage"))
                yield self._abandon()
            yield Place([Event(event.name, dump(self.fields(data)))])

    def _abandon(self) -> Place[Event]:
        blocks, self._open = self._open, {}
        return Place([event for block in blocks.values() for event in block.abandon()])


def _kind_of(block: Json) -> type[_Block]:
    if block.get("type") == "text":
        return _Text
    return _Call if "input" in block or block.get("type") == "tool_use" else _Block


def _event(data: Json) -> Event:
    return Event(data["type"].encode(), dump(data))
