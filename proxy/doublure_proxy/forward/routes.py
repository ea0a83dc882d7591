"""Which destination takes a connection or a request, and how it is reached."""

import time
from collections.abc import Callable, Sequence
from ipaddress import ip_network
from typing import Self

from anyio.abc import ByteStream

from doublure.policy.destinations import Endpoint, allows, is_address, matching, name_in_pod
from doublure.policy.egress import TCP_CLASSES, Destination, Egress
from doublure_proxy.forward.messages import Origin, Request
from doublure_proxy.forward.own_cluster import API_SERVER_NAMES, check_own_cluster, is_issued_by
from doublure_proxy.net.addresses import LOOPBACK, is_reserved, parse_networks
from doublure_proxy.net.cluster_facts import ClusterFacts
from doublure_proxy.net.dialer import RESERVED_MESSAGE
from doublure_proxy.net.refusals import Refusal, Why
from doublure_proxy.outbound import Outbound

# A namespace that gains its first session is protected well before that session's pod runs.
_FACTS_FRESH_SECONDS = 2


class SignIn(Destination):
    """Takes one of the exact requests by which an agent gets or renews its credential. They hold no conversation."""

    @classmethod
    def at(cls, endpoint: Endpoint) -> Self:
        return cls.model_validate({"host": endpoint.host, "port": endpoint.port, "class": "internal"})


class Routes:
    def __init__(
        self, egress: Callable[[], Egress], outbound: Outbound, reserved: Sequence[Endpoint], sign_in: Sequence[str]
    ) -> None:
        self._egress = egress
        self._sign_in = frozenset(sign_in)
        self._sign_in_endpoints = {Endpoint.of_url(route.partition(" ")[2]) for route in sign_in}
        self._outbound = outbound
        self.reserved = [*reserved, *([outbound.gateway.endpoint] if outbound.gateway else [])]
        self._facts: tuple[float, ClusterFacts] | None = None

    def rules(self, endpoint: Endpoint) -> list[Destination]:
        """The destinations for a host and port, in order: at least one."""
        if is_reserved(endpoint, self.reserved):
            raise Refusal(Why.RESERVED, RESERVED_MESSAGE)
        if not (rules := matching(self._egress(), *endpoint)):
            raise Refusal(Why.UNDECLARED, "the policy does not declare this destination")
        return rules

    def tcp_endpoints(self, name: str) -> list[Endpoint]:
        """Where a name in the pod leads. A port that an earlier destination inspects is not among them."""
        egress = self._egress()
        host = next((rule.host for rule in egress.destinations if name_in_pod(rule.host) == name), name)
        rules = matching(egress, host)
        first_on = {port: rule for rule in reversed(rules) for port in rule.ports}
        endpoints = (Endpoint(host, port) for port, rule in first_on.items() if rule.kind in TCP_CLASSES)
        return [endpoint for endpoint in endpoints if not is_reserved(endpoint, self.reserved)]

    def ssh_rules(self) -> list[Destination]:
        return [rule for rule in self._egress().destinations if rule.kind == "ssh"]

    def rules_to_connect(self, endpoint: Endpoint) -> list[Destination]:
        """As `rules`, while the request is not yet known. It may be a sign-in."""
        try:
            return self.rules(endpoint)
        except Refusal:
            if endpoint in self._sign_in_endpoints:
                return [SignIn.at(endpoint)]
            raise

    def rules_for(self, origin: Origin, method: str, target: str) -> list[Destination]:
        if f"{method} {origin.url}{target}" in self._sign_in:
            return [SignIn.at(origin.endpoint)]
        return self.rules(origin.endpoint)

    async def dial(self, rule: Destination, endpoint: Endpoint) -> ByteStream:
        """Off a cluster the user is the installer, and naming an address in the policy allows it."""
        allowed = parse_networks(self._egress().allow_networks)
        if isinstance(rule, SignIn):
            # It is served at the provider's own address, which is reserved.
            return await self._outbound.stream(endpoint, (), allowed)
        if rule.host == "localhost":
            allowed += LOOPBACK
        elif is_address(rule.host):
            allowed += (ip_network(rule.host),)
        return await self._outbound.stream(endpoint, self.reserved, allowed)

    async def private_ca(self, rule: Destination) -> str:
        facts = await self._cluster() if rule.host in API_SERVER_NAMES and not rule.ca else None
        return facts.ca if facts else rule.ca or ""

    async def check_cluster(self, rule: Destination, request: Request, certificate: bytes | None) -> None:
        """Refuse a request that would turn a credential against the cluster that Doublure runs in.

        An internal destination with no credential counts too: the agent may have come by a token of its own.
        """
        if not (rule.kind == "internal" or rule.credential or rule.own_cluster):
            return
        facts = await self._cluster()
        by_name = rule.own_cluster or (facts and rule.host in API_SERVER_NAMES)
        if by_name or (facts and certificate and is_issued_by(certificate, rule.ca, facts.ca)):
            check_own_cluster(request.method, request.target, facts.namespaces if facts else None)

    async def _cluster(self) -> ClusterFacts | None:
        if self._outbound.gateway and (not self._facts or self._facts[0] < time.monotonic()):
            self._facts = time.monotonic() + _FACTS_FRESH_SECONDS, await self._outbound.gateway.cluster()
        return self._facts[1] if self._facts else None


def choose(rules: Sequence[Destination], request: Request) -> Destination:
    if rules[0].login:
        raise Refusal(Why.METHOD_OR_PATH, f"this destination is of class {rules[0].kind}, which takes no HTTP")
    for rule in rules:
        # A tunnel further down must not take what an inspected rule has turned away.
        if allows(rule, request.method, request.target) and (rule.kind not in TCP_CLASSES or rule is rules[0]):
            return rule
    limit = "allows only GET and HEAD, on its paths" if rules[0].kind == "fetch" else "has other methods or paths"
    raise Refusal(Why.METHOD_OR_PATH, f"the policy's rule for this destination (class {rules[0].kind}) {limit}")
