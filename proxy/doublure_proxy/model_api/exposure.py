"""Counts the values that were sent unmasked before they were recognised. History stays as it is."""

import math
import time
from collections.abc import Iterator

from doublure.project.counters import Counters
from doublure.project.project import Project
from doublure.project.sent import Entry, entries, strings
from doublure_proxy.model_api.history import History
from doublure_proxy.model_api.identity import digest


class Exposure:
    """This reads whole conversations, so it is done from time to time, and never while a request waits."""

    def __init__(self, project: Project, history: History) -> None:
        self._project, self._history = project, history
        self._active: set[str] = set()

    def note(self, conversation: str) -> None:
        self._active.add(conversation)

    def count(self, seconds: float = math.inf) -> None:
        """Look through each conversation that has had a request since the last count. A value counts once in each."""
        store, deadline = self._project.store, time.monotonic() + seconds
        while self._active and time.monotonic() < deadline:
            conversation = self._active.pop()
            found = set(self._exposed(conversation, deadline))
            with store.transaction(durable=False):
                new = {key: Entry("note", b"") for key in found if not self._history.read(conversation, key)}
                self._history.write(conversation, new)
                Counters(store).add({"exposed": len(new)})

    def _exposed(self, conversation: str, deadline: float) -> Iterator[str]:
        masker = self._project.engine.masker(conversation)
        for entry in entries(self._project.store, conversation):
            if time.monotonic() > deadline:
                return
            # What names the model passed on purpose, and was counted then.
            if entry.origin == "masked" and entry.where != "headers" and not entry.json.startswith(b'{"model":'):
                text = "\n".join(dict.fromkeys(strings(entry.value())))
                yield from (digest("exposed", text[start:end].lower()) for start, end, _ in masker.known(text))
