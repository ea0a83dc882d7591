"""A word whose first letter is in brackets, as in `ps aux | grep '[n]orvik'` and `[Nn]orvik`."""

import re
from collections.abc import Callable, Iterator

from doublure.surrogates.coinage import LONGEST, SHORTEST
from doublure.text.edits import Edit

SO_FAR = re.compile(rf"\[(?:[A-Za-z]{{0,2}}|[A-Za-z]{{1,2}}\][a-z]{{0,{LONGEST}}}(?:\\?\.[a-z.\\]{{0,12}}|\\)?)\Z")
LONGEST_SPELLING = LONGEST + len(r"[Nn]\.example\.com")

_IN_BRACKETS = re.compile(rf"\[([A-Za-z]{{1,2}})\]([a-z]{{{SHORTEST - 1},{LONGEST}}})")


def find(text: str, real_of: Callable[[str], str | None]) -> Iterator[tuple[Edit, str]]:
    """Each edit, with its surrogate. `real_of` gives the real word of a surrogate in lower case."""
    for found in _IN_BRACKETS.finditer(text):
        letters, rest = found.groups()
        if len(set(letters.lower())) == 1 and (real := real_of(letters[0].lower() + rest)) and real[0].isalnum():
            first = "".join(real[0].upper() if letter.isupper() else real[0] for letter in letters)
            yield Edit(*found.span(), f"[{first}]{real[1:]}"), letters[0].lower() + rest
