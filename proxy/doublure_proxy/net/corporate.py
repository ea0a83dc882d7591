"""A company's own HTTP proxy, which stands between this machine or cluster and the outside."""

from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Self
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies_environment

from doublure.base.errors import InputError
from doublure.policy.destinations import Endpoint
from doublure_proxy.net.peer import Headers
from doublure_proxy.net.streams import trusting

_ALWAYS_DIRECT = ("localhost", "127.0.0.0/8", "::1")


class CorporateProxy:
    def __init__(self, url: str, no_proxy: Sequence[str] = (), ca_file: Path | None = None) -> None:
        url = url if "://" in url else f"http://{url}"
        try:
            self.endpoint = Endpoint.of_url(url)
        except InputError:
            raise InputError("the corporate proxy must be an http:// or https:// URL") from None
        parts = urlsplit(url)
        self.tls = trusting(ca_file, public=True) if parts.scheme == "https" else None
        login = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}".encode()
        self.headers: Headers = [(b"proxy-authorization", b"Basic " + b64encode(login))] if parts.username else []
        self._direct = [*_ALWAYS_DIRECT, *(name.strip().lower() for names in no_proxy for name in names.split(","))]

    @classmethod
    def from_environment(cls) -> Self | None:
        """The proxy of HTTPS_PROXY, else of HTTP_PROXY, with the exceptions of NO_PROXY."""
        found = getproxies_environment()
        url = found.get("https") or found.get("http")
        return cls(url, [found.get("no", "")]) if url else None

    def serves(self, endpoint: Endpoint) -> bool:
        return not any(_excepts(entry, endpoint) for entry in self._direct if entry)


def _excepts(entry: str, endpoint: Endpoint) -> bool:
    with suppress(ValueError):
        return ip_address(endpoint.host) in ip_network(entry, strict=False)
    zone = "." + entry.lstrip("*.")
    return entry == "*" or f".{endpoint.host}".endswith(zone) or f".{endpoint}".endswith(zone)
