"""`doublure fence` and `doublure prove`: the steps of a session's pod that shut, check and watch its ways out."""

from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from doublure_cli.options import env_flag

app = typer.Typer()


Gateway = Annotated[str, env_flag("gateway", "The gateway's https:// URL.")]
FenceDir = Annotated[Path, env_flag("fence-dir", "Where these steps leave their findings.")]


@app.command(hidden=True)
def fence(
    gateway: Gateway,
    fence_dir: FenceDir,
    agent_uid: Annotated[int, env_flag("agent-uid", "The user who may reach only loopback.")],
    proxy_uid: Annotated[int, env_flag("proxy-uid", "The user who may go further.")],
    required: Annotated[bool, env_flag("required", "Fail where the rules cannot be set.")] = False,
) -> None:
    """Set the pod's inner fence."""
    from doublure.base.errors import UnavailableError
    from doublure_proxy.pod.inner_fence import raise_fence
    from doublure_proxy.pod.marks import Marks

    raised, address = Marks(fence_dir).inner_fence, urlsplit(gateway)
    # After a node's restart the pod has a new network, and its old files.
    raised.unlink(missing_ok=True)
    try:
        raise_fence(agent_uid, proxy_uid, (address.hostname or "", address.port or 443))
    except UnavailableError as error:
        if required:
            raise
        typer.echo(f"The pod goes on without an inner fence: {error}", err=True)
    else:
        raised.touch()


@app.command(hidden=True)
def prove(
    gateway: Gateway,
    gateway_ca: Annotated[Path, env_flag("gateway-ca", "The CA of its certificate.")],
    fence_dir: FenceDir,
    canary_port: Annotated[int, env_flag("canary-port", "Its canary port.")] = 8444,
    gateway_address: Annotated[list[str] | None, env_flag("gateway-address", "Each of its addresses.")] = None,
    dns: Annotated[list[str] | None, env_flag("dns", "The address of the cluster's DNS.")] = None,
    api_server: Annotated[list[str] | None, env_flag("api-server", "The address of the API server.")] = None,
    node: Annotated[str | None, env_flag("node", "The node's addresses. With it, side routes are checked.")] = None,
    accept: Annotated[list[str] | None, env_flag("accept", "A side route that may be open.")] = None,
    timeout: Annotated[float, env_flag("timeout", "Seconds to keep trying.")] = 30,
    proxy: Annotated[str | None, env_flag("proxy", "Then wait for the proxy that has this status port.")] = None,
    guard: Annotated[str | None, env_flag("guard", "Keep watch instead, and hold this port for the proxy.")] = None,
    termination_log: Annotated[Path, env_flag("termination-log", "Gets the result.")] = Path("/dev/termination-log"),
) -> None:
    """Exit 0 once this pod is seen to reach the gateway and nothing else."""
    import asyncio

    from doublure.policy.destinations import Endpoint
    from doublure_proxy.net.gateway_client import gateway_endpoint
    from doublure_proxy.pod import isolation
    from doublure_proxy.pod.gate import pass_gate
    from doublure_proxy.pod.guard import keep_guard
    from doublure_proxy.pod.links import Links
    from doublure_proxy.pod.marks import Marks

    def endpoint(address: str) -> Endpoint:
        host, _, port = address.rpartition(":")
        return Endpoint(host.strip("[]"), int(port))

    marks = Marks(fence_dir)
    probes = isolation.Probes(
        gateway_endpoint(gateway),
        gateway_ca,
        canary_port,
        isolation.addresses(dns or (), 53),
        isolation.addresses(api_server or (), 443),
        gateway_address or (),
        node.split(",") if node else (),
        read_links=Links.read if node else Links,
        inner_fence=marks.inner_fence.exists(),
        accepted=accept or (),
    )
    if guard:
        proof = asyncio.run(keep_guard(probes, endpoint(guard), marks))
    else:
        proof = pass_gate(probes, timeout, marks, endpoint(proxy) if proxy else None)
    proof.write(termination_log)
    typer.echo(proof.as_json())
    raise typer.Exit(0 if proof.isolated else 1)
