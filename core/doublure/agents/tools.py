"""What a tool call would do, in words that are the same for every agent."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from doublure.base.errors import InputError


class Runs(NamedTuple):
    script: str
    folder: str = ""


class Opens(NamedTuple):
    path: str
    access: Literal["read", "write"]


class Searches(NamedTuple):
    """Shows lines of the files under a folder. `pattern` chooses the files."""

    folder: str
    pattern: str = ""


class Lists(NamedTuple):
    """Shows the names under a folder."""

    folder: str
    pattern: str = ""


class Fetches(NamedTuple):
    url: str


Action = Runs | Opens | Searches | Lists | Fetches


class ToolCall(NamedTuple):
    actions: Sequence[Action] = ()
    written: Sequence[str] = ()
    """The texts that it may put somewhere. A tool that only searches or talks has none."""
    is_foreign: bool = False
    """It is an MCP server's, so its arguments are known only by their names, and its own name may be private."""


def writing(given: Mapping[str, Any], *actions: Action, replaced: str = "") -> ToolCall:
    """`replaced` is the field whose text an edit takes out."""
    return ToolCall(actions, [text for name, text in strings(given) if not replaced or name != replaced])


def foreign(given: Mapping[str, Any]) -> ToolCall:
    return writing(given)._replace(is_foreign=True)


def edits(path: str) -> tuple[Opens, Opens]:
    return Opens(path, "read"), Opens(path, "write")


def patching(patch: str) -> ToolCall:
    """The patch format of Codex, which OpenCode takes too."""
    actions: list[Action] = []
    lines = patch.split("\n")
    for line in lines:
        match line.strip().split(": ", 1):
            case ["*** Update File", path]:
                actions += edits(path.strip())
            case ["*** Add File" | "*** Delete File" | "*** Move to", path]:
                actions.append(Opens(path.strip(), "write"))
    return ToolCall(actions, [line for line in lines if line.startswith("+")])


def required(given: Mapping[str, Any], field: str) -> str:
    if isinstance(value := given.get(field), str):
        return value
    raise InputError(f"its input has no text called `{field}`")


def optional(given: Mapping[str, Any], field: str) -> str:
    return value if isinstance(value := given.get(field), str) else ""


def strings(value: object, name: str = "") -> Iterator[tuple[str, str]]:
    """Every string in a tool's input, keys too, with the name of its field."""
    if isinstance(value, str):
        yield name, value
    elif isinstance(value, list):
        for item in value:
            yield from strings(item, name)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield "", key
            yield from strings(item, key)
