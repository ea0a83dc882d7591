"""Carries an offset in a masked text over to the real one, for citations."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Any

from doublure.engine.engine import Masker
from doublure.values.references import REFERENCE


class Offsets:
    def __init__(self, masker: Masker, masked: str, real: str) -> None:
        changes = sorted(
            [*(span[:2] for span in masker.surrogates(masked)), *(match.span() for match in REFERENCE.finditer(masked))]
        )
        # The stretches that both texts have: where each starts in the masked text, in the real one, and its length.
        self._stretches: list[tuple[int, int, int]] = []
        self._length = len(real)
        start = at = 0
        replaced = ""
        for end, after in [*changes, (len(masked), len(masked))]:
            if end < start:
                continue
            stretch = masked[start:end]
            # A secret, or a label that stands for several spellings, has a length that only the real text tells.
            found = at + len(replaced) if real.startswith(replaced + stretch, at) else real.find(stretch, at)
            if found >= 0 and (stretch or real.startswith(replaced, at)):
                self._stretches.append((start, found, len(stretch)))
                at = found + len(stretch)
            start, replaced = after, masker.restore(masked[end:after])

    def move(self, citation: dict[str, Any], starts: Iterable[str], ends: Iterable[str]) -> dict[str, Any]:
        """The citation, with the offsets that it has under those keys moved."""
        moves = dict.fromkeys(starts, self.start) | dict.fromkeys(ends, self.end)
        return citation | {
            key: move(citation[key]) for key, move in moves.items() if isinstance(citation.get(key), int)
        }

    def start(self, offset: int) -> int:
        """An offset inside a surrogate moves to the start of its value."""
        index = bisect_right(self._stretches, offset, key=lambda stretch: stretch[0]) - 1
        if index < 0:
            return 0
        masked, real, length = self._stretches[index]
        return real + min(offset - masked, length)

    def end(self, offset: int) -> int:
        """An offset inside a surrogate moves to the end of its value."""
        index = bisect_right(self._stretches, offset, key=lambda stretch: stretch[0])
        if index and offset <= self._stretches[index - 1][0] + self._stretches[index - 1][2]:
            return self.start(offset)
        return self._stretches[index][1] if index < len(self._stretches) else self._length
