"""OpenAI's Codex CLI."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePath
from typing import Any

from doublure.agents import tools
from doublure.agents.codex_server import ask_codex
from doublure.agents.hook_command import CURL_FILE, curl_options, hook_command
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
from doublure.agents.tools import Opens, Runs, ToolCall, required
from doublure.agents.workstation import ELSEWHERE, GIVE_UPSTREAM, NO_HOOK, REDIRECTS, Workstation, at, faults_in

_MANAGED = PurePath("/etc/codex")
_PROVIDER = "doublure"
_KEY_VARIABLES = ("CODEX_API_KEY", "OPENAI_API_KEY")
_HOOK_KEY = "/<session-flags>/config.toml:pre_tool_use:0:0"
_CONFIG_FLAGS = ("-c", "--config")
_ARGUMENTS = {
    **dict.fromkeys("--cloud --remote agents cloud queue remote-control app-server exec-server".split(), ELSEWHERE),
    **dict.fromkeys(("--oss", "--local-provider"), GIVE_UPSTREAM),
}
_FEATURES = {
    "hooks": True,
    # A shared server that is already running was started without us.
    "daemon_auto_start": False,
    # What is typed into a running terminal does not pass the hook.
    "unified_exec_tty": False,
    # Each of these talks to OpenAI by a route of its own.
    **dict.fromkeys(("apps", "remote_plugin", "plugins", "image_generation"), False),
}


class Codex(Profile):
    program = "codex"
    providers = ("openai",)
    needs = ("curl",)

    def ways_around(self, station: Workstation, provider: str) -> Iterator[str]:
        yield from station.refused_arguments(_ARGUMENTS)
        for flag, value in station.flags:
            if flag in _CONFIG_FLAGS and value.startswith(("model_provider", "openai_base_url")):
                yield f"{flag} {value.partition('=')[0]} {GIVE_UPSTREAM}"
            elif flag == "--disable" and value.endswith("hooks"):
                yield f"--disable {value} {NO_HOOK}"
        home = Path(station.env.get("CODEX_HOME") or station.home / ".codex")
        profiles = [f"{name}.config.toml" for flag, name in station.flags if flag in ("-p", "--profile")]
        yield from faults_in([home / name for name in ("config.toml", *profiles)], _file_faults)

    def on_workstation(self, wiring: Wiring, station: Workstation, folder: Path) -> Launch:
        key = next((name for name in _KEY_VARIABLES if station.env.get(name)), None)
        hook = _hook(folder)
        config = _config(wiring, {"env_key": key} if key else {"requires_openai_auth": True}) | {
            "hooks.PreToolUse": [{"hooks": [hook]}],
            "hooks.state": {_HOOK_KEY: {"trusted_hash": _trusted_hash(hook), "enabled": True}},
        }
        # The person's own go first and in the same place, or they would outrank these.
        theirs, others = _split_overrides(station.arguments)
        overrides = [f"--config={line}" for line in (*theirs, *_toml_lines(config))]
        files = {CURL_FILE: curl_options(wiring.hook_url + self.hook_path)}
        return Launch(wiring.routes, [*overrides, "--no-daemon", *others], files)

    def confirm(self, program: str, wiring: Wiring, launch: Launch, station: Workstation) -> Iterator[str]:
        """Codex skips, in silence, a hook that it does not trust. An administrator's settings can outrank ours too."""
        overrides = launch.arguments[: launch.arguments.index("--no-daemon")]
        # It asks for a list of models as it starts, with a credential that may not be meant for this upstream.
        dead_end = f'--config=model_providers.{_PROVIDER}.base_url="{wiring.proxy_url}/not-started-yet"'
        folder = str(station.workspace)
        questions = {"hooks/list": {"cwds": [folder]}, "config/read": {"cwd": folder}, "getAuthStatus": {}}
        answers = ask_codex([program, *overrides, dead_end], {**station.env, **launch.env}, questions)
        hooks = [hook for entry in at(answers["hooks/list"], "data") or () for hook in entry["hooks"]]
        if not any(
            (hook["key"], hook["enabled"], hook["trustStatus"]) == (_HOOK_KEY, True, "trusted") for hook in hooks
        ):
            yield "Codex would not run the hook: its managed settings forbid that, or this version is not supported"
        if at(answers["config/read"], "config.model_provider") != _PROVIDER:
            yield f"model_provider in Codex's managed settings {REDIRECTS}"
        if str(at(answers["getAuthStatus"], "authMethod")).startswith("chatgpt"):
            yield "a ChatGPT sign-in uses an API that is not masked; set OPENAI_API_KEY"

    def in_pod(self, wiring: Wiring, workspace: str) -> PodSetup:
        config = _config(wiring, {"env_key": "OPENAI_API_KEY"}) | {
            f"mcp_servers.{BROKER_NAME}.url": wiring.hook_url + BROKER_PATH
        }
        requirements = {
            "allow_managed_hooks_only": True,
            "features.hooks": True,
            "hooks.managed_dir": str(_MANAGED),
            "hooks.PreToolUse": [{"hooks": [_hook(_MANAGED)]}],
        }
        # Its own sandbox needs user namespaces, which a restricted pod lacks. The pod is the sandbox.
        own = {"sandbox_mode": "danger-full-access", "projects": {workspace: {"trust_level": "trusted"}}}
        return PodSetup(
            {**wiring.routes, "OPENAI_API_KEY": PLACEHOLDER},
            {
                f"{_MANAGED}/managed_config.toml": "\n".join(_toml_lines(config)),
                f"{_MANAGED}/requirements.toml": "\n".join(_toml_lines(requirements)),
                f"{_MANAGED}/{CURL_FILE}": curl_options(wiring.hook_url + self.hook_path),
            },
            {".codex/config.toml": "\n".join(_toml_lines(own))},
        )

    def headless(self, prompt: str) -> list[str]:
        return [self.program, "exec", "--skip-git-repo-check", "--", prompt]

    def read_call(self, tool: str, given: Mapping[str, Any]) -> ToolCall:
        match tool:
            case "Bash":
                return tools.writing(given, Runs(required(given, "command"), tools.optional(given, "workdir")))
            case "apply_patch":
                return tools.patching(required(given, "command"))
            case "view_image":
                return ToolCall([Opens(required(given, "path"), "read")])
            case "update_plan" | "spawn_agent" | "tool_search" | "request_user_input":
                return ToolCall()
        return tools.foreign(given) if "mcp_" in tool else tools.writing(given)


def _config(wiring: Wiring, credential: Mapping[str, object]) -> dict[str, object]:
    provider = {"name": "Doublure", "base_url": wiring.base_url, "stream_idle_timeout_ms": STREAM_IDLE_MILLISECONDS}
    return {
        "model_provider": _PROVIDER,
        f"model_providers.{_PROVIDER}": {**provider, **credential},
        # It would be in every request, and the proxy refuses a provider's tool that the policy does not name.
        "web_search": "disabled",
        "check_for_update_on_startup": False,
        "analytics.enabled": False,
        "feedback.enabled": False,
        **{f"otel.{name}": "none" for name in ("exporter", "trace_exporter", "metrics_exporter")},
        **{f"features.{name}": is_on for name, is_on in _FEATURES.items()},
    }


def _hook(folder: PurePath) -> dict[str, object]:
    return {"type": "command", "command": hook_command(folder), "timeout": HOOK_TIMEOUT_SECONDS}


def _trusted_hash(hook: Mapping[str, object]) -> str:
    """What Codex records when a person approves a hook. Its flag for this would approve a repository's hooks too."""
    identity = {"event_name": "pre_tool_use", "hooks": [{**hook, "async": False}]}
    text = json.dumps(identity, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return f"sha256:{hashlib.sha256(text.encode()).hexdigest()}"


def _toml_lines(config: Mapping[str, object]) -> list[str]:
    return [f"{key}={_toml(value)}" for key, value in config.items()]


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{_toml(key)}={_toml(each)}" for key, each in value.items()) + "}"
    return f"[{','.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)


def _split_overrides(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    overrides: list[str] = []
    others: list[str] = []
    words = iter(arguments)
    for word in words:
        if word == "--":
            others += word, *words
        elif word in _CONFIG_FLAGS:
            overrides.append(next(words, ""))
        elif word.startswith(("--config=", "-c")):
            overrides.append(word.removeprefix("--config").removeprefix("-c").removeprefix("="))
        elif word != "--no-daemon":
            others.append(word)
    return overrides, others


def _file_faults(config: dict[str, Any]) -> Iterator[str]:
    if config.get("model_provider", "openai") != "openai":
        yield f"model_provider {GIVE_UPSTREAM}"
    if config.get("openai_base_url"):
        yield f"openai_base_url {GIVE_UPSTREAM}"
