"""The real gateway on loopback, with stand-ins for the API server and for the names that it resolves."""

import json
from contextlib import contextmanager
from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network

from doublure.policy.destinations import GRANT_KEY, GRANT_LABEL, Endpoint, Grant, grant_name
from doublure.policy.egress import Egress
from doublure.serving.api_server import ApiServer
from doublure.serving.certificates import server_context
from doublure.serving.tokenreview import TokenReviewer
from doublure_proxy.gateway.grants import Grants
from doublure_proxy.gateway.relay import Relay
from doublure_proxy.gateway.server import GatewayServer
from doublure_proxy.listening import in_background
from doublure_proxy.net.dialer import Dialer, system_connector
from doublure_proxy.outbound import Gateway
from tests.support.sites import Pki, Says, running_site
from tests.support.tokenreviews import token_reviews

AUDIENCE = "doublure-gateway"
NAMESPACE = "doublure-system"
ANY_PORT = ("127.0.0.1", 0)
LOOPBACK = ip_network("127.0.0.0/8")


@dataclass
class Network:
    """Every name is 127.0.0.1 unless `names` says otherwise. An address off loopback is noted and never tried."""

    names: dict = field(default_factory=dict)
    lookups: list = field(default_factory=list)
    connections: list = field(default_factory=list)

    def dialer(self, **settings):
        return Dialer(resolver=self._resolve, connector=self._connect, **settings)

    async def _resolve(self, host):
        self.lookups.append(host)
        return [ip_address(each) for each in self.names.get(host, ["127.0.0.1"])]

    async def _connect(self, address, port):
        self.connections.append((str(address), port))
        if address not in LOOPBACK:
            raise ConnectionRefusedError
        return await system_connector(address, port)


class RunningGateway:
    def __init__(self, folder, reviews):
        self.folder, self.reviews = folder, reviews
        self.pki, self.cluster_pki = Pki(folder / "gateway-pki"), Pki(folder / "cluster-pki")
        self.network = Network()
        self.grants = {}
        self.api_is_down = False

    @property
    def url(self):
        return f"https://localhost:{self.ports.relay}"

    def session(self, egress=None, namespace="team-a", account="doublure-one"):
        """Do what the operator does for a session, and give that session's side of the gateway."""
        self.grants[grant_name(namespace, account)] = {
            "metadata": {"labels": {GRANT_LABEL: namespace}},
            "data": {GRANT_KEY: Grant.of(Egress.model_validate(egress or {})).model_dump_json()},
        }
        return self.client(self.reviews.issue(namespace, account, AUDIENCE), account)

    def client(self, token, name="other"):
        (self.folder / f"{name}.token").write_text(token)
        return Gateway(self.url, self.pki.ca_file, self.folder / f"{name}.token")

    def config_maps(self, seen):
        name = seen.target.removeprefix(f"/api/v1/namespaces/{NAMESPACE}/configmaps")
        found = {"items": list(self.grants.values())} if name.startswith("?") else self.grants.get(name[1:])
        return Says(json.dumps(found).encode(), status=500 if self.api_is_down else 200 if found else 404)


@contextmanager
def running_gateway(folder, services=(), allowed=(LOOPBACK,), **dialer_settings):
    with token_reviews(folder) as reviews:
        gateway = RunningGateway(folder, reviews)
        with running_site(gateway.config_maps) as api:
            gateway.relay = Relay(
                server_context(*gateway.pki.issue("localhost")),
                TokenReviewer(AUDIENCE, reviews.server),
                Grants(ApiServer(api.url, reviews.server.token_file, gateway.cluster_pki.ca_file), NAMESPACE),
                gateway.network.dialer(**dialer_settings),
                services=[Endpoint.of_url(url) for url in services],
                allowed=allowed,
            )
            gateway.server = GatewayServer(gateway.relay)
            with in_background(gateway.server.listening(ANY_PORT, ANY_PORT, ANY_PORT)) as gateway.ports:
                yield gateway
