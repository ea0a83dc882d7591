"""Where else the agent may connect."""

from doublure.policy.base import Section


class Egress(Section):
    """Where else the agent may connect."""
