"""The reference that stands for a secret. It can be recognised with no key, and never turned back."""

import re

_MARK = "withheld_secret_"
_DIGITS = 12

REFERENCE = re.compile(rf"{_MARK}[0-9a-f]{{{_DIGITS}}}", re.IGNORECASE)


def reference(keyed_hash: bytes) -> str:
    return _MARK + keyed_hash.hex()[:_DIGITS]


def holds_reference(text: str) -> bool:
    return REFERENCE.search(text) is not None
