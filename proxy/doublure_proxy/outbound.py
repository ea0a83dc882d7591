"""How the proxy reaches anything: through the gateway in a pod, and else directly or by a corporate proxy."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import httpx
from anyio.abc import ByteStream

from doublure.policy.destinations import Endpoint
from doublure_proxy.net.addresses import Network
from doublure_proxy.net.corporate import CorporateProxy
from doublure_proxy.net.dialer import Dialer
from doublure_proxy.net.gateway_client import Gateway
from doublure_proxy.net.streams import trusting
from doublure_proxy.net.transport import Transport

if TYPE_CHECKING:
    import requests

__all__ = ["CorporateProxy", "Gateway", "Outbound"]

# A reply that is not streamed can take the model ten minutes.
_TIMEOUT = httpx.Timeout(600, connect=35)


class Outbound:
    def __init__(self, route: Gateway | CorporateProxy | Dialer | None = None) -> None:
        self._route = route if isinstance(route, Gateway | Dialer) else Dialer(route)

    @property
    def gateway(self) -> Gateway | None:
        return self._route if isinstance(self._route, Gateway) else None

    def client(self, ca_file: Path | None = None, timeout: httpx.Timeout = _TIMEOUT) -> httpx.AsyncClient:
        """For the provider. `ca_file` is trusted besides the public roots."""
        transport = Transport(self._route.to_service, trusting(ca_file, public=True))
        return httpx.AsyncClient(transport=transport, timeout=timeout, trust_env=False)

    def session(self, ca_file: Path | None = None) -> "requests.Session":
        """For Vault and token services. It trusts `verify` if that names a file, else public roots and `ca_file`."""
        # It takes 10 MB, which a sidecar with no Vault and no cloud's sign-in is spared.
        import requests

        from doublure_proxy.net.adapters import Adapter

        session = requests.Session()
        session.trust_env = False
        for scheme in ("http://", "https://"):
            session.mount(scheme, Adapter(self._route.to_service, ca_file))
        return session

    async def stream(self, endpoint: Endpoint, reserved: Sequence[Endpoint], allowed: Sequence[Network]) -> ByteStream:
        """For one of the agent's destinations. The gateway has lists of its own, which the installer wrote."""
        if isinstance(self._route, Gateway):
            return await self._route.to_destination(endpoint)
        return await self._route.to_destination(endpoint, reserved, allowed)
