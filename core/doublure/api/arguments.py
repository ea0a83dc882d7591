"""How a real value is spelt for a tool, whichever way the run first saw it."""

import re

from doublure.policy.decisions import canonical
from doublure.text.view import View
from doublure.values.classes import Kind

# `\0` stands for the value.
_IN_A_HOSTS_NAME = re.compile(r"[A-Za-z0-9]-\0|\0[.-][A-Za-z]")
_IN_A_NAME_OF_AWS = re.compile(r"(?<![\w-])(?:ip|ec2)-\0")
_IN_A_URL = re.compile(r"[?&]\w+=\0|/\0")
_DASHED = re.compile(r"\d{1,3}(?:[-_]\d{1,3}){3}")
_NEAR = 40


def spelt_for_a_tool(kind: str, first_seen: str, argument: str, start: int, end: int) -> str:
    """For the label at `argument[start:end]`. It has escapes only in a URL, and dashes only in a host's name."""
    around = f"{argument[max(0, start - _NEAR) : start]}\0{argument[end : end + 2]}"
    plain = View(first_seen).text
    if kind == Kind.EMAIL:
        is_as_wanted = _IN_A_URL.search(around) or ("@" in first_seen and "[" not in first_seen)
        return first_seen if is_as_wanted else plain
    if kind != Kind.IP:
        return first_seen
    if _DASHED.fullmatch(plain):
        return plain if _IN_A_HOSTS_NAME.search(around) else canonical(kind, plain).removesuffix("/32")
    return plain.replace(".", "-") if _IN_A_NAME_OF_AWS.search(around) else plain
