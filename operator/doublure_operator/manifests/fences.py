"""The containers that shut, prove and watch a pod's ways out."""

from doublure_operator import names
from doublure_operator.manifests.containers import (
    CONFIG_DIR,
    RUN_DIR,
    container,
    flags,
    from_pod,
    mount,
    on_pod_address,
)
from doublure_operator.manifests.ports import PORTS
from doublure_operator.names import Manifest
from doublure_operator.resources.site import Site
from doublure_operator.resources.values import Users

FENCE_DIR = f"{RUN_DIR}/fence"
BREACH = f"{FENCE_DIR}/breach"


def inner_fence(site: Site, users: Users) -> Manifest:
    """The one container with a privilege. It has ended before any other starts."""
    values = site.values
    env = flags(
        gateway=site.url(names.GATEWAY),
        fence_dir=FENCE_DIR,
        agent_uid=users.agent,
        proxy_uid=users.proxy,
        required=values.sessions.inner_fence == "required",
    )
    mounts, resources = [mount("fence", FENCE_DIR, writable=True)], values.sessions.hook_resources
    built = container("fence", values.image, "gateway", 0, ["doublure", "fence"], resources, env, mounts)
    # SETUID lets it try the fence as the agent.
    capabilities = {"drop": ["ALL"], "add": ["NET_ADMIN", "SETUID"]}
    built["securityContext"] |= {"runAsNonRoot": False, "capabilities": capabilities}
    return built


def prove(site: Site, users: Users) -> Manifest:
    env = flags(timeout=site.values.sessions.proof_timeout_seconds, proxy=on_pod_address(PORTS.status))
    return _prober("prove", site, users, env)


def guard(site: Site, users: Users) -> Manifest:
    env = flags(guard=on_pod_address(PORTS.status))
    return _prober("guard", site, users, env) | {"restartPolicy": "Always"}


def agent_probe() -> Manifest:
    """The agent could stall its container's own watch, but not the kubelet's. A busy node must not pass for a hole."""
    timing = {"periodSeconds": 5, "timeoutSeconds": 20, "failureThreshold": 2, "terminationGracePeriodSeconds": 1}
    return {"exec": {"command": ["/bin/sh", "-c", f"test ! -e {BREACH}"]}, **timing}


def _prober(name: str, site: Site, users: Users, more: dict[str, str]) -> Manifest:
    """It runs as the proxy's user, whom the inner fence lets by, so that it sees what the NetworkPolicy does."""
    values = site.values
    env = more | flags(
        gateway=site.url(names.GATEWAY),
        gateway_ca=f"{CONFIG_DIR}/ca.crt",
        gateway_address=" ".join(site.gateway_ips),
        canary_port=names.CANARY_PORT,
        dns=" ".join(site.dns_servers),
        api_server=site.api_server,
        fence_dir=FENCE_DIR,
        accept=" ".join(values.sessions.accepted_routes),
    )
    mounts = [mount("config", CONFIG_DIR), mount("fence", FENCE_DIR, writable=True)]
    command, resources = ["doublure", "prove"], values.sessions.hook_resources
    built = container(name, values.image, "gateway", users.proxy, command, resources, env, mounts)
    built["env"].append(from_pod("DOUBLURE_NODE", "status.hostIPs"))
    return built
