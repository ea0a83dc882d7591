"""Claude Code's settings, as the operator mounts them and as `doublure run` passes them."""

from collections.abc import Mapping
from typing import Any

from doublure.agents.profile import (
    BROKER_NAME,
    BROKER_PATH,
    HOOK_PATH,
    HOOK_TIMEOUT_SECONDS,
    STREAM_IDLE_MILLISECONDS,
)
from doublure.agents.providers import PROVIDERS

# Each of these sends the model's traffic somewhere other than ANTHROPIC_BASE_URL.
PROVIDER_SWITCHES = {
    provider: f"CLAUDE_CODE_USE_{provider.upper()}"
    for provider in ("bedrock", "vertex", "foundry", "mantle", "anthropic_aws", "anthropic_google_cloud", "gateway")
}


def client_environment(proxy_url: str, provider: str = "anthropic") -> dict[str, str]:
    """The variables that point Claude Code at the proxy, and keep it from trying any other host."""
    return {
        "ANTHROPIC_BASE_URL": proxy_url,
        PROVIDERS[provider].url_variable: proxy_url + PROVIDERS[provider].prefix,
        "ANTHROPIC_UNIX_SOCKET": "",
        # The client takes this or a base URL, and refuses both.
        **({"ANTHROPIC_FOUNDRY_RESOURCE": ""} if provider == "foundry" else {}),
        **{switch: "1" if name == provider else "0" for name, switch in PROVIDER_SWITCHES.items()},
        # The agent view hands conversations to a daemon, which may have been started without us.
        "CLAUDE_CODE_DISABLE_AGENT_VIEW": "1",
        # These two publish a page, and call an account's connectors, by routes of their own.
        "CLAUDE_CODE_DISABLE_ARTIFACT": "1",
        "ENABLE_CLAUDEAI_MCP_SERVERS": "false",
        "CLAUDE_STREAM_IDLE_TIMEOUT_MS": str(STREAM_IDLE_MILLISECONDS),
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
        "CLAUDE_CODE_ENABLE_TELEMETRY": "0",
        "DISABLE_AUTOUPDATER": "1",
        "DISABLE_ERROR_REPORTING": "1",
        "DISABLE_FEEDBACK_COMMAND": "1",
        "DISABLE_TELEMETRY": "1",
    }


def claude_settings(
    proxy_url: str, hook_url: str, env: Mapping[str, str] | None = None, provider: str = "anthropic"
) -> dict[str, Any]:
    """Settings for `--settings`. The variables are repeated here, since a repository's settings outrank a process's."""
    # Without `onFailure`, a hook that is down or slow lets the tool run.
    hook = {"type": "http", "url": hook_url + HOOK_PATH, "timeout": HOOK_TIMEOUT_SECONDS, "onFailure": "block"}
    return {
        "env": {**(env or {}), **client_environment(proxy_url, provider)},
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


def managed_settings(
    proxy_url: str, hook_url: str, env: Mapping[str, str] | None = None, provider: str = "anthropic"
) -> dict[str, Any]:
    """The content of `/etc/claude-code/managed-settings.json`."""
    # A repository's hook could otherwise rewrite a command that ours has passed.
    return claude_settings(proxy_url, hook_url, env, provider) | {"allowManagedHooksOnly": True}
