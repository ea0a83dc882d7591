"""What a request to the model may hold."""

from doublure.policy.base import Section


class ModelApi(Section):
    """What a request to the model may hold."""
