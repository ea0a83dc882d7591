"""Numbers and codes, which people write with any separators: `4111 1111`, `4111-1111`."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate, compress, islice
from string import ascii_letters, digits
from typing import TypeVar

from doublure.text.finder import Finder
from doublure.text.view import View

T = TypeVar("T")

# Anything shorter turns up by chance, and would be restored wrongly.
SHORTEST_CODE = 8
# No more of a stream is held back for a code.
LONGEST_SPELLING = 96

_SEPARATORS = bytes(byte for byte in range(256) if not bytes([byte]).isalnum())
_IS_A_CHARACTER = bytes(byte not in _SEPARATORS for byte in range(256))
_CHARACTERS = frozenset(ascii_letters + digits)
_CHARACTER = re.compile(r"[A-Za-z0-9]")
_GROUPED = re.compile(r"[A-Za-z0-9]++(?:[ .:/()_+\\-]{1,3}+[A-Za-z0-9]++)*+")
_GROUP_START = re.compile(r"(?<![A-Za-z])[A-Za-z]|(?<![0-9])[0-9]")
_CHUNK = 64


def compact(folded: str) -> str:
    data = folded.encode("ascii")
    return folded if data.isalnum() else data.translate(None, _SEPARATORS).decode()


def spread(code: str, model: str) -> str:
    """`code`, with the separators of `model`."""
    characters = iter(code)
    return "".join([next(characters) if one in _CHARACTERS else one for one in model])


def is_a_code(text: str, start: int, end: int) -> bool:
    """Whether these characters are grouped as a code is, and are no part of a longer group."""
    ends_a_group = not _CHARACTER.match(text, end) or _GROUP_START.match(text, end)
    return bool(ends_a_group and _GROUP_START.match(text, start) and _GROUPED.fullmatch(text, start, end))


def find_codes(
    finder: Finder[T], view: View, fits: Callable[[str, int, int], bool] = is_a_code
) -> Iterator[tuple[int, int, T]]:
    """Where the finder's lower-case, compact patterns stand in the view, in any grouping that `fits`."""
    if not finder.payloads:
        return
    hits = finder.find(view.data.translate(None, _SEPARATORS).lower())
    if not hits:
        return
    text, chunks = view.folded, range(0, len(view.data), _CHUNK)
    before = [0, *accumulate(len(view.data[at : at + _CHUNK].translate(None, _SEPARATORS)) for at in chunks)]

    def locate(index: int) -> int:
        chunk = bisect_right(before, index) - 1
        places = range(chunk * _CHUNK, (chunk + 1) * _CHUNK)
        counted = compress(places, view.data[places.start : places.stop].translate(_IS_A_CHARACTER))
        return next(islice(counted, index - before[chunk], None))

    for first, after, payload in hits:
        start, end = locate(first), locate(after - 1) + 1
        if fits(text, start, end):
            yield start, end, payload


def unfinished_code(finder: Finder[T], folded: str, start: int) -> int:
    """Where the tail that could still become one of the finder's codes begins, or the text's length."""
    for group in _GROUP_START.finditer(folded, max(start, len(folded) - LONGEST_SPELLING)) if finder.payloads else ():
        tail = folded[group.start() :]
        code = compact(tail).lower().encode()
        could_grow = finder.continues(code) or (code in finder.payloads and tail[-1].isalnum())
        if could_grow and _GROUPED.fullmatch(tail + "0"):
            return group.start()
    return len(folded)
