"""The routes of Chat Completions, and how its clients name a conversation."""

from doublure.policy.model_api import ModelApi
from doublure_proxy.model_api.conversations import Naming
from doublure_proxy.model_api.dialect import Dialect, Headers, Route
from doublure_proxy.model_api.dialects.chat.parts import ChatParts, check_shape, opening
from doublure_proxy.model_api.dialects.openai import common
from doublure_proxy.model_api.errors import server_tool_refusal
from doublure_proxy.model_api.wire import Json

# Fields that turn on a tool at the provider: OpenAI's, xAI's, Qwen's, Azure's and OpenRouter's.
_SERVER_TOOLS = dict.fromkeys(("web_search_options", "search_parameters", "enable_search"), "web_search")
_SERVER_TOOLS |= {"data_sources": "data_sources", "plugins": "plugins"}
_OFF: tuple[object, ...] = (None, [], False, {"mode": "off"})


def _check(request: Json, policy: ModelApi) -> None:
    check_shape(request)
    kinds = {kind for field, kind in _SERVER_TOOLS.items() if request.get(field) not in _OFF}
    kinds |= {"web_search"} if ":online" in str(request.get("model")) else set()
    kinds |= {str(tool.get("type") or "function") for tool in request.get("tools") or ()}
    if refused := kinds - {"function", "custom", *policy.server_tools}:
        raise server_tool_refusal(min(refused), frozenset(_SERVER_TOOLS.values()))


def _naming(headers: Headers, request: Json) -> Naming:
    user = request.get("safety_identifier") or request.get("user") or ""
    return Naming(common.session_of(headers), str(user), opening(request))


CHAT = Dialect(
    routes=[Route("POST", f"{root}/chat/completions", is_turn=True) for root in common.ROOTS],
    headers=common.HEADERS,
    query=common.QUERY,
    check=_check,
    naming=_naming,
    cut=ChatParts,
    error=common.error,
    is_client=common.is_client,
)
