"""Finds what, in Claude Code's settings and arguments, would take it around the proxy or the hook."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from doublure.agents.claude_settings import OTHER_PROVIDERS
from doublure.base.textfiles import read_text

MANAGED_FOLDERS = (Path("/etc/claude-code"), Path("/Library/Application Support/ClaudeCode"))

_REDIRECTS = "sends the model's traffic somewhere else"
_NO_HOOK = "turns the hook off"
_ADDRESS = re.compile(r"ANTHROPIC_(\w+_)?BASE_URL|ANTHROPIC_UNIX_SOCKET")
_SWITCHES = dict.fromkeys(OTHER_PROVIDERS, _REDIRECTS) | {
    "CLAUDE_CODE_SIMPLE": _NO_HOOK,
    "CLAUDE_CODE_SAFE_MODE": _NO_HOOK,
}
_ROUTES = re.compile(r"(HTTPS?|ALL|NO)_PROXY", re.IGNORECASE)
_HOOK_SWITCHES = ("disableAllHooks", "allowManagedHooksOnly")
_FLAGS = {
    "--bare": _NO_HOOK,
    "--safe-mode": _NO_HOOK,
    "--settings": "would replace the settings that add the hook; use .claude/settings.local.json",
    **dict.fromkeys(
        "--cloud --remote --environment --remote-control --rc --bg --background --desktop --tmux".split(),
        "sends the conversation around the proxy",
    ),
}


def ways_around(workspace: Path, env: Mapping[str, str], arguments: Sequence[str]) -> list[str]:
    """One line for each. None gives a setting's value, which may be private."""
    found = [f"{flag} {_FLAGS[flag]}" for argument in arguments if (flag := argument.partition("=")[0]) in _FLAGS]
    # This one is replaced for the agent, and is where the proxy sends its requests instead.
    inherited = {name: value for name, value in env.items() if name != "ANTHROPIC_BASE_URL"}
    found += (f"the environment: {fault}" for fault in _environment_faults(inherited))
    for path in dict.fromkeys(_settings_files(workspace, env)):
        if path.is_file():
            managed = any(folder in path.parents for folder in MANAGED_FOLDERS)
            found += (f"{path}: {fault}" for fault in _file_faults(read_text(path).text, managed))
    return found


def _settings_files(workspace: Path, env: Mapping[str, str]) -> Iterator[Path]:
    for folder in MANAGED_FOLDERS:
        yield folder / "managed-settings.json"
        yield from sorted(folder.glob("managed-settings.d/*.json"))
    home, config = Path(env.get("HOME") or Path.home()), env.get("CLAUDE_CONFIG_DIR")
    yield Path(config or home / ".claude", "settings.json")
    yield Path(config or home, ".claude.json")
    repository = next((folder for folder in (workspace, *workspace.parents) if (folder / ".git").exists()), workspace)
    for folder in (workspace, repository):
        yield from (folder / ".claude" / name for name in ("settings.json", "settings.local.json"))


def _file_faults(text: str, managed: bool) -> Iterator[str]:
    try:
        settings = json.loads(text.strip() or "{}")
    except (ValueError, RecursionError):
        settings = None
    if not isinstance(settings, dict) or not isinstance(env := settings.get("env") or {}, dict):
        yield "is not valid JSON settings, so it cannot be checked"
        return
    yield from (f"env.{fault}" for fault in _environment_faults(env))
    yield from (f"{key} {_NO_HOOK}" for key in _HOOK_SWITCHES if settings.get(key))
    if "*" not in (settings.get("allowedHttpHookUrls", ["*"]) or ()):
        yield f"allowedHttpHookUrls {_NO_HOOK}"
    # Only managed settings outrank the proxy variables that `doublure run` gives.
    yield from (f"env.{name} {_REDIRECTS}" for name in env if managed and _ROUTES.fullmatch(name))


def _environment_faults(env: Mapping[str, Any]) -> Iterator[str]:
    for name, value in env.items():
        if _ADDRESS.fullmatch(name) and value:
            yield f"{name} {_REDIRECTS}"
        elif name in _SWITCHES and str(value).lower() not in ("", "0", "false", "no", "off"):
            yield f"{name} {_SWITCHES[name]}"
