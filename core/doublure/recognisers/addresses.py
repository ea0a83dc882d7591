"""IPv4 and IPv6 addresses and networks, less the versions and dates that look like them."""

import re
from collections.abc import Iterator

from doublure.recognisers import versions
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View
from doublure.values.classes import Kind
from doublure.values.networks import PRIVATE, Net
from doublure.values.notation import Written, is_a_bare_prefix, locate

_NAMES_AN_ADDRESS = re.compile(r"(?:ip|ec2|host|static|pool|node|addr|dyn|dhcp|cpe|vm|srv)[-_]\Z")
_DOMAIN_AFTER = re.compile(r"\.[a-z][a-z0-9-]*\.[a-z]")
# After these, no word says that it is a version.
_PLAINLY_PLACED = re.compile(r"[^nrevdspaklt,0-9:] |.?[\n(\[]|$")
# As Erlang logs them.
_YEAR_AND_TIME = re.compile(r"20[1-9]\d::\d\d:\d\d:\d\d")
# `Win2000::Address`.
_IN_A_QUALIFIED_NAME = re.compile(r"(?<=[a-z])\d{4}::[a-f]*+[g-z_]")
_BEFORE_A_STEP = frozenset(".-achlmqstv")
_A_PATH = re.compile(r"m ?[-.\d](?:[-.,\d\s]|z?[achlmqstv](?![a-z])){8,}+")
_LONGEST_PATH = 4000
_LOOK_BACK = 24


def find(view: View) -> Iterator[Finding]:
    kind, evidence = Kind.IP, Evidence.SHAPE
    return (Finding(at, end, kind, evidence) for at, end, written in locate(view) if _is_meant(view, at, end, written))


def _is_meant(view: View, start: int, end: int, written: Written) -> bool:
    text, net = view.lower, written.net
    if net.width == 128:
        return not (_YEAR_AND_TIME.fullmatch(text, start, end) or _IN_A_QUALIFIED_NAME.match(text, start))
    if is_a_bare_prefix(text[start:end]):
        return net.value >> 24 != 10 and PRIVATE.covering(net) is not None
    if text[start - 1 : start] in _BEFORE_A_STEP and _is_in_a_drawing(text, start):
        return False
    is_dotted = "." in text[start : start + 4]
    if is_dotted and versions.is_small(net) and text[end - 1] != "." and versions.is_plainly_one(view, start, end, net):
        return False
    if is_dotted and text[end - 1] != "." and _PLAINLY_PLACED.match(text[max(0, start - 2) : start]):
        return True
    private = written.write is not None and PRIVATE.covering(Net(32, net.value, 32)) is not None
    before = text[max(0, start - _LOOK_BACK) : start]
    if not is_dotted:
        # No date or version opens with so high a number.
        ends_a_name = net.value >> 24 > 99 and before[-2:-1].isalpha() and before.endswith("-")
        named = ends_a_name or _NAMES_AN_ADDRESS.search(before) or _DOMAIN_AFTER.match(text, end)
        return written.write is not None and bool(named or (private and not before[-1:].isalnum() and _is_no_date(net)))
    if text[end - 1] == ".":
        return private or (net.length == 24 and net.value >> 24 > 30)
    if versions.is_called_one(text, start):
        return False
    return private or not versions.is_of_a_package(view, start, end, net)


def _is_in_a_drawing(text: str, start: int) -> bool:
    """An SVG path runs its numbers together: `l.12.04.31.27z`."""
    opening = text.rfind('"', max(0, start - _LONGEST_PATH), start)
    return opening >= 0 and _A_PATH.fullmatch(text, opening + 1, start) is not None


def _is_no_date(net: Net) -> bool:
    first, *rest = net.value.to_bytes(4)
    return first != 10 or max(rest) > 31 or min(rest) < 10
