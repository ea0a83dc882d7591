"""Which parts of a URL the agent chose, as against those that a person wrote in the policy."""

from doublure.policy.egress import Destination

# Under `*`, the last labels are the site itself, which knows its own name.
_SITE_LABELS = 2


def chosen_labels(rule: Destination, host: str) -> str:
    """What a wildcard let through. It reaches the zone's name servers, and cannot be masked."""
    if rule.host == "*":
        return ".".join(host.split(".")[:-_SITE_LABELS])
    return host.removesuffix(rule.host[1:]) if rule.host.startswith("*") else ""


def split_target(rule: Destination, target: str) -> tuple[str, str, str | None]:
    """The start of the path that the rule spells out, the rest of the path, and the query if there is one."""
    path, mark, query = target.partition("?")
    literals = (pattern.partition("*")[0].rpartition("/")[0] if "*" in pattern else pattern for pattern in rule.paths)
    starts = (literal.removesuffix("/") for literal in literals)
    written = max((start for start in starts if f"{path}/".startswith(f"{start}/")), key=len, default="")
    return written, path.removeprefix(written), query if mark else None
