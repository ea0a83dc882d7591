"""Restores a streamed response.

Text streams, less what could still be a surrogate. A call is held until its item is done, and what follows it waits
its turn. Each event that repeats a whole text, item or response is restored too, since clients act on those.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import count
from typing import Any

from doublure.engine.masking.stream import StreamRestorer
from doublure_proxy.eventstream import Event
from doublure_proxy.model_api.dialects.responses import items
from doublure_proxy.model_api.dialects.responses.restoring import Items
from doublure_proxy.model_api.ordering import Place, release
from doublure_proxy.model_api.restoring import Reply
from doublure_proxy.model_api.wire import Json, dump, member

_ADDED, _DONE = "response.output_item.added", "response.output_item.done"
_ENDINGS = ("response.completed", "response.failed", "response.incomplete", "error")
_UNTOUCHED = ("response.reasoning", "response.audio.delta")
_INPUTS = {
    "function_call": ("arguments", "response.function_call_arguments"),
    "custom_tool_call": ("input", "response.custom_tool_call_input"),
}


class ResponsesRestorer(Items):
    def __init__(self, reply: Reply, instructions: str | None, is_held: bool) -> None:
        super().__init__(reply, instructions, is_held)
        self._order: deque[Place[Json]] = deque()
        self._calls: dict[str, Place[Json]] = {}
        # For each item whose text is streaming: its restorer, and its latest delta.
        self._texts: dict[str, tuple[StreamRestorer, Json]] = {}
        self._written: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        self._response: Json | None = None
        self._numbers = count()

    def event(self, data: Json, event: Event) -> list[Event]:
        self._order.extend(self._read(str(data.get("type")), data))
        return list(map(self._event, release(self._order)))

    def close(self) -> list[Event]:
        self._order.append(self._abandon())
        return list(map(self._event, release(self._order)))

    def ping(self) -> list[Event]:
        return [self._event({"type": "response.in_progress", "response": self._response})] if self._response else []

    def failure(self, body: Json) -> Event:
        return self._event(body["error"] | body | {"type": "error"})

    def _read(self, kind: str, data: Json) -> Iterator[Place[Json]]:
        index, item = str(data.get("output_index")), data.get("item")
        if kind in _ENDINGS:
            self.reply.has_ended = True
            yield self._abandon()
        if index in self._calls:
            if kind == _DONE and isinstance(item, dict):
                place = self._calls.pop(index)
                place.events, place.ready = list(_whole_call(data, self.item(item))), True
        elif kind == _ADDED and isinstance(item, dict) and items.call_of(item):
            self._calls[index] = Place(ready=False)
            yield self._calls[index]
        elif kind.startswith(_UNTOUCHED) or (kind == _ADDED and member(item, "type") in items.REASONING):
            yield Place([data])
        elif isinstance(data.get("delta"), str):
            yield Place(self._delta(index, data))
        elif isinstance(annotation := data.get("annotation"), dict):
            (annotation,) = self.annotations(
                [annotation], "".join(self._written[index, str(data.get("content_index"))])
            )
            yield Place([data | {"annotation": annotation}])
        else:
            yield Place([*self._rest_of_text(index), {key: self._member(kind, key, data[key]) for key in data}])

    def _member(self, kind: str, key: str, value: Any) -> Any:
        if not isinstance(value, dict):
            return self.field(key, value)
        if key == "response":
            self._response = self.body(value)
            return self._response
        if key == "item" and kind == _DONE:
            return self.item(value)
        return self.part(value) if key == "part" else self.field(key, value)

    def _delta(self, index: str, data: Json) -> list[Json]:
        stream = self._texts[index][0] if index in self._texts else self.reply.masker.stream()
        self._texts[index] = stream, data
        self._written[index, str(data.get("content_index"))].append(data["delta"])
        text = stream.feed(data["delta"])
        return [data | {"delta": text}] if text else []

    def _rest_of_text(self, index: str) -> list[Json]:
        if index not in self._texts:
            return []
        stream, latest = self._texts.pop(index)
        return [latest | {"delta": text}] if (text := stream.close()) else []

    def _abandon(self) -> Place[Json]:
        while self._calls:
            self._calls.popitem()[1].ready = True
        return Place([event for index in list(self._texts) for event in self._rest_of_text(index)])

    def _event(self, data: Json) -> Event:
        kind = data.get("type")
        name = kind.encode("ascii", "replace") if isinstance(kind, str) and kind.isprintable() else b""
        return Event(name, dump(data | {"sequence_number": next(self._numbers)}))


def _whole_call(done: Json, item: Json) -> Iterator[Json]:
    place = {"output_index": done.get("output_index")}
    key, prefix = _INPUTS.get(str(item.get("type")), ("", ""))
    yield {"type": _ADDED, **place, "item": item | {key: ""} if key else item}
    if key:
        yield {"type": f"{prefix}.delta", **place, "item_id": item.get("id"), "delta": item.get(key)}
        yield {"type": f"{prefix}.done", **place, "item_id": item.get("id"), "name": item["name"], key: item.get(key)}
    yield done | {"item": item}
