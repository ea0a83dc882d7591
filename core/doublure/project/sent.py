"""What the provider has seen of each conversation, as the proxy keeps it. Entries hold masked text only."""

import json
import time
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import msgspec

from doublure.store import Store

COLLECTION = "history"
# The keys of the last turn's blocks. A request with no tools, as for a title, must not hide the agent's own turn.
TURN_KEY, TOOLLESS_TURN_KEY = "turn", "turn without tools"

_OPAQUE = frozenset(
    "signature thoughtSignature thought_signature encrypted_content encrypted_index encrypted_stdout "
    "fallback_credit_token resumption continuationToken inlineData file_data".split()
)


class Entry(msgspec.Struct):
    """One row of a conversation's scope. This is a stored format."""

    origin: Literal["masked", "echoed", "written", "note"]
    """`masked` and `echoed` were sent: the proxy's work, and the model's own words. `written` is a reply as it came."""
    json: bytes
    role: str = ""
    where: str = ""
    at: float = msgspec.field(default_factory=time.time)

    def encode(self) -> bytes:
        return msgspec.msgpack.encode(self)

    def value(self) -> Any:
        return json.loads(self.json or b"null")


class Sent(NamedTuple):
    conversation: str
    role: str
    where: str
    text: str
    at: float


def read_entry(store: Store, conversation: str, key: str) -> Entry | None:
    row = store.get(COLLECTION, conversation, key)
    return None if row is None else msgspec.msgpack.decode(row, type=Entry)


def entries(store: Store, conversation: str) -> Iterator[Entry]:
    return (entry for _, entry in numbered_entries(store, conversation))


def numbered_entries(store: Store, conversation: str, after: int = 0) -> Iterator[tuple[int, Entry]]:
    """Each with its sequence in the store, from the first that was written `after` another."""
    rows = store.scan(COLLECTION, conversation, after)
    return ((sequence, msgspec.msgpack.decode(row, type=Entry)) for sequence, row in rows)


def sent_texts(store: Store) -> Iterator[Sent]:
    """Every string that the project has sent within its retention, once for each conversation."""
    for conversation in store.scopes(COLLECTION):
        seen: set[str] = set()
        for entry in entries(store, conversation):
            for text in strings(entry.value()) if entry.origin in ("masked", "echoed") else ():
                if text and text not in seen:
                    seen.add(text)
                    yield Sent(conversation, entry.role, entry.where, text, entry.at)


def latest_turn(store: Store, conversation: str | None = None) -> tuple[str, list[Entry]] | None:
    """A conversation, by default the last one active, with its last message and the reply to it."""
    for candidate in [conversation] if conversation else reversed(store.scopes(COLLECTION)):
        if turn := read_entry(store, candidate, TURN_KEY) or read_entry(store, candidate, TOOLLESS_TURN_KEY):
            return candidate, [entry for key in turn.value() if (entry := read_entry(store, candidate, key))]
    return None


def strings(value: Any) -> Iterator[str]:
    """The keys and strings of a JSON value, less what no one can read."""
    if isinstance(value, str):
        if not value.startswith("data:image/"):
            yield value
    elif isinstance(value, list):
        for item in value:
            yield from strings(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key not in _OPAQUE and not (key == "data" and value.get("type") in ("base64", "redacted_thinking")):
                yield key
                yield from strings(item)
