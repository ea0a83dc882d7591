"""The connection to the provider: what is sent beside the body, and what comes back of its headers."""

from dataclasses import dataclass
from functools import cached_property

import httpx

from doublure_proxy.model_api.credentials import CREDENTIAL_HEADERS, Credential, Source
from doublure_proxy.model_api.errors import ProviderError
from doublure_proxy.model_api.wire import Json

# By domain, since a cloud's host may hold the name of a company's own resource.
_PROVIDERS = {
    "anthropic.com": "Anthropic",
    "openai.com": "OpenAI",
    "chatgpt.com": "OpenAI",
    "googleapis.com": "Google",
    "amazonaws.com": "Amazon Web Services",
    "api.aws": "Amazon Web Services",
    "azure.com": "Microsoft Azure",
}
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
    credential: Source

    @cached_property
    def provider(self) -> str:
        """A name for it that is not private."""
        return _PROVIDERS.get(".".join(httpx.URL(self.url).host.split(".")[-2:]), "a private gateway")

    async def send(self, path: str, envelope: Json, body: bytes, credential: Credential) -> httpx.Response:
        """Send a masked request. The caller closes the response."""
        headers = {
            name: value for name, value in envelope["headers"].items() if value.isascii() and value.isprintable()
        }
        headers |= {"accept": "application/json", "accept-encoding": "gzip"}
        headers |= {"content-type": "application/json"} if body else {}
        request = httpx.Request(
            "POST" if body else "GET",
            self.url.rstrip("/") + path,
            params=envelope["query"],
            headers=headers,
            content=body,
            extensions={"timeout": self.client.timeout.as_dict()},
        )
        credential.sign(request)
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
