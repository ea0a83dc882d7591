"""Keeps the masked name of a tool or a parameter one that the provider accepts, and the same for a conversation."""

import re
from collections.abc import Callable
from typing import Any

from doublure.project.sent import Entry
from doublure_proxy.model_api.identity import digest
from doublure_proxy.model_api.wire import dump

_MCP_NAME = re.compile(r"mcp__(?:[A-Za-z0-9_-]|\[[a-z0-9-]+\])+")
_FORBIDDEN = re.compile(r"[^A-Za-z0-9_-]")
# Some models take 128 characters and others 64, so a name stays within the limit that the real one met.
_LIMITS = (64, 128)
_SUFFIX_LENGTH = 8
_ALIAS = re.compile(rf".*_[0-9a-f]{{{_SUFFIX_LENGTH}}}")
_PARAMETER = re.compile(r"[A-Za-z0-9_.-]{1,64}")


class Names:
    def __init__(self, read: Callable[[str], Entry | None]) -> None:
        self._read = read
        self.new: dict[str, Entry] = {}

    def send(self, real: str, masked: str) -> str:
        """The name to send: the first that was sent for `real`, since calls and references must match the tool."""
        key = digest("tool", real)
        return self._look_up(key) or self._note(key, self._fit(real, masked))

    def send_in(self, real: str, masked: str) -> str:
        """Give each MCP tool that a text names the name that the tool has."""
        names = _MCP_NAME.findall(real)
        if not names or len(names) != len(_MCP_NAME.findall(masked)):
            return masked
        names.reverse()

        def rename(match: re.Match[str]) -> str:
            name = names.pop()
            return self._look_up(digest("tool", name)) or self._fit(name, match[0])

        return _MCP_NAME.sub(rename, masked)

    def send_parameter(self, real: str, masked: str) -> str:
        return self._fit(real, masked) if _PARAMETER.fullmatch(real) and not _PARAMETER.fullmatch(masked) else masked

    def expand(self, sent: str) -> str:
        """The masked name that `sent` stands for, ready to be restored."""
        return (_ALIAS.fullmatch(sent) and self._look_up(digest("alias", sent))) or sent

    def expand_in(self, value: Any) -> Any:
        """Expand the parameters of a tool's input, and the MCP tools that its strings name."""
        if isinstance(value, dict):
            return {self.expand(key): self.expand_in(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.expand_in(item) for item in value]
        return _MCP_NAME.sub(lambda match: self.expand(match[0]), value) if isinstance(value, str) else value

    def _fit(self, real: str, masked: str) -> str:
        limit = _LIMITS[len(real) > _LIMITS[0]]
        if masked == real or (len(masked) <= limit and not _FORBIDDEN.search(masked)):
            return masked
        alias = f"{_FORBIDDEN.sub('', masked)[: limit - _SUFFIX_LENGTH - 1]}_{digest('', masked)[:_SUFFIX_LENGTH]}"
        self._note(digest("alias", alias), masked)
        return alias

    def _look_up(self, key: str) -> str | None:
        entry = self.new.get(key) or self._read(key)
        return str(entry.value()) if entry else None

    def _note(self, key: str, name: str) -> str:
        self.new[key] = Entry("note", dump(name))
        return name
