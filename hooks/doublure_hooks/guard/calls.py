"""The objections to what a tool call would do."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from doublure.agents.tools import Action, Fetches, Lists, Opens, Runs, Searches, ToolCall, strings
from doublure.base.errors import InputError
from doublure.policy.egress import Egress
from doublure.values.references import holds_reference
from doublure_hooks.deadline import Deadline
from doublure_hooks.guard.decision import Objection
from doublure_hooks.guard.files import STORE, FileGuard
from doublure_hooks.guard.hosts import UNSEEN_HOSTS, check_target, is_service_name
from doublure_hooks.guard.rules import HookRules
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

_PATH_FIELD = re.compile(r"path|file|dir|folder|uri|url|source|src|dest|target", re.IGNORECASE)
_WRITING_TOOL = re.compile(r"write|edit|create|delete|remove|move|append|patch", re.IGNORECASE)
# To expand these would deny `**/*.py` for whatever else lies in the folder.
_ANY_FOLDER = re.compile(r"/(?:\*+/)+")
_OPENS_NO_STORE = re.compile(r"(?:^| )(?:-h|--help|--version)$|^(?:policy|hook|demo)\b|^$")


@dataclass
class CallGuard:
    """Serves one call."""

    rules: HookRules
    egress: Egress
    files: FileGuard
    variables: Mapping[str, str]
    deadline: Deadline

    def check(self, tool: str, given: Mapping[str, Any], call: ToolCall) -> Iterator[Objection]:
        yield from self.rules.for_tool(tool)
        if any(map(holds_reference, call.written)):
            yield _REFERENCE
        for action in call.actions:
            yield from self._action(action)
        if call.is_foreign:
            yield from self._mcp(tool, list(strings(given)))

    def _action(self, action: Action) -> Iterator[Objection]:
        match action:
            case Opens(path, access):
                yield from self.files.check(Touch(path, access))
            case Runs(script, folder):
                yield from self.files.check(Touch(folder, "name"))
                self.files.change_folder(folder)
                yield from self._shell(script)
            case Fetches(url):
                yield from self._url(url)
            case Searches() | Lists():
                yield from self._search(action)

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

    def _search(self, search: Searches | Lists) -> Iterator[Objection]:
        """A listing gives names alone, but is kept from the folders of keys like any other tool."""
        folder = search.folder or "."
        yield from self.files.check(Touch(folder, "read", recursive=isinstance(search, Searches)))
        if pattern := search.pattern.lstrip():
            path = pattern if pattern.startswith("~") else os.path.join(folder, pattern)
            if isinstance(search, Lists):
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
