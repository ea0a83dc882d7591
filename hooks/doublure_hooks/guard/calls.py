"""What each of Claude Code's tools would touch, and the objections to that."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from doublure.base.errors import InputError
from doublure.policy.egress import Egress
from doublure.values.references import holds_reference
from doublure_hooks.deadline import Deadline
from doublure_hooks.guard.decision import Objection
from doublure_hooks.guard.files import STORE, FileGuard
from doublure_hooks.guard.hosts import UNSEEN_HOSTS, check_target, is_service_name
from doublure_hooks.guard.rules import Rules
from doublure_hooks.shell.command import OPAQUE, Command
from doublure_hooks.shell.reach import Access, Target, Touch, inline_code, targets, touches
from doublure_hooks.shell.syntax import ScriptReader
from doublure_hooks.shell.wrappers import all_commands

_REFERENCE = Objection(
    "secret-reference",
    "This call holds a withheld secret's reference, which is never turned back, and would replace the real secret.",
    "Use Edit on the other lines and leave the secret's line as it is, or have the program read the secret from "
    "where it is kept.",
)

# The field that names a tool's file, and what the tool does to it.
_FILE_TOOLS: dict[str, tuple[str, tuple[Access, ...]]] = {
    "Read": ("file_path", ("read",)),
    "Write": ("file_path", ("write",)),
    "Edit": ("file_path", ("read", "write")),
    "MultiEdit": ("file_path", ("read", "write")),
    "NotebookEdit": ("notebook_path", ("read", "write")),
}
# These only search or talk, so a reference in them harms nothing.
_WRITE_NOTHING = {"Read", "Grep", "Glob", "Agent", "Task", "TodoWrite", "ToolSearch", "AskUserQuestion", "ExitPlanMode"}
_PATH_FIELD = re.compile(r"path|file|dir|folder|uri|url|source|src|dest|target", re.IGNORECASE)
_WRITING_TOOL = re.compile(r"write|edit|create|delete|remove|move|append|patch", re.IGNORECASE)
# To expand these would deny `**/*.py` for whatever else lies in the folder.
_ANY_FOLDER = re.compile(r"/(?:\*+/)+")
_OPENS_NO_STORE = re.compile(r"(?:^| )(?:-h|--help|--version)$|^(?:policy|hook|demo)\b|^$")


@dataclass
class CallGuard:
    """Serves one call."""

    rules: Rules
    egress: Egress
    files: FileGuard
    variables: Mapping[str, str]
    deadline: Deadline

    def check(self, tool: str, given: Mapping[str, Any]) -> Iterator[Objection]:
        yield from self.rules.for_tool(tool)
        fields = list(_strings(given))
        if tool not in _WRITE_NOTHING and any(holds_reference(text) for name, text in fields if name != "old_string"):
            yield _REFERENCE
        if tool in _FILE_TOOLS:
            field, accesses = _FILE_TOOLS[tool]
            for access in accesses:
                yield from self.files.check(Touch(_required(given, field), access))
        elif tool == "Bash" or (tool == "Monitor" and "command" in given):
            yield from self._shell(_required(given, "command"))
        elif tool == "WebFetch":
            yield from self._url(_required(given, "url"))
        elif tool in ("Grep", "Glob"):
            yield from self._search(tool, dict(fields))
        elif tool.startswith("mcp__") or tool == "ReadMcpResourceTool":
            yield from self._mcp(tool, fields)

    def _shell(self, script: str) -> Iterator[Objection]:
        try:
            for command, call in all_commands(script, ScriptReader(self.variables, self.deadline)):
                if _opens_store(command, call.operands):
                    yield STORE
                yield from self.rules.for_command(command, inline_code(command, call))
                places = list(targets(command, call))
                for target in places:
                    if not (command.contained and is_service_name(target.host)):
                        yield from check_target(self.egress, target)
                if command.fed and call.program.connects == "url" and all(OPAQUE in place.host for place in places):
                    yield UNSEEN_HOSTS
                for touch in dict.fromkeys(touches(command, call)):
                    yield from self.files.check(touch, command)
                if command.program in ("cd", "pushd"):
                    self.files.change_folder((call.operands or ["~"])[0])
        except (InputError, RecursionError) as error:
            cause = error if isinstance(error, InputError) else "it is nested too deeply"
            yield Objection(
                "unreadable-command",
                f"This command cannot be checked: {cause}.",
                "Split it into simpler commands, and put long text in a file with the Write tool.",
            )

    def _url(self, url: str) -> Iterator[Objection]:
        if url.lower().startswith("file:"):
            return self.files.check(Touch(url[5:], "read"))
        return check_target(self.egress, Target.of_url(url))

    def _search(self, tool: str, fields: Mapping[str, str]) -> Iterator[Objection]:
        """Glob gives names alone, but is kept from the folders of keys like any other tool."""
        folder = fields.get("path") or "."
        yield from self.files.check(Touch(folder, "read", recursive=tool == "Grep"))
        if pattern := fields.get("glob" if tool == "Grep" else "pattern", "").lstrip():
            path = pattern if pattern.startswith("~") else os.path.join(folder, pattern)
            if tool == "Glob":
                path = _ANY_FOLDER.sub("/", path)
                yield from self.files.check(Touch(path, "name"))
                yield from self.files.check(Touch(os.path.dirname(path), "read"))
            elif not pattern.startswith("!"):
                yield from self.files.check(Touch(path, "read"))

    def _mcp(self, tool: str, fields: list[tuple[str, str]]) -> Iterator[Objection]:
        """A server's arguments are known only by their names."""
        access: Access = "write" if _WRITING_TOOL.search(tool.rpartition("__")[2]) else "read"
        for name, text in fields:
            if name in ("command", "cmd"):
                yield from (found for found in self._shell(text) if found.rule != "unreadable-command")
            elif name == "url" and re.search(r"fetch|navigate|download|request|curl", tool, re.IGNORECASE):
                yield from self._url(text)
            elif "\n" not in text and (_PATH_FIELD.search(name) or text.startswith(("/", "~/", "file:"))):
                yield from self.files.check(Touch(text.removeprefix("file:"), access))


def _opens_store(command: Command, operands: list[str]) -> bool:
    """Doublure's own commands restore, reveal and open values."""
    name, arguments = command.program, command.arguments
    runs_module = name.startswith("python") and any(word.startswith("doublure_cli") for word in arguments[:2])
    if name in ("doublure", "kubectl-doublure") or runs_module or (name == "kubectl" and operands[:1] == ["doublure"]):
        return not _OPENS_NO_STORE.search(" ".join(arguments))
    return False


def _required(given: Mapping[str, Any], field: str) -> str:
    if isinstance(value := given.get(field), str):
        return value
    raise InputError(f"its input has no text called `{field}`")


def _strings(value: object, name: str = "") -> Iterator[tuple[str, str]]:
    """Every string in a tool's input, keys too, with the name of its field."""
    if isinstance(value, str):
        yield name, value
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item, name)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield "", key
            yield from _strings(item, key)
