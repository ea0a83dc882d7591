"""Judges a connection by the policy's destinations. No name is resolved."""

import re
from collections.abc import Iterator
from ipaddress import ip_address

from doublure.policy.destinations import how_to_declare, matching
from doublure.policy.egress import Egress
from doublure.values.domains import is_top_level
from doublure_hooks.guard.decision import Objection
from doublure_hooks.shell.reach import Target, known_host

UNSEEN_HOSTS = Objection(
    "undeclared-host",
    "The hosts that this would connect to come from its input, so they cannot be checked.",
    "Write each URL in the command. Its host must be under egress.destinations in the policy.",
)
_LABELS = re.compile(r"[a-z][a-z0-9_-]*(\.[a-z][a-z0-9_-]*)*")
_CLOUD_METADATA = ("metadata", "instance-data")


def check_target(egress: Egress, target: Target) -> Iterator[Objection]:
    host = known_host(target.host)
    if host is not None and not _is_local(host) and not matching(egress, host, target.port):
        host = host.strip("[]")[:253]
        place = f"{host}, port {target.port}," if matching(egress, host) else host
        yield Objection("undeclared-host", f"{place} is not a declared destination.", how_to_declare(host, target.port))


def is_service_name(host: str) -> bool:
    """Whether a name can only be another service of the cluster or the Compose project in which it is looked up."""
    name = host.lower()
    if not _LABELS.fullmatch(name) or name in _CLOUD_METADATA:
        return False
    _, *zone = name.split(".")
    if len(zone) == 1:
        # `service.namespace`, unless that could as well be a site.
        return not is_top_level(zone[0])
    return not zone or name.endswith((".svc", ".cluster.local"))


def _is_local(host: str) -> bool:
    name = host.lower().strip("[]").removesuffix(".")
    try:
        address = ip_address(name)
    except ValueError:
        return name in ("", "localhost", "ip6-localhost") or name.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
