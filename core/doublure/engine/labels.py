"""What a label looks like, for the checks that must tell one from a real value."""

import re
from collections.abc import Iterable

from doublure.engine.masking.documents import LITERAL
from doublure.policy import Policy
from doublure.text.edits import Coverage
from doublure.text.spans import Span
from doublure.values.classes import Kind


class Labels:
    """The labels that a policy could issue, whether or not it has."""

    def __init__(self, policy: Policy) -> None:
        self.fixed = {f"[{rule.label}]": rule.value for rule in policy.rules if rule.label and rule.value}
        kinds = "|".join((*Kind, LITERAL, *(custom.name for custom in policy.custom)))
        self.pattern = re.compile("|".join([rf"\[(?:{kinds})-[0-9]+\]", *map(re.escape, self.fixed)]), re.I | re.ASCII)

    def kinds_beside(self, text: str, spans: Iterable[Span]) -> set[str]:
        """The classes of the spans that hold more than labels. A field is its class even when a label fills it."""
        labelled = Coverage(label.span() for label in self.pattern.finditer(text))
        return {
            str(kind)
            for start, end, kind in spans
            if not labelled.touches(start, end)
            or any(character.isalnum() for first, last in labelled.gaps(start, end) for character in text[first:last])
        }


def with_labels(policy: Policy) -> Policy:
    """`policy`, with labels for every class whatever its style."""
    classes = {kind: rule.model_copy(update={"style": None}) for kind, rule in policy.classes.items()}
    return policy.model_copy(update={"style": "labels", "classes": classes})
