"""How a proxy is set up. `doublure proxy` has a flag for each field."""

import ssl
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal
from urllib.parse import urlsplit

from doublure.base.errors import InputError

if TYPE_CHECKING:
    from doublure.keys.vault import VaultSettings


@dataclass(frozen=True)
class Settings:
    upstream: str
    state_dir: Path
    listen: str = "127.0.0.1:0"
    token_file: Path | None = None
    tls: ssl.SSLContext | None = None
    policy: Path | None = None
    upstream_ca_file: Path | None = None
    credential_file: Path | None = None
    credential_header: str = "x-api-key"
    cloud: Literal["aws", "google", "azure"] | None = None
    forward_listen: str | None = None
    dns_listen: str | None = None
    ssh_agent_socket: Path | None = None
    trust_dir: Path | None = None
    credentials_dir: Path | None = None
    sign_in: Sequence[str] = ()
    """Requests, each `METHOD URL`, that the forward proxy lets through undeclared. `doublure run` sets them."""
    status_listen: str | None = None
    control_socket: Path | None = None
    denials_socket: Path | None = None
    candidates_file: Path | None = None
    detector_url: str | None = None
    detector_token_file: Path | None = None
    gateway: str | None = None
    gateway_token_file: Path | None = None
    ca_file: Path | None = None
    pod_dir: Path | None = None
    settings_digest: str | None = None
    vault: "VaultSettings | None" = None
    rotate_every: float | None = None
    stream_access_log: bool = False

    def __post_init__(self) -> None:
        check_base_url("--upstream", self.upstream)
        if self.detector_url is not None:
            check_base_url("--detector-url", self.detector_url)
        if self.cloud and self.credential_file:
            raise InputError("give --cloud or --credential-file, not both")
        if self.gateway and not (self.gateway_token_file and self.ca_file):
            raise InputError("--gateway needs --gateway-token-file and --ca-file")

    @property
    def has_own_credential(self) -> bool:
        return bool(self.credential_file or self.cloud)

    @property
    def supervised(self) -> bool:
        """Something reads the status, so the proxy can stay up to say what is wrong instead of exiting."""
        return self.status_listen is not None


def check_base_url(flag: str, url: str) -> None:
    if not _is_base_url(url):
        raise InputError(f"{flag} must be an http:// or https:// URL, with no user or query")


def _is_base_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return (
            parts.scheme in ("http", "https")
            and bool(parts.hostname)
            and parts.port != 0
            and not (parts.username or parts.query)
        )
    except ValueError:
        return False
