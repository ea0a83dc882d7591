"""Counts the values that were sent unmasked before they were recognised. History stays as it is."""

from doublure.counters import Counters
from doublure.project import Project
from doublure.sent import Entry, entries, strings
from doublure_proxy.model_api.history import History
from doublure_proxy.model_api.identity import digest


class Exposure:
    """This reads whole conversations, so it is done from time to time, and never while a request waits."""

    def __init__(self, project: Project, history: History) -> None:
        self._project, self._history = project, history
        self._active: set[str] = set()

    def note(self, conversation: str) -> None:
        self._active.add(conversation)

    def count(self) -> None:
        """Look through each conversation that has had a request since the last count. A value counts once in each."""
        store = self._project.store
        while self._active:
            conversation = self._active.pop()
            masker = self._project.engine.masker(conversation)
            masked = (entry for entry in entries(store, conversation) if entry.origin == "masked")
            texts = ("\n".join(_values(entry)) for entry in masked)
            found = {
                digest("exposed", text[span.start : span.end].lower()) for text in texts for span in masker.known(text)
            }
            with store.transaction(durable=False):
                new = {key: Entry("note", b"") for key in found if not self._history.read(conversation, key)}
                self._history.write(conversation, new)
                Counters(store).add({"exposed": len(new)})


def _values(entry: Entry) -> list[str]:
    return list(dict.fromkeys(strings(entry.value())))
