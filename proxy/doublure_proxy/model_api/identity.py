"""The keys by which a part of a conversation is known again. They are stored, so their recipes must not change."""

from hashlib import sha256
from typing import Any

from doublure_proxy.model_api.wire import Json, dump

SIGNED_TYPES = ("thinking", "redacted_thinking", "compaction")
_SIGNED_FIELDS = ("type", "thinking", "signature", "data", "content", "encrypted_content", "tool_changes")


def digest(before: str, *values: Any) -> str:
    return sha256(before.encode() + dump(values, canonical=True)).hexdigest()[:32]


def is_signed(block: Json) -> bool:
    return block.get("type") in SIGNED_TYPES or "signature" in block


def signed_fields(block: Json) -> Json:
    """All that may be sent of a signed block: whatever else the client adds to it has not come from the provider."""
    kind = block.get("type")
    fields = _SIGNED_FIELDS if kind in SIGNED_TYPES else (*_SIGNED_FIELDS, kind)
    return {key: value for key, value in block.items() if key in fields and value is not None}


def signed_key(block: Json) -> str:
    return digest("signed", {key: value for key, value in signed_fields(block).items() if value})


def id_key(identifier: Any) -> str:
    """Marks an id as one that the provider made."""
    return digest("id", identifier)


def written_keys(block: Json, asked: str) -> tuple[str, ...]:
    """Where a block of the model's is kept, given as the client has it. `asked` is the history that it answered.

    The client edits a tool's input, so a call is found by its id. The second key finds it when the client has also
    rewritten what came before.
    """
    if block.get("type") == "text":
        return (digest("written", block.get("text")),)
    if isinstance(given := block.get("input"), dict):
        call = block.get("id"), block.get("name")
        return digest(asked, "call", call), digest("written", call, {key: item for key, item in given.items() if item})
    return (digest("written", {key: item for key, item in block.items() if item is not None}),)
