"""Reads a JSON value against a shape, and leaves a slot wherever there is something to mask."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from doublure.base.errors import InputError
from doublure.engine.masking.json_values import number_for
from doublure.policy.model_api import ModelApi
from doublure_proxy.model_api.attachments import Attachments
from doublure_proxy.model_api.shapes import As, Each, Either, Embedded, Issued, Leaf, Screened, Shape, Tagged
from doublure_proxy.model_api.wire import MAX_DEPTH, MAX_VALUES, Json, TooDeepError, Verbatim, dump, load, load_text

Path = tuple[str, ...]

_FORMS = {
    # One word, or a name that a provider fixes for a tool of its own.
    Leaf.TOOL_NAME: re.compile(
        r"[A-Za-z]{1,32}|web_(search|fetch)|(bash_|text_editor_)?code_execution|str_replace_(editor|based_edit_tool)"
        r"|tool_search_tool_(bm25|regex)|apply_patch"
    ),
    # An alias, a path or an ARN, but nothing that is as a whole a host, an address or an e-mail address.
    Leaf.ROUTING: re.compile(r"(?![^/]*\.[A-Za-z]{2,}\Z|[0-9]+(\.[0-9]+){3}|.*://)[\w.:/@+\[\]-]{1,256}"),
}


@dataclass(eq=False, slots=True)
class Slot:
    """A key, string or number. `text` starts as the real one, and masking replaces it."""

    text: str
    leaf: Leaf
    path: Path = ()
    exempt: bool = False
    """It has the form of protocol, so it is only checked for known values."""
    number: float | None = None


@dataclass(slots=True)
class _InString:
    template: Any


class Walker:
    def __init__(self, policy: ModelApi, was_issued: Callable[[str], bool]) -> None:
        self.slots: list[Slot] = []
        self.parsed: list[Any] = []
        """The outermost objects and lists that are content, since each is the context of the slots in it."""
        self.counts: Counter[str] = Counter()
        self._attachments = Attachments(policy, self.counts)
        self._was_issued = was_issued
        self._embedded_values = 0
        self._is_in_content = False

    def walk(self, value: Any, shape: Shape, path: Path = (), depth: int = 0) -> Any:
        """A copy of `value` with slots in it, for `fill`."""
        if depth > MAX_DEPTH:
            raise TooDeepError
        if shape is Leaf.CONTENT and not self._is_in_content and isinstance(value, dict | list):
            return self._content(value, path, depth)
        if isinstance(value, list):
            return [self.walk(item, shape, path, depth + 1) for item in value]
        if isinstance(shape, As):
            return self._as(value, shape, depth)
        if isinstance(shape, Either):
            return self.walk(value, shape.object if isinstance(value, dict) else shape.plain, path, depth)
        if isinstance(value, dict):
            return self._object(value, shape, path, depth)
        if isinstance(value, str):
            return (
                self._embedded(value, shape, depth) if isinstance(shape, Embedded) else self._text(value, shape, path)
            )
        if value is None or isinstance(value, bool | Verbatim) or shape is Leaf.NUMBER:
            return value
        return self._slot(Slot(str(value), Leaf.CONTENT, path, number=value))

    def _as(self, value: Any, shape: As, depth: int) -> Any:
        if value and isinstance(value, str):
            return self._slot(Slot(value, shape.leaf, (shape.key,)))
        return self.walk(value, Leaf.CONTENT, (shape.key,), depth)

    def _content(self, value: Any, path: Path, depth: int) -> Any:
        self.parsed.append(value)
        self._is_in_content = True
        try:
            return self.walk(value, Leaf.CONTENT, path, depth)
        finally:
            self._is_in_content = False

    def _object(self, value: Json, shape: Shape, path: Path, depth: int) -> Any:
        copy: dict[str | Slot, Any] = {}
        if isinstance(shape, Screened):
            return self.walk(shape.screen(value, self._attachments), shape.shape, path, depth)
        if isinstance(shape, Tagged):
            tag = value.get("type")
            if isinstance(tag, str) and tag in shape.shapes:
                copy["type"], shape = tag, shape.shapes[tag]
            else:
                shape = shape.otherwise
        if isinstance(shape, Each):
            named, others, keys = shape.named, shape.shape, shape.key
        else:
            named, others, keys = shape if isinstance(shape, Mapping) else {}, Leaf.CONTENT, Leaf.TEXT
        for key, item in value.items():
            if key in copy:
                continue
            if key in named:
                copy[key] = self.walk(item, named[key], path, depth + 1)
            else:
                slot = self._slot(Slot(key, keys))
                copy[slot] = self.walk(item, others, (*path, key), depth + 1)
        return copy

    def _embedded(self, text: str, shape: Embedded, depth: int) -> Any:
        # The limit on a body's values does not see those inside its strings. Past it, they are read as one text.
        self._embedded_values += sum(map(text.count, ",[{"))
        if self._embedded_values > MAX_VALUES:
            return self._text(text, Leaf.TEXT, ())
        try:
            value = load_text(text)
        except InputError:
            return self._text(text, Leaf.TEXT, ())
        return _InString(self.walk(value, shape.shape, (), depth + 1))

    def _text(self, text: str, shape: Shape, path: Path) -> str | Slot:
        if not text or (isinstance(shape, frozenset) and text in shape):
            return text
        if shape is Leaf.GRANTED:
            self.counts["unread:mcp-server"] += 1
            return text
        if isinstance(shape, Issued) and shape.usual and shape.usual.fullmatch(text):
            shape = shape.usual
        if isinstance(shape, Issued):
            if text == shape.otherwise or self._was_issued(text):
                return text
            if shape.otherwise is not None:
                self.counts["withheld:unsigned"] += 1
                return shape.otherwise
        leaf = shape if isinstance(shape, Leaf) else Leaf.TEXT
        form = _FORMS.get(leaf, shape)
        exempt = isinstance(form, re.Pattern) and form.fullmatch(text) is not None
        return self._slot(Slot(text, leaf, path if leaf is Leaf.CONTENT else (), exempt))

    def _slot(self, slot: Slot) -> Slot:
        self.slots.append(slot)
        return slot


def fill(template: Any) -> Any:
    """The value that a walked copy stands for, now that its slots are masked."""
    if isinstance(template, Slot):
        return template.text if template.number is None else number_for(template.number, template.text)
    if isinstance(template, dict):
        return {fill(key): fill(item) for key, item in template.items()}
    if isinstance(template, list):
        return [fill(item) for item in template]
    if isinstance(template, _InString):
        # A key that is given twice hides its first value from the walk, so the text itself is never passed on.
        return dump(fill(template.template)).decode()
    return load(template.json) if isinstance(template, Verbatim) else template
