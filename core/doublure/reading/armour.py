"""The body in PEM or PGP armour: whole, indented, in a diff, on one line, or cut off at either end."""

import re
from collections.abc import Iterable, Iterator

from doublure.reading.values import MARGIN
from doublure.values.references import holds_reference

# Between two lines of the body: white space, a margin, or the quotes of strings that code joins.
_GAP = rf"""(?:[ \t"',\\\r]|\+(?=[\s"'])|\n{MARGIN}(?:[ \t#>*]|-(?!--))*+)*+"""
_HEADER = re.compile(rf"{_GAP}(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n]{{0,200}}")
_CHUNK = re.compile(rf"{_GAP}([A-Za-z0-9+/=]++)(?=([ \t]*+\w)?)")
_BODY_LINE = re.compile(rf"""{MARGIN}[ \t"'#>*-]*+([A-Za-z0-9+/=]++)[\s"',+\\]*+""")
_FULL_LINE = 32
_SHORTEST_BODY = 12


def marker_of(labels: str) -> re.Pattern[str]:
    return re.compile(rf"--- ?(BEGIN|END) [A-Z0-9 ]{{0,40}}(?:{labels}) ?-{{3,5}}")


def bodies(text: str, markers: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    read, opened = 0, False
    for marker in markers.finditer(text):
        opens = marker[1] == "BEGIN"
        body = _after(text, marker.end()) if opens else _before(text, read, marker.start(), opened)
        read, opened = marker.end(), opens
        if body and body[1] - body[0] >= _SHORTEST_BODY:
            yield body


def bare_bodies(text: str, openings: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """With no armour, a body is known by how its first bytes are spelt."""
    read = 0
    for start, _ in openings:
        if start >= read and (body := _after(text, start)):
            read = body[1]
            yield body


def _after(text: str, at: int) -> tuple[int, int] | None:
    while header := _HEADER.match(text, at):
        at = header.end()
    start = end = short_lines = 0
    # The last line is short, and so is the checksum after it in PGP armour.
    while (chunk := _CHUNK.match(text, at)) and (not short_lines or chunk[1][0] == "="):
        if len(chunk[1]) < _FULL_LINE:
            if chunk[2] or text[chunk.end() : chunk.end() + 1] in (":", "_"):
                break  # the words that follow a key that is cut off
            short_lines += 1
        start, end, at = start or chunk.start(1), chunk.end(1), chunk.end()
    return (start, end) if start else None


def _before(text: str, floor: int, marker: int, opened: bool) -> tuple[int, int] | None:
    """What `_after` cannot reach: a key whose start is cut off, or one with a margin that is not known."""
    between = text[floor:marker]
    if opened:
        runs = [run.span() for run in re.finditer(rf"[A-Za-z0-9+/=]{{{_FULL_LINE},}}", between)]
        if not runs or holds_reference(between) or sum(end - start for start, end in runs) * 3 < len(between):
            return None
        reached = _after(text, floor)
        if reached and reached[1] >= floor + runs[-1][1]:
            return None
        last_line = between.rfind("\n", runs[-1][1])
        return floor + runs[0][0], floor + max(runs[-1][1], len(between[:last_line].rstrip()) if last_line > 0 else 0)
    start = end = 0
    at = text.rfind("\n", floor, marker)
    while at > floor:
        line_start = max(floor, text.rfind("\n", floor, at) + 1)
        line = _BODY_LINE.fullmatch(text, line_start, at)
        if not line or (end and len(line[1]) < _FULL_LINE):
            break
        start, end, at = line.start(1), end or line.end(1), line_start - 1
    return (start, end) if end else None
