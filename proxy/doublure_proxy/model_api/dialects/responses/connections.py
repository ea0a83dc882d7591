"""Refuses a request that would have the provider open connections for the agent, unless the policy names them."""

import re
from collections.abc import Iterator
from typing import Any

from doublure.policy.model_api import ModelApi
from doublure_proxy.model_api.errors import mcp_server_refusal, server_tool_refusal
from doublure_proxy.model_api.shapes import one_of
from doublure_proxy.model_api.wire import Json, member, objects

# Tools that the client runs, or that touch nothing outside the request. Any other type is taken to connect.
_HARMLESS = one_of("function custom namespace apply_patch local_shell computer computer_use_preview tool_search clock")
_NAMEABLE = one_of("web_search web_search_preview file_search code_interpreter image_generation shell video_read")
_DATE = re.compile(r"_[0-9]{4}_[0-9]{2}_[0-9]{2}$")


def refuse_connections(request: Json, policy: ModelApi) -> None:
    holders = [request, *(item for item in objects(request.get("input")) if item.get("type") != "mcp_list_tools")]
    for tool in _tools([holder["tools"] for holder in holders if "tools" in holder]):
        dated = str(tool["type"])
        kind = _DATE.sub("", dated)
        if kind == "mcp":
            if tool.get("server_url") not in policy.mcp_servers or tool.get("connector_id") or tool.get("tunnel_id"):
                raise mcp_server_refusal("a tool of type mcp")
        elif not (kind in _HARMLESS or _runs_at_client(tool) or {kind, dated} & {*policy.server_tools}):
            raise server_tool_refusal(kind, _NAMEABLE)


def _runs_at_client(tool: Json) -> bool:
    if tool["type"] == "video_read":
        return tool.get("execution") == "client"
    return tool["type"] == "shell" and (not tool.get("environment") or member(tool, "environment", "type") == "local")


def _tools(listed: list[Any]) -> Iterator[Json]:
    """Those in namespaces, and those that an update of the configuration adds, too."""
    while listed:
        tool = listed.pop()
        if isinstance(tool, list):
            listed += tool
        elif isinstance(tool, dict):
            listed += map(tool.get, ("tools", "replace", "add", "definition"))
            if "type" in tool:
                yield tool
