"""The words that the path table is written in.

A `dict` describes an object: the keys that it names are protocol, and any other key is content, with all under it.
A list takes the shape of its items. A value that does not fit its shape is content.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias


class Leaf(Enum):
    CONTENT = auto()
    """Any JSON. Keys, strings and numbers are masked, with the keys above them as context."""
    TEXT = auto()
    """Content to which the keys above it are no context."""
    PROSE = auto()
    """Text that, in a user's message, a person typed."""
    NUMBER = auto()
    TOOL_NAME = auto()
    IDENTIFIER = auto()
    """Replaced by a pseudonym, whatever it holds."""
    GRANTED = auto()
    """A string that passes unread, because the policy names the server that it belongs to."""


@dataclass(frozen=True)
class As:
    """Content that is read as if it stood under this key, which says what it is better than its own does."""

    key: str


@dataclass(frozen=True)
class Each:
    """An object whose keys are content, and whose values have this shape."""

    shape: "Shape"


@dataclass(frozen=True)
class Tagged:
    """An object whose `type` picks its shape."""

    shapes: Mapping[str, "Shape"]
    otherwise: "Shape"


@dataclass(frozen=True)
class Attachment:
    """A block whose `source` may be something other than text."""

    shape: "Shape"


# A set lists the strings that pass. A string that fits a pattern passes unless it holds a known value.
Shape: TypeAlias = Leaf | As | Each | Tagged | Attachment | frozenset[str] | re.Pattern[str] | Mapping[str, "Shape"]


def one_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


def each(keys: str, shape: Shape) -> dict[str, Shape]:
    return dict.fromkeys(keys.split(), shape)
