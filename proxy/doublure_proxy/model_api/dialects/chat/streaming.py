"""Restores a streamed completion.

Text streams, less what could still be a surrogate. Calls are held until their choice finishes. Meanwhile their chunks
go on with an empty delta, which keeps the client waiting.
"""

from collections import defaultdict
from typing import Any

from doublure_proxy.eventstream import Event
from doublure_proxy.model_api.dialects.chat.restoring import TEXTS, THOUGHTS, Completions, call_key
from doublure_proxy.model_api.restoring import Reply
from doublure_proxy.model_api.wire import Json, are_objects, dump, member, objects

_INPUTS = ("arguments", "input")


class _Call:
    def __init__(self) -> None:
        self.outer: Json = {}
        self._key, self._name = "function", ""
        self._pieces: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, delta: Json) -> None:
        self._key = call_key(delta) or self._key
        first_id = {"id": self.outer["id"]} if "id" in self.outer else {}
        self.outer |= {key: value for key, value in delta.items() if value and key != self._key} | first_id
        name = member(delta, self._key, "name")
        # Some servers repeat the name in each delta.
        self._name += name if isinstance(name, str) and name != self._name else ""
        for key in _INPUTS:
            if isinstance(piece := member(delta, self._key, key), str):
                self._pieces[key].append(piece)
            elif piece:
                self._pieces[key].append(dump(piece).decode())

    def whole(self) -> Json:
        given = {key: "".join(pieces) for key, pieces in self._pieces.items()} or {"arguments": ""}
        return self.outer | {self._key: {"name": self._name, **given}}


class _Choice:
    def __init__(self, restorer: Completions) -> None:
        self._restorer = restorer
        self._streams = {key: restorer.reply.masker.stream() for key in TEXTS}
        self._written: defaultdict[str, list[str]] = defaultdict(list)
        self._shown: defaultdict[str, list[str]] = defaultdict(list)
        self._calls: list[_Call] = []
        self._by_index: dict[str, _Call] = {}
        self._function: _Call | None = None

    def add(self, delta: Json) -> Json:
        shown = {}
        for key, value in delta.items():
            if key == "tool_calls":
                for piece in objects(value):
                    self._call_for(piece).add(piece)
            elif key == "function_call" and value:
                self._function = self._function or _Call()
                self._function.add({"function": value})
            else:
                shown[key] = self._show(key, value)
        return shown

    def finish(self, shown: Json, *, is_whole: bool) -> Json:
        """`shown`, with all that was held."""
        reply = self._restorer.reply
        for key, stream in self._streams.items():
            if rest := stream.close():
                shown[key] = _with_held_text(shown.get(key), rest)
            reply.keep_text("".join(self._written[key]), "".join(self._shown[key]) + rest)
        for key in THOUGHTS:
            reply.mark_issued("".join(self._written[key]))
        calls = {
            "tool_calls": [call.whole() | {"index": index} for index, call in enumerate(self._calls)],
            "function_call": self._function and self._function.whole()["function"],
        }
        return shown | self._restorer.calls(calls) if is_whole else shown

    def _show(self, key: str, value: Any) -> Any:
        if key == "annotations" and value:
            return self._restorer.annotations(value, "".join(self._written["content"]))
        if key == "content" and are_objects(value):
            return list(map(self._show_part, value))
        if not (isinstance(value, str) and key in (*TEXTS, *THOUGHTS)):
            return self._restorer.field(key, value)
        self._written[key].append(value)
        self._shown[key].append(self._streams[key].feed(value) if key in TEXTS else value)
        return self._shown[key][-1]

    def _show_part(self, part: Json) -> Any:
        if part.get("type") != "text" or not isinstance(part.get("text"), str):
            return self._restorer.fields(part)
        return self._restorer.fields(part | {"text": ""}) | {"text": self._show("content", part["text"])}

    def _call_for(self, piece: Json) -> _Call:
        index, identifier = str(piece.get("index")), piece.get("id")
        call = self._by_index.get(index)
        # Some servers give every call the same index, and some give each piece a new id.
        inner = member(piece, call_key(piece)) or {}
        goes_on = not inner.get("name") and any(key in inner for key in _INPUTS)
        if call is None or (identifier and not goes_on and call.outer.get("id") not in (None, identifier)):
            call = self._by_index[index] = _Call()
            self._calls.append(call)
        return call


def _with_held_text(last: Any, held: str) -> Any:
    if isinstance(last, list):
        return [*last, {"type": "text", "text": held}]
    return last + held if isinstance(last, str) else held


class ChatRestorer(Completions):
    def __init__(self, reply: Reply, hides_usage: bool) -> None:
        """It `hides_usage` from a client that did not ask for it, and may not expect a chunk with no choice."""
        super().__init__(reply)
        self._hides_usage = hides_usage
        self._choices: dict[int, _Choice] = {}
        self._latest: Json = {}
        self._finishing: list[Event] = []

    def feed(self, event: Event) -> list[Event]:
        held, self._finishing = self._finishing, []
        return [*held, *super().feed(event)]

    def event(self, data: Json, event: Event) -> list[Event]:
        self.count(data.get("usage"))
        if not are_objects(data.get("choices")):
            return [*(self.close() if "error" in data else ()), *super().event(data, event)]
        if self._hides_usage and data.get("usage") and not data["choices"]:
            return []
        self._latest = self.fields(data | {"choices": []})
        shown = [Event(event.name, dump(self._latest | {"choices": list(map(self._choice_delta, data["choices"]))}))]
        if self._choices or not data["choices"] or data.get("usage"):
            return shown
        # A client may leave once the last choice has finished, and the count of tokens comes after that.
        self._finishing = shown
        return []

    def unreadable(self, event: Event) -> list[Event]:
        if event.data.strip() != b"[DONE]":
            return [event]
        self.reply.has_ended = True
        return [*self._finish_all(is_whole=True), event]

    def close(self) -> list[Event]:
        held, self._finishing = self._finishing, []
        return [*held, *self._finish_all(is_whole=False)]

    def _choice_delta(self, choice: Json) -> Json:
        index = choice["index"] if isinstance(choice.get("index"), int) else 0
        if index not in self._choices:
            self._choices[index] = _Choice(self)
        delta = self._choices[index].add(choice["delta"] if isinstance(choice.get("delta"), dict) else {})
        if choice.get("finish_reason"):
            delta = self._choices.pop(index).finish(delta, is_whole=True)
        return dict(self.fields(choice | {"delta": None}), delta=delta)

    def _finish_all(self, *, is_whole: bool) -> list[Event]:
        unfinished, self._choices = self._choices, {}
        deltas = {index: choice.finish({}, is_whole=is_whole) for index, choice in unfinished.items()}
        choices = [{"index": index, "delta": delta, "finish_reason": None} for index, delta in deltas.items() if delta]
        return [Event(b"", dump(self._latest | {"choices": choices}))] if choices else []
