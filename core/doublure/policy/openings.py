"""What a policy lets out in clear, in words that hold no value."""

from typing import NamedTuple

from doublure.policy.masking import Rule
from doublure.policy.model import Policy

OTHER_CLASSES = "otherClasses"


class Opening(NamedTuple):
    source: str
    target: str
    kind: str


def target_of(rule: Rule) -> str:
    """`value`, `zone`, `network` or `class`."""
    return next((name for name in ("value", "zone", "network") if getattr(rule, name)), "class")


def class_of(rule: Rule) -> str:
    return rule.kind or ("ip" if rule.network else "host, email" if rule.zone else "any")


def openings(policy: Policy) -> list[Opening]:
    rules = [(f"rules[{index}]", rule) for index, rule in enumerate(policy.rules) if rule.action == "open"]
    opened = [Opening(source, target_of(rule), class_of(rule)) for source, rule in rules]
    opened += [Opening("classes", "class", kind) for kind, rule in policy.classes.items() if rule.action == "open"]
    if policy.other_classes == "open":
        opened.append(Opening(OTHER_CLASSES, "class", "every other"))
    return opened
