"""Google's Gemini CLI, with a Gemini API key."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import reduce
from pathlib import Path, PurePath
from typing import Any

from doublure.agents import tools
from doublure.agents.hook_command import CURL_FILE, curl_options, hook_command
from doublure.agents.profile import (
    BROKER_NAME,
    BROKER_PATH,
    HOOK_TIMEOUT_SECONDS,
    PLACEHOLDER,
    HomeOverlay,
    Launch,
    PodSetup,
    Profile,
    Wiring,
)
from doublure.agents.providers import is_on
from doublure.agents.tools import Fetches, Lists, Opens, Runs, Searches, ToolCall, optional, required
from doublure.agents.workstation import NO_HOOK, REDIRECTS, Workstation, at, faults_in, merged, read_settings

MANAGED_FOLDERS = (Path("/etc/gemini-cli"), Path("/Library/Application Support/GeminiCli"))

_SETTINGS = PurePath(".gemini/settings.json")
_HOOK_NAME = "doublure"
_HOME_VARIABLE = "GEMINI_CLI_HOME"
_TRUST_VARIABLE = "GEMINI_CLI_TRUST_WORKSPACE"
_API_KEY = "gemini-api-key"
_SANDBOXED = "runs the agent in a sandbox, where the proxy and the hook are out of reach"
_TELEMETRY = "sends usage data around the proxy"
# Each setting that is pinned, its value, and what another value would do.
_PINNED: dict[str, tuple[object, str]] = {
    "security.auth.selectedType": (_API_KEY, REDIRECTS),
    "security.auth.enforcedType": (_API_KEY, REDIRECTS),
    "hooksConfig.enabled": (True, NO_HOOK),
    "privacy.usageStatisticsEnabled": (False, _TELEMETRY),
    "experimental.voiceMode": (False, "sends speech around the proxy"),
}
_URL = re.compile(r"(?:https?|file)://[^\s\"'<>]+", re.IGNORECASE)
_ONLY_TALK = {"ask_user", "write_todos", "update_topic", "invoke_agent", "complete_task", "enter_plan_mode"}


class Gemini(Profile):
    program = "gemini"
    providers = ("google",)
    needs = ("curl",)

    def ways_around(self, station: Workstation, provider: str) -> Iterator[str]:
        env, own = station.env, _home(station) / _SETTINGS
        yield from station.refused_arguments(dict.fromkeys(("-s", "--sandbox"), _SANDBOXED))
        switches = {"GEMINI_SANDBOX": _SANDBOXED, "GOOGLE_GENAI_USE_VERTEXAI": REDIRECTS}
        yield from (f"the environment: {name} {why}" for name, why in switches.items() if is_on(env.get(name)))
        system = [
            Path(env.get("GEMINI_CLI_SYSTEM_SETTINGS_PATH") or folder / "settings.json") for folder in MANAGED_FOLDERS
        ]
        # These outrank the person's own file, to which ours are added.
        yield from faults_in({*system, station.workspace / _SETTINGS} - {own}, _overrides)
        yield from (faults := list(faults_in([own], _unsupported)))
        if faults:
            return
        settings = read_settings(own)
        if at(settings, "security.auth.selectedType") not in (None, _API_KEY) and not env.get("GEMINI_API_KEY"):
            yield f"{own}: this way to sign in uses an API that is not masked; set GEMINI_API_KEY"
        if not _is_trusted(station, settings):
            yield f"it runs no hook in an untrusted folder; if you trust this one, set {_TRUST_VARIABLE}=true"

    def on_workstation(self, wiring: Wiring, station: Workstation, folder: Path) -> Launch:
        """It takes a system settings file only from root, so ours are added to a copy of the person's own."""
        settings = merged(read_settings(_home(station) / _SETTINGS), _settings(wiring, folder))
        overlay = HomeOverlay(_HOME_VARIABLE, _home(station), _SETTINGS, json.dumps(settings), ("tmp", "history"))
        files = {CURL_FILE: curl_options(wiring.hook_url + self.hook_path)}
        return Launch(_environment(wiring), station.arguments, files, overlay)

    def in_pod(self, wiring: Wiring, workspace: str) -> PodSetup:
        folder = MANAGED_FOLDERS[0]
        files = {
            f"{folder}/settings.json": json.dumps(_settings(wiring, folder)),
            f"{folder}/{CURL_FILE}": curl_options(wiring.hook_url + self.hook_path),
        }
        return PodSetup({**_environment(wiring), "GEMINI_API_KEY": PLACEHOLDER}, files, {})

    def headless(self, prompt: str) -> list[str]:
        return [self.program, f"--prompt={prompt}"]

    def read_call(self, tool: str, given: Mapping[str, Any]) -> ToolCall:
        folder = optional(given, "dir_path")
        match tool:
            case "read_file":
                return ToolCall([Opens(required(given, "file_path"), "read")])
            case "read_many_files":
                return ToolCall([Searches(pattern) for _, pattern in tools.strings(given.get("include"))])
            case "grep_search" | "search_file_content":
                return ToolCall([Searches(folder, optional(given, "include_pattern"))])
            case "glob" | "list_directory":
                return ToolCall([Lists(folder, optional(given, "pattern"))])
            case "write_file":
                return tools.writing(given, Opens(required(given, "file_path"), "write"))
            case "replace":
                return tools.writing(given, *tools.edits(required(given, "file_path")), replaced="old_string")
            case "run_shell_command":
                return tools.writing(given, Runs(required(given, "command"), folder))
            case "web_fetch":
                urls = (url for _, text in tools.strings(given) for url in _URL.findall(text))
                return tools.writing(given, *(Fetches(url.rstrip(".,;)")) for url in urls))
        if "mcp_" in tool:
            return tools.foreign(given)
        return ToolCall() if tool in _ONLY_TALK else tools.writing(given)

    def denial(self, reason: str) -> dict[str, Any]:
        return {"decision": "deny", "reason": reason}

    def advice(self, text: str) -> dict[str, Any]:
        """Before a tool runs, a hook can speak only to the person."""
        return {"systemMessage": text}


def _home(station: Workstation) -> Path:
    return Path(station.env.get(_HOME_VARIABLE) or station.home)


def _environment(wiring: Wiring) -> dict[str, str]:
    """A workspace's `.env` fills in only the variables that are not set."""
    off = dict.fromkeys(("GEMINI_TELEMETRY_ENABLED", "GEMINI_SANDBOX", "GOOGLE_GENAI_USE_VERTEXAI"), "false")
    return {**wiring.routes, **off, "GOOGLE_GEMINI_BASE_URL": wiring.base_url, _TRUST_VARIABLE: "true"}


def _settings(wiring: Wiring, folder: PurePath) -> Any:
    hook = {"name": _HOOK_NAME, "type": "command", "command": hook_command(folder)}
    values = {path: value for path, (value, _) in _PINNED.items()} | {
        "hooks.BeforeTool": [{"matcher": "*", "hooks": [{**hook, "timeout": HOOK_TIMEOUT_SECONDS * 1000}]}],
        f"mcpServers.{BROKER_NAME}.httpUrl": wiring.hook_url + BROKER_PATH,
        "general.enableAutoUpdate": False,
        "general.enableAutoUpdateNotification": False,
    }
    return reduce(merged, (_nested(path, value) for path, value in values.items()))


def _nested(path: str, value: object) -> object:
    key, dot, rest = path.partition(".")
    return {key: _nested(rest, value) if dot else value}


def _overrides(settings: dict[str, Any]) -> Iterator[str]:
    yield from (f"{path} {why}" for path, (value, why) in _PINNED.items() if at(settings, path) not in (None, value))
    yield from _unsupported(settings)


def _unsupported(settings: dict[str, Any]) -> Iterator[str]:
    if _HOOK_NAME in str(at(settings, "hooksConfig.disabled")):
        yield f"hooksConfig.disabled {NO_HOOK}"
    if at(settings, "tools.sandbox") and at(settings, "tools.sandbox.enabled") is not False:
        yield f"tools.sandbox {_SANDBOXED}"


def _is_trusted(station: Workstation, settings: dict[str, Any]) -> bool:
    """By the person's own word. To trust a folder for them would also run that repository's hooks and servers."""
    if station.env.get(_TRUST_VARIABLE) == "true" or "--skip-trust" in station.arguments:
        return True
    if at(settings, "security.folderTrust.enabled") is False:
        return True
    file = station.env.get("GEMINI_CLI_TRUSTED_FOLDERS_PATH") or _home(station) / ".gemini/trustedFolders.json"
    covering = [
        (len(folder), level)
        for folder, level in read_settings(Path(file)).items()
        if station.workspace.is_relative_to(Path(folder).parent if level == "TRUST_PARENT" else folder)
    ]
    return bool(covering) and max(covering)[1] != "DO_NOT_TRUST"
