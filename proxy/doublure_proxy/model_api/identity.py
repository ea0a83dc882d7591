"""The keys by which a part of a conversation is known again. They are stored, so their recipes must not change."""

from hashlib import sha256
from typing import Any

from doublure_proxy.model_api.wire import dump

# Google's SDK decodes a signature, and sends it back in base64's other alphabet.
_STANDARD_BASE64 = str.maketrans("-_", "+/", "=")


def digest(before: str, *values: Any) -> str:
    return sha256(before.encode() + dump(values, canonical=True)).hexdigest()[:32]


def id_key(identifier: Any) -> str:
    """Marks an id as one that the provider made."""
    return digest("id", identifier)


def issued_key(text: str) -> str:
    """Marks a token, a signature or a piece of reasoning as one that the provider wrote."""
    return digest("issued", text.translate(_STANDARD_BASE64))


def reply_key(identifier: Any) -> str:
    """Marks a reply that the provider holds, with the name of its conversation."""
    return digest("reply", identifier)


def refusal_key(call_id: Any) -> str:
    """Where the reason is kept that a call was not run."""
    return digest("refused", call_id)


def text_key(restored: Any) -> str:
    """Where a text of the model's is kept, given as the client has it."""
    return digest("written", restored)


def call_keys(asked: str, identifier: Any, name: Any, given: Any) -> tuple[str, ...]:
    """Where a call of the model's is kept, given as the client has it. `asked` is the history that it answered.

    Some servers give every call the same id, so its input is tried first. But a client may edit that, and then the
    call is found by its id and its place.
    """
    call = identifier, name
    filled = {key: item for key, item in given.items() if item} if isinstance(given, dict) else given
    if not identifier:
        return (digest("written", call, given),)
    return digest("written", call, filled), digest(asked, "call", call)
