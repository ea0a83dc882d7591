"""Finds values by their shape and their position. Each recogniser is a pure function of a `View`, linear in time."""

from collections.abc import Sequence

from doublure.text.allowance import check_time, counted_values
from doublure.text.spans import Span
from doublure.text.view import View


def recognise(view: View) -> list[Span]:
    """What every recogniser finds, in the view's offsets. Spans may overlap."""
    return recognise_each([view])[0]


def recognise_each(views: Sequence[View]) -> list[list[Span]]:
    # Imported here so that a part which needs one recogniser, such as the hook, does not load them all.
    from doublure.recognisers import addresses, codes, names, places, secrets

    found: list[list[Span]] = [[] for _ in views]
    # One recogniser reads every text before the next starts, so that its automata stay in the processor's cache.
    for find in (secrets.find, addresses.find, codes.find, *names.FINDERS, places.find):
        for spans, view in zip(found, views, strict=True):
            check_time()
            spans += counted_values(view.text, find(view))
    return found
