"""MAC addresses in every spelling. Those that are the same on every network stay."""

import re
from collections.abc import Iterator

from doublure.recognisers.rules import ByForm, ByKey, Range
from doublure.text.view import View
from doublure.values.classes import Kind

_HEX = "[0-9a-fA-F]"
_EVERYONES = re.compile(r"(?i)0{12}|f{12}|e{12}|01005e|3333|0180c2|01000c")
_TIME = re.compile(r"\d\d\D[01]\d\D[0-3]\d\D[0-2]\d\D[0-5]\d\D[0-5]\d")
_CUE = re.compile(r"(?i)mac|ether|hw|lladdr|bssid|physical|\) at")
_GOES_ON_BEFORE = re.compile(rf"(?:(?<![\w.]){_HEX}{{1,4}}|:(?!-))[:.-]\Z")
_GOES_ON_AFTER = re.compile(rf"[:.-](?:{_HEX}{{1,4}}\b|:)")
# Netfilter logs the two addresses and the frame's type as one run.
_FRAME_HEADER = 14 * 3 - 1
_LENGTH = 6 * 3 - 1


def _is_private(written: str) -> bool:
    octets = re.split("[:.-]", written)
    return not _EVERYONES.match("".join(octet.zfill(2) for octet in octets))


def _confirm(view: View, start: int, end: int) -> Iterator[Range]:
    text = view.folded
    written = text[start:end]
    if end - start == _FRAME_HEADER and text.endswith("MAC=", 0, start):
        starts = (start, start + _LENGTH + 1)
        yield from ((at, at + _LENGTH) for at in starts if _is_private(text[at : at + _LENGTH]))
        return
    groups = re.split("[:.-]", written)
    if len(groups) not in (3, 6) or _GOES_ON_BEFORE.search(text, max(0, start - 6), start):
        return
    only_digits = "".join(groups).isdigit()
    is_doubtful = len("".join(groups)) < 12 or _TIME.fullmatch(written) or (only_digits and len(groups) == 3)
    is_cued = _CUE.search(text, max(0, start - 32), start) or (only_digits and written.startswith("00"))
    if (is_cued or not is_doubtful) and not _GOES_ON_AFTER.match(text, end) and _is_private(written):
        yield start, end


BY_FORM = (
    ByForm(
        Kind.MAC,
        rf"(?:\b|_)({_HEX}{{1,2}}(?::{_HEX}{{1,2}}){{5,}}|{_HEX}{{2}}(?:-{_HEX}{{2}}){{5,}}"
        rf"|{_HEX}{{4}}\.{_HEX}{{4}}\.{_HEX}{{4}})(?:\b|_)",
        _confirm,
    ),
    ByForm(Kind.MAC, r"\b(?:enx|wlx)([0-9a-f]{12})\b"),
)
BY_KEY = (
    ByKey(
        Kind.MAC,
        rf"(?:{_HEX}{{12}}|{_HEX}{{4}}-{_HEX}{{4}}-{_HEX}{{4}}|{_HEX}{{6}}-{_HEX}{{6}}"
        rf"|{_HEX}{{2}}(?: {_HEX}{{2}}){{5}})(?![\w-])",
        lambda strength, written: _is_private(written),
    ),
)
