"""What the hook answers, in Claude Code's format."""

from typing import Any, NamedTuple, Self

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


def render(objection: Objection | None) -> dict[str, Any]:
    """`{}` is no opinion. `allow` is never answered, since it would skip the person's own permission prompt."""
    if objection is None:
        return {}
    text = f"{objection.reason} {objection.instead}"
    if objection.denies:
        answer = {"permissionDecision": "deny", "permissionDecisionReason": f"Doublure ({objection.rule}): {text}"}
    else:
        answer = {"additionalContext": f"Doublure: {text}"}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **answer}}
