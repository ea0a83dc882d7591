"""Claude Code's settings, as the operator mounts them and as `doublure run` passes them."""

from collections.abc import Mapping
from typing import Any

HOOK_PATH = "/v1/pre-tool-use"
BROKER_PATH = "/mcp"
BROKER_NAME = "doublure"

# Longer than the hook's own deadline, so that a denial with a reason comes first.
_HOOK_TIMEOUT_SECONDS = 15
_LONGEST_TOOL_CALL_SECONDS = 3600
# Each of these would send the model's traffic somewhere other than ANTHROPIC_BASE_URL.
OTHER_PROVIDERS = tuple(
    f"CLAUDE_CODE_USE_{provider}"
    for provider in ("BEDROCK", "VERTEX", "FOUNDRY", "MANTLE", "ANTHROPIC_AWS", "ANTHROPIC_GOOGLE_CLOUD")
)


def client_environment(proxy_url: str) -> dict[str, str]:
    """The variables that point Claude Code at the proxy, and keep it from trying any other host."""
    return {
        "ANTHROPIC_BASE_URL": proxy_url,
        "ANTHROPIC_UNIX_SOCKET": "",
        **dict.fromkeys(OTHER_PROVIDERS, "0"),
        # The agent view hands conversations to a daemon, which may have been started without us.
        "CLAUDE_CODE_DISABLE_AGENT_VIEW": "1",
        # These two publish a page, and call an account's connectors, by routes of their own.
        "CLAUDE_CODE_DISABLE_ARTIFACT": "1",
        "ENABLE_CLAUDEAI_MCP_SERVERS": "false",
        # A tool call is held until it is whole, and the client does not count the pings that are sent meanwhile.
        "CLAUDE_STREAM_IDLE_TIMEOUT_MS": str(_LONGEST_TOOL_CALL_SECONDS * 1000),
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
        "CLAUDE_CODE_ENABLE_TELEMETRY": "0",
        "DISABLE_AUTOUPDATER": "1",
        "DISABLE_ERROR_REPORTING": "1",
        "DISABLE_FEEDBACK_COMMAND": "1",
        "DISABLE_TELEMETRY": "1",
    }


def claude_settings(proxy_url: str, hook_url: str, env: Mapping[str, str] | None = None) -> dict[str, Any]:
    """Settings for `--settings`. The variables are repeated here, since a repository's settings outrank a process's."""
    # Without `onFailure`, a hook that is down or slow lets the tool run.
    hook = {"type": "http", "url": hook_url + HOOK_PATH, "timeout": _HOOK_TIMEOUT_SECONDS, "onFailure": "block"}
    return {
        "env": {**(env or {}), **client_environment(proxy_url)},
        "hooks": {"PreToolUse": [{"matcher": "*", "hooks": [hook]}]},
        "disableAllHooks": False,
        "disableRemoteControl": True,
        "skipWebFetchPreflight": True,
        # Auto mode adds paths and git remotes to each request.
        "permissions": {"disableAutoMode": "disable"},
    }


def broker_config(hook_url: str) -> dict[str, Any]:
    """The tool broker, for `--mcp-config` or as part of `~/.claude.json`."""
    return {"mcpServers": {BROKER_NAME: {"type": "http", "url": hook_url + BROKER_PATH}}}


def managed_settings(proxy_url: str, hook_url: str, env: Mapping[str, str] | None = None) -> dict[str, Any]:
    """The content of `/etc/claude-code/managed-settings.json`."""
    # A repository's hook could otherwise rewrite a command that ours has passed.
    return claude_settings(proxy_url, hook_url, env) | {"allowManagedHooksOnly": True}
