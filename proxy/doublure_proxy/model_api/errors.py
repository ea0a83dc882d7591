"""The proxy's own errors. Each dialect words them in its API's format."""

from doublure.base.errors import DoublureError, RefusedError, UnavailableError


class NoRouteError(DoublureError):
    status = 404


class NoTokenError(DoublureError):
    status = 401


class NoWebSocketError(DoublureError):
    # On this status, Codex turns to HTTP at once.
    status = 426


class AbandonedError(DoublureError):
    """The client has left, so no one is told."""


class OverBudgetError(RefusedError):
    pass


class BusyError(UnavailableError):
    status = 429


class ProviderError(UnavailableError):
    """The provider cannot be reached, or its answer cannot be used."""

    status = 502


def said(error: DoublureError) -> str:
    return f"Doublure: {error}"


def server_tool_refusal(kind: str, nameable: frozenset[str]) -> RefusedError:
    """Any type that is not `nameable` could itself be private."""
    return RefusedError(
        f"{kind if kind in nameable else 'a tool of this request'} would run at the provider, out of the proxy's "
        "sight. To allow it, list its type under modelApi.serverTools in the policy"
    )


def mcp_server_refusal(field: str) -> RefusedError:
    return RefusedError(
        f"{field} would have the provider connect to a server. To allow one, list its URL under modelApi.mcpServers "
        "in the policy"
    )
