"""Ranges of a text that hold a value, and what speaks for them."""

from enum import IntEnum
from typing import NamedTuple


class Evidence(IntEnum):
    """Why a value is taken to be private. The stronger it is, the farther the value's words are looked for."""

    GUESS = 1
    """The name model, or a word that merely looks like a name."""
    POSITION = 2
    """Its place in a known format, such as a syslog line."""
    FIELD = 3
    """The key or the column that it stands under."""
    SHAPE = 4
    """Its own form, as that of a domain or an IBAN."""
    TAUGHT = 5
    """A rule, an answer or `learn`."""


class Span(NamedTuple):
    """`text[start:end]` is a value of class `kind`: a `Kind`, or one that the policy adds."""

    start: int
    end: int
    kind: str


class Finding(NamedTuple):
    """What a recogniser reports. Whether it is masked is not for the recogniser to say."""

    start: int
    end: int
    kind: str
    evidence: Evidence


class Candidate(NamedTuple):
    """A value for the inventory."""

    kind: str
    value: str
