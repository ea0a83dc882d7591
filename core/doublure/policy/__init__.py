"""The policy's schema, and reading it from YAML."""

from doublure.policy.loading import load_policy, parse_policy
from doublure.policy.model import Policy

__all__ = ["Policy", "load_policy", "parse_policy"]
