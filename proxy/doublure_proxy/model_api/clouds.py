"""Gets each cloud's credential through that cloud's own library, which reads its usual variables and files.

Tokens are exchanged over the session that is given, so in a pod they go through the gateway. The libraries are slow to
load, so each is imported only when it is chosen.
"""

import json
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import Any

import httpx
import requests

from doublure.base.errors import InputError, UnavailableError
from doublure_proxy.model_api.credentials import Credential, Source, in_headers, secrets_of

_SECONDS = 20
_AWS_REGION = re.compile(r"\.([a-z]{2}(?:-[a-z]+)+-[0-9]+)\.(?:vpce\.)?(?:amazonaws\.com|api\.aws)")
_GOOGLE_SCOPES = ["https://www.googleapis.com/auth/cloud-platform"]
_AZURE_SCOPE = "https://cognitiveservices.azure.com/.default"
_RENEW_SECONDS = 300


def cloud_credential(cloud: str, upstream: str, http: requests.Session) -> Source:
    current: Callable[[], Credential]
    try:
        current = _Aws(upstream, http) if cloud == "aws" else _Google(http) if cloud == "google" else _Azure(http)
    except ImportError:
        raise InputError("--cloud needs the clouds' libraries: install doublure[clouds]") from None
    one_at_a_time = Lock()

    def source(*_: object) -> Credential:
        with one_at_a_time, _named_failures(cloud):
            return current()

    return source


@contextmanager
def _named_failures(cloud: str) -> Iterator[None]:
    try:
        yield
    except UnavailableError:
        raise
    except Exception as error:
        # The libraries' own messages name accounts and roles, and some quote the token that was refused.
        raise UnavailableError(
            f"the proxy has no credential for --cloud {cloud} ({type(error).__name__}), so nothing was sent: check "
            "that cloud's variables and files, and that its token service can be reached"
        ) from None


class _Aws:
    def __init__(self, upstream: str, http: requests.Session) -> None:
        from botocore.session import Session

        self._http, self._session = http, Session()
        self._session.register("before-send", self._send)
        in_host = _AWS_REGION.search(upstream)
        with _named_failures("aws"):
            configured = os.environ.get("AWS_REGION") or self._session.get_config_variable("region")
        self._region = in_host[1] if in_host else configured
        if not self._region:
            raise InputError("--cloud aws needs a region: set AWS_REGION")
        self._session.set_config_variable("region", configured or self._region)

    def __call__(self) -> Credential:
        found = self._session.get_credentials()
        if found is None:
            raise UnavailableError("the proxy has no credential for --cloud aws: set AWS_PROFILE, keys or a role")
        keys = found.get_frozen_credentials()
        return Credential(partial(self._sign, keys), secrets_of([keys.secret_key, keys.token]))

    def _sign(self, keys: Any, request: httpx.Request) -> None:
        from botocore.auth import SigV4Auth
        from botocore.awsrequest import AWSRequest

        signed = AWSRequest(request.method, str(request.url), data=request.content)
        SigV4Auth(keys, _aws_service(request), self._region).add_auth(signed)
        request.headers.update(dict(signed.headers))

    def _send(self, request: Any, **_: object) -> Any:
        from botocore.awsrequest import AWSResponse
        from urllib3 import HTTPResponse

        reply = self._http.request(
            request.method, request.url, headers=dict(request.headers), data=request.body, timeout=_SECONDS
        )
        body = HTTPResponse(BytesIO(reply.content), preload_content=False)
        return AWSResponse(request.url, reply.status_code, reply.headers, body)


def _aws_service(request: httpx.Request) -> str:
    for service in ("bedrock-mantle", "aws-external-anthropic", "bedrock"):
        if service in request.url.host:
            return service
    # Behind a gateway, only the path tells.
    if "/model/" in request.url.path:
        return "bedrock"
    return "aws-external-anthropic" if "anthropic-workspace-id" in request.headers else "bedrock-mantle"


class _Google:
    def __init__(self, http: requests.Session) -> None:
        from google.auth.transport.requests import Request

        self._request = Request(http)
        self._credentials: Any = None

    def __call__(self) -> Credential:
        self._credentials = self._credentials or self._find()
        if not self._credentials.valid:
            self._credentials.refresh(self._request)
        headers: dict[str, str] = {}
        self._credentials.apply(headers)
        return replace(in_headers(headers), secrets=secrets_of([self._credentials.token]))

    def _find(self) -> Any:
        import google.auth
        from google.auth import identity_pool

        path = os.environ.get("GOOGLE_APPLICATION_CREDENTIALS")
        described = json.loads(Path(path).read_bytes()) if path else {}
        # For a pod's identity, `default` would also look up the project, at a host that nothing else needs.
        if "file" in described.get("credential_source", ()):
            return identity_pool.Credentials.from_info(described, scopes=_GOOGLE_SCOPES)
        return google.auth.default(_GOOGLE_SCOPES, self._request)[0]


class _Azure:
    def __init__(self, http: requests.Session) -> None:
        from azure.core.pipeline.transport import RequestsTransport

        self._transport = RequestsTransport(session=http, session_owner=False, read_timeout=_SECONDS)
        self._identity: Any = None
        self._token: Any = None

    def __call__(self) -> Credential:
        from azure.identity import DefaultAzureCredential

        if self._token is None or self._token.expires_on - time.time() < _RENEW_SECONDS:
            self._identity = self._identity or DefaultAzureCredential(transport=self._transport, retry_total=1)
            self._token = self._identity.get_token(_AZURE_SCOPE)
        return in_headers({"authorization": f"Bearer {self._token.token}"})
