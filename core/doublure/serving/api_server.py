"""The one way in which the operator, the gateway and the detector call the cluster's API server."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self

from doublure.base.errors import InputError, UnavailableError

ACCOUNT_FOLDER = Path("/var/run/secrets/kubernetes.io/serviceaccount")
_CONNECTIONS = 32


class Reply(NamedTuple):
    status: int
    body: dict[str, Any]
    """An object, or the `Status` of a refusal. Empty if the answer was neither."""


class ApiServer:
    """Thread-safe. The token file is read at each call, since the kubelet rotates it."""

    def __init__(self, url: str, token_file: Path, ca_file: Path | None = None) -> None:
        # Here, since a workstation runs the detector too, and has no such library.
        from kubernetes import client

        self.url, self.token_file, self.ca_file = url, token_file, ca_file
        # HTTPS_PROXY is for the outside world, and a redirect must not take a token there. Callers do the retrying.
        settings = client.Configuration(host=url, proxy="", retries=False, ssl_ca_cert=ca_file and str(ca_file))
        settings.connection_pool_maxsize = _CONNECTIONS
        self._client = client.ApiClient(settings)

    @classmethod
    def in_cluster(cls) -> Self:
        host = os.environ.get("KUBERNETES_SERVICE_HOST")
        if not host:
            raise InputError("this works only in a cluster: KUBERNETES_SERVICE_HOST is not set")
        host = f"[{host}]" if ":" in host else host
        port = os.environ.get("KUBERNETES_SERVICE_PORT", "443")
        return cls(f"https://{host}:{port}", ACCOUNT_FOLDER / "token", ACCOUNT_FOLDER / "ca.crt")

    def call(
        self,
        method: str,
        path: str,
        body: object = None,
        query: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
        timeout: float = 5,
    ) -> Reply:
        """Raises `UnavailableError` if there is no answer."""
        from kubernetes.client import ApiException
        from urllib3.exceptions import HTTPError

        try:
            login = f"Bearer {self.token_file.read_text(encoding='utf-8').strip()}"
            usual = {"Accept": "application/json", "Content-Type": "application/json", "Authorization": login}
            request = self._client.param_serialize(
                method, path, query_params=dict(query or {}), header_params={**usual, **(headers or {})}, body=body
            )
            reply = self._client.call_api(*request, _request_timeout=timeout)
            data = reply.read()
            return Reply(reply.status, json.loads(data) if data.startswith(b"{") else {})
        except (HTTPError, ApiException, OSError, ValueError) as error:
            raise UnavailableError(f"the API server cannot be asked ({type(error).__name__})") from None
