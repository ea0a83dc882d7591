"""The ways in which an address or a network is written, and finding them in a text."""

import re
import socket
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from doublure.text.edits import apply
from doublure.text.scanning import Scanner
from doublure.text.view import View
from doublure.values.networks import PRIVATE, Net

_NUMBERS = Scanner(r"(?:\d+[._-])*\d+(?:\.\d+\.\d+|[_-]\d+[_-]\d+[_-]\d+)(?:[._-]\d+)*")
_IN_A_NAME = Scanner(r"\d+(?:[_-]\d+){3,}")
_ASSIGNED = r"(?:200[1-3]|2[4-9a-c][0-9a-f]{2}|3fff|fd[0-9a-f]{2})"
_RARER = Scanner(rf"(?i)(?:[0-9a-f]+:){{7}}|::|ip6\.arpa|\d\.[*x\[\\$%({{'\x22]|\b{_ASSIGNED}:[0-9a-f]+:[0-9a-f]")
# The groups that a script puts before a host's part. A year with a time after it is none.
_IPV6_PREFIX = re.compile(rf"{_ASSIGNED}(?!(?::\d\d){{2,3}}:?\Z)(?::(?:0|[1-9a-f][0-9a-f]{{0,3}})){{2,3}}:?")
_WILDCARD = re.compile(r"""\.(?=[*\[\\$({%"']|[xX]{1,3}(?![A-Za-z]))""")
_TWO_OCTETS = re.compile(
    r"""(?:1(?<![0-9.]1)(?:00?|72|92)|2(?<![0-9.]2)[45][0-9])\.[0-9]{1,3}\."""
    r"""(?=\*|[xX]\.|[(\[{][0-9]|\\d|\$\{|%[ds']|["'])"""
)
_MASK = r"((?:255|0)(?:\.[0-9]{1,3}){3})(?!\.?[0-9])"
# Nearly every address is one of these: four numbers, with no length or mask after them.
_PLAIN_ADDRESS = re.compile(r"[0-9]++(?:\.[0-9]++){3}(?![./_-]|[ \t]{1,16}[02mn])")
_MASK_NEXT = re.compile(rf"(?:/|[ \t]{{1,16}}(?:(?:net)?mask[ :])?){_MASK}", re.IGNORECASE)
# Under a key of its own, or past a route's gateway.
_MASK_NEARBY = re.compile(rf"(?:[^0-9]{{1,48}}|[ \t]+([0-9.]{{7,15}})[ \t]+){_MASK}")
_COUNTING = re.compile(r"-[0-9]{1,3}(?!\.?[0-9])|[(\[{](?=[0-9?:\[\]]*[|,.-])[0-9|,.:?\[\]-]{1,32}")
_ANY_HOST = re.compile(r"\[0-9\]|\[[01]-[0-9]{3}")
_REVERSE = re.compile(r"\.in-addr\.arpa", re.IGNORECASE)
_LENGTH = re.compile(r"/(0|[1-9][0-9]{0,2})(?![0-9])")
_IPV6_START = re.compile(r":(?<=(?<![0-9a-f])(?:[23][0-9a-f]{3}|f[cd][0-9a-f]{2}|fe80):)[0-9a-f:]{1,40}+")
# Outside the assigned ranges, only the length tells an address from a MAC, a time or `a::b`.
_IPV6_UNASSIGNED = re.compile(
    r"(?<![0-9a-z:])(?=(?:[0-9a-f]{0,2}:){0,4}[0-9a-f]{3})[0-9a-f]{1,4}(?::[0-9a-f]{0,4}){4,7}+(?![0-9a-z:])"
)
_IPV6_RARE = re.compile(r"(?:::ffff|64:ff9b:)(?::[0-9a-f]{1,4}){2}(?![0-9a-f.:])|(?:[0-9a-f]\.){8,32}ip6\.arpa")
_MOST_NUMBERS = 8
_LONGEST_QUAD = 15
_LOW_PORTS = frozenset("21 22 25 53 80 110 123 143 161".split())
# Three numbers with nothing after them can be a network only if they start with one of these.
_NO_VERSIONS = ("10", "172", "192", "198", *map(str, range(240, 252)))


def _compressed(value: int) -> str:
    return socket.inet_ntop(socket.AF_INET6, value.to_bytes(16))


def _exploded(value: int) -> str:
    return value.to_bytes(16).hex(":", 2)


def _unpadded(value: int) -> str:
    return ":".join(group.lstrip("0") or "0" for group in _exploded(value).split(":"))


_IPV6_FORMS: tuple[Callable[[int], str], ...] = (_compressed, _exploded, _unpadded)


class Written(NamedTuple):
    """An address with its host bits, and how to write another in the same way. `write` is `None` for an odd way."""

    net: Net
    write: Callable[[int], str] | None


def is_a_bare_prefix(text: str) -> bool:
    """`10.42.7` may as well be a version."""
    return text.count(".") == 2 and text[-1].isdigit()


def has_a_mask(text: str) -> bool:
    """Whether a network is written with a netmask or a wildcard mask."""
    return _MASK_NEXT.search(text) is not None


def counting_after(view: View, end: int, written: Written) -> str:
    """What follows an IPv4 address or prefix and picks hosts by their numbers: `-20`, `(15|16)`, `${host}`."""
    text = view.lower
    is_a_prefix = text[end - 1] == "."
    if written.net.width == 128 or not (is_a_prefix or text[end - 1].isdigit()) or "/" in text[end - 3 : end]:
        return ""
    if is_a_prefix and text.startswith(("$", "%", "{"), end) and not text[end + 1 : end + 2].isdigit():
        return text[end]
    counting = _COUNTING.match(text, end)
    return counting[0] if counting and not (is_a_prefix and _ANY_HOST.match(text, end)) else ""


def network_shown(view: View, start: int, end: int) -> Net | None:
    """The network that an address is written with, by its length or by a mask near it."""
    if not (written := parse(view.text[start:end])):
        return None
    net = written.net
    if net.host_mask:
        return net.widened(net.length)
    if net.width == 32 and (mask := _MASK_NEARBY.match(view.text, end)) and (length := _length_of(mask[2])):
        network = net.widened(length)
        return None if mask[1] and network.value != net.value else network
    return None


def _length_of(mask: str) -> int | None:
    """The prefix length of a netmask or a wildcard mask."""
    try:
        value = Net.parse(mask).value
    except OSError:
        return None
    host_mask = value ^ 0xFFFFFFFF if value >> 31 else value
    return 32 - host_mask.bit_length() if host_mask and not host_mask & host_mask + 1 else None


def locate(view: View) -> Iterator[tuple[int, int, Written]]:
    """Everything that reads as an address. Masking and restoring share this, and so share their boundaries."""
    text = view.lower
    for first, last in _NUMBERS.ranges(view.data):
        if _PLAIN_ADDRESS.match(text, first) and (written := parse(text[first:last])):
            yield first, last, written
            continue
        for start, end, count in _windows(text[first:last], text[first - 1 : first].isalpha()):
            start, end = first + start, first + end
            if (mask := _MASK_NEXT.match(text, end)) and parse(view.text[start : mask.end()]):
                end = mask.end()
            elif text[end : end + 1] in "./":
                tail = _REVERSE.match(text, end) or (_WILDCARD if count == 3 else _LENGTH).match(text, end)
                end = tail.end() if tail and parse(view.text[start : tail.end()]) else end
            if written := parse(view.text[start:end]):
                yield start, end, written
    for start, end in _rarer_forms(view) if _RARER.first(view.data) else ():
        if written := parse(view.text[start:end]):
            yield start, end, written


def locate_in_names(view: View) -> Iterator[tuple[int, int, Written]]:
    """Those with dashes or underscores, which only what is known tells from other numbers."""
    for first, last in _IN_A_NAME.ranges(view.data):
        for start, end, _ in _windows(view.lower[first:last], view.lower[first - 1 : first].isalpha()):
            if written := parse(view.text[first + start : first + end]):
                yield first + start, first + end, written


def _rarer_forms(view: View) -> Iterator[tuple[int, int]]:
    text = view.lower
    for match in _TWO_OCTETS.finditer(text):
        yield match.span()
    for match in _IPV6_START.finditer(text):
        start = match.start() - 4
        # What follows may be a port, a colon that ends a clause, or the first letters of a word.
        whole, shorter = text[start : match.end()], text[start : match.end()].rpartition(":")[0]
        if found := next((form for form in (whole, shorter, shorter + ":") if ":" in form and parse(form)), None):
            length = _LENGTH.match(text, start + len(found))
            yield start, length.end() if length and int(length[1]) <= 128 else start + len(found)
    yield from (match.span() for match in _IPV6_RARE.finditer(text))
    unassigned = (match for match in _IPV6_UNASSIGNED.finditer(text) if not _IPV6_START.match(text, match.start() + 4))
    yield from (match.span() for match in unassigned)


@lru_cache(maxsize=16384)
def _windows(run: str, after_a_letter: bool) -> list[tuple[int, int, int]]:
    """Where the addresses are in a run of separated numbers, and how many numbers each has."""
    if run.count(".") == 3 and run.replace(".", "").isdigit():
        return [(0, len(run), 4)]
    found = []
    for separator in ".-_":
        for group in re.finditer(rf"(?<![0-9])[0-9]++(?:\{separator}[0-9]++){{2,}}+", run):
            numbers, at = group[0].split(separator), group.start()
            if len(numbers) == 3 and separator == ".":
                found.append((*group.span(), 3))
            for first in _quads(numbers, after_a_letter and not at):
                start = at + sum(map(len, numbers[:first])) + first
                found.append((start, start + sum(map(len, numbers[first : first + 4])) + 3, 4))
        run = apply(run, [(start, end, " " * (end - start)) for start, end, count in sorted(found) if count == 4])
    return sorted(found)


def _quads(numbers: list[str], after_a_letter: bool) -> Iterator[int]:
    """Among more than four numbers, such as an OID, only some sign makes four of them an address."""
    first = 0
    while first <= len(numbers) - 4 <= _MOST_NUMBERS - 4:
        written = parse(".".join(numbers[first : first + 4]))
        # In `ec2-52-47-110-9` the first number belongs to the word. tcpdump puts the port after a fifth dot.
        is_all = len(numbers) - first == 4 and first <= after_a_letter
        has_port = not first and len(numbers) == 5 and (int(numbers[4][:6]) > 255 or numbers[4] in _LOW_PORTS)
        is_one = written and (is_all or has_port or (written.write and PRIVATE.covering(written.net)))
        if is_one:
            yield first
        first += 4 if is_one else 1


@lru_cache(maxsize=16384)
def parse(text: str) -> Written | None:
    """Read one address or network, as `locate` bounds it."""
    if len(text) > _LONGEST_QUAD and (mask := _MASK_NEXT.search(text)):
        return _parse_masked(text[: mask.start()], text[mask.start() :], mask[1]) if mask.end() == len(text) else None
    address, slash, length = text.partition("/")
    try:
        written = _parse_ipv6(address) if ":" in address or "ip6" in address.lower() else _parse_ipv4(address)
        if not slash:
            return written
        net, write = written
        if not 0 <= int(length) <= net.width:
            return None
    except (OSError, ValueError):
        return None
    return Written(net._replace(length=int(length)), write and (lambda value: f"{write(value)}/{length}"))


def _parse_masked(address: str, tail: str, mask: str) -> Written | None:
    """A mask is part of a network, whose surrogate must have zero host bits too. It is no part of a host."""
    written, length = parse(address), _length_of(mask)
    if not (written and length and written.write is _dotted):
        return None
    net = written.net._replace(length=length)
    return None if net.value & net.host_mask else Written(net, lambda value: _dotted(value) + tail)


def _dotted(value: int) -> str:
    return socket.inet_ntoa(value.to_bytes(4))


def _parse_ipv4(text: str) -> Written:
    try:
        return Written(Net.parse(text), _dotted)
    except OSError:
        return _parse_respelled_ipv4(text)


def _parse_respelled_ipv4(text: str) -> Written:
    reverse = _REVERSE.search(text)
    digits = text[: reverse.start()] if reverse else text.removesuffix(".")
    separator = next((mark for mark in ".-_" if mark in digits), ".")
    numbers, tail, step = digits.split(separator), text[len(digits) :], -1 if reverse else 1
    count = len(numbers)
    fewest = 2 if tail else 3 if separator == "." and numbers[0] in _NO_VERSIONS else 4
    if (
        count > 4
        or count < fewest
        or (tail and separator != ".")
        or not all(n.isascii() and n.isdigit() and len(n) < 4 for n in numbers)
    ):
        raise ValueError
    value = int.from_bytes(bytes(map(int, numbers[::step])).ljust(4, b"\0"))

    def write(other: int) -> str:
        return separator.join(map(str, other.to_bytes(4)[:count][::step])) + tail

    return Written(Net(32, value, count * 8), write if write(value) == text else None)


def _parse_ipv6(text: str) -> Written:
    if text.lower().endswith(".ip6.arpa"):
        nibbles = text.split(".")[-3::-1]
        return Written(Net(128, int("".join(nibbles).ljust(32, "0"), 16), min(len(nibbles) * 4, 128)), None)
    if _IPV6_PREFIX.fullmatch(text):
        return _parse_ipv6_prefix(text)
    net = Net.parse(text)
    case = str.lower if text == text.lower() else str.upper
    form = next((form for form in _IPV6_FORMS if case(form(net.value)) == text), None)
    # Below this, an address only wraps an IPv4 one, and has no network to keep.
    routed = net.value >> 120
    return Written(net, (lambda value: case(form(value))) if form and routed else None)


def _parse_ipv6_prefix(text: str) -> Written:
    groups = text.removesuffix(":")
    count, tail = groups.count(":") + 1, text[len(groups) :]
    net = Net.parse(f"{groups}::")._replace(length=count * 16)
    return Written(net, lambda value: ":".join(_unpadded(value).split(":")[:count]) + tail)
