"""`doublure gateway`, which the chart starts."""

from pathlib import Path
from typing import Annotated

import typer

from doublure_cli.options import env_flag

app = typer.Typer()


@app.command(hidden=True)
def gateway(
    tls_cert: Annotated[Path, env_flag("tls-cert", "Its certificate, read again when it changes.")],
    tls_key: Annotated[Path, env_flag("tls-key", "The certificate's key.")],
    listen: Annotated[str, env_flag("listen", "The relay, over TLS.")] = "*:8443",
    canary: Annotated[str, env_flag("canary", "A port that no isolated pod can reach.")] = "*:8444",
    metrics: Annotated[str, env_flag("metrics", "/metrics, /healthz and /readyz.")] = "*:9090",
    audience: Annotated[str, env_flag("audience", "The audience of sessions' tokens.")] = "doublure-gateway",
    service: Annotated[list[str] | None, env_flag("service", "The URL of the provider, or of Vault.")] = None,
    reserved: Annotated[list[str] | None, env_flag("reserved", "A URL that nobody may reach through it.")] = None,
    cluster_network: Annotated[list[str] | None, env_flag("cluster-network", "A range of the cluster's own.")] = None,
    allow_network: Annotated[list[str] | None, env_flag("allow-network", "A refused range to allow.")] = None,
    corporate_proxy: Annotated[str | None, env_flag("corporate-proxy", "The URL of a proxy to go out by.")] = None,
    no_proxy: Annotated[list[str] | None, env_flag("no-proxy", "A zone or range to reach directly.")] = None,
    corporate_proxy_ca: Annotated[Path | None, env_flag("corporate-proxy-ca", "The CA of an https:// proxy.")] = None,
    drain_seconds: Annotated[float, env_flag("drain-seconds", "How long transfers may go on after SIGTERM.")] = 300,
) -> None:
    """Relay each session's connections to the provider, Vault and its declared destinations."""
    import uvloop

    from doublure.base import logs
    from doublure.policy.destinations import Endpoint
    from doublure.serving.api_server import ACCOUNT_FOLDER, ApiServer
    from doublure.serving.certificates import server_context
    from doublure.serving.tokenreview import TokenReviewer
    from doublure_proxy.gateway.grants import Grants
    from doublure_proxy.gateway.relay import Relay
    from doublure_proxy.gateway.server import GatewayServer
    from doublure_proxy.listening import parse_address
    from doublure_proxy.net.addresses import parse_networks
    from doublure_proxy.net.corporate import CorporateProxy
    from doublure_proxy.net.dialer import Dialer

    logs.set_up()
    api_server = ApiServer.in_cluster()
    corporate = CorporateProxy(corporate_proxy, no_proxy or (), corporate_proxy_ca) if corporate_proxy else None
    # The API server's own address is known here, whatever ranges the installer gave.
    cluster = parse_networks([*(cluster_network or ()), Endpoint.of_url(api_server.url).host])
    relay = Relay(
        server_context(tls_cert, tls_key),
        TokenReviewer(audience, api_server),
        Grants(api_server, (ACCOUNT_FOLDER / "namespace").read_text().strip()),
        Dialer(corporate, cluster),
        services=[Endpoint.of_url(url) for url in service or ()],
        reserved=[Endpoint.of_url(url) for url in reserved or ()],
        allowed=parse_networks(allow_network or ()),
    )
    server = GatewayServer(relay)
    uvloop.run(server.run(parse_address(listen), parse_address(canary), parse_address(metrics), drain_seconds))
