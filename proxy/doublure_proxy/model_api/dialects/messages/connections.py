"""Refuses a request that would have the provider open connections for the agent, unless the policy names them."""

import re
from collections.abc import Iterator
from typing import Any

from doublure.policy.model_api import ModelApi
from doublure_proxy.model_api.errors import mcp_server_refusal, server_tool_refusal
from doublure_proxy.model_api.wire import Json

# Tools that the client runs, or that touch nothing outside the request. Any other type is taken to connect.
_HARMLESS = re.compile(r"custom|bash|text_editor|computer(_toolset)?|browser_toolset|memory|wait|tool_search_tool_\w+")
_NAMEABLE = frozenset({"web_search", "web_fetch", "code_execution", "advisor"})
_DATE = re.compile(r"_[0-9]{8}$")


def refuse_connections(request: Json, policy: ModelApi) -> None:
    servers = request.get("mcp_servers") or []
    for server in servers if isinstance(servers, list) else [servers]:
        if not (isinstance(server, dict) and server.get("url") in policy.mcp_servers):
            raise mcp_server_refusal("mcp_servers")
    for tool in _tools(request):
        dated = str(tool.get("type") or "custom") if isinstance(tool, dict) else "custom"
        kind = _DATE.sub("", dated)
        is_named = kind in policy.server_tools or dated in policy.server_tools
        is_of_named_server = kind == "mcp_toolset" and bool(servers)
        if not (is_named or is_of_named_server or _HARMLESS.fullmatch(kind)):
            raise server_tool_refusal(kind, _NAMEABLE)


def _tools(request: Json) -> Iterator[Any]:
    yield from request.get("tools") or ()
    for message in request["messages"]:
        content = message.get("content")
        for block in content if isinstance(content, list) else ():
            if block.get("type") == "tool_addition" and isinstance(block.get("tool"), dict):
                yield block["tool"].get("definition")
