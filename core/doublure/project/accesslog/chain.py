"""The access log's entries and how each is tied to the one before. This is a stored format."""

import hmac
import json
import re
from typing import Self

import msgspec


class Link(msgspec.Struct, frozen=True):
    """A place in the chain: an entry's number and its hash. Number 0 is the start."""

    number: int = 0
    hash: str = ""

    def __str__(self) -> str:
        return f"{self.number}:{self.hash}"

    @classmethod
    def parse(cls, text: str) -> Self:
        """Text that is no link gives one that matches no log."""
        found = re.fullmatch(r"([0-9]{1,18}):([0-9a-f]{64})", text)
        return cls(int(found[1]), found[2]) if found else cls(0, "unreadable")


class Entry(msgspec.Struct, frozen=True):
    number: int
    time: str
    event: str
    actor: str
    details: dict[str, str | int]
    hash: str = ""

    @property
    def link(self) -> Link:
        return Link(self.number, self.hash)

    def chained(self, key: bytes, previous: Link) -> Self:
        fields = [previous.hash, self.number, self.time, self.event, self.actor, self.details]
        text = json.dumps(fields, sort_keys=True, separators=(",", ":"))
        return msgspec.structs.replace(self, hash=hmac.new(key, text.encode(), "sha256").hexdigest())
