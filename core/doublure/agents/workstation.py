"""What an agent finds when it starts on a person's machine: arguments, variables and settings files."""

import json
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

from doublure.base.errors import InputError
from doublure.base.textfiles import read_text

REDIRECTS = "sends the model's traffic somewhere else"
GIVE_UPSTREAM = f"{REDIRECTS}; remove it, and give that URL as --upstream"
ELSEWHERE = "runs the conversation elsewhere, around the proxy"
NO_HOOK = "turns the hook off"

_STRING = r'("(?:[^"\\]|\\.)*+")'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?\*/", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*+[}}\]])")


@dataclass(frozen=True)
class Workstation:
    workspace: Path
    env: Mapping[str, str]
    arguments: Sequence[str] = ()

    @property
    def home(self) -> Path:
        return Path(self.env.get("HOME") or Path.home())

    @property
    def project_folders(self) -> list[Path]:
        """The workspace, and those above it up to its repository's top."""
        folders = [self.workspace, *self.workspace.parents]
        top = next((index for index, folder in enumerate(folders) if (folder / ".git").exists()), 0)
        return folders[: top + 1]

    @property
    def flags(self) -> list[tuple[str, str]]:
        """Each argument before any `--`, with what would be its value if it takes one."""
        words = list(takewhile(lambda word: word != "--", self.arguments))
        parts = (word.partition("=") if word.startswith("-") else (word, "", "") for word in words)
        return [
            (name, value if equals else after)
            for (name, equals, value), after in zip(parts, [*words[1:], ""], strict=False)
        ]

    def refused_arguments(self, reasons: Mapping[str, str]) -> Iterator[str]:
        """A word that is no flag counts only in first place, as a subcommand."""
        for index, (name, _) in enumerate(self.flags):
            if name in reasons and (index == 0 or name.startswith("-")):
                yield f"{name} {reasons[name]}"


def read_settings(path: Path) -> dict[str, Any]:
    """TOML, or JSON with comments as the agents take it. A missing file is empty."""
    text = read_text(path).text if path.is_file() else ""
    try:
        if path.suffix == ".toml":
            return tomllib.loads(text)
        settings = json.loads(_LAST_COMMA.sub(r"\1", _COMMENT.sub(r"\1", text)).strip() or "{}")
    except (ValueError, RecursionError):
        settings = None
    if not isinstance(settings, dict):
        raise InputError(f"{path}: is not a valid settings file, so it cannot be checked")
    return settings


def faults_in(paths: Iterable[Path], faults: Callable[[dict[str, Any]], Iterable[str]]) -> Iterator[str]:
    for path in dict.fromkeys(paths):
        try:
            yield from (f"{path}: {fault}" for fault in faults(read_settings(path)))
        except InputError as error:
            yield str(error)


def at(settings: object, path: str) -> Any:
    """The value under dotted keys, or None."""
    for key in path.split("."):
        settings = settings.get(key) if isinstance(settings, dict) else None
    return settings


def merged(base: Any, over: Any) -> Any:
    """Objects are merged, lists are joined, and any other value is replaced."""
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: merged(base.get(key), value) for key, value in over.items()}
    return [*base, *over] if isinstance(base, list) and isinstance(over, list) else over
