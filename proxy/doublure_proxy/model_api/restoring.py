"""Restores a reply, and keeps each block as the model wrote it, to send back in the next turn."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from doublure.engine.engine import Masker
from doublure.project.counters import Counters
from doublure.project.project import Project
from doublure.project.sent import Entry, strings
from doublure_proxy.model_api.calls import refusal
from doublure_proxy.model_api.history import History
from doublure_proxy.model_api.identity import id_key, is_signed, signed_key, written_keys
from doublure_proxy.model_api.parts import Turn
from doublure_proxy.model_api.toolnames import ToolNames
from doublure_proxy.model_api.wire import Json, dump

_OPAQUE_KEYS = frozenset({"type", "id", "tool_use_id", "file_id", "model", "role", "stop_reason", "usage", "signature"})
_LOGGED_CHARACTERS = 2048


class Reply:
    def __init__(
        self, project: Project, history: History, masker: Masker, conversation: str, asked: str, turn: Turn
    ) -> None:
        self.masker = masker
        self._project, self._history, self._conversation, self._asked = project, history, conversation, asked
        self._turn = turn
        self._names = ToolNames(partial(history.read, conversation))
        self._written: dict[str, Entry] = {}
        self._signed: list[str] = []
        self._counts: Counter[str] = Counter()
        self._surrogates: dict[str, None] = {}

    def restore_message(self, message: Any) -> Any:
        """Restore a whole body: a message, an error or a list."""
        if not (isinstance(message, dict) and isinstance(content := message.get("content"), list)):
            return self.restore_fields(message)
        blocks = [self.restore_block(block) if isinstance(block, dict) else block for block in content]
        return self.restore_fields(message | {"content": []}) | {"content": blocks}

    def restore_block(self, block: Json) -> Json:
        if is_signed(block):
            self._signed.append(signed_key(block))
            return block
        if "input" not in block:
            restored = self.restore_fields(block)
        elif restored := refusal(block):
            self._counts["withheld:tool-call"] += 1
        else:
            name = self.masker.restore(self._names.expand(str(block.get("name"))))
            given = self.masker.restore_json(_map_strings(block["input"], self._names.expand_in))
            restored = self.restore_fields(block | {"input": None}) | {"name": name, "input": given}
        self.keep(block, restored)
        return dict(restored)

    def restore_fields(self, value: Any) -> Any:
        """Restore the strings of the provider's own structures, but for ids and what is encrypted."""
        if isinstance(value, dict):
            return {
                key: item if key in _OPAQUE_KEYS or key.startswith("encrypted_") else self.restore_fields(item)
                for key, item in value.items()
            }
        if isinstance(value, list):
            return [self.restore_fields(item) for item in value]
        return self.masker.restore(value) if isinstance(value, str) else value

    def keep(self, written: Json, restored: Json) -> None:
        keys = written_keys(restored, self._asked)
        self._written |= dict.fromkeys(keys, Entry("written", dump(written), "assistant", "reply"))
        if "id" in written:
            self._written[id_key(written["id"])] = Entry("note", b"")
        self._turn.blocks.append(keys[0])
        said = "\n".join(strings(written.get("input", written.get("text"))))
        self._counts["unrestored"] += self.masker.unrestored(said)
        self._surrogates |= dict.fromkeys(said[start:end] for start, end, _ in self.masker.surrogates(said))

    def save(self) -> None:
        """Make what was kept durable. The client must not have a block before that."""
        if not (self._written or self._signed):
            return
        with self._project.store.transaction():
            self._history.write(self._conversation, self._written | self._turn.entries())
            self._history.mark_signed(self._signed)
            Counters(self._project.store).add(self._counts)
            if count := len(self._surrogates):
                listed = ",".join(self._surrogates)[:_LOGGED_CHARACTERS]
                self._project.log.record(
                    "restore", "agent", conversation=self._conversation, surrogates=listed, count=count
                )
        self._written, self._signed, self._counts, self._surrogates = {}, [], Counter(), {}


def _map_strings(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _map_strings(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_map_strings(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
