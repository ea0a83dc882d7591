"""The routes of the Responses API, and how its clients name a conversation."""

from doublure.policy.model_api import ModelApi
from doublure_proxy.model_api.conversations import Naming
from doublure_proxy.model_api.dialect import Dialect, Headers, Route
from doublure_proxy.model_api.dialects.openai import common
from doublure_proxy.model_api.dialects.responses.connections import refuse_connections
from doublure_proxy.model_api.dialects.responses.items import summary_in
from doublure_proxy.model_api.dialects.responses.parts import ResponsesParts, check_shape, opening
from doublure_proxy.model_api.wire import Json, member


def _check(request: Json, policy: ModelApi) -> None:
    check_shape(request)
    refuse_connections(request, policy)


def _naming(headers: Headers, request: Json) -> Naming:
    held = member(request, "conversation", "id") or request.get("conversation")
    user = request.get("safety_identifier") or request.get("user") or ""
    session, first = str(held) if held else common.session_of(headers), opening(request)
    # With nothing else to name it, a conversation goes on from the one that was compacted.
    previous = request.get("previous_response_id") or (not session and summary_in(first)) or ""
    return Naming(session, str(user), first, str(previous))


RESPONSES = Dialect(
    routes=[
        route
        for root in common.ROOTS
        for route in (
            Route("POST", f"{root}/responses", is_turn=True),
            Route("POST", f"{root}/responses/compact", is_turn=True),
            Route("POST", f"{root}/responses/input_tokens"),
            Route("GET", f"{root}/models"),
        )
    ]
    + [Route("GET", "/v1/models/{model}")],
    headers=common.HEADERS,
    query=common.QUERY,
    check=_check,
    naming=_naming,
    cut=ResponsesParts,
    error=common.error,
    is_client=common.is_client,
)
