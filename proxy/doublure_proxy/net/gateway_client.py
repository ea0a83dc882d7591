"""The gateway, as a session's pod sees it."""

import ssl
from pathlib import Path

import anyio
import h11
from anyio.abc import ByteStream
from pydantic import ValidationError

from doublure.base.errors import InputError
from doublure.policy.destinations import Endpoint
from doublure_proxy.net.cluster_facts import CLUSTER_PATH, SERVICE_HEADER, ClusterFacts
from doublure_proxy.net.dialer import CONNECT_SECONDS, Dialer
from doublure_proxy.net.peer import Headers, Peer, open_tunnel, refusal_of
from doublure_proxy.net.refusals import Refusal, Why
from doublure_proxy.net.streams import BROKEN, start_tls, trusting

_NAME = "the gateway"
# Longer than the gateway itself tries, so that its reason is the one shown.
_PATIENCE_SECONDS = CONNECT_SECONDS + 10


def gateway_endpoint(url: str) -> Endpoint:
    if not url.startswith("https://"):
        raise InputError("the gateway's URL must start with https://")
    return Endpoint.of_url(url)


async def reach_gateway(endpoint: Endpoint, ca_file: Path) -> ByteStream:
    """The CA is read each time, so that it can be replaced under a running pod."""
    context = trusting(ca_file, public=False)
    try:
        return await start_tls(await Dialer().to_service(endpoint), context, endpoint.host)
    except ssl.SSLCertVerificationError:
        raise Refusal(Why.UNAVAILABLE, f"{_NAME}'s certificate is not trusted") from None
    except (*BROKEN, Refusal):
        raise Refusal(Why.UNAVAILABLE, f"{_NAME} does not answer") from None


class Gateway:
    def __init__(self, url: str, ca_file: Path, token_file: Path) -> None:
        self.endpoint = gateway_endpoint(url)
        self._ca_file = ca_file
        self._token_file = token_file

    async def to_service(self, endpoint: Endpoint) -> ByteStream:
        return await self._tunnel(endpoint, [(SERVICE_HEADER, b"1")])

    async def to_destination(self, endpoint: Endpoint) -> ByteStream:
        return await self._tunnel(endpoint, [])

    async def cluster(self) -> ClusterFacts:
        headers = [(b"host", str(self.endpoint).encode()), *self._login()]
        try:
            with anyio.fail_after(_PATIENCE_SECONDS):
                async with await reach_gateway(self.endpoint, self._ca_file) as stream:
                    peer = Peer(stream, h11.CLIENT)
                    await peer.send(h11.Request(method="GET", target=CLUSTER_PATH, headers=headers), h11.EndOfMessage())
                    if (response := await peer.response()).status_code != 200:
                        raise refusal_of(response, _NAME)
                    return ClusterFacts.model_validate_json(b"".join([chunk async for chunk in peer.body()]))
        except (*BROKEN, h11.RemoteProtocolError, ValidationError):
            raise Refusal(Why.UNAVAILABLE, f"{_NAME} did not say which cluster this is") from None

    async def _tunnel(self, endpoint: Endpoint, headers: Headers) -> ByteStream:
        headers = [*headers, *self._login()]
        with anyio.move_on_after(_PATIENCE_SECONDS):
            return await open_tunnel(await reach_gateway(self.endpoint, self._ca_file), endpoint, headers, _NAME)
        raise Refusal(Why.UNAVAILABLE, f"{_NAME} does not answer")

    def _login(self) -> Headers:
        """The token is read each time, since the kubelet rotates it."""
        try:
            return [(b"proxy-authorization", b"Bearer " + self._token_file.read_bytes().split()[0])]
        except (OSError, IndexError):
            raise Refusal(Why.UNAVAILABLE, f"there is no token for {_NAME} in {self._token_file}") from None
