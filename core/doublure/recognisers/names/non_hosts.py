"""What is spelt as a domain and is none, as the text on either side of it shows."""

import re
from typing import NamedTuple

_NEAR = 24


class _LookAlike(NamedTuple):
    before: str = ""
    name: str = ".*"
    after: str = ""


_LOOK_ALIKES = {
    "a web framework's template or route": _LookAlike(r"""(?:\bview|\broute|@extends|@include|@component)\(["']"""),
    "its component's tag": _LookAlike("</?", "x-.*"),
    "a member in JSX": _LookAlike(r"(?:> ?|\w=)\{", r"[a-z]+\.[a-z]{4,}", r"\}"),
    "a member in PowerShell": _LookAlike(r"= \$", r"[a-z]+\.[a-z]+", r"\r?(?:\n|\Z)"),
    "two classes of CSS": _LookAlike(
        r"(?:(?:^|\n)[ \t]*|[\w>+~] )\.", r"[\w-]+\.[a-z]{4,}", r" ?\{(?:\s+[a-z-]+: |\Z)|::?(?:before|after|hover)"
    ),
    "a namespace of .NET": _LookAlike(
        r"""\bnamespace[ =]"?|Namespace>|(?:Include|package id)=\"""", r"[A-Z]\w+(?:\.[A-Z]\w+)+"
    ),
    "an application of macOS": _LookAlike("/Applications/"),
    "its contents": _LookAlike(name=r".*\.app", after="/Contents"),
    "a script": _LookAlike(r"\./|/bin/|\bperl ", r".*\.(?:pl|sh)"),
    "a source file with its line": _LookAlike(r"\w/", r"[\w-]+\.(?:rs|cmake|cc|ml|sh|pl|pm)", r":\d"),
    "a file of systemd's": _LookAlike(name=r"\d\d-[\w-]+\.(?:network|link)", after="(?![:/])"),
    "a facility of syslog with its level": _LookAlike(name=r"local[0-7]\.info"),
    "a media type": _LookAlike(r"\b(?:application|text|image|audio|video)/", r"(?:vnd\.|x-).*"),
}
_COMPILED = [
    (re.compile(rf"(?:{before})\Z"), re.compile(name), re.compile(after))
    for before, name, after in _LOOK_ALIKES.values()
]


def is_no_host(folded: str, start: int, end: int) -> bool:
    return any(
        name.fullmatch(folded, start, end)
        and after.match(folded, end)
        and before.search(folded, max(0, start - _NEAR), start)
        for before, name, after in _COMPILED
    )
