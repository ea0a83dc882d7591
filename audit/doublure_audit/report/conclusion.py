"""What the reader must know first: what has leaked, what cannot be trusted, and what was not checked."""

from collections.abc import Iterator
from typing import Literal

import msgspec

from doublure_audit.report.facts import Facts


class Point(msgspec.Struct):
    level: Literal["leaked", "broken", "opened", "not checked"]
    text: str


class Conclusion(msgspec.Struct):
    text: str
    points: list[Point]
    """The worst first."""


_BY_THE_WORST = {
    "leaked": "Real values have reached the provider.",
    "broken": "A safeguard has failed, so this report cannot show that nothing leaked.",
    "opened": "Some data goes to the provider unmasked, because a rule or a person allowed it.",
    "not checked": "No leak is known, but not everything has been checked.",
}
_CLEAN = "No leak was found in what was sent."


def conclude(facts: Facts) -> Conclusion:
    points = [
        *(Point("leaked", text) for text in _leaked(facts)),
        *(Point("broken", text) for text in _broken(facts)),
        *(Point("opened", text) for text in _opened(facts)),
        *(Point("not checked", text) for text in _not_checked(facts)),
    ]
    return Conclusion(_BY_THE_WORST[points[0].level] if points else _CLEAN, points)


def unaudited(facts: Facts) -> str | None:
    """Why the latest audit does not cover all that was sent."""
    if facts.audit is None:
        return "What was sent has never been audited"
    if later := facts.requests - int(facts.audit.results.get("requests", 0)):
        return f"Requests sent since the audit of {facts.audit.at[:10]}: {later:,}"
    if not facts.audit.results.get("whole"):
        return "The latest audit took a sample, had a spec of its own, or did without the name model"
    return None


def _leaked(facts: Facts) -> Iterator[str]:
    if facts.leaks:
        found = ", ".join(f"{name} ({count:,})" for name, count in facts.leaks.items())
        yield f"An audit found real values in what was sent: {found}. `doublure audit --sent` says what to do."
    if facts.exposed:
        yield f"Values that were sent in clear, and recognised only later: {facts.exposed:,}."


def _broken(facts: Facts) -> Iterator[str]:
    if not facts.log.intact:
        yield "The access log does not verify. Entries may have been changed or removed, an audit's among them."
    if facts.times_reanchored:
        yield "The access log was anchored afresh, after a restore or a loss. Some of its history may be missing."
    if facts.isolated is False:
        yield "Isolation has failed: the agent had a route that avoids masking."
    if facts.recall and facts.recall.results.get("passed") != "yes":
        yield "The latest `doublure eval` failed: masking misses more of this project's values than its policy allows."


def _opened(facts: Facts) -> Iterator[str]:
    if facts.opened_classes:
        yield f"Every value of these classes is, or was, sent in clear: {', '.join(facts.opened_classes)}."
    if single := sum(one.target != "class" for one in facts.opened):
        yield f"Rules and answers that send a value, a domain or a network in clear: {single:,}."
    if facts.overruled:
        yield f"Values that looked like secrets, and that a person let pass: {facts.overruled:,}."
    if unread := sum(facts.unread.values()):
        yield f"Images, files and connections that passed with no masking: {unread:,}."


def _not_checked(facts: Facts) -> Iterator[str]:
    if reason := unaudited(facts):
        yield f"{reason}. Run `doublure audit --sent`, or for a session `kubectl doublure audit`."
    if facts.isolated is None:
        yield "Nothing proves that all of the agent's traffic went through masking: that takes a session on a cluster."
