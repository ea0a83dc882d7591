"""IPv4 and IPv6 addresses and networks, less the versions and dates that look like them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from doublure.text.lexicon import words
from doublure.text.spans import Span
from doublure.text.view import View
from doublure.values.classes import Kind
from doublure.values.networks import PRIVATE, Net, index_of
from doublure.values.notation import Written, is_a_bare_prefix, locate, parse

_EVERYONES = index_of(
    *("0.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/4", "255.0.0.0/8"),
    *("fe80::/126", "fd00:ec2::/32", "::ffff:7f00:0/104"),
)
_NAMED_RANGES = index_of(
    *("192.0.0.0/24", "192.0.2.0/24", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24"), "2001:db8::/32"
).payloads
_SHORTEST_OWNED = {32: 9, 128: 17}

_VERSION_BEFORE = re.compile(
    r"""(?:\bv|section-|\bstep |\brfc ?\d+,? """
    r"""|\b(?:ver|version|release|rev|build|sections?|oid)["']?[ :=]{1,3}["']?v?)\Z"""
)
_PRODUCT_BEFORE = re.compile(r"([A-Za-z][A-Za-z0-9]*)(/|[=~<>]=|@|:| )\Z")
_PACKAGE_AFTER = re.compile(
    r"\.(?:jar|tar|tgz|zip|whl|gem|rpm|deb|nupkg|dll|final|release)\b|[-+](?:\d*ubuntu|deb|rc|beta)"
)
_ADDRESS_WORDS = frozenset("ip tcp udp host addr src dst client server peer ipv4 for".split())
_VERSIONED = frozenset("java jdk openjdk kernel rails dotnet firmware".split())
_NAMES_AN_ADDRESS = re.compile(r"(?:ip|ec2|host|static|pool|node|addr|dyn|cpe|vm|srv)[-_]\Z")
_DOMAIN_AFTER = re.compile(r"\.[a-z][a-z0-9-]*\.[a-z]")
# After these, no word says that it is a version.
_PLAINLY_PLACED = re.compile(r"[^nrevdspaklt,0-9:] |.?[\n(\[]|$")
_LOOK_BACK = 24


def find(view: View) -> Iterator[Span]:
    return (Span(start, end, Kind.IP) for start, end, written in locate(view) if _is_meant(view, start, end, written))


@lru_cache(maxsize=16384)
def is_everyones(value: str) -> bool:
    """Loopback, a netmask, a whole private range and the like: the same on every network."""
    if not (written := parse(value)):
        return False
    net = written.net
    host = Net(net.width, net.value, net.width)
    if net.width == 32 and net.length == 32 and _is_netmask(net):
        return True
    if net.value & net.host_mask:
        return _EVERYONES.covering(host) is not None
    root = PRIVATE.covering(host)
    names_a_range = root is not None and root.value == net.value and (net.length <= root.length or net == host)
    return bool(
        names_a_range or net in _NAMED_RANGES or net.length < _SHORTEST_OWNED[net.width] or _EVERYONES.covering(net)
    )


def _is_netmask(net: Net) -> bool:
    inverted = ~net.value & 0xFFFFFFFF
    return not inverted & inverted + 1


def _is_meant(view: View, start: int, end: int, written: Written) -> bool:
    text, net = view.lower, written.net
    if net.width == 128:
        return True
    if is_a_bare_prefix(text[start:end]):
        return net.value >> 24 != 10 and PRIVATE.covering(net) is not None
    is_dotted = "." in text[start : start + 4]
    if is_dotted and text[end - 1] != "." and _PLAINLY_PLACED.match(text[max(0, start - 2) : start]):
        return True
    private = written.write is not None and PRIVATE.covering(Net(32, net.value, 32)) is not None
    before = text[max(0, start - _LOOK_BACK) : start]
    if not is_dotted:
        named = _NAMES_AN_ADDRESS.search(before) or _DOMAIN_AFTER.match(text, end)
        return written.write is not None and bool(named or (private and not before[-1:].isalnum() and _is_no_date(net)))
    if text[end - 1] == ".":
        return private or (net.length == 24 and net.value >> 24 > 30)
    if _VERSION_BEFORE.search(before):
        return False
    return private or not (_PACKAGE_AFTER.match(text, end) or _follows_a_product(view, start, end, net))


def _is_no_date(net: Net) -> bool:
    first, *rest = net.value.to_bytes(4)
    return first != 10 or max(rest) > 31 or min(rest) < 10


def _follows_a_product(view: View, start: int, end: int, net: Net) -> bool:
    """`Chrome/122.0.0.0` and `pkg==1.2.3.4`, but not `gateway/52.1.2.3:443` or `ip==52.1.2.3`."""
    product = _PRODUCT_BEFORE.search(view.folded, max(0, start - _LOOK_BACK), start)
    if not product or product[1].lower() in _ADDRESS_WORDS or re.match(r":\d", view.lower[end : end + 2]):
        return False
    small = net.value >> 24 < 30 and net.value >> 16 & 0xFF < 30
    if product[2] == "/":
        return product[1][0].isupper() and (small or net.value >> 16 & 0xFF == 0)
    return small and (
        product[2].endswith("=")
        or product[1].lower() in _VERSIONED
        or (product[1].lower() in words("products") and product[2] == ":")
    )
