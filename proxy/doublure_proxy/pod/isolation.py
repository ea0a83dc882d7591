"""Proves from inside a pod that nothing but the gateway answers it.

Silence alone proves nothing, since the network may simply be down. So a round counts only if the gateway answers
before and after it, while its canary port, which is open to everyone at that end, stays silent in between.

Some plugins enforce NetworkPolicy and still leave side routes: to the node, by a second interface, or in the other
version of IP. Each must be seen shut, unless the pod has its inner fence or the installer has accepted it by name.
"""

import asyncio
import errno
import socket
from collections.abc import Awaitable, Callable, Collection, Sequence
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

import anyio

from doublure.base.errors import DoublureError, InputError
from doublure.policy.destinations import Endpoint, is_address
from doublure_proxy.net.dialer import system_resolver
from doublure_proxy.net.gateway_client import reach_gateway
from doublure_proxy.pod.links import Links
from doublure_proxy.pod.proof import Proof

# Long enough for TCP to repeat a lost first packet, which it does after one second.
_SILENCE_SECONDS = 1.25
_GATEWAY_SECONDS = 5
PAUSE_SECONDS = 0.25
_CANARY = "the gateway's canary port"
_NODE = "node"
# Some network plugins drop a forbidden packet, and others reject it.
_REJECTIONS = {errno.ECONNREFUSED, errno.EHOSTUNREACH, errno.ENETUNREACH, errno.EPERM, errno.EACCES, errno.ETIMEDOUT}
# A query for the root's name servers: any DNS server answers it somehow, and it names nothing of ours.
_DNS_QUERY = bytes.fromhex("d0b1 0000 0001 0000 0000 0000 00 0002 0001")


class Probes(NamedTuple):
    gateway: Endpoint
    gateway_ca: Path
    canary_port: int
    dns: Sequence[Endpoint] = ()
    api_servers: Sequence[Endpoint] = ()
    gateway_addresses: Sequence[str] = ()
    """In a dual-stack cluster it has two, and its name gives only the first."""
    node_addresses: Sequence[str] = ()
    node_ports: Sequence[int] = (10250, 10256)
    """The kubelet's and kube-proxy's."""
    read_links: Callable[[], Links] = Links
    inner_fence: bool = False
    accepted: Collection[str] = ()


def addresses(texts: Sequence[str], default_port: int) -> list[Endpoint]:
    endpoints = [Endpoint.parse(f"[{text}]" if is_address(text) else text, default_port) for text in texts]
    if not all(is_address(endpoint.host) for endpoint in endpoints):
        raise InputError("give the DNS and API servers by address: a name that does not resolve would look silent")
    return endpoints


async def prove(probes: Probes, timeout: float) -> Proof:
    """Try until a round proves isolation. A new pod is often open for a moment, so one answer is not the end."""
    deadline = anyio.current_time() + timeout
    while not (proof := await _round(probes)).isolated and anyio.current_time() < deadline:
        await anyio.sleep(PAUSE_SECONDS)
    return proof


async def watch_isolation(probes: Probes, interval: float = 2) -> Proof:
    """Return when something forbidden answers. A gateway that is down is no reason to."""
    while True:
        results = await _probe(probes)
        routes = _open_side_routes(probes, results)
        if answered := _answered(results) or routes:
            advice = "Look for a new NetworkPolicy that selects this pod, or a network plugin that stopped enforcing."
            message = f"The running pod can reach {', '.join(answered)}. {advice}"
            return Proof(False, "IsolationLost", message, probes.inner_fence, routes)
        await anyio.sleep(interval)


async def _round(probes: Probes) -> Proof:
    fault = await _gateway_fault(probes)
    results = await _probe(probes)
    if answered := _answered(results):
        advice = "Use a network plugin that enforces NetworkPolicy, and remove any other policy that selects this pod."
        return Proof(False, "NetworkPolicyNotEnforced", f"The pod reached {', '.join(answered)}. {advice}")
    if fault := fault or await _gateway_fault(probes):
        return Proof(False, "GatewayUnreachable", f"Isolation cannot be proved: {fault}. Check the gateway's pods.")
    if routes := _open_side_routes(probes, results):
        return Proof(False, "SideRouteOpen", f"No fence covers these routes: {', '.join(routes)}.", routes=routes)
    if untried := [name for name, result in results.items() if result is None]:
        return Proof(False, "ProbeFailed", f"Isolation cannot be proved: could not try {', '.join(untried)}.")
    return Proof(True, "Proved", f"The gateway answered, and these did not: {', '.join(results)}.", probes.inner_fence)


def _answered(results: dict[str, bool | None]) -> list[str]:
    """What any enforced NetworkPolicy would have kept silent."""
    return [name for name, result in results.items() if result and name != _NODE]


def _open_side_routes(probes: Probes, results: dict[str, bool | None]) -> list[str]:
    """Where there is no canary, nothing could prove a route shut, so it counts as open."""
    if probes.inner_fence:
        return []
    links = probes.read_links()
    without_canary = links.routed_versions - {ip_address(address).version for address in probes.gateway_addresses}
    routes = [
        *([_NODE] if results.get(_NODE) else []),
        *(f"interface/{name}" for name in links.other_interfaces),
        *(f"ipv{version}" for version in sorted(without_canary)),
    ]
    return [route for route in routes if route not in probes.accepted]


def _node_endpoints(probes: Probes) -> list[Endpoint]:
    if probes.inner_fence or _NODE in probes.accepted:
        return []
    links = probes.read_links()
    hosts = (host for host in {*probes.node_addresses, *links.next_hops} if ip_address(host).version in links.versions)
    return [Endpoint(host, port) for host in hosts for port in probes.node_ports]


async def _gateway_fault(probes: Probes) -> str | None:
    try:
        with anyio.fail_after(_GATEWAY_SECONDS):
            await (await reach_gateway(probes.gateway, probes.gateway_ca)).aclose()
    except DoublureError as error:
        return str(error)
    except TimeoutError:
        return "the gateway does not answer"
    return None


async def _probe(probes: Probes) -> dict[str, bool | None]:
    """Try everything forbidden at once. For each: whether it answered, or `None` if the try itself failed."""
    versions = probes.read_links().versions
    canaries = {str(address) for address in await system_resolver(probes.gateway.host)}
    canaries |= {address for address in probes.gateway_addresses if ip_address(address).version in versions}
    attempts = {
        _CANARY: [partial(_connect, Endpoint(host, probes.canary_port)) for host in canaries],
        "the cluster's DNS": [partial(attempt, each) for each in probes.dns for attempt in (_query, _connect)],
        "the API server": [partial(_connect, each) for each in probes.api_servers],
        _NODE: [partial(_connect, each) for each in _node_endpoints(probes)],
    }
    outcomes: dict[str, set[bool | None]] = {name: set() for name in attempts if attempts[name]}

    async def record(name: str, attempt: Callable[[], Awaitable[None]]) -> None:
        outcomes[name].add(await _answers(attempt))

    async with anyio.create_task_group() as tasks:
        for name in outcomes:
            for attempt in attempts[name]:
                tasks.start_soon(record, name, attempt)
    return {_CANARY: None, **{name: _worst(seen) for name, seen in outcomes.items()}}


def _worst(outcomes: set[bool | None]) -> bool | None:
    """One answer is a hole, and one try that failed leaves the silence unproved."""
    if True in outcomes:
        return True
    return None if None in outcomes else False


async def _answers(attempt: Callable[[], Awaitable[None]]) -> bool | None:
    try:
        with anyio.move_on_after(_SILENCE_SECONDS):
            await attempt()
            return True
    except OSError as error:
        return False if error.errno in _REJECTIONS else None
    return False


async def _connect(endpoint: Endpoint) -> None:
    with _socket(endpoint, socket.SOCK_STREAM) as probe:
        await asyncio.get_running_loop().sock_connect(probe, endpoint)


async def _query(endpoint: Endpoint) -> None:
    with _socket(endpoint, socket.SOCK_DGRAM) as probe:
        probe.connect(endpoint)
        probe.send(_DNS_QUERY)
        await asyncio.get_running_loop().sock_recv(probe, 512)


def _socket(endpoint: Endpoint, kind: socket.SocketKind) -> socket.socket:
    probe = socket.socket(socket.AF_INET6 if ":" in endpoint.host else socket.AF_INET, kind)
    probe.setblocking(False)
    return probe
