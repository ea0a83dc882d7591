"""The routes and errors of Gemini's API, and the tools that Google would run itself."""

from pydantic.alias_generators import to_snake

from doublure.base.errors import DoublureError
from doublure.policy.model_api import ModelApi
from doublure_proxy.model_api.conversations import Naming
from doublure_proxy.model_api.dialect import Dialect, Route, Wrapper
from doublure_proxy.model_api.dialects.gemini import table
from doublure_proxy.model_api.dialects.gemini.parts import GeminiParts, check_shape, opening
from doublure_proxy.model_api.dialects.gemini.spelling import in_camel_case, listed
from doublure_proxy.model_api.errors import mcp_server_refusal, said, server_tool_refusal
from doublure_proxy.model_api.wire import Json, are_objects, dump, load, member

_MODELS = (
    *(f"/{version}/models" for version in ("v1beta", "v1", "v1alpha")),
    *(
        f"/{version}{place}/publishers/google/models"
        for version in ("v1beta1", "v1")
        for place in ("/projects/{project}/locations/{location}", "")
    ),
)
_CLIENT_TOOLS = ("function_declarations", "computer_use")
_NAMEABLE = frozenset(map(to_snake, table.SERVER_TOOLS.split()))
_STATUSES = {
    401: "UNAUTHENTICATED",
    404: "NOT_FOUND",
    429: "RESOURCE_EXHAUSTED",
    451: "PERMISSION_DENIED",
    500: "INTERNAL",
}


def _unwrap_count(request: Json) -> Json:
    return in_camel_case(in_camel_case(request).get("generateContentRequest")) or request


def _wrap_count(body: bytes) -> bytes:
    """A whole request names its model. Bare contents can have no instruction, so the proxy's note is taken out."""
    request = load(body)
    if "model" in request:
        return dump({"generateContentRequest": request})
    if len(member(request, "systemInstruction", "parts") or ()) == 1:
        del request["systemInstruction"]
    return dump(request)


def _check(request: Json, policy: ModelApi) -> None:
    check_shape(request)
    for tool in listed(request.get("tools")):
        for name, settings in tool.items():
            kind = to_snake(name)
            if kind == "mcp_servers":
                _check_servers(listed(settings), policy)
            elif settings is not None and kind not in (*_CLIENT_TOOLS, *policy.server_tools):
                raise server_tool_refusal(kind, _NAMEABLE)


def _check_servers(servers: list[Json], policy: ModelApi) -> None:
    names = ("streamableHttpTransport", "streamable_http_transport")
    if not are_objects(servers) or not all(
        member(server[name], "url") in policy.mcp_servers for server in servers for name in names if name in server
    ):
        raise mcp_server_refusal("mcpServers")


def _error(error: DoublureError) -> tuple[int, Json]:
    status = _STATUSES.get(error.status, "INVALID_ARGUMENT" if error.status < 500 else "UNAVAILABLE")
    return error.status, {"error": {"code": error.status, "message": said(error), "status": status}}


GEMINI = Dialect(
    routes=[
        route
        for models in _MODELS
        for route in (
            Route("POST", f"{models}/{{model}}:generateContent", is_turn=True),
            Route("POST", f"{models}/{{model}}:streamGenerateContent", is_turn=True),
            Route("POST", f"{models}/{{model}}:countTokens", wrapper=Wrapper(_unwrap_count, _wrap_count)),
        )
    ]
    + [Route("GET", f"{models}{one}") for models in _MODELS[:2] for one in ("", "/{model}")],
    headers=table.HEADERS,
    query=table.QUERY,
    check=_check,
    naming=lambda _, request: Naming(opening=opening(request)),
    cut=GeminiParts,
    error=_error,
    is_client=lambda headers: "x-goog-api-key" in headers or "x-goog-api-client" in headers,
)
