"""What the operator concludes about a session, and how that becomes conditions."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from doublure_operator.resources.session import Condition

_LONGEST_MESSAGE = 1024


class Verdict(NamedTuple):
    """A condition's status and reason. The message says what is wrong and what to do, and holds no real value."""

    status: Literal["True", "False", "Unknown"]
    reason: str
    message: str


def holds(reason: str, message: str) -> Verdict:
    return Verdict("True", reason, message)


def fails(reason: str, message: str) -> Verdict:
    return Verdict("False", reason, message)


def kubectl_advice(arguments: str, namespace: str) -> str:
    """A command for a message. Pasted without its namespace, it could act on another team's object of that name."""
    return f"`kubectl {arguments} -n {namespace}`"


def conditions(
    before: tuple[Condition, ...], verdicts: Mapping[str, Verdict], generation: int, now: str
) -> tuple[Condition, ...]:
    """`before`, with each verdict in the place of its condition. A condition with no verdict stays as it was."""
    merged = {condition.type: condition for condition in before}
    for kind, verdict in verdicts.items():
        old = merged.get(kind)
        merged[kind] = Condition(
            type=kind,
            status=verdict.status,
            reason=verdict.reason,
            message=verdict.message[:_LONGEST_MESSAGE],
            observed_generation=generation,
            last_transition_time=old.last_transition_time if old and old.status == verdict.status else now,
        )
    return tuple(merged[kind] for kind in sorted(merged))


def with_new_reason(before: tuple[Condition, ...], after: tuple[Condition, ...]) -> Iterator[Condition]:
    """The conditions that deserve an Event: those with a new reason. One that borrows another's is told once."""
    told = {(condition.status, condition.reason) for condition in before}
    for condition in after:
        if condition.status != "Unknown" and (condition.status, condition.reason) not in told:
            told.add((condition.status, condition.reason))
            yield condition
