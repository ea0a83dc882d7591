"""What both APIs do with a list of messages: each is one part, less its cache breakpoints, which move."""

from typing import Any

from doublure_proxy.model_api.dialects.openai.common import BREAKPOINT
from doublure_proxy.model_api.parts import Part, Parts, Sent, Start
from doublure_proxy.model_api.recall import Recall
from doublure_proxy.model_api.shapes import Shape
from doublure_proxy.model_api.wire import Json, are_objects, dump, load

_MARK = "prompt_cache_breakpoint"


class MessageList(Parts):
    def __init__(self, start: Start) -> None:
        super().__init__(start)
        self._messages: list[tuple[Part, dict[tuple[str, int], Part]]] = []

    def message(self, message: Json, shape: Shape, role: str, known_by: tuple[Any, ...] | None = None) -> Part:
        plain, marks = without_breakpoints(message)
        # Instructions that lead stand apart from the conversation, since clients rewrite them and drop what follows.
        if role == "system" and not self.blocks:
            part = self.alone(plain, shape, "system prompt", role)
        else:
            part = self.block(plain, shape, role, known_by)
        marked = {place: self.alone({_MARK: mark}, BREAKPOINT, "cache mark") for place, mark in marks.items()}
        self._messages.append((part, marked))
        return part

    def joined(self, sent: Sent) -> list[bytes]:
        return [_with_breakpoints(sent[part.key], marks, sent) for part, marks in self._messages if sent[part.key]]


def without_breakpoints(message: Json) -> tuple[Json, dict[tuple[str, int], Any]]:
    marks: dict[tuple[str, int], Any] = {}
    for key in ("content", "output"):
        if are_objects(message.get(key)) and any(_MARK in part for part in message[key]):
            marks |= {(key, index): part[_MARK] for index, part in enumerate(message[key]) if _MARK in part}
            plain = [{name: value for name, value in part.items() if name != _MARK} for part in message[key]]
            message = message | {key: plain}
    return message, marks


def recalled_text(holder: Json, recall: Recall) -> Json:
    """A message of the model's, or a part of one, with its texts as the model wrote them."""
    texts = {key: recall.text(holder[key]) for key in ("content", "text", "refusal") if key in holder}
    if isinstance(parts := holder.get("content"), list):
        texts["content"] = [recalled_text(part, recall) if isinstance(part, dict) else part for part in parts]
    return holder | texts


def _with_breakpoints(data: bytes, marks: dict[tuple[str, int], Part], sent: Sent) -> bytes:
    if not marks:
        return data
    message = load(data)
    for (key, index), mark in marks.items():
        if isinstance(message.get(key), list):
            message[key][index] |= load(sent[mark.key])
    return dump(message)
