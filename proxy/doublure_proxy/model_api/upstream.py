"""The connection to the provider: what is sent beside the body, and what comes back of its headers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import httpx

from doublure_proxy.model_api.responses import ProviderError
from doublure_proxy.model_api.wire import Json

CREDENTIAL_HEADERS = ("x-api-key", "authorization")

_NOT_RELAYED = frozenset({
    "alt-svc", "connection", "content-encoding", "content-length", "date", "keep-alive", "location",
    "proxy-authenticate", "set-cookie", "trailer", "transfer-encoding", "upgrade", *CREDENTIAL_HEADERS,
})  # fmt: skip


class UnreachedError(ProviderError):
    """No connection was made, so the provider has seen nothing."""


@dataclass(frozen=True)
class Upstream:
    client: httpx.AsyncClient
    url: str
    credential: Callable[[], Mapping[str, str]] | None = None
    """The header that holds the proxy's own credential. Without one, the client's is forwarded."""

    def credentials(self, headers: Mapping[str, str]) -> Mapping[str, str]:
        if self.credential:
            return self.credential()
        return {name: headers[name] for name in CREDENTIAL_HEADERS if name in headers}

    async def send(self, path: str, envelope: Json, body: bytes, credentials: Mapping[str, str]) -> httpx.Response:
        """Send a masked request. The caller closes the response."""
        headers = {name: value for name, value in envelope["headers"].items() if value.isascii()}
        headers |= {"accept": "application/json", "accept-encoding": "gzip"}
        headers |= {"content-type": "application/json"} if body else {}
        request = httpx.Request(
            "POST" if body else "GET",
            self.url.rstrip("/") + path,
            params=envelope["query"],
            headers=[(name.encode(), value.encode("latin-1")) for name, value in {**headers, **credentials}.items()],
            content=body,
            extensions={"timeout": self.client.timeout.as_dict()},
        )
        try:
            response = await self.client.send(request, stream=True, follow_redirects=False)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise UnreachedError(f"the provider cannot be reached: {error}") from None
        except httpx.HTTPError as error:
            raise failure(error) from None
        # The client would follow a redirect by itself, with its unmasked request.
        if 300 <= response.status_code < 400:
            await response.aclose()
            raise ProviderError("the provider answered with a redirect, which is never followed: check --upstream")
        return response


def failure(error: httpx.HTTPError) -> ProviderError:
    stalled = isinstance(error, httpx.TimeoutException)
    return ProviderError(f"the provider {'stopped answering' if stalled else 'broke off its answer'}")


def relayed_headers(response: httpx.Response) -> dict[str, str]:
    headers = ((name.decode("latin-1").lower(), value.decode("latin-1")) for name, value in response.headers.raw)
    return {name: value for name, value in headers if name not in _NOT_RELAYED}
