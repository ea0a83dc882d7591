"""What one table gained between two packings, in the form in which it is stored."""

import msgspec

KEYS_A_BLOCK = 64


class Outlines(msgspec.Struct):
    """Enough about some patterns to tell where in a text one of them may stand."""

    openings: bytes
    marks: bytes
    lengths: list[int]


class Pack(msgspec.Struct):
    blocks: list[bytes]
    hashes: bytes
    """Four bytes for each key, in the order of the blocks."""
    outlines: Outlines | None = None
