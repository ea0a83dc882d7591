"""Tells a version of four numbers from an address, by what stands round it. The smaller it is, the less is needed."""

import re

from doublure.text.lexicon import words
from doublure.text.view import View
from doublure.values.networks import Net

_VERSION_BEFORE = re.compile(
    r"""(?:\bv|section-|\bstep |\brfc ?\d+,? """
    r"""|\b(?:ver|version|release|rev|build|sections?|oid)["']?[ :=]{1,3}["']?v?)\Z"""
)
_PRODUCT_BEFORE = re.compile(r"([A-Za-z][A-Za-z0-9]*)(/|[=~<>]=|@|:| )\Z")
_PACKAGE_AFTER = re.compile(
    r"\.(?:jar|tar|tgz|zip|whl|gem|rpm|deb|nupkg|dll|final|release)\b|[-+](?:\d*ubuntu|deb|rc|beta|node\.\d|(?:cp|py)\d+-)"
)
_ADDRESS_WORDS = frozenset("ip tcp udp host addr src dst client server peer ipv4 for".split())
_BROWSERS = frozenset("chrome chromium edge opera".split())
_VERSIONED = frozenset("java jdk openjdk linux kernel rails dotnet firmware".split())
_UNDER_A_VERSION_KEY = re.compile(r"""version\w{0,8}["']?(?:(?:[ :=>(,]{1,4}|: {1,15})["']?|="[\d.]+-)\Z""")
# A constraint, a heading in a changelog, an image's tag, Gradle's notation, and a package as installers name it.
_PINNED = re.compile(
    r"(?:(?:~>|~=|[<>]=|\^) ?|[a-z] ==|^#+ \[?|(?:from |image: |pull |run )\S+/[\w.-]+:|^[hir][ic] +\S+ +(?:\d:)?"
    r"""|["'](?:com|org|net|io)(?:\.[\w-]+)+:[a-z][\w-]*:|:(?:jar|pom|war):"""
    r"""|--- [\w.-]+:[\w-]+:(?:[\d.]+ -> )?|/maven2/\S+/"""
    r"|\bpackages[\\/][a-z][a-z.]*\."
    r"|(?:install\w*|depends:) .*[a-z]\d*(?:-| == )|\b(?:bump|upgrad)\w* \S+ from \S+ to |_ver ?[:=] ?\W?"
    r"""|(?:generator|builder|\.tools)", ")\Z"""
)
# A connection is upgraded too, but not to another number.
_BUMPED_FROM = re.compile(r"\b(?:bump|upgrad)\w* \S+ from \Z")
_BUMPED_TO = re.compile(r"\b(?:bump|upgrad)\w* \S+ to \Z")
_TO_A_NUMBER = re.compile(r" to v?\d")
# Bundler's lock file, and Debian's changelogs and dependencies.
_LOCKED = re.compile(r"(?: {2}| {4}| {6})[a-z][\w-]* \((?:(?:[<>=~]{1,2}) )?")
_THREE_NUMBERS = re.compile(r"[( ]\d+\.\d+\.\d+[)\n]")
# With nothing but a space before it, what could be a private address is one.
_BEFORE_A_VERSION = ("(", '"', "'", "-", ">")
_LISTED = re.compile(r"[a-z][\w.-]* +|\S.*  ")
_TITLES = ("version", "latest", "available")
_LONGEST_PACKAGE_LINE = 120
_FARTHEST_HEADER = 20_000
# NVIDIA's wheels have versions that start with 10 too.
_OF_CUDA = re.compile(r"nvidia[-_][a-z_-]+cu1\d(?: +|==|-)\Z")
# As apt lists a download, and Debian's revisions.
_OF_A_DEBIAN_PACKAGE = re.compile(r"(?:/[a-z]+ (\w+) \S+ (?:\1|all) (?:\d:)?|\d(?:ubuntu|build)|~ubuntu)\Z")
_BUILD_IN_CONDA = re.compile(r"=\w+\r?(?:\n|\Z)")
_DEBIAN_REVISION = re.compile(
    r"(?:-\d+)?(?:ubuntu\d|build\d|[.+~]dfsg|[+~](?:deb|git|b\d|20\d{6})|_(?:all|amd64)\.deb)"
)
# What stands before and after a tiny one: in a file's name, a repository's folder, an installer's report, a trace of
# Rails's, a task that is named after a benchmark's section, and the id of an object.
_AROUND_A_TINY_ONE = [
    (re.compile(rf"(?:{before})\Z"), re.compile(after))
    for before, after in (
        (r"[a-z]{2}-|[a-z\d]_|^(?:using|fetching|installing) [\w-]+ ", r"(?!:\d)"),
        (r"[a-z]{2}/", "/"),
        (r"\(", r"\) (?:lib|app)/"),
        (r"""name: ["']?""", r" \| "),
        (r"""(?:(?<![a-z])oid(?![a-z])|objectidentifier)[\w =:(]*["']""", ""),
    )
]
_NAMES_A_MACHINE = re.compile(r"(?:ip|host|addr|address|server|node|peer|gateway|dns|allow|deny|from|to)[ /_-]\Z")
_HIGHEST_FIRST, _HIGHEST_OTHER = 9, 20
_LOOK_BACK = 24


def is_small(net: Net) -> bool:
    """As a version's first numbers are."""
    return net.value >> 24 < 100 and net.value >> 16 & 0xFF < 100 and net.length == 32


def _is_tiny(net: Net) -> bool:
    """Of the addresses in use, about one in 50,000 is."""
    first, *others = net.value.to_bytes(4)
    return first <= _HIGHEST_FIRST and max(others) <= _HIGHEST_OTHER


def is_plainly_one(view: View, start: int, end: int, net: Net) -> bool:
    """Four numbers under a key for a version, in a lock file's constraint, or in a listing of packages."""
    text = view.lower
    if _OF_CUDA.search(text, max(0, start - _LONGEST_PACKAGE_LINE // 2), start):
        return True
    if text.startswith("10.", start) and text[start - 1 : start] not in _BEFORE_A_VERSION:
        return False
    line = text[max(0, start - _LONGEST_PACKAGE_LINE) : start].rpartition("\n")[2]
    if "version" in line and _UNDER_A_VERSION_KEY.search(line):
        return True
    # A list of hosts with their addresses looks like a lock file, but has no version beside it.
    if text.startswith("10.", start):
        return bool(_LOCKED.fullmatch(line) and _THREE_NUMBERS.search(text, max(0, start - 400), end + 400))
    if _BUILD_IN_CONDA.match(text, end) and line.endswith("=") and line.lstrip().startswith("- "):
        return True
    if _DEBIAN_REVISION.match(text, end) or _OF_A_DEBIAN_PACKAGE.search(line):
        return True
    if _is_tiny(net) and any(before.search(line) and after.match(text, end) for before, after in _AROUND_A_TINY_ONE):
        return not _NAMES_A_MACHINE.search(line)
    if _PINNED.search(line) or (_LOCKED.fullmatch(line) and text[end : end + 1] in (")", "-", ",")):
        return True
    if (_TO_A_NUMBER.match(text, end) and _BUMPED_FROM.search(line)) or (_is_tiny(net) and _BUMPED_TO.search(line)):
        return True
    is_listed = _LISTED.fullmatch(line) is not None
    return is_listed and any(_stands_under(title, text, start, len(line)) for title in _TITLES)


def _stands_under(word: str, text: str, start: int, column: int) -> bool:
    title = text.rfind(word, max(0, start - _FARTHEST_HEADER), start)
    header = text.rfind("\n", max(0, title - _LONGEST_PACKAGE_LINE), title) + 1
    is_of_versions = title >= 0 and "version" in text[header : title + len(word)]
    return is_of_versions and title - header == column and text.find("\n\n", title, start) < 0


def is_called_one(text: str, start: int) -> bool:
    return _VERSION_BEFORE.search(text[max(0, start - _LOOK_BACK) : start]) is not None


def is_of_a_package(view: View, start: int, end: int, net: Net) -> bool:
    return _PACKAGE_AFTER.match(view.lower, end) is not None or _follows_a_product(view, start, end, net)


def _follows_a_product(view: View, start: int, end: int, net: Net) -> bool:
    """`Chrome/122.0.0.0` and `pkg==1.2.3.4`, but not `gateway/52.1.2.3:443` or `ip==52.1.2.3`."""
    product = _PRODUCT_BEFORE.search(view.folded, max(0, start - _LOOK_BACK), start)
    if not product or product[1].lower() in _ADDRESS_WORDS or re.match(r":\d", view.lower[end : end + 2]):
        return False
    small = net.value >> 24 < 30 and net.value >> 16 & 0xFF < 30
    # A browser says no more than its first number.
    if product[1].lower() in _BROWSERS and not net.value & 0xFFFFFF:
        return True
    if product[2] == "/":
        return product[1][0].isupper() and (small or net.value >> 16 & 0xFF == 0)
    return small and (
        product[2].endswith("=")
        or product[1].lower() in _VERSIONED
        or (product[1].lower() in words("products") and product[2] == ":")
    )
