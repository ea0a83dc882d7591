"""What the agent's tools may do."""

from doublure.policy.base import Section


class Hook(Section):
    """What the agent's tools may do."""
