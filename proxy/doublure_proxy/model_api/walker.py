"""Reads a JSON value against a shape, and leaves a slot wherever there is something to mask."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from doublure.policy.model_api import ModelApi
from doublure_proxy.model_api import attachments
from doublure_proxy.model_api.shapes import As, Attachment, Each, Leaf, Shape, Tagged
from doublure_proxy.model_api.wire import MAX_DEPTH, Json, TooDeepError

Path = tuple[str, ...]

# One word, or a name that the provider fixes for a tool of its own.
_PLAIN_NAME = re.compile(r"[A-Za-z]{1,32}|web_search|web_fetch|code_execution|str_replace_(editor|based_edit_tool)")


@dataclass(eq=False, slots=True)
class Slot:
    """A key, string or number. `text` starts as the real one, and masking replaces it."""

    text: str
    leaf: Leaf
    path: Path = ()
    exempt: bool = False
    """It has the form of protocol, so it is only checked for known values."""
    number: float | None = None


class Walker:
    def __init__(self, policy: ModelApi) -> None:
        self._policy = policy
        self.slots: list[Slot] = []
        self.counts: Counter[str] = Counter()

    def walk(self, value: Any, shape: Shape, path: Path = (), depth: int = 0) -> Any:
        """A copy of `value` with slots in it, for `fill`."""
        if depth > MAX_DEPTH:
            raise TooDeepError
        if isinstance(shape, As):
            path, shape = (shape.key,), Leaf.CONTENT
        if isinstance(value, list):
            return [self.walk(item, shape, path, depth + 1) for item in value]
        if isinstance(value, dict):
            return self._object(value, shape, path, depth)
        if isinstance(value, str):
            return self._string(value, shape, path)
        if value is None or isinstance(value, bool) or shape is Leaf.NUMBER:
            return value
        return self._slot(Slot(str(value), Leaf.CONTENT, path, number=value))

    def _object(self, value: Json, shape: Shape, path: Path, depth: int) -> Any:
        copy: dict[str | Slot, Any] = {}
        if isinstance(shape, Tagged):
            tag = value.get("type")
            if isinstance(tag, str) and tag in shape.shapes:
                copy["type"], shape = tag, shape.shapes[tag]
            else:
                shape = shape.otherwise
        data = None
        if isinstance(shape, Attachment):
            outcome = attachments.read(value, self._policy)
            self.counts.update(outcome.counters)
            if outcome.notice:
                return {"type": "text", "text": outcome.notice}
            value, shape, data = outcome.block, shape.shape, outcome.unread_data
        named = shape if isinstance(shape, Mapping) else {}
        others = shape.shape if isinstance(shape, Each) else Leaf.CONTENT
        for key, item in value.items():
            if key in copy:
                continue
            if key in named:
                copy[key] = self.walk(item, named[key], path, depth + 1)
            else:
                slot = self._slot(Slot(key, Leaf.TEXT))
                copy[slot] = self.walk(item, others, (*path, key), depth + 1)
        if data is not None:
            copy["source"]["data"] = data
        return copy

    def _string(self, text: str, shape: Shape, path: Path) -> str | Slot:
        if not text or (isinstance(shape, frozenset) and text in shape):
            return text
        if shape is Leaf.GRANTED:
            self.counts["unread:mcp-server"] += 1
            return text
        leaf = shape if isinstance(shape, Leaf) else Leaf.TEXT
        form = _PLAIN_NAME if leaf is Leaf.TOOL_NAME else shape
        exempt = isinstance(form, re.Pattern) and form.fullmatch(text) is not None
        return self._slot(Slot(text, leaf, path if leaf is Leaf.CONTENT else (), exempt))

    def _slot(self, slot: Slot) -> Slot:
        self.slots.append(slot)
        return slot


def fill(template: Any) -> Any:
    """The value that a walked copy stands for, now that its slots are masked."""
    if isinstance(template, dict):
        return {fill(key): fill(item) for key, item in template.items()}
    if isinstance(template, list):
        return [fill(item) for item in template]
    if not isinstance(template, Slot):
        return template
    if template.number is None:
        return template.text
    try:
        number = type(template.number)(template.text)
    except ValueError:
        return template.text
    return number if str(number) == template.text else template.text
