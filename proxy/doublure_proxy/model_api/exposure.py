"""Counts the values that were sent unmasked before they were recognised. History stays as it is.

Each text is checked in full once. After that, it is searched only for what the project has learnt meanwhile, and is
checked again if any of that may stand in it.
"""

import math
import time
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple
from weakref import ref

from doublure.engine.masking.news import News
from doublure.engine.scopes import PROJECT
from doublure.policy.decisions import Decider
from doublure.project.counters import Counters
from doublure.project.project import Project
from doublure.project.sent import Entry, numbered_entries, strings
from doublure_proxy.model_api.history import History
from doublure_proxy.model_api.identity import digest

# One that is forgotten, as at a restart, is checked in full again.
_REMEMBERED_CONVERSATIONS = 1024


class _Checked(NamedTuple):
    """How far a conversation has been checked, and against what."""

    sequence: int
    position: int
    """Of the project's scope."""
    decider: ref[Decider]


class Exposure:
    """This is done from time to time, and never while a request waits."""

    def __init__(self, project: Project, history: History) -> None:
        self._project, self._history = project, history
        self._active: set[str] = set()
        self._checked: dict[str, _Checked] = {}

    def note(self, conversation: str) -> None:
        self._active.add(conversation)

    def count(self, seconds: float = math.inf) -> None:
        """Look through each conversation that has had a request since the last count. A value counts once in each."""
        if not self._active:
            return
        scopes, deadline = self._project.engine.scopes, time.monotonic() + seconds
        position = scopes.position(PROJECT)
        # Conversations that were last checked together have the same news.
        news_since = lru_cache(maxsize=2)(partial(scopes.news, PROJECT))
        # One that has another request meanwhile waits for the next count, or a busy one would keep this going.
        for conversation in list(self._active):
            if time.monotonic() > deadline:
                return
            self._active.discard(conversation)
            self._check(conversation, position, news_since, deadline)

    def _check(
        self, conversation: str, position: int, news_since: Callable[[int], News | None], deadline: float
    ) -> None:
        engine, last = self._project.engine, self._checked.pop(conversation, None)
        decider, masker = engine.rules(conversation).decider, engine.masker(conversation)
        news = news_since(last.position) if last and last.decider() is decider else None
        checked = last.sequence if last and news else 0
        found: set[str] = set()
        reached = checked if news and news.is_empty else 0
        for sequence, entry in numbered_entries(self._project.store, conversation, after=reached):
            if time.monotonic() > deadline:
                break
            text = _masked_text(entry)
            if text and (sequence > checked or not news or news.may_bear_on(text)):
                found.update(digest("exposed", text[start:end].lower()) for start, end, _ in masker.known(text))
            reached = sequence
        else:
            self._checked[conversation] = _Checked(reached, position, ref(decider))
            if len(self._checked) > _REMEMBERED_CONVERSATIONS:
                del self._checked[next(iter(self._checked))]
        self._record(conversation, found)

    def _record(self, conversation: str, found: set[str]) -> None:
        store = self._project.store
        with store.transaction(durable=False):
            new = {key: Entry("note", b"") for key in found if not self._history.read(conversation, key)}
            self._history.write(conversation, new)
            Counters(store).add({"exposed": len(new)})


def _masked_text(entry: Entry) -> str:
    # What names the model passed on purpose, and was counted then.
    if entry.origin != "masked" or entry.where == "headers" or entry.json.startswith(b'{"model":'):
        return ""
    return "\n".join(dict.fromkeys(strings(entry.value())))
