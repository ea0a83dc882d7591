"""Parts of real values in a tool's arguments. A tool that searches by prefix would confirm them, piece by piece.

They are told by their form and their parameter's name alone: what a run has seen must play no part.
"""

import re
from collections.abc import Iterator

from doublure.reading.keys import normal_key
from doublure.text.spans import Candidate
from doublure.values.classes import Kind

# How a parameter compares its value says nothing of what that value is.
_PARAMETER = re.compile(
    r"(?:^|_)(?:(?P<ip>ip|ipv_[46]|cidr|subnet|ip_addr(?:ess)?|(?:src|dst|source|client|remote)_addr(?:ess)?)"
    r"|(?P<city>city|citie|town)|(?P<country>country|countrie)|(?P<email>e_?mail(?:_address)?))e?s?"
    r"(?:_(?:name|code|iso|prefix|suffix|pattern|regex|range|contains|like|filter|list|in|(?:starts|ends)_?with))*$"
)
# What a query sorts or chooses its fields by.
_ORDERS, _SWITCHES = ("asc", "desc"), ("0", "1", "-1")
_OCTET = r"(?:25[0-5]|2[0-4]\d|1?\d?\d)"
_WILD = r"(?:[*%?]|x+\b|\[[\d-]+\]|\\d|\.[*+])"
_START_OF_AN_ADDRESS = re.compile(
    rf"(?i)(?<![\w.:])(?:(?:{_OCTET}\\?\.){{1,3}}\d{{0,2}}{_WILD}(?![\s,)]*\w)|(?:{_OCTET}\\?\.){{2,3}}(?![\w ])"
    rf"|[*%]\.{_OCTET}\.{_OCTET}|(?:2[0-9a-f]{{3}}|f[cde][0-9a-f]{{2}}):[0-9a-f]{{1,4}}:(?![0-9]{{2}}\b)"
    r"|(?:2[a-f][0-9a-f]{2}|f[cde][0-9a-f]{2}):[0-9a-f]{1,4}(?![\w:]))"
)
# `84.14` is also a score and `84.14.22` a version, so these count alone in an argument, or after an address's field.
_SOME_OCTETS = rf"(?!0\.){_OCTET}(?:\.{_OCTET}){{1,2}}"
_AFTER_A_FIELD = re.compile(
    r"""(?i)(?:(?<![a-z])(?:ip|src|dst|addr)|(?-i:Ip|IP)|ipaddr|address)["']?\s*"""
    r"""(?:[:=~,]+|(?:r?like|contains|has|has_?prefix|starts_?with)\b)\s*["'(*%^]*\d"""
)
_TAKES_NUMBERS = re.compile(
    r"version|release|score|threshold|amount|price|rat(?:e|io)|percent|limit|min|max|seconds|hours"
)
_PART_OF_A_MAILBOX = re.compile(
    r"(?<![\w.+*%-])(?:[\w.+*%-]+@(?!\d)([\w.*%-]*)|@([a-z][\w-]*\.[\w.-]+))", re.IGNORECASE
)


def takes_only_labels(parameter: str) -> bool:
    return _PARAMETER.search(normal_key(parameter)) is not None


def fragments(text: str, path: tuple[str, ...], is_a_number: bool = False) -> Iterator[Candidate]:
    """`text` has spaces in place of its labels."""
    name = normal_key(path[-1]) if path else ""
    if not any(map(str.isalnum, text)):
        return
    parameter = _PARAMETER.search(name)
    is_a_count = is_a_number and text.isdigit() and name.endswith("s")
    if parameter and "@" not in text and not (is_a_count or text in (_SWITCHES if is_a_number else _ORDERS)):
        yield Candidate(str(parameter.lastgroup), text.strip())
    is_alone = re.fullmatch(_SOME_OCTETS, text.strip(" *%^")) and not is_a_number and not _TAKES_NUMBERS.search(name)
    if is_alone or _START_OF_AN_ADDRESS.search(text) or _AFTER_A_FIELD.search(text):
        yield Candidate(Kind.IP, text)
    for part in _PART_OF_A_MAILBOX.finditer(text):
        # As a whole address, so that a rule which opens its domain applies.
        yield Candidate(
            Kind.EMAIL, part[0].rstrip(".*%") if part[1] and part[0][0].isalnum() else f"a@{part[1] or part[2]}"
        )
