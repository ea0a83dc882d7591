"""Restores a reply, and keeps what the model wrote, to send it back in the next turn."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from doublure.base.errors import InputError
from doublure.engine.engine import Masker
from doublure.project.counters import Counters
from doublure.project.project import Project
from doublure.project.sent import Entry, strings
from doublure.project.usage import Tokens, Usage
from doublure_proxy.eventstream import Event
from doublure_proxy.model_api import calls
from doublure_proxy.model_api.calls import Call
from doublure_proxy.model_api.history import History
from doublure_proxy.model_api.identity import call_keys, id_key, issued_key, refusal_key, reply_key, text_key
from doublure_proxy.model_api.names import Names
from doublure_proxy.model_api.wire import Json, dump, load

_LOGGED_CHARACTERS = 2048


@dataclass(frozen=True)
class Turn:
    """The keys of the blocks since the model last spoke, and then of its reply, for `doublure show`."""

    key: str
    blocks: list[str]

    def entries(self) -> dict[str, Entry]:
        return {self.key: Entry("note", dump(self.blocks))}


class Reply:
    """What any dialect needs to restore one reply."""

    def __init__(
        self, project: Project, history: History, masker: Masker, conversation: str, asked: str, turn: Turn
    ) -> None:
        self.masker, self.asked = masker, asked
        self.tokens = self._saved_tokens = Tokens()
        self.has_ended = False
        self._project, self._history, self._conversation, self._turn = project, history, conversation, turn
        self._names = Names(partial(history.read, conversation))
        self._written: dict[str, Entry] = {}
        self._marks: dict[str, bytes] = {}
        self._counts: Counter[str] = Counter()
        self._surrogates: dict[str, None] = {}

    def restore_name(self, name: Any) -> str:
        return self.masker.restore(self._names.expand(str(name)))

    def restore_call(self, call: Call, restore: Callable[[Any], Any] | None = None, *, runs: bool = True) -> Call:
        """What the client is given. `restore` is for an input that is not JSON. The client `runs` its own tools."""
        if runs and (reason := calls.refusal(call, self.masker)):
            self._written |= dict.fromkeys(
                [text_key(reason), refusal_key(call.id)], Entry("note", dump({"text": reason}))
            )
            self._counts["withheld:tool-call"] += 1
            return calls.refused(call, reason)
        given = (restore or self.masker.restore_json)(self._names.expand_in(call.input))
        return Call(call.id, self.restore_name(call.name), given)

    def keep(self, keys: Sequence[str], written: Json, said: Any) -> None:
        """Keep a block as the model wrote it. `said` is what was restored of it."""
        self._written |= dict.fromkeys(keys, Entry("written", dump(written), "assistant", "reply"))
        self._turn.blocks.append(keys[0])
        text = "\n".join(strings(said))
        self._counts["unrestored"] += self.masker.unrestored(text)
        self._surrogates |= dict.fromkeys(text[start:end] for start, end, _ in self.masker.surrogates(text))

    def keep_text(self, written: str, restored: str) -> None:
        if written:
            self.keep([text_key(restored)], {"type": "text", "text": written}, written)

    def keep_call(self, written: Call, restored: Call, members: Json) -> None:
        """`members` are those of the call that restoring changes, as the model wrote them."""
        self.keep(call_keys(self.asked, *restored), members, written.input)
        self.keep_id(written.id)

    def keep_id(self, identifier: Any) -> None:
        if identifier:
            self._written[id_key(identifier)] = Entry("note", b"")

    def mark(self, key: str) -> None:
        self._marks[key] = b""

    def mark_issued(self, text: Any) -> None:
        if text and isinstance(text, str):
            self.mark(issued_key(text))

    def mark_held(self, identifier: Any) -> None:
        """The provider holds this reply, and a later request may name it in place of the history."""
        if identifier:
            self._marks[reply_key(identifier)] = self._conversation.encode()

    def save(self) -> None:
        """Make what was kept durable. The client must not have a block before that."""
        if not (self._written or self._marks):
            # A client asks again as soon as it has the last event, and the budget must know by then.
            if self.has_ended:
                self.save_usage()
            return
        with self._project.store.transaction():
            self.save_usage()
            self._history.write(self._conversation, self._written | self._turn.entries())
            self._history.write_marks(self._marks)
            Counters(self._project.store).add(self._counts)
            if count := len(self._surrogates):
                listed = ",".join(self._surrogates)[:_LOGGED_CHARACTERS]
                self._project.log.record(
                    "restore", "agent", conversation=self._conversation, surrogates=listed, count=count
                )
        self._written, self._marks, self._counts, self._surrogates = {}, {}, Counter(), {}

    def save_usage(self) -> None:
        if unsaved := self.unsaved_tokens():
            Usage(self._project.store).add(self._conversation, unsaved)
            self._saved_tokens = Tokens(*map(max, self.tokens, self._saved_tokens))

    def unsaved_tokens(self) -> Tokens | None:
        unsaved = Tokens(*(max(total - saved, 0) for total, saved in zip(self.tokens, self._saved_tokens, strict=True)))
        return unsaved if any(unsaved) else None


class Restorer:
    """Takes a body or events and returns them, with no socket. As it stands, it knows no API's structure."""

    untouched: ClassVar[frozenset[str]] = frozenset({"type", "object", "id", "model"})
    """Keys under which the provider's own words and ids stand."""
    issued: ClassVar[frozenset[str]] = frozenset()
    """Keys under which it gives a string that must come back unchanged."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply

    def body(self, value: Any) -> Any:
        """Restore a whole body: a reply, an error or a list."""
        return self.fields(value)

    def feed(self, event: Event) -> list[Event]:
        try:
            data = load(event.data)
        except InputError:
            return self.unreadable(event)
        return self.event(data, event) if isinstance(data, dict) else [event]

    def event(self, data: Json, event: Event) -> list[Event]:
        return [Event(event.name, dump(self.fields(data)))]

    def unreadable(self, event: Event) -> list[Event]:
        return [event]

    def close(self) -> list[Event]:
        """The rest of a stream that has ended. A call that was never finished is left out."""
        return []

    def ping(self) -> list[Event]:
        """What keeps a client waiting while a call is held."""
        return []

    def failure(self, body: Json) -> Event:
        """How a stream says the error that has this body."""
        return Event(b"", dump(body))

    def fields(self, value: Any) -> Any:
        """Restore the strings of the provider's own structures, but for ids and what is opaque."""
        if isinstance(value, dict):
            return {key: self.field(key, item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.fields(item) for item in value]
        return self.reply.masker.restore(value) if isinstance(value, str) else value

    def field(self, key: str, value: Any) -> Any:
        if isinstance(value, str) and (key in self.issued or key.startswith("encrypted_")):
            self.reply.mark_issued(value)
            return value
        return value if key in self.untouched else self.fields(value)
