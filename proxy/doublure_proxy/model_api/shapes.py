"""The words that a dialect's table is written in.

A `dict` describes an object: the keys that it names are protocol, and any other key is content, with all under it.
A list takes the shape of its items. A value that does not fit its shape is content.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeAlias

from doublure_proxy.model_api.attachments import Attachments
from doublure_proxy.model_api.wire import Json, Verbatim


class Leaf(Enum):
    CONTENT = auto()
    """Any JSON. Keys, strings and numbers are masked, with the keys above them as context."""
    TEXT = auto()
    """Content to which the keys above it are no context."""
    PROSE = auto()
    """Text that, in a user's message, a person typed."""
    NUMBER = auto()
    TOOL_NAME = auto()
    PARAMETER = auto()
    """The name of a tool's parameter, or another that must keep to the same rule."""
    IDENTIFIER = auto()
    """Replaced by a pseudonym, whatever it holds."""
    ROUTING = auto()
    """The provider's own name for a model, a deployment or a project. It passes, and counts if it is private."""
    GRANTED = auto()
    """A string that passes unread, because the policy names the server that it belongs to."""


@dataclass(frozen=True)
class As:
    """Content that is read as if it stood under this key, which says what it is better than its own does."""

    key: str
    leaf: Leaf = Leaf.CONTENT


@dataclass(frozen=True)
class Each:
    """An object whose keys are content, and whose values have this shape, but for those that are `named`."""

    shape: "Shape"
    key: Leaf = Leaf.TEXT
    named: Mapping[str, "Shape"] = field(default_factory=dict)


@dataclass(frozen=True)
class Tagged:
    """An object whose `type` picks its shape."""

    shapes: Mapping[str, "Shape"]
    otherwise: "Shape"


@dataclass(frozen=True)
class Screened:
    """An object that may be an attachment. `screen` gives what is read in its place."""

    screen: Callable[[Json, Attachments], Json | Verbatim]
    shape: "Shape"


@dataclass(frozen=True)
class Embedded:
    """JSON inside a string."""

    shape: "Shape"


@dataclass(frozen=True)
class Issued:
    """A string that passes only if the provider wrote it. Any other gives way to `otherwise` or, with none, is text."""

    otherwise: str | None = None
    usual: re.Pattern[str] | None = None
    """One that fits this is treated as any that fits a pattern."""


@dataclass(frozen=True)
class Either:
    """One shape for an object, and another for anything else."""

    plain: "Shape"
    object: "Shape"


# A set lists the strings that pass. A string that fits a pattern passes unless it holds a known value.
Shape: TypeAlias = (
    Leaf
    | As
    | Each
    | Tagged
    | Screened
    | Embedded
    | Issued
    | Either
    | frozenset[str]
    | re.Pattern[str]
    | Mapping[str, "Shape"]
)


def one_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


def each(keys: str, shape: Shape) -> dict[str, Shape]:
    return dict.fromkeys(keys.split(), shape)
