"""How a real value is spelt for a tool, whichever way the run first saw it."""

import re

from doublure.policy.decisions import canonical
from doublure.text.view import View
from doublure.values.classes import Kind

_IN_A_HOSTS_NAME = re.compile(r"[A-Za-z0-9]-\Z")
_DASHED = re.compile(r"\d{1,3}(?:[-_]\d{1,3}){3}")


def spelt_for_a_tool(kind: str, first_seen: str, before: str) -> str:
    """With no escapes or brackets. An address has dots, unless `before` shows that it is part of a host's name."""
    plain = View(first_seen).text
    if kind != Kind.IP:
        return plain if kind == Kind.EMAIL else first_seen
    if _DASHED.fullmatch(plain):
        return plain if _IN_A_HOSTS_NAME.search(before) else canonical(kind, plain).removesuffix("/32")
    return plain.replace(".", "-") if before.endswith(("ip-", "ec2-")) else plain
