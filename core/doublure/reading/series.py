"""Values that open with a capital or have no case, and which of them stand in the same place of records that are alike.

No header or known key is needed: the place is the key before a value, its list, or how many cells precede it.
"""

import re
from collections.abc import Iterable, Iterator

from doublure.text.scanning import Scanner
from doublure.text.view import View

Cell = tuple[int, int]

_WORD = r"[A-Za-z~]+(?:['-][A-Za-z~]+)*"
_WORDS = rf"[A-Z]{_WORD}(?:(?: [A-Z]\.| &)? {_WORD}){{0,3}}|~{{2,5}}(?: ~{{1,4}})?"
_CAPITALISED = Scanner(rf"""(?m)(?:^|["'>|,;\t=]|[:-] ) *({_WORDS}) *(?:["'<|,;\t)]|\r?$)""")
_CLOSES_A_KEY = re.compile(r""";?["'] ?(?::|=>)""")
_KEY_BEFORE = re.compile(r"""(\w+)["']? ?(?:[:=]>?|>) *["']?\Z""")
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_OPENS_A_RECORD = re.compile(r"[({\[][^({\[]*\Z")
_SEPARATOR = re.compile(r"[|,;\t]")
_LONGEST_KEY, _LONGEST_RECORD = 48, 400
_IN_A_LIST = -1


def capitalised_cells(view: View) -> Iterator[Cell]:
    """Up to four words that fill a string, a cell, an element or a setting."""
    return (cell for cell in _CAPITALISED.finds(view.data) if not _CLOSES_A_KEY.match(view.text, cell[1]))


def is_quoted(text: str, cell: Cell) -> bool:
    start, end = cell
    return text[end : end + 1] in ('"', "'") and text[start - 1 : start] == text[end]


def in_series(text: str, cells: Iterable[Cell]) -> list[list[Cell]]:
    """With no key to show that two cells belong together, they must be near each other."""
    found: list[list[Cell]] = []
    last: dict[tuple[str | int, bool], list[Cell]] = {}
    for cell in cells:
        place = _place(text, cell[0] - (quoted := is_quoted(text, cell)))
        series = last.get((place, quoted))
        if series is None or (isinstance(place, int) and cell[0] - series[-1][1] > _LONGEST_RECORD * 2):
            found.append(series := [])
            last[place, quoted] = series
        series.append(cell)
    return found


def _place(text: str, start: int) -> str | int:
    if key := _KEY_BEFORE.search(text, max(0, start - _LONGEST_KEY), start):
        return key[1]
    line = text[max(0, start - _LONGEST_RECORD) : start].rpartition("\n")[2]
    record = opened[0] if (opened := _OPENS_A_RECORD.search(line)) else line
    return _IN_A_LIST if record.startswith("[") else len(_SEPARATOR.findall(_QUOTED.sub("", record)))
