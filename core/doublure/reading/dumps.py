"""Bytes as `xxd`, `hexdump`, `od` and `tcpdump` print them. An agent asks for these to see a file's line ends."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from doublure.text.allowance import spend
from doublure.text.scanning import Scanner
from doublure.text.view import View

_BYTE, _WORD = "[0-9a-fA-F]{2}", "[0-9a-fA-F]{4}"
_OFFSET = r"[ \t]*+(?:0x)?[0-9a-fA-F]{4,16}+"
_AS_TEXT = r"(?:  [^\n]{0,120})?"
# Asked for two types, `od` prints each row twice.
_AGAIN = r"(?:\r?\n {7}[^\n]{4,64})?"
_CHARACTER = r"(?:   [ -~]|  \\[0abfnrtv]| [0-3][0-7]{2})"
_ROW_OF_A_DUMP = Scanner(
    rf"(?:{_BYTE} ){{7}}{_BYTE}|(?:{_WORD} ){{3}}{_WORD}|: {_WORD}{_WORD} {_WORD}|(?:  {_BYTE}){{8}}"
    rf"|(?: [01][0-7]{{2}}){{8}}|(?m:^[0-9a-f]{{60}}$)|(?:   [!-~]){{4}}"
)
_FEWEST_BYTES, _BYTES_A_ROW, _LONGEST_ROW = 8, 16, 200
_ESCAPES = {f"\\{letter}": byte for letter, byte in zip("0abfnrtv", b"\0\a\b\f\n\r\t\v", strict=True)}
_ESCAPED = {byte: escape for escape, byte in _ESCAPES.items()}


class Dump(NamedTuple):
    start: int
    end: int
    data: bytes
    render: Callable[[bytes], str]
    is_certain: bool
    """A short first row may be a card's number after a line's."""


def _swapped(cells: str) -> bytes:
    """`hexdump` and `od -x` print each two bytes as one little-endian number."""
    return b"".join(bytes.fromhex(word)[::-1] for word in cells.split())


def _characters(cells: str) -> bytes:
    shown = (cells[at : at + 4].strip() or " " for at in range(0, len(cells), 4))
    return bytes(int(cell, 8) if len(cell) == 3 else _ESCAPES.get(cell, ord(cell[0])) for cell in shown)


def _rows(data: bytes) -> Iterator[tuple[int, bytes]]:
    return ((at, data[at : at + _BYTES_A_ROW]) for at in range(0, len(data), _BYTES_A_ROW))


def _as_hex(data: bytes) -> str:
    def as_text(row: bytes) -> str:
        return "".join(chr(byte) if 32 <= byte < 127 else "." for byte in row)

    return "\n".join(f"{at:08x}  {row.hex(' '):47}  |{as_text(row)}|" for at, row in _rows(data))


def _as_characters(data: bytes) -> str:
    def cell(byte: int) -> str:
        return _ESCAPED.get(byte) or (chr(byte) if 32 <= byte < 127 else f"{byte:03o}")

    return "\n".join(f"{at:07o}" + "".join(f"{cell(byte):>4}" for byte in row) for at, row in _rows(data))


class _Layout(NamedTuple):
    row: str
    """Its group is the cells."""
    read: Callable[[str], bytes] = bytes.fromhex
    render: Callable[[bytes], str] = _as_hex
    first_row: str = ""


_LAYOUTS = {
    "xxd and tcpdump": _Layout(rf"{_OFFSET}: {{1,2}}((?:{_BYTE}){{2,4}}+(?: (?:{_BYTE}){{1,4}}+)*+|{_BYTE}){_AS_TEXT}"),
    "hexdump and od -x": _Layout(rf"[0-9a-f]{{7}}((?: {_WORD}){{1,8}}+) *+", _swapped),
    "hexdump -C, od -t x1 and Format-Hex": _Layout(
        rf"(?:{_OFFSET}:?)? {{1,3}}((?:{_BYTE} ){{8}} {_BYTE}(?: {_BYTE}){{0,7}}+|{_BYTE}(?: {_BYTE})*+){_AS_TEXT}"
    ),
    "xxd -p": _Layout(rf"((?:{_BYTE}){{1,30}}+)", first_row=r"(?=[0-9a-f]{60}\r?\n)"),
    "od -c and -b": _Layout(rf"[0-9a-f]{{7}} ??({_CHARACTER}{{1,16}}){_AGAIN} *+", _characters, _as_characters),
    "od -c with no offsets": _Layout(rf"({_CHARACTER}{{1,16}})", _characters, _as_characters),
    "od -t x1 with -c": _Layout(rf"[0-7]{{7}}((?:  {_BYTE}){{1,16}}){_AGAIN}"),
}
_COMPILED = [
    (re.compile(rf"(?m)^{one.first_row}{one.row}\r?$"), re.compile(rf"(?m)\n(?:\*\r?\n)?{one.row}\r?$"), one)
    for one in _LAYOUTS.values()
]


def find(view: View) -> Iterator[Dump]:
    """In the original, since the view would read the `\\n` that `od` prints as the end of a row."""
    done = 0
    for sign, _ in _ROW_OF_A_DUMP.ranges(view.data):
        at = view.raw_range(sign, sign + 1)[0]
        if at >= done and (line := _line_start(view.raw, at)) is not None and (dump := _around(view.raw, line, done)):
            done = dump.end
            yield dump._replace(start=view.position(dump.start), end=view.position(dump.end))


def _line_start(raw: str, at: int) -> int | None:
    """`None` in a line that is too long to be a row."""
    start = raw.rfind("\n", max(0, at - _LONGEST_ROW), at) + 1
    return start if start or at <= _LONGEST_ROW else None


def _around(raw: str, line: int, earliest: int) -> Dump | None:
    for first_row, next_row, layout in _COMPILED:
        if not (row := first_row.match(raw, line)) or len(layout.read(row[1])) < _FEWEST_BYTES:
            continue
        # A row of mostly spaces gives no sign of itself.
        while row.start() > earliest and (above := _row_above(raw, row.start(), first_row)):
            row = above
        start, data = row.start(), bytearray(layout.read(row[1]))
        is_certain = len(data) >= _BYTES_A_ROW
        while following := next_row.match(raw, row.end()):
            spend()
            data += layout.read((row := following)[1])
        return Dump(start, row.end(), bytes(data), layout.render, is_certain)
    return None


def _row_above(raw: str, line: int, row: re.Pattern[str]) -> re.Match[str] | None:
    start = _line_start(raw, line - 1)
    return None if start is None else row.fullmatch(raw, start, line - 1)
