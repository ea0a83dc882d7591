"""What proves to the provider who is asking: the client's own header, or a credential that only the proxy holds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import httpx

from doublure.base.errors import InputError

CREDENTIAL_HEADERS = ("x-api-key", "authorization", "api-key", "x-goog-api-key")

# A shorter credential is a placeholder, and may well be an ordinary word.
_SHORTEST_SECRET = 20
_SUBSCRIPTION = "sk-ant-oat"
_SUBSCRIPTION_BETA = "oauth-2025-04-20"


@dataclass(frozen=True)
class Credential:
    sign: Callable[[httpx.Request], None]
    """Adds it to a masked request."""
    secrets: Sequence[str]
    is_own: bool = True


Source = Callable[[Mapping[str, str], Mapping[str, str]], Credential]
"""Given the client's headers and query. It is called on a thread for each request, so it may read or fetch."""


def of_client(headers: Mapping[str, str], query: Mapping[str, str]) -> Credential:
    given = {name: headers[name] for name in CREDENTIAL_HEADERS if name in headers}
    if given.get("authorization", "").startswith("AWS4-"):
        raise InputError(
            "the request is signed for AWS, and masking voids a signature. Start the proxy with --cloud aws, so that "
            "it signs, or give the client a Bedrock API key"
        )
    if "key" in query and query["key"].isascii() and query["key"].isprintable():
        given.setdefault("x-goog-api-key", query["key"])
    return Credential(lambda request: _set(request, given), secrets_of(given.values()), is_own=False)


def in_headers(given: Mapping[str, str]) -> Credential:
    secrets = secrets_of(given.values())
    if secrets and secrets[0].startswith(_SUBSCRIPTION):
        return Credential(lambda request: _as_subscriber(request, secrets[0]), secrets)
    return Credential(lambda request: _set(request, given), secrets)


def secrets_of(values: Iterable[str | None]) -> list[str]:
    bare = (value.removeprefix("Bearer ") for value in values if value)
    return [value for value in bare if len(value) >= _SHORTEST_SECRET]


def _as_subscriber(request: httpx.Request, token: str) -> None:
    """The client, which holds only a placeholder, does not know to ask for this beta."""
    betas = [*request.headers.get_list("anthropic-beta", split_commas=True), _SUBSCRIPTION_BETA]
    _set(request, {"authorization": f"Bearer {token}", "anthropic-beta": ",".join(dict.fromkeys(betas))})


def _set(request: httpx.Request, headers: Mapping[str, str]) -> None:
    request.headers.update([(name.encode(), value.encode("latin-1")) for name, value in headers.items()])
