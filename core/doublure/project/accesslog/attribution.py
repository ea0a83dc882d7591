"""Whom the agent is working for. A listener sets it for the length of a connection, and the log reads it."""

from contextvars import ContextVar

from doublure.serving.seats import Seat

AGENT = "agent"

acting_for: ContextVar[Seat | None] = ContextVar("acting_for", default=None)
