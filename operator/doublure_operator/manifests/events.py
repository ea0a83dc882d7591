"""The Event that tells of a session's new condition."""

from doublure_operator import names
from doublure_operator.names import Manifest
from doublure_operator.resources.session import Condition, Session

# A condition is false for these reasons in a session that has no fault.
_ORDINARY = (
    "Starting",
    "SettingUp",
    "Restarting",
    "Suspended",
    "Idle",
    "SpecChanged",
    "RestartNeeded",
    "RestartPending",
    "Reconfiguring",
)


def event(session: Session, condition: Condition, now: str) -> Manifest:
    is_ordinary = condition.status == "True" or condition.reason in _ORDINARY
    return {
        "apiVersion": "v1",
        "kind": "Event",
        "metadata": {"generateName": f"{session.name}-", "namespace": session.namespace},
        "involvedObject": {**session.reference, "namespace": session.namespace},
        "type": "Normal" if is_ordinary else "Warning",
        "reason": condition.reason,
        "message": condition.message,
        "source": {"component": names.OPERATOR},
        "firstTimestamp": now,
        "lastTimestamp": now,
        "count": 1,
    }
