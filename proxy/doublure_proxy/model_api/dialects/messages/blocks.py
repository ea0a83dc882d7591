"""Which blocks are signed, and the keys by which the model's are known again. These recipes must not change."""

from doublure_proxy.model_api.identity import call_keys, digest, text_key
from doublure_proxy.model_api.wire import Json

SIGNED_TYPES = ("thinking", "redacted_thinking", "compaction")
SIGNED_FIELDS = ("type", "thinking", "signature", "data", "content", "encrypted_content", "tool_changes")


def is_signed(block: Json) -> bool:
    return block.get("type") in SIGNED_TYPES or "signature" in block


def signed_fields(block: Json) -> Json:
    """All that may be sent of a signed block: whatever else the client adds to it has not come from the provider."""
    kind = block.get("type")
    fields = SIGNED_FIELDS if kind in SIGNED_TYPES else (*SIGNED_FIELDS, kind)
    return {key: value for key, value in block.items() if key in fields and value is not None}


def signed_key(block: Json) -> str:
    return digest("signed", {key: value for key, value in signed_fields(block).items() if value})


def written_keys(block: Json, asked: str) -> tuple[str, ...]:
    """Where a block of the model's is kept, given as the client has it."""
    if block.get("type") == "text":
        return (text_key(block.get("text")),)
    if isinstance(block.get("input"), dict):
        return call_keys(asked, block.get("id"), block.get("name"), block["input"])
    return (digest("written", {key: item for key, item in block.items() if item is not None}),)
