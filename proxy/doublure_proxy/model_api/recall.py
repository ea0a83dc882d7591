"""Finds what the model wrote, given the restored form that the client sends back."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from doublure.project.sent import Entry
from doublure_proxy.model_api.calls import Call
from doublure_proxy.model_api.history import History
from doublure_proxy.model_api.identity import call_keys, issued_key, text_key
from doublure_proxy.model_api.wire import Json, Verbatim

LEFT_OUT = Verbatim(b"")


class Recall:
    def __init__(self, history: History, read: Callable[[str], Entry | None], counts: Counter[str]) -> None:
        self._history, self._read, self._counts = history, read, counts

    def written(self, *keys: str) -> Entry | None:
        return next(filter(None, map(self._read, keys)), None)

    def text(self, restored: Any) -> Any:
        """The model's own words or, if it never wrote that, the same again, to be masked."""
        entry = self.written(text_key(restored)) if restored and isinstance(restored, str) else None
        return Verbatim.of(entry.value()["text"]) if entry else restored

    def call(self, asked: str, restored: Call) -> Json:
        """The members that `Reply.keep_call` was given, if the model made that call."""
        entry = self.written(*call_keys(asked, *restored))
        return {key: Verbatim.of(value) for key, value in entry.value().items()} if entry else {}

    def is_marked(self, key: str) -> bool:
        return self._history.read_mark(key) is not None

    def was_issued(self, text: str) -> bool:
        return self.is_marked(issued_key(text))

    def leave_out(self) -> Verbatim:
        """For signed reasoning that the provider is not known to have written."""
        self._counts["withheld:unsigned"] += 1
        return LEFT_OUT
