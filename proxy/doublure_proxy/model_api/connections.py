"""Refuses a request that would have the provider open connections for the agent, unless the policy names them."""

import re
from collections.abc import Iterator
from typing import Any

from doublure.base.errors import RefusedError
from doublure.policy.model_api import ModelApi
from doublure_proxy.model_api.wire import Json

# Tools that the client runs, or that touch nothing outside the request. Any other type is taken to connect.
_HARMLESS = re.compile(r"custom|bash|text_editor|computer(_toolset)?|browser_toolset|memory|wait|tool_search_tool_\w+")
_NAMEABLE = ("web_search", "web_fetch", "code_execution", "advisor")
_DATE = re.compile(r"_[0-9]{8}$")


def refuse_connections(request: Json, policy: ModelApi) -> None:
    servers = request.get("mcp_servers") or []
    for server in servers if isinstance(servers, list) else [servers]:
        if not (isinstance(server, dict) and server.get("url") in policy.mcp_servers):
            raise RefusedError(
                "mcp_servers would have the provider connect to a server. To allow one, list its URL under "
                "modelApi.mcpServers in the policy"
            )
    for tool in _tools(request):
        dated = str(tool.get("type") or "custom") if isinstance(tool, dict) else "custom"
        kind = _DATE.sub("", dated)
        allowed = {kind, dated} & {*policy.server_tools} or (kind == "mcp_toolset" and servers)
        if not (allowed or _HARMLESS.fullmatch(kind)):
            raise RefusedError(
                f"{kind if kind in _NAMEABLE else 'a tool of this request'} would run at the provider, out of the "
                "proxy's sight. To allow it, list its type under modelApi.serverTools in the policy"
            )


def _tools(request: Json) -> Iterator[Any]:
    yield from request.get("tools") or ()
    for message in request["messages"]:
        for block in () if isinstance(message["content"], str) else message["content"]:
            if block.get("type") == "tool_addition" and isinstance(block.get("tool"), dict):
                yield block["tool"].get("definition")
