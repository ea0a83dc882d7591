"""Finds values by their shape and their position. Each recogniser is a pure function of a `View`, linear in time."""

from doublure.spans import Span
from doublure.view import View


def recognise(view: View) -> list[Span]:
    """What every recogniser finds, in the view's offsets. Spans may overlap."""
    # Imported here so that a part which needs one recogniser, such as the hook, does not load them all.
    from doublure.recognisers import addresses, codes, names, places, secrets

    return [span for recogniser in (secrets, addresses, codes, names, places) for span in recogniser.find(view)]
