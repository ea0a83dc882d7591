"""The part of MCP that stateless tools need: one JSON-RPC message in, one out.

The SDK's server is not used, since importing it takes all the memory that the sidecar is allowed.
"""

import json
import logging
from collections.abc import Callable
from importlib.metadata import version
from inspect import getdoc
from typing import Any

from pydantic import ValidationError

from doublure.agents.profile import BROKER_NAME
from doublure.base.errors import DoublureError
from doublure_hooks.broker.git_activity import GitActivity, git_activity
from doublure_hooks.broker.log_templates import LogTemplates, log_templates
from doublure_hooks.broker.reach import Arguments, Reach
from doublure_hooks.broker.roles import RoleHolders, role_holders
from doublure_hooks.broker.table_profile import TableProfile, table_profile
from doublure_hooks.broker.workloads import WorkloadStates, workload_states
from doublure_hooks.guard.guard import Guard

Json = dict[str, Any]

_TOOLS: dict[str, tuple[type[Arguments], Callable[[Any, Reach], Json]]] = {
    "git_activity": (GitActivity, git_activity),
    "role_holders": (RoleHolders, role_holders),
    "workload_states": (WorkloadStates, workload_states),
    "log_templates": (LogTemplates, log_templates),
    "table_profile": (TableProfile, table_profile),
}
_VERSIONS = ("2025-11-25", "2025-06-18", "2025-03-26")
_PARSE_ERROR, _INVALID_REQUEST, _NO_SUCH_METHOD, _INVALID_PARAMS = -32700, -32600, -32601, -32602

_log = logging.getLogger(__name__)


def answer(body: bytes, guard: Guard) -> Json | None:
    """`None` for a notification."""
    try:
        message = json.loads(body)
    except (ValueError, RecursionError):
        return {"jsonrpc": "2.0", "id": None, **_error(_PARSE_ERROR, "not valid JSON")}
    match message:
        case {"method": str(method), "id": str() | int() as identifier}:
            params = message.get("params")
            return {
                "jsonrpc": "2.0",
                "id": identifier,
                **_outcome(method, params if isinstance(params, dict) else {}, guard),
            }
        case {"method": str()}:
            return None
    return {"jsonrpc": "2.0", "id": None, **_error(_INVALID_REQUEST, "not a JSON-RPC request")}


def _outcome(method: str, params: Json, guard: Guard) -> Json:
    names = list(_TOOLS) if guard.policy().hook.broker.enabled else []
    match method:
        case "initialize":
            asked = params.get("protocolVersion")
            return {
                "result": {
                    "protocolVersion": asked if asked in _VERSIONS else _VERSIONS[0],
                    "capabilities": {"tools": {}},
                    "serverInfo": {"name": BROKER_NAME, "version": version("doublure")},
                }
            }
        case "ping":
            return {"result": {}}
        case "tools/list":
            return {"result": {"tools": list(map(_describe, names))}}
        case "tools/call" if params.get("name") in names:
            text, failed = _call(params["name"], params.get("arguments") or {}, guard)
            return {"result": {"content": [{"type": "text", "text": text}], "isError": failed}}
        case "tools/call":
            return _error(_INVALID_PARAMS, "no such tool")
    return _error(_NO_SUCH_METHOD, "no such method")


def _describe(name: str) -> Json:
    """Every request to the model carries this, so it is kept short."""
    arguments = _TOOLS[name][0]
    schema = {key: value for key, value in arguments.model_json_schema().items() if key not in ("title", "description")}
    for field in schema["properties"].values():
        del field["title"]
    return {
        "name": name,
        "description": getdoc(arguments),
        "inputSchema": schema,
        "annotations": {"readOnlyHint": True},
    }


def _call(name: str, given: object, guard: Guard) -> tuple[str, bool]:
    arguments, run = _TOOLS[name]
    try:
        asked = arguments.model_validate(given)
    except ValidationError as error:
        return "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()), True
    subject = "The path" if hasattr(asked, "path") else "The file" if getattr(asked, "file", "") else "The cluster"
    try:
        return json.dumps(run(asked, Reach(guard)), ensure_ascii=False, separators=(",", ":")), False
    except DoublureError as error:
        return f"{subject} {error}", True
    except TimeoutError:
        return f"{subject} takes too long to read: ask about a part of it", True
    except Exception:
        _log.exception("a broker tool failed", extra={"tool": name})
        return "The tool failed with an internal error", True


def _error(code: int, message: str) -> Json:
    return {"error": {"code": code, "message": message}}
