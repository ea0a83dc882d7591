"""The routes and errors of the Messages API, and how its clients name a conversation."""

import re
from base64 import b64decode, b64encode
from dataclasses import replace

from doublure.base.errors import DoublureError, InputError
from doublure.policy.model_api import ModelApi
from doublure_proxy.model_api.conversations import Naming
from doublure_proxy.model_api.dialect import Dialect, Headers, Route, Wrapper
from doublure_proxy.model_api.dialects.messages import table
from doublure_proxy.model_api.dialects.messages.connections import refuse_connections
from doublure_proxy.model_api.dialects.messages.parts import MessagesParts, check_shape, opening
from doublure_proxy.model_api.errors import said
from doublure_proxy.model_api.wire import Json, member, read_request

_SESSION = re.compile(r'"session_id": ?"([^"]+)"|_session_([\w-]+)')
_ERROR_TYPES = {
    401: "authentication_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    451: "permission_error",
}
_VERTEX = "/v1/projects/{project}/locations/{location}/publishers/anthropic/models"


def _unwrap_bedrock_count(request: Json) -> Json:
    try:
        return read_request(b64decode(member(request, "input", "invokeModel", "body"), validate=True))
    except (TypeError, ValueError):
        raise InputError("input.invokeModel.body: must be a Messages request, in base64") from None


def _wrap_bedrock_count(body: bytes) -> bytes:
    return b'{"input":{"invokeModel":{"body":"%b"}}}' % b64encode(body)


def _check(request: Json, policy: ModelApi) -> None:
    check_shape(request)
    refuse_connections(request, policy)


def _naming(headers: Headers, request: Json) -> Naming:
    metadata = request.get("metadata")
    user = str(metadata.get("user_id")) if isinstance(metadata, dict) else ""
    in_metadata = _SESSION.search(user)
    session = headers.get("x-claude-code-session-id") or (in_metadata and (in_metadata[1] or in_metadata[2]))
    previous = member(request, "thread", "previous_message_id")
    return Naming(session or None, user, opening(request) if request else None, str(previous or ""))


def _error(error: DoublureError) -> tuple[int, Json]:
    kind = _ERROR_TYPES.get(error.status, "invalid_request_error" if error.status < 500 else "api_error")
    return error.status, {"type": "error", "error": {"type": kind, "message": said(error)}}


MESSAGES = Dialect(
    routes=(
        *(
            route
            # Foundry and Mantle serve the same API under /anthropic.
            for root in ("/v1", "/anthropic/v1")
            for route in (
                Route("POST", f"{root}/messages", is_turn=True),
                Route("POST", f"{root}/messages/count_tokens"),
                Route("GET", f"{root}/models"),
                Route("GET", f"{root}/models/{{model}}"),
            )
        ),
        Route("POST", f"{_VERTEX}/count-tokens:rawPredict"),
        Route("POST", f"{_VERTEX}/{{model}}:rawPredict", is_turn=True),
        Route("POST", f"{_VERTEX}/{{model}}:streamRawPredict", is_turn=True),
    ),
    headers=table.HEADERS,
    query=table.QUERY,
    check=_check,
    naming=_naming,
    cut=MessagesParts,
    error=_error,
    is_client=lambda headers: "anthropic-version" in headers,
)
BEDROCK = replace(
    MESSAGES,
    routes=(
        Route("POST", "/model/{model:path}/invoke", is_turn=True),
        Route("POST", "/model/{model:path}/invoke-with-response-stream", is_turn=True),
        Route("POST", "/model/{model:path}/count-tokens", wrapper=Wrapper(_unwrap_bedrock_count, _wrap_bedrock_count)),
    ),
    error=lambda error: (error.status, {"message": said(error)}),
    is_client=lambda _: False,
)
