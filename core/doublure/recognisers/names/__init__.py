"""Names of machines, accounts, projects and people: by their shape, their key or their place in a line."""

from collections.abc import Iterator

from doublure.recognisers.names import dotted, hostlike, keyed, listings, locators, positions
from doublure.spans import Span
from doublure.view import View


def find(view: View) -> Iterator[Span]:
    for recogniser in (dotted, locators, positions, keyed, listings, hostlike):
        yield from recogniser.find(view)
