"""Claude Code, on Anthropic's own API or in a cloud."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from doublure.agents import tools
from doublure.agents.claude_settings import PROVIDER_SWITCHES, broker_config, claude_settings, managed_settings
from doublure.agents.profile import HOOK_PATH, PLACEHOLDER, Launch, PodSetup, Profile, Wiring
from doublure.agents.providers import PROVIDERS, is_on
from doublure.agents.tools import Fetches, Lists, Opens, Runs, Searches, ToolCall, optional, required
from doublure.agents.workstation import ELSEWHERE, GIVE_UPSTREAM, NO_HOOK, REDIRECTS, Workstation, faults_in

MANAGED_FOLDERS = (Path("/etc/claude-code"), Path("/Library/Application Support/ClaudeCode"))

_SIGN_IN = (
    "GET https://api.anthropic.com/api/hello",
    "GET https://platform.claude.com/v1/oauth/hello",
    "POST https://platform.claude.com/v1/oauth/token",
    "POST https://platform.claude.com/v1/oauth/token/revoke",
    "GET https://api.anthropic.com/api/oauth/profile",
    "GET https://api.anthropic.com/api/oauth/claude_cli/roles",
    "POST https://api.anthropic.com/api/oauth/claude_cli/create_api_key",
)
_ADDRESS = re.compile(r"ANTHROPIC_(\w+_)?BASE_URL|ANTHROPIC_UNIX_SOCKET")
_ROUTES = re.compile(r"(HTTPS?|ALL|NO)_PROXY", re.IGNORECASE)
_ARGUMENTS = {
    "--bare": NO_HOOK,
    "--safe-mode": NO_HOOK,
    "--settings": "would replace the settings that add the hook; use .claude/settings.local.json",
    **dict.fromkeys("--cloud --remote --environment --remote-control --rc --desktop --tmux".split(), ELSEWHERE),
    **dict.fromkeys("--bg --background agents attach respawn remote-control ultrareview".split(), ELSEWHERE),
}
_ONLY_TALK = {"Agent", "Task", "TodoWrite", "ToolSearch", "AskUserQuestion", "ExitPlanMode"}


class Claude(Profile):
    program = "claude"
    providers = ("anthropic", "bedrock", "mantle", "vertex", "foundry")

    @property
    def hook_path(self) -> str:
        return HOOK_PATH

    def provider(self, station: Workstation) -> str:
        chosen = (name for name in self.providers[1:] if is_on(station.env.get(PROVIDER_SWITCHES[name])))
        return next(chosen, "anthropic")

    def sign_in(self, provider: str) -> Sequence[str]:
        return _SIGN_IN if provider == "anthropic" else ()

    def ways_around(self, station: Workstation, provider: str) -> Iterator[str]:
        yield from station.refused_arguments(_ARGUMENTS)
        # These are replaced for the agent. The provider's is where the proxy sends its requests instead.
        replaced = ("ANTHROPIC_BASE_URL", PROVIDERS[provider].url_variable)
        inherited = {name: value for name, value in station.env.items() if name not in replaced}
        yield from (f"the environment: {fault}" for fault in _environment_faults(inherited, provider))
        for folder in MANAGED_FOLDERS:
            managed = [folder / "managed-settings.json", *sorted(folder.glob("managed-settings.d/*.json"))]
            yield from faults_in(managed, partial(_file_faults, provider, managed=True))
        yield from faults_in(_own_files(station), partial(_file_faults, provider, managed=False))

    def on_workstation(self, wiring: Wiring, station: Workstation, folder: Path) -> Launch:
        signs = _proxy_signs(wiring.provider) if PROVIDERS[wiring.provider].signer(station.env) else {}
        settings = claude_settings(wiring.proxy_url, wiring.hook_url, {**wiring.routes, **signs}, wiring.provider)
        return Launch(
            settings["env"],
            [f"--settings={folder}/settings.json", f"--mcp-config={folder}/servers.json", *station.arguments],
            {"settings.json": json.dumps(settings), "servers.json": json.dumps(broker_config(wiring.hook_url))},
        )

    def in_pod(self, wiring: Wiring, workspace: str) -> PodSetup:
        env = {**wiring.routes, **(_proxy_signs(wiring.provider) or {"ANTHROPIC_AUTH_TOKEN": PLACEHOLDER})}
        settings = managed_settings(wiring.proxy_url, wiring.hook_url, env, wiring.provider)
        # With these it asks nothing on its first run.
        state = {"hasCompletedOnboarding": True, "projects": {workspace: {"hasTrustDialogAccepted": True}}}
        return PodSetup(
            settings["env"],
            {f"{MANAGED_FOLDERS[0]}/managed-settings.json": json.dumps(settings)},
            {".claude.json": json.dumps(state | broker_config(wiring.hook_url))},
        )

    def headless(self, prompt: str) -> list[str]:
        return [self.program, "-p", "--", prompt]

    def read_call(self, tool: str, given: Mapping[str, Any]) -> ToolCall:
        match tool:
            case "Read":
                return ToolCall([Opens(required(given, "file_path"), "read")])
            case "Grep":
                return ToolCall([Searches(optional(given, "path"), optional(given, "glob"))])
            case "Glob":
                return ToolCall([Lists(optional(given, "path"), optional(given, "pattern"))])
            case "Write":
                return tools.writing(given, Opens(required(given, "file_path"), "write"))
            case "Edit" | "MultiEdit":
                return tools.writing(given, *tools.edits(required(given, "file_path")), replaced="old_string")
            case "NotebookEdit":
                return tools.writing(given, *tools.edits(required(given, "notebook_path")))
            case "Bash" | "Monitor" if tool == "Bash" or "command" in given:
                return tools.writing(given, Runs(required(given, "command")))
            case "WebFetch":
                return tools.writing(given, Fetches(required(given, "url")))
        if tool.startswith("mcp__") or tool == "ReadMcpResourceTool":
            return tools.foreign(given)
        return ToolCall() if tool in _ONLY_TALK else tools.writing(given)


def _proxy_signs(provider: str) -> dict[str, str]:
    """Masking would void the client's own signature."""
    return {f"CLAUDE_CODE_SKIP_{provider.upper()}_AUTH": "1"} if PROVIDERS[provider].cloud else {}


def _own_files(station: Workstation) -> Iterator[Path]:
    config = station.env.get("CLAUDE_CONFIG_DIR")
    yield Path(config or station.home / ".claude", "settings.json")
    yield Path(config or station.home, ".claude.json")
    for folder in (station.workspace, station.project_folders[-1]):
        yield from (folder / ".claude" / name for name in ("settings.json", "settings.local.json"))


def _file_faults(provider: str, settings: dict[str, Any], *, managed: bool) -> Iterator[str]:
    if not isinstance(env := settings.get("env") or {}, dict):
        yield "env is not an object, so it cannot be checked"
        return
    yield from (f"env.{fault}" for fault in _environment_faults(env, provider))
    yield from (f"{key} {NO_HOOK}" for key in ("disableAllHooks", "allowManagedHooksOnly") if settings.get(key))
    if "*" not in (settings.get("allowedHttpHookUrls", ["*"]) or ()):
        yield f"allowedHttpHookUrls {NO_HOOK}"
    # Only managed settings outrank the proxy variables that `doublure run` gives.
    yield from (f"env.{name} {REDIRECTS}" for name in env if managed and _ROUTES.fullmatch(name))


def _environment_faults(env: Mapping[str, Any], provider: str) -> Iterator[str]:
    others = {switch: name for name, switch in PROVIDER_SWITCHES.items() if name != provider}
    for name, value in env.items():
        if _ADDRESS.fullmatch(name) and value:
            yield f"{name} {GIVE_UPSTREAM}"
        elif name in others and is_on(value):
            hint = f"; to use it alone, give --provider {others[name]}" if others[name] in PROVIDERS else ""
            yield f"{name} {REDIRECTS}{hint}"
        elif name in ("CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE") and is_on(value):
            yield f"{name} {NO_HOOK}"
