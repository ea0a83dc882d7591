"""A sorted list of words that is searched as it is written, in a fifth of the memory of a set."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

_COMMENTS = re.compile(r"(?m)^#.*\n")
_WORDS_A_LINE = 12


class LongList:
    def __init__(self, text: str) -> None:
        """`text` has lines of words with spaces between them. From each comment to the next, they are in order."""
        sections = (section.splitlines() for section in _COMMENTS.split(text))
        self._sections = [[f" {line} " for line in lines] for lines in sections if lines]

    @classmethod
    def of(cls, words: Iterable[str]) -> "LongList":
        ordered = sorted(words)
        lines = (" ".join(ordered[at : at + _WORDS_A_LINE]) for at in range(0, len(ordered), _WORDS_A_LINE))
        return cls("\n".join(lines))

    def __contains__(self, word: str) -> bool:
        # `!` sorts just after a space, so the line before this is the last that opens with the word or an earlier one.
        whole, bound = f" {word} ", f" {word}!"
        for lines in self._sections:
            if whole in lines[bisect_right(lines, bound) - 1]:
                return " " not in word
        return False

    def __iter__(self) -> Iterator[str]:
        return (word for lines in self._sections for line in lines for word in line.split())
