"""What a rule means, when its value or zone is written as a URL, a wildcard or a network."""

import re
from contextlib import suppress

from doublure.policy.masking import Rule
from doublure.values.classes import Kind
from doublure.values.notation import parse

_URL = re.compile(r"(?i)(?:[a-z][a-z\d+.-]*://(?:[^/@\s]*@)?(?=\w)|(?=[\w.*-]+(?::\d+/?|/)\Z))([\w.*-]+)(?:[:/?#]\S*)?")
_ON_A_FORGE = re.compile(
    r"(?i)(?:(?:https?|ssh)://)?(?:git@)?(?:github\.com|gitlab\.com|bitbucket\.org)[/:]([\w.-]+/[\w./-]+?)(?:\.git)?/?"
)


def as_meant(rule: Rule) -> Rule:
    """Only a rule that masks is widened. One that opens must name exactly what it lets out."""
    if rule.action == "open" or rule.label:
        return rule
    if rule.zone:
        return rule.model_copy(update={"zone": host_of(rule.zone)})
    value = (rule.value or "").strip()
    if value.startswith(("*.", "*@", "@")) and "." in value[2:] and rule.kind in (None, Kind.HOST, Kind.EMAIL):
        return rule.model_copy(update={"value": None, "zone": value})
    if (network := network_of(value)) and rule.kind in (None, Kind.IP):
        return rule.model_copy(update={"value": None, "network": network})
    if repository := _ON_A_FORGE.fullmatch(value):
        return rule.model_copy(update={"value": repository[1], "kind": Kind.REPOSITORY})
    # With a path, it may be the path that is private. On `localhost`, only the port can be.
    if re.search(r"[/?#]|^localhost:", rest := value.partition("://")[2].rstrip("/")):
        return rule.model_copy(update={"value": rest})
    if rest and not parse(host := host_of(value)):
        return rule.model_copy(update={"value": host, "kind": Kind.HOST})
    return rule


def host_of(written: str) -> str:
    """Without a scheme, a port or a path."""
    url = _URL.fullmatch(written.strip())
    return url[1] if url else written


def network_of(value: str) -> str | None:
    """If it is one, and not an address with its length."""
    written = parse(value) if "/" in value else None
    return (
        str(written.net)
        if written and written.net.host_mask and not written.net.value & written.net.host_mask
        else None
    )


def in_ascii(name: str) -> str:
    """`bücher.fr` and `xn--bcher-kva.fr` are one name."""
    with suppress(UnicodeError):
        return name if name.isascii() else name.encode("idna").decode()
    return name
