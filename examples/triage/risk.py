"""A risk score that only asks whether two values are equal, so labels give the same score as real values."""

from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any

Event = dict[str, Any]

_QUICKEST_JOURNEY = timedelta(hours=2)
_POINTS = {"impossible travel": 50, "new city": 10, "success after a failure": 25}


def findings(sign_ins: list[Event]) -> dict[str, int]:
    """The points for each sign of trouble in one account's sign-ins, which come oldest first."""
    passed = [event for event in sign_ins if event["outcome"]["result"] == "SUCCESS"]
    failed_from = {event["client"]["ipAddress"] for event in sign_ins if event not in passed}
    signs = {
        "impossible travel": any(
            _where(first)["country"] != _where(then)["country"] and _when(then) - _when(first) < _QUICKEST_JOURNEY
            for first, then in pairwise(passed)
        ),
        "new city": len({_where(event)["city"] for event in passed}) > 1,
        "success after a failure": any(event["client"]["ipAddress"] in failed_from for event in passed[-1:]),
    }
    return {sign: _POINTS[sign] for sign, is_there in signs.items() if is_there}


def _where(event: Event) -> Any:
    return event["client"]["geographicalContext"]


def _when(event: Event) -> datetime:
    return datetime.fromisoformat(event["published"])
