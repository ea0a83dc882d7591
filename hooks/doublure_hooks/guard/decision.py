"""What the hook answers."""

from typing import Any, NamedTuple, Self

from doublure.agents.profile import Profile
from doublure.policy.hook import HookRule


class Objection(NamedTuple):
    """Why a call should not run, and what to do instead."""

    rule: str
    reason: str
    instead: str
    denies: bool = True

    @classmethod
    def of(cls, rule: HookRule, denies: bool = True) -> Self:
        return cls(rule.name, rule.reason, rule.instead, denies)


def failure(cause: str) -> Objection:
    return Objection("hook-failure", f"The hook could not check this call: {cause}.", "Try again, or tell the person.")


def render(objection: Objection | None, profile: Profile) -> dict[str, Any]:
    """`{}` is no opinion. `allow` is never answered, since it would skip the person's own permission prompt."""
    if objection is None:
        return {}
    text = f"{objection.reason} {objection.instead}"
    if objection.denies:
        return profile.denial(f"Doublure ({objection.rule}): {text}")
    return profile.advice(f"Doublure: {text}")
