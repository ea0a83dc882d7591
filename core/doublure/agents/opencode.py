"""OpenCode, on one provider at a time."""

import json
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from doublure.agents import tools
from doublure.agents.profile import (
    BROKER_NAME,
    BROKER_PATH,
    HOOK_TIMEOUT_SECONDS,
    PLACEHOLDER,
    STREAM_IDLE_MILLISECONDS,
    Launch,
    PodSetup,
    Profile,
    Wiring,
)
from doublure.agents.providers import is_on
from doublure.agents.tools import Fetches, Lists, Opens, Runs, Searches, ToolCall, optional, required
from doublure.agents.workstation import ELSEWHERE, GIVE_UPSTREAM, NO_HOOK, Workstation, at, faults_in

_MANAGED = Path("/etc/opencode")
_PLUGIN = "doublure.js"
_INLINE_CONFIG = "OPENCODE_CONFIG_CONTENT"
_KEY_VARIABLES = {
    "anthropic": "ANTHROPIC_API_KEY",
    "openai": "OPENAI_API_KEY",
    "google": "GOOGLE_GENERATIVE_AI_API_KEY",
}
_API_VERSIONS = {"anthropic": "/v1", "openai": "/v1", "google": "/v1beta"}
_ARGUMENTS = {"--pure": NO_HOOK, **dict.fromkeys(("attach", "--attach", "--share", "github"), ELSEWHERE)}
# Its default plugins sign in to subscriptions, whose requests go to addresses of their own.
_QUIET = {
    **{f"OPENCODE_DISABLE_{name}": "1" for name in ("AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "MODELS_FETCH")},
    "OPENCODE_AUTO_SHARE": "0",
}


class OpenCode(Profile):
    program = "opencode"
    providers = tuple(_KEY_VARIABLES)

    def provider(self, station: Workstation) -> str:
        named = [value.partition("/")[0] for flag, value in station.flags if flag in ("-m", "--model")]
        with_key = [name for name, variable in _KEY_VARIABLES.items() if station.env.get(variable)]
        return [*named, *with_key, self.providers[0]][0]

    def ways_around(self, station: Workstation, provider: str) -> Iterator[str]:
        yield from station.refused_arguments(_ARGUMENTS)
        if is_on(station.env.get("OPENCODE_PURE")):
            yield f"the environment: OPENCODE_PURE {NO_HOOK}"
        if station.env.get(_INLINE_CONFIG):
            yield f"the environment: {_INLINE_CONFIG} would be replaced; put those settings in opencode.json"
        yield from faults_in(_files(station), partial(_file_faults, provider))

    def on_workstation(self, wiring: Wiring, station: Workstation, folder: Path) -> Launch:
        env = {**wiring.routes, **_QUIET, _INLINE_CONFIG: _config(wiring, folder)}
        return Launch(env, station.arguments, {_PLUGIN: self._plugin(wiring)})

    def in_pod(self, wiring: Wiring, workspace: str) -> PodSetup:
        return PodSetup(
            {**wiring.routes, **_QUIET, _KEY_VARIABLES[wiring.provider]: PLACEHOLDER},
            {f"{_MANAGED}/opencode.json": _config(wiring, _MANAGED), f"{_MANAGED}/{_PLUGIN}": self._plugin(wiring)},
            {},
        )

    def headless(self, prompt: str) -> list[str]:
        return [self.program, "run", "--", prompt]

    def read_call(self, tool: str, given: Mapping[str, Any]) -> ToolCall:
        match tool:
            case "read":
                return ToolCall([Opens(required(given, "filePath"), "read")])
            case "grep":
                return ToolCall([Searches(optional(given, "path"), optional(given, "include"))])
            case "glob" | "list":
                return ToolCall([Lists(optional(given, "path"), optional(given, "pattern"))])
            case "write":
                return tools.writing(given, Opens(required(given, "filePath"), "write"))
            case "edit" | "multiedit":
                return tools.writing(given, *tools.edits(required(given, "filePath")), replaced="oldString")
            case "apply_patch" | "patch":
                return tools.patching(required(given, "patchText"))
            case "bash":
                return tools.writing(given, Runs(required(given, "command"), optional(given, "workdir")))
            case "webfetch":
                return tools.writing(given, Fetches(required(given, "url")))
            case "task" | "todowrite" | "question" | "skill":
                return ToolCall()
        # An MCP tool's name has no mark of its own.
        return tools.foreign(given)

    def _plugin(self, wiring: Wiring) -> str:
        settings = {
            "provider": wiring.provider,
            "baseURL": wiring.proxy_url + _API_VERSIONS[wiring.provider],
            "hookURL": wiring.hook_url + self.hook_path,
            "timeoutSeconds": HOOK_TIMEOUT_SECONDS,
        }
        source = Path(__file__).with_name("opencode_plugin.js").read_text(encoding="utf-8")
        return source.replace("SETTINGS", json.dumps(settings))


def _config(wiring: Wiring, folder: Path) -> str:
    options = {"baseURL": f"{wiring.proxy_url}/the-hook-did-not-load", "chunkTimeout": STREAM_IDLE_MILLISECONDS}
    config = {
        "provider": {wiring.provider: {"options": options}},
        "enabled_providers": [wiring.provider],
        "plugin": [(folder / _PLUGIN).as_uri()],
        "mcp": {BROKER_NAME: {"type": "remote", "url": wiring.hook_url + BROKER_PATH, "oauth": False}},
        "share": "disabled",
        "autoupdate": False,
        "experimental": {"openTelemetry": False},
    }
    return json.dumps(config)


def _files(station: Workstation) -> Iterator[Path]:
    env, projects = station.env, station.project_folders
    folders = [_MANAGED, Path(env.get("XDG_CONFIG_HOME") or station.home / ".config", "opencode"), *projects]
    folders += (folder / ".opencode" for folder in (station.home, *projects))
    folders += map(Path, filter(None, [env.get("OPENCODE_CONFIG_DIR")]))
    yield from (folder / name for folder in folders for name in ("opencode.json", "opencode.jsonc"))
    yield from map(Path, filter(None, [env.get("OPENCODE_CONFIG")]))


def _file_faults(provider: str, config: dict[str, Any]) -> Iterator[str]:
    address = f"provider.{provider}.options.baseURL"
    if at(config, address):
        yield f"{address} {GIVE_UPSTREAM}"
