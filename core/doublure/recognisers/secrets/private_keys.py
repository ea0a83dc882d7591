"""The body of a private key in PEM or PGP armour."""

from collections.abc import Iterator

from doublure.reading import armour
from doublure.text.view import View

_MARKER = armour.marker_of(r"PRIVATE KEY(?: BLOCK)?|Static key V1")


def find(view: View) -> Iterator[tuple[int, int]]:
    if "PRIVATE KEY" in view.text or "Static key" in view.text:
        yield from armour.bodies(view.text, _MARKER)
