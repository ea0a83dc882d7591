"""Which destination of a policy a connection or a request belongs to. Pure: nothing here resolves a name."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cache
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import unquote, urlsplit

import yaml

from doublure.base.errors import InputError
from doublure.policy.base import Section
from doublure.policy.egress import READS, Destination, Egress, HostPattern, Limit, Port, canonical_host

GRANT_LABEL = "doublure.dev/grant-for"
GRANT_KEY = "grant.json"

_PRESETS = Path(__file__).parent.parent / "policies" / "presets.yml"
_SCHEME_PORTS = {"http": 80, "https": 443}
_CLASS_BY_PORT: dict[int | None, str] = {22: "ssh", 5432: "postgres"}
_DOT_SEGMENT = re.compile(r"[/\\]\.\.?(?:$|[/\\;\x00-\x20])")


class Endpoint(NamedTuple):
    """A host in its one spelling, and a port."""

    host: str
    port: int

    @classmethod
    def parse(cls, authority: str, default_port: int | None = None) -> Self:
        """Read `host:port` or `[address]:port`."""
        found = re.fullmatch(r"(\[[^\]]*\]|[^:\[\]]*)(?::([0-9]{1,5}))?", authority)
        port = int(found[2]) if found and found[2] else default_port
        try:
            if found and port and port <= 65535:
                return cls(canonical_host(found[1]), port)
        except ValueError:
            pass
        raise InputError("a destination must be a host name or an address, and a port")

    @classmethod
    def of_url(cls, url: str) -> Self:
        try:
            parts = urlsplit(url)
            return cls.parse(parts.netloc.rpartition("@")[2], _SCHEME_PORTS[parts.scheme])
        except (ValueError, KeyError):
            raise InputError("a URL must start with http:// or https:// and name a host") from None

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def name_in_pod(host: str) -> str:
    """In a pod only a name leads to the proxy, so an address is given one, which the pod's ssh settings use."""
    return f"ip-{re.sub('[.:]', '-', host)}.doublure.internal" if is_address(host) else host


def covers(pattern: str, host: str) -> bool:
    """Whether a host, or every host of a narrower pattern, falls under `pattern`. No wildcard covers an address."""
    return host.endswith(pattern[1:]) and not is_address(host) if pattern.startswith("*") else pattern == host


def plain_path(target: str) -> str | None:
    """The decoded path of a request, or `None` if a server could take it for another one."""
    path = unquote(target.partition("?")[0])
    return None if "#" in target or _DOT_SEGMENT.search(unquote(unquote(path))) else path


@cache
def presets() -> dict[str, tuple[Destination, ...]]:
    shipped = yaml.safe_load(_PRESETS.read_text(encoding="utf-8"))
    return {name: tuple(map(Destination.model_validate, rules)) for name, rules in shipped.items()}


def declared(egress: Egress) -> tuple[Destination, ...]:
    """The policy's own destinations, then those of its presets."""
    return (*egress.destinations, *(rule for name in egress.presets for rule in presets()[name]))


def matching(egress: Egress, host: str, port: int | None = None) -> list[Destination]:
    """The destinations for a host, in order. With no port, those on any port."""
    try:
        host = canonical_host(host)
    except ValueError:
        return []
    return [rule for rule in declared(egress) if covers(rule.host, host) and (port is None or port in rule.ports)]


def allows(rule: Destination, method: str, target: str) -> bool:
    """Whether a destination takes a request. `target` is the path, with any query."""
    methods = rule.methods or (READS if rule.kind == "fetch" else ())
    if methods and method not in methods:
        return False
    if not rule.paths:
        return True
    path = plain_path(target)
    patterns = (pattern.replace("[", "[[]") for pattern in rule.paths)
    return path is not None and any(
        fnmatchcase(path, pattern) or fnmatchcase(path, pattern.removesuffix("/") + "/*") for pattern in patterns
    )


def how_to_declare(host: str, port: int | None = None, method: str | None = None) -> str:
    """The policy line that would allow a destination."""
    name = f'"{host}"' if ":" in host else host
    on_port = "" if port in (None, 443, 80) else f", port: {port}"
    if kind := _CLASS_BY_PORT.get(port):
        return (
            f"To allow it, a person adds `- {{host: {name}, class: {kind}}}`, with its login, under "
            "egress.destinations in the policy."
        )
    is_in_the_cluster = host.endswith((".svc", ".cluster.local"))
    kind = "internal" if is_in_the_cluster else "fetch" if method in READS else "masked"
    return (
        f"To allow it, a person adds `- {{host: {name}{on_port}, class: {kind}}}` under egress.destinations in the "
        "policy (class: internal for the team's own, masked for a third party, fetch for downloads)."
    )


def beyond_limits(egress: Egress, limits: Sequence[Limit]) -> list[str]:
    """Why a policy asks for more than the installer allows, if it does. No reason names a host."""
    named = [(f"egress.destinations[{index}]", rule) for index, rule in enumerate(egress.destinations)]
    named += [(f"egress preset {name}", rule) for name in egress.presets for rule in presets()[name]]
    reasons = [
        f"{name} (class {rule.kind}) is wider than the egress that the installer allows"
        for name, rule in named
        if not all(any(_within(limit, rule, port) for limit in limits) for port in rule.ports)
    ]
    if egress.allow_networks:
        reasons.append("egress.allowNetworks is for the installer to set, in the chart's values")
    return list(dict.fromkeys(reasons))


def _within(limit: Limit, rule: Destination, port: int) -> bool:
    # An installer who allows every host means addresses too.
    on_host = limit.host == "*" or covers(limit.host, rule.host)
    return on_host and rule.kind in limit.classes and limit.port in (None, port)


class Route(Section):
    host: HostPattern
    port: Port


class Grant(Section):
    """What the gateway knows of a session: the operator writes it, in Doublure's namespace, where no team can."""

    routes: tuple[Route, ...] = ()

    @classmethod
    def of(cls, egress: Egress) -> Self:
        routes: Iterable[Route] = (Route(host=rule.host, port=port) for rule in declared(egress) for port in rule.ports)
        return cls(routes=tuple(dict.fromkeys(routes)))

    def allows(self, endpoint: Endpoint) -> bool:
        return any(route.port == endpoint.port and covers(route.host, endpoint.host) for route in self.routes)


def grant_name(namespace: str, account: str) -> str:
    """The ConfigMap that holds the grant of a session's service account. A namespace has no dot, so none collide."""
    return f"grant.{namespace}.{account}"
