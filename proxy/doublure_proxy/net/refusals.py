"""Why a connection or a request goes no further."""

from enum import StrEnum

from doublure.base.errors import DoublureError


class Why(StrEnum):
    """The decisions that `doublure egress` and the gateway's metrics show, besides `allowed`."""

    UNDECLARED = "undeclared"
    RESERVED = "reserved"
    RANGE = "refused-range"
    METHOD_OR_PATH = "method-or-path"
    NAME_MISMATCH = "name-mismatch"
    REAL_VALUE = "real-value"
    UNREADABLE = "unreadable"
    OWN_CLUSTER = "own-cluster"
    MALFORMED = "malformed"
    UNAUTHENTICATED = "unauthenticated"
    BUSY = "busy"
    BAD_CERTIFICATE = "bad-certificate"
    CA_NOT_TRUSTED = "ca-not-trusted"
    LOGIN_FAILED = "login-failed"
    NOT_SIGNED = "not-signed"
    PORT_TAKEN = "port-taken"
    UNREACHABLE = "unreachable"
    UNAVAILABLE = "unavailable"


_STATUSES = {
    Why.MALFORMED: 400,
    Why.UNAUTHENTICATED: 407,
    Why.NAME_MISMATCH: 421,
    Why.BUSY: 429,
    Why.BAD_CERTIFICATE: 502,
    Why.UNREACHABLE: 502,
    Why.UNAVAILABLE: 503,
}


class Refusal(DoublureError):
    """The message names no host, so it is safe in a log."""

    def __init__(self, why: Why, message: str) -> None:
        super().__init__(message)
        self.why = why
        self.status = _STATUSES.get(why, 403)


def as_refusal(error: DoublureError) -> Refusal:
    """Any other failure is one of the proxy's own parts'."""
    return error if isinstance(error, Refusal) else Refusal(Why.UNAVAILABLE, str(error))
