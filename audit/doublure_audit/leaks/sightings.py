"""What a recogniser reports, with all that is needed to weigh it."""

import re
from typing import NamedTuple

from doublure_audit.leaks.columns import Column

_WORDS_AFTER = re.compile(r"(?: [a-z]+(?:-[a-z]+)?\b(?!['’]t))*")


class Sighting(NamedTuple):
    """`text[start:end]`, in a cell of `column`, is said to be of `category`."""

    category: str
    start: int
    end: int
    text: str
    column: Column
    is_doubtful: bool = False
    """It may be a thing that is named like a person or a place."""
    score: float = 0
    """Presidio's, for what it or the name model found."""

    @property
    def value(self) -> str:
        return self.text[self.start : self.end]

    @property
    def before(self) -> str:
        return self.text[max(0, self.start - 30) : self.start]

    @property
    def after(self) -> str:
        return self.text[self.end : self.end + 30]

    @property
    def words_after(self) -> list[str]:
        """Those in lower case that follow it without a break."""
        found = _WORDS_AFTER.match(self.text, self.end, self.end + 80)
        return found[0].split() if found else []

    @property
    def is_whole_cell(self) -> bool:
        return self.end - self.start == len(self.text)

    @property
    def is_expected(self) -> bool:
        return self.column.hint == self.category
