"""Text hidden in base64, which is masked like any other and then encoded again."""

import base64
import binascii
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from doublure.text.scanning import Scanner
from doublure.text.view import View

_ALPHABET = "[A-Za-z0-9+/]"
# Encoded text always has a capital near its start, which rules out hashes and most paths at no cost.
_RUN = Scanner(rf"{_ALPHABET}*[A-Z]{_ALPHABET}{{9,}}=?=?")
_NEXT_LINE = re.compile(rf"\r?\n[ \t]*({_ALPHABET}+=?=?)(?=[\r\n\"']|$)")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\x7f]")
_SHORTEST = 12
_WRAPPED_WIDTHS = range(60, 81, 4)


class Encoded(NamedTuple):
    start: int
    end: int
    text: str


def find(view: View) -> Iterator[Encoded]:
    folded, done = view.folded, 0
    for start, end in _RUN.ranges(view.data):
        if start < done:
            continue
        lines = [folded[start:end]]
        while len(lines[-1]) in _WRAPPED_WIDTHS and (line := _NEXT_LINE.match(folded, end)):
            lines.append(line[1])
            end = line.end()
        done = end
        if text := decode("".join(lines)):
            yield Encoded(start, end, text)
        elif "/" in lines[0]:
            parts = re.finditer(rf"[^/]{{{_SHORTEST},}}", lines[0])
            yield from (Encoded(start + p.start(), start + p.end(), text) for p in parts if (text := decode(p[0])))


def encode(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


def decode(run: str) -> str | None:
    return _decode_short(run) if len(run) < 100 else _decode(run)


def _decode(run: str) -> str | None:
    bare = run.rstrip("=")
    # What was cut off in mid-character is read as far as it goes.
    bare = bare[:-1] if len(bare) % 4 == 1 else bare
    try:
        text = base64.b64decode(bare + "==").decode() if len(run) >= _SHORTEST else ""
    except (binascii.Error, UnicodeDecodeError):
        return None
    return None if _CONTROL.search(text) else text


_decode_short = lru_cache(maxsize=8192)(_decode)
