"""When a session has been left alone for long enough to free its pod. Pure."""

from datetime import datetime

from doublure_operator import names
from doublure_operator.resources.session import Session, Wake, seconds

# The plugin renews the annotation every 20 s while a person is attached.
_UNATTENDED_SECONDS = 30
_PAUSE_SECONDS = 3


def timestamp(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


def last_wake(session: Session, now: datetime) -> Wake:
    """Only a change of the annotation counts, and never its value, so nobody's clock has to agree with ours."""
    digest, known = names.digest([session.generation, session.wake]), session.status.last_wake
    return known if known and known.digest == digest else Wake(digest=digest, time=timestamp(now))


def stays_idle(session: Session, wake: Wake) -> bool:
    return session.status.phase == "Idle" and wake == session.status.last_wake and not session.has_tasks


def seconds_left(session: Session, wake: Wake, ready_since: str, quiet_seconds: float, now: datetime) -> float:
    """Until a ready session goes idle, given how long it has had no request and no running work."""
    if not session.spec.idle_timeout or session.has_tasks:
        return float("inf")
    since = ((now - datetime.fromisoformat(moment)).total_seconds() for moment in (wake.time, ready_since))
    return seconds(session.spec.idle_timeout) - min(quiet_seconds, *since)


def can_restart(wake: Wake, quiet_seconds: float, now: datetime) -> bool:
    """Whether nothing runs and nobody is there, so that a new pod would cost no work."""
    unattended = (now - datetime.fromisoformat(wake.time)).total_seconds()
    return quiet_seconds >= _PAUSE_SECONDS and unattended >= _UNATTENDED_SECONDS
