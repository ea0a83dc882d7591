"""The proxy's own answers, in the provider's error format."""

from starlette.responses import Response

from doublure.base.errors import DoublureError, UnavailableError
from doublure_proxy.eventstream import Event
from doublure_proxy.model_api.wire import dump

_ERROR_TYPES = {404: "not_found_error", 413: "request_too_large", 429: "rate_limit_error", 451: "permission_error"}


class NoRouteError(DoublureError):
    status = 404


class BusyError(UnavailableError):
    status = 429


class ProviderError(UnavailableError):
    """The provider cannot be reached, or its answer cannot be used."""

    status = 502


def error_response(error: DoublureError) -> Response:
    # Without `x-should-retry: false`, Claude Code tries for minutes before it shows the message.
    headers = {"retry-after": "1"} if isinstance(error, BusyError | ProviderError) else {"x-should-retry": "false"}
    return Response(_body(error), error.status, headers, "application/json")


def error_event(error: DoublureError) -> Event:
    return Event(b"error", _body(error))


def _body(error: DoublureError) -> bytes:
    kind = _ERROR_TYPES.get(error.status, "invalid_request_error" if error.status < 500 else "api_error")
    return dump({"type": "error", "error": {"type": kind, "message": f"Doublure: {error}"}})
