"""What stands on either side of the name model: the choice of what it reads, and the weighing of what it finds."""

from doublure.recognisers.prose.choosing import passages
from doublure.recognisers.prose.weighing import credible

__all__ = ["credible", "passages"]
