"""Questions about values that no rule names, and the answers that people give."""

from doublure.project.review.review import Review

__all__ = ["Review"]
