"""Roots, headers, errors and the fields that both APIs have."""

import re

from doublure.base.errors import DoublureError, RefusedError
from doublure_proxy.model_api.dialect import Headers
from doublure_proxy.model_api.errors import OverBudgetError, said
from doublure_proxy.model_api.forms import CONTENT, ID, IDENTIFIER, NUMBER, ROUTING, SDK_HEADERS, VERSION, WORD
from doublure_proxy.model_api.shapes import Shape, each
from doublure_proxy.model_api.wire import Json

# OpenAI's own, a gateway's, and Azure's two.
ROOTS = ("/v1", "", "/openai/v1", "/openai", "/openai/deployments/{model}")

_SESSION_HEADERS = ("session-id", "session_id", "x-opencode-session-id", "x-session-id")
_ERROR_TYPES = {401: "authentication_error", 429: "rate_limit_error", 451: "permission_error"}

HEADERS: dict[str, Shape] = {
    **SDK_HEADERS,
    "openai-beta": re.compile(r"[a-z0-9_=, -]{1,256}"),
    "version": VERSION,
    **each("originator x-openai-subagent x-codex-beta-features", WORD),
    **each("openai-organization openai-project chatgpt-account-id", ROUTING),
    **dict.fromkeys((*_SESSION_HEADERS, "thread-id", "x-session-affinity"), IDENTIFIER),
}
QUERY: dict[str, Shape] = {"api-version": re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(-preview)?|v1|preview|latest")}

DURATION = re.compile(r"[0-9]{1,3}[mh]|[a-z_]{1,20}")
BREAKPOINT: dict[str, Shape] = {"prompt_cache_breakpoint": {"mode": WORD, "ttl": DURATION}}
REQUEST: dict[str, Shape] = {
    "model": ROUTING,
    "metadata": CONTENT,
    "moderation": {"model": ROUTING, "policy": each("input output", {"mode": WORD})},
    "prompt_cache_options": {"mode": WORD, "ttl": DURATION, "prewarm": NUMBER, "comparison_response_id": ID},
    "prompt_cache_retention": DURATION,
    "service_tier": WORD,
    "stream_options": each("include_obfuscation include_usage", NUMBER),
    **each("prompt_cache_key safety_identifier user", IDENTIFIER),
    **each("parallel_tool_calls store stream temperature top_logprobs top_p", NUMBER),
}


def session_of(headers: Headers) -> str | None:
    return next((headers[name] for name in _SESSION_HEADERS if headers.get(name)), None)


def is_client(headers: Headers) -> bool:
    return "authorization" in headers or "api-key" in headers


def error(fault: DoublureError) -> tuple[int, Json]:
    kind = _ERROR_TYPES.get(fault.status, "invalid_request_error" if fault.status < 500 else "server_error")
    code = "refused_by_policy" if isinstance(fault, RefusedError) else None
    # Codex tries again after any status but this one.
    status = 400 if isinstance(fault, OverBudgetError) else fault.status
    return status, {"error": {"message": said(fault), "type": kind, "param": None, "code": code}}
