"""What the engine asks of a named-entity detector, embedded or remote."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from doublure.text.spans import Span


class Detector(Protocol):
    def detect(self, texts: Sequence[str]) -> list[list[Span]]:
        """Return the people, organisations and places in each text, by code point.

        Every character is read, however long the text. Any failure or time-out raises `DetectorError`.
        """


@runtime_checkable
class ExtendedDetector(Detector, Protocol):
    """A detector that may hold a team's own recognisers. Unlike the name model, they are shown every text as it is."""

    def has_recognisers(self) -> bool: ...

    def recognise(self, texts: Sequence[str]) -> list[list[Span]]:
        """Return what they find in each text, under any class."""
