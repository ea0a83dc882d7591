"""What the stand-in's APIs share: cutting a text at random places, and putting a script's faults among the blocks."""

import hmac
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from random import Random

from doublure_proxy.eventstream import Event
from doublure_proxy.standin.script import Step

LONGEST_DELTA = 24


def written(steps: list[Step]) -> list[Step]:
    return [step for step in steps if not (step.stall or step.drop)]


def among_faults(steps: list[Step], blocks: Iterator[Iterable[bytes]], cuts: Random) -> Iterator[bytes | Step]:
    """The bytes of each block, cut anywhere, with each fault of the script where it falls."""
    for step in steps:
        if written([step]):
            data = b"".join(next(blocks))
            yield from (data[start:end] for start, end in _ranges(len(data), 20 * LONGEST_DELTA, cuts))
        else:
            yield step


def deltas(text: str, cuts: Random) -> list[str]:
    return [text[start:end] for start, end in _ranges(len(text), LONGEST_DELTA, cuts)]


def encoded(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode("utf-8", "backslashreplace")


def event(data: object, name: str = "") -> bytes:
    return Event(name.encode(), encoded(data)).encode()


def sign(history: bytes, text: str) -> str:
    return b64encode(hmac.digest(history, text.encode("utf-8", "surrogatepass"), "sha256")).decode()


def _ranges(length: int, longest: int, cuts: Random) -> Iterator[tuple[int, int]]:
    start = 0
    while start < length:
        yield start, (start := start + cuts.randint(1, longest))
