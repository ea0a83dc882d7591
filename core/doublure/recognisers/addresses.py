"""IPv4 and IPv6 addresses and networks, less the versions and dates that look like them."""

import re
from collections.abc import Iterator

from doublure.text.lexicon import words
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View
from doublure.values.classes import Kind
from doublure.values.networks import PRIVATE, Net
from doublure.values.notation import Written, is_a_bare_prefix, locate

_VERSION_BEFORE = re.compile(
    r"""(?:\bv|section-|\bstep |\brfc ?\d+,? """
    r"""|\b(?:ver|version|release|rev|build|sections?|oid)["']?[ :=]{1,3}["']?v?)\Z"""
)
_PRODUCT_BEFORE = re.compile(r"([A-Za-z][A-Za-z0-9]*)(/|[=~<>]=|@|:| )\Z")
_PACKAGE_AFTER = re.compile(
    r"\.(?:jar|tar|tgz|zip|whl|gem|rpm|deb|nupkg|dll|final|release)\b|[-+](?:\d*ubuntu|deb|rc|beta)"
)
_ADDRESS_WORDS = frozenset("ip tcp udp host addr src dst client server peer ipv4 for".split())
_VERSIONED = frozenset("java jdk openjdk linux kernel rails dotnet firmware".split())
_NAMES_AN_ADDRESS = re.compile(r"(?:ip|ec2|host|static|pool|node|addr|dyn|dhcp|cpe|vm|srv)[-_]\Z")
_DOMAIN_AFTER = re.compile(r"\.[a-z][a-z0-9-]*\.[a-z]")
# After these, no word says that it is a version.
_PLAINLY_PLACED = re.compile(r"[^nrevdspaklt,0-9:] |.?[\n(\[]|$")
_UNDER_A_VERSION_KEY = re.compile(r"""version\w{0,8}["']?(?:(?:[ :=>(,]{1,4}|: {1,15})["']?|="[\d.]+-)\Z""")
# A constraint, a heading in a changelog, an image's tag, Gradle's notation, and a package as installers name it.
_PINNED = re.compile(
    r"(?:(?:~>|~=|[<>]=|\^) ?|[a-z] ==|^#+ \[?|(?:from |image: |pull |run )\S+/[\w.-]+:|^[hir][ic] +\S+ +(?:\d:)?"
    r"""|["'](?:com|org|net|io)(?:\.[\w-]+)+:[a-z][\w-]*:"""
    r"|(?:install\w*|depends:) .*[a-z]\d*(?:-| == )|\b(?:bump|upgrad)\w* \S+ from \S+ to )\Z"
)
# A connection is upgraded too, but not to another number.
_BUMPED_FROM = re.compile(r"\b(?:bump|upgrad)\w* \S+ from \Z")
_TO_A_NUMBER = re.compile(r" to v?\d")
# Bundler's lock file, and Debian's changelogs and dependencies.
_LOCKED = re.compile(r"(?: {2}| {4}| {6})[a-z][\w-]* \((?:(?:[<>=~]{1,2}) )?")
_THREE_NUMBERS = re.compile(r"[( ]\d+\.\d+\.\d+[)\n]")
# With nothing but a space before it, what could be a private address is one.
_BEFORE_A_VERSION = ("(", '"', "'", "-", ">")
_LISTED = re.compile(r"[a-z][\w.-]* +")
_LONGEST_PACKAGE_LINE = 120
_FARTHEST_HEADER = 20_000
_LOOK_BACK = 24


def find(view: View) -> Iterator[Finding]:
    kind, evidence = Kind.IP, Evidence.SHAPE
    return (Finding(at, end, kind, evidence) for at, end, written in locate(view) if _is_meant(view, at, end, written))


def _is_meant(view: View, start: int, end: int, written: Written) -> bool:
    text, net = view.lower, written.net
    if net.width == 128:
        return True
    if is_a_bare_prefix(text[start:end]):
        return net.value >> 24 != 10 and PRIVATE.covering(net) is not None
    is_dotted = "." in text[start : start + 4]
    if is_dotted and _is_small(net) and text[end - 1] != "." and _is_a_version(view, start, end):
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
    if _VERSION_BEFORE.search(before):
        return False
    return private or not (_PACKAGE_AFTER.match(text, end) or _follows_a_product(view, start, end, net))


def _is_small(net: Net) -> bool:
    """As a version's first numbers are."""
    return net.value >> 24 < 100 and net.value >> 16 & 0xFF < 100 and net.length == 32


def _is_a_version(view: View, start: int, end: int) -> bool:
    """Four numbers under a key for a version, in a lock file's constraint, or in a listing of packages."""
    text = view.lower
    if text.startswith("10.", start) and text[start - 1 : start] not in _BEFORE_A_VERSION:
        return False
    line = text[max(0, start - _LONGEST_PACKAGE_LINE) : start].rpartition("\n")[2]
    if "version" in line and _UNDER_A_VERSION_KEY.search(line):
        return True
    # A list of hosts with their addresses looks like a lock file, but has no version beside it.
    if text.startswith("10.", start):
        return bool(_LOCKED.fullmatch(line) and _THREE_NUMBERS.search(text, max(0, start - 400), end + 400))
    if _PINNED.search(line) or (_LOCKED.fullmatch(line) and text[end : end + 1] in (")", "-", ",")):
        return True
    if _TO_A_NUMBER.match(text, end) and _BUMPED_FROM.search(line):
        return True
    if not _LISTED.fullmatch(line):
        return False
    header = text.rfind("version", max(0, start - _FARTHEST_HEADER), start)
    return header >= 0 and header - text.rfind("\n", max(0, header - _LONGEST_PACKAGE_LINE), header) - 1 == len(line)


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
