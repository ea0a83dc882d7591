"""What the agent's tools may do. The shipped rules, in `policies/hook.yml`, have this same form."""

from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from pydantic import AfterValidator, Field, field_validator

from doublure.policy.base import Section, compile_expression
from doublure.policy.masking import Name, Text

_SHIPPED = Path(__file__).parent.parent / "policies" / "hook.yml"


def _compiles(pattern: str) -> str:
    compile_expression(pattern)
    return pattern


Expression = Annotated[Text, AfterValidator(_compiles)]
Content = Literal["variables", "document", "text"]


class HookRule(Section):
    """What every rule has, since each denial says why, and what to do instead."""

    name: Name
    """Shown with a denial, and kept in the access log."""
    reason: Text
    instead: Text


class CommandRule(HookRule):
    """Denies a program, wherever it stands in a shell command."""

    programs: tuple[Text, ...] = Field(min_length=1, max_length=64)
    """Names with no folder. `*` stands for any text."""
    when: tuple[Expression, ...] = Field((), max_length=16)
    """RE2 expressions. Each must match one or more whole arguments in a row, joined by spaces."""
    unless: tuple[Expression, ...] = Field((), max_length=16)
    """The rule does not apply if one of these matches."""
    only_if_shown: bool = False
    """The rule does not apply if the output is saved, or piped into a filter."""
    content: Content | None = None
    """What the command prints. If set, the rule does not apply where a pipe leaves nothing secret to see."""


class FileRule(HookRule):
    """Denies a file, to every tool and shell command. Symbolic links and `..` are followed."""

    paths: tuple[Text, ...] = Field(min_length=1, max_length=128)
    """Each matches the end of a path, or all of it if it starts with `/` or `~/`. `**` crosses folders."""
    unless: tuple[Text, ...] = Field((), max_length=128)
    """Paths that the rule leaves alone."""
    access: Literal["any", "read", "write", "print"] = "any"
    """What is denied. `print` is only a shell command that shows the content."""
    content: Content | None = None
    """What the file holds. If set, the rule does not apply where a shell's filter leaves nothing secret to see."""


class ToolRule(HookRule):
    """Denies a tool."""

    tools: tuple[Text, ...] = Field(min_length=1, max_length=64)
    """Names such as `mcp__vault__read_*`."""


class ShippedRules(Section):
    commands: tuple[CommandRule, ...]
    files: tuple[FileRule, ...]
    bulk: tuple[CommandRule, ...]


@cache
def shipped_rules() -> ShippedRules:
    return ShippedRules.model_validate(msgspec.yaml.decode(_SHIPPED.read_bytes()))


class Broker(Section):
    """The MCP tools that aggregate before the model sees anything."""

    enabled: bool = True
    min_group_size: int = Field(5, ge=1, le=1000)
    """Groups smaller than this are folded together."""
    bulk_dumps: Literal["allow", "suggest", "require"] = "allow"
    """For a dump that a tool could sum up: `suggest` names the tool to the model, and `require` denies the dump."""


class Hook(Section):
    """What the agent's tools may do. These rules add to the shipped ones."""

    commands: tuple[CommandRule, ...] = Field((), max_length=256)
    files: tuple[FileRule, ...] = Field((), max_length=256)
    tools: tuple[ToolRule, ...] = Field((), max_length=256)
    disable: tuple[Name, ...] = Field((), max_length=64)
    """Shipped rules to turn off, by name. The guards of the store and of secrets' references stay on."""
    broker: Broker = Broker.default()

    @field_validator("disable")
    @classmethod
    def _names_shipped_rules(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            shipped = shipped_rules()
            known = {rule.name for rule in (*shipped.commands, *shipped.files, *shipped.bulk)}
            if name not in known:
                hint = ", ".join(get_close_matches(name, known) or sorted(known))
                raise ValueError(f"no shipped rule is called {name!r}; try {hint}")
        return names
