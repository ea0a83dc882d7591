"""A template's holes, as in `{{ db_user }}`. With each made a word, a line has the shape that it has when filled."""

import re
from collections.abc import Iterator

# One with a quote or a default inside is left, as a value may stand there.
_HOLE = (
    r"""\{\{[^{}'"\n]{1,100}\}\}|[$#%]\{[\w.]{1,100}\}|<%=[^%'"\n]{1,100}%>"""
    r"|\$(?!ORIGIN)[A-Z][A-Z_]{1,60}\b|<(?i:[a-z_-]{0,20}(?:user|name|login|role|host))>(?=:)"
)
# One that a word follows is left too, or that word would have no start: `${SUDO}sshpass`.
_IN_TEXT, _IN_DATA = re.compile(_HOLE), re.compile(rf"(?:{_HOLE})(?![A-Za-z])".encode())
# Each with its rarest byte, which is found fifty times quicker than two bytes are.
_OPENINGS = ((b"$", b"$"), (b"{", b"{{"), (b"#", b"#{"), (b"%", b"%{"), (b"%", b"<%"), (b">", b">:"))
_JOINS = "-._"


def filled(data: bytes) -> bytes:
    """As long as `data`, with underscores for each hole."""
    has_holes = any(byte in data and opening in data for byte, opening in _OPENINGS)
    return _IN_DATA.sub(lambda hole: b"_" * len(hole[0]), data) if has_holes else data


def around_holes(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """What is written out in a range: `quillon` of `quillon-${env}`."""
    holes = [hole.span() for hole in _IN_TEXT.finditer(text, start, end + 1) if hole.start() < end]
    if not holes:
        yield start, end
        return
    for first, last in zip([start, *(after for _, after in holes)], [*(at for at, _ in holes), end], strict=True):
        piece = text[first:last]
        if written := piece.strip(_JOINS):
            yield (at := first + piece.index(written)), at + len(written)
