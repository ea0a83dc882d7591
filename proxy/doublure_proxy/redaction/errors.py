"""The service's own refusals, each with its HTTP status."""

from doublure.base.errors import DoublureError


class UnauthorisedError(DoublureError):
    status = 401


class ForbiddenError(DoublureError):
    status = 403


class NoSuchRunError(DoublureError):
    status = 404


class TooManyError(DoublureError):
    status = 429

    def __init__(self, message: str, retry_seconds: float) -> None:
        super().__init__(message)
        self.retry_seconds = retry_seconds
