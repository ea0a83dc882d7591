"""What the engine asks of a named-entity detector, embedded or remote."""

from collections.abc import Sequence
from typing import Protocol

from doublure.text.spans import Span


class Detector(Protocol):
    def detect(self, texts: Sequence[str]) -> list[list[Span]]:
        """Return the people, organisations and places in each text, by code point.

        Every character is read, however long the text. Any failure or time-out raises `DetectorError`.
        """
