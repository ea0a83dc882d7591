"""Logins that are made from a person's name, as in `tnowak` and `marakowalski`, wherever they stand as a word."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from doublure.recognisers.prose.sentences import is_in_another_language
from doublure.text.allowance import counted
from doublure.text.lexicon import is_coined, is_everyday, long_list, words
from doublure.text.scanning import Scanner
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View
from doublure.values.classes import Kind

_APART_BEFORE = re.compile(r"""(?:^|[\s"'`(\[,;|@=:])\Z""")
_APART_AFTER = re.compile(r"""\d{0,2}(?! ?[=(]|[\w/-]|\.\w)""")
_COLUMN = Scanner(r"(?m)(?:^[ \t]*(?:- )?[a-z][a-z0-9._-]*,?\r?(?:\n|\z)){4,}")
_ITEM = re.compile(r"[a-z][a-z0-9._-]*")
_SHORTEST, _LONGEST = 6, 24
_SHORTEST_GIVEN_NAME = 3
# The list of surnames has about a third of a real team's.
_FEWEST_IN_A_COLUMN, _SHARE_OF_A_COLUMN = 2, 0.2


def among(vocabulary: Iterable[str]) -> list[str]:
    return [word for word in vocabulary if _SHORTEST <= len(word) <= _LONGEST and _is_made_from_a_name(word)]


def at(view: View, places: Iterable[tuple[int, int]]) -> Iterator[Finding]:
    """`places` are where the words that `among` gave stand. In a column of logins, the other items are logins too."""
    found = [span for span in places if _stands_as_a_login(view, *span)]
    yield from (Finding(*span, Kind.USER, Evidence.GUESS) for span in found)
    starts = {start for start, _ in found}
    for start, end in _COLUMN.ranges(view.data) if len(found) >= _FEWEST_IN_A_COLUMN else ():
        items = list(counted(_ITEM.finditer(view.folded, start, end)))
        if sum(item.start() in starts for item in items) >= max(_FEWEST_IN_A_COLUMN, _SHARE_OF_A_COLUMN * len(items)):
            yield from (
                Finding(*item.span(), Kind.USER, Evidence.POSITION) for item in items if not is_everyday(item[0])
            )


@lru_cache(maxsize=16384)
def _is_made_from_a_name(word: str) -> bool:
    given, surnames = words("given-names"), long_list("surnames")
    cuts = range(_SHORTEST_GIVEN_NAME, len(word) - _SHORTEST_GIVEN_NAME)
    has_the_form = word[1:] in surnames or any(word[:cut] in given and word[cut:] in surnames for cut in cuts)
    return has_the_form and is_coined(word) and word not in surnames and word not in given


def _stands_as_a_login(view: View, start: int, end: int) -> bool:
    """Not as a variable or a folder, and not in a sentence of a language whose words we cannot tell from names."""
    text = view.text
    is_apart = _APART_BEFORE.search(text, max(0, start - 1), start) and _APART_AFTER.match(text, end)
    is_plain = text[start:end].islower() and text[start:end].isascii()
    return bool(is_apart) and is_plain and not is_in_another_language(view.folded, start, end)
